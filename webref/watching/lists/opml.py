"""Feed readers' OPML, which is seldom well-formed as programs really write it. Folders become categories."""

import re

from webref.watching.lists.collector import Collector, SiteList, category_of
from webref.watching.lists.entities import unescape_attribute

_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_BOUNDARY = re.compile(r"<(/?outline|/body|/opml)(?=[\s/>])", re.IGNORECASE)
_EMBEDDED_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
# A value may hold bare quotes, so it ends only at one that another attribute, or nothing, follows.
_ATTRIBUTE = re.compile(
    r"""(?<![\w:.-])([\w:.-]++)\s*=\s*(?:(["'])(.*?)(?:\2(?=\s*+(?:[\w:.-]++\s*=|$))|$)|(\S*))""", re.DOTALL
)
_END_OF_TAG = re.compile(r"""["']\s*+(/?)>""")


def read(text: str, path: str) -> SiteList:
    found = Collector(path, has_options=False)
    folders: list[str] = []
    _, *pieces = _BOUNDARY.split(_COMMENT.sub("", text))
    for tag, rest in zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True):
        if tag == "/outline":
            del folders[-1:]
        elif tag == "outline":
            given, is_closed = _attributes(rest)
            title = given.get("title") or given.get("text") or ""
            if url := given.get("xmlurl") or given.get("url") or given.get("htmlurl"):
                found.carry_over(url, {"title": title, "category": category_of(folders)})
            elif "xmlurl" in rest.lower() or given.get("type", "").lower() in ("rss", "atom", "link"):
                found.note(title or "an entry", "left out (it has no URL that can be read)")
            if not is_closed:
                folders.append("" if url else title)
    if "</opml" not in text.lower():
        found.note("the end", "</opml> is missing; the file may be cut short")
    return found.result()


def _attributes(rest: str) -> tuple[dict[str, str], bool]:
    """Of the tag whose name `rest` follows, and whether it closes itself."""
    inside = rest.rpartition(">")[0] if ">" in rest else rest
    inside = _EMBEDDED_TAG.sub(lambda tag: tag[0].replace('"', "&quot;").replace("'", "&apos;"), inside)
    if not inside.rstrip("/ \t\r\n").endswith(("'", '"')) and (end := _END_OF_TAG.search(inside)):
        inside = inside[: end.end() - 1]  # other elements follow
    given: dict[str, str] = {}
    for name, _, quoted, bare in _ATTRIBUTE.findall(inside.removesuffix("/").rstrip()):
        given.setdefault(name.lower(), unescape_attribute(quoted or bare))
    return given, inside.endswith("/")

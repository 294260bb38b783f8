"""Browsers' bookmarks and feed readers' OPML. Folders become categories."""

from html.parser import HTMLParser
from typing import Any

from webref.watching.lists.collector import Collector, SiteList, as_list, as_mapping, category_of

# Deeper folders count as their ancestor at this depth, which keeps the work linear.
_MAX_FOLDERS = 20


def read_markup(text: str, path: str) -> SiteList:
    """Both formats are read as tag soup: neither is well-formed as programs really write it."""
    found = Collector(path, has_options=False)
    is_opml = "<opml" in text.lower()
    parser = _Outlines(found) if is_opml else _Bookmarks(found)
    parser.feed(text)
    parser.close()
    if parser.folders and "</opml" not in text.lower():
        found.note("the last folder", "never closed; the file may be cut short")
    return found.result()


class _Folders(HTMLParser):
    def __init__(self, found: Collector) -> None:
        super().__init__()
        self.found = found
        self.folders: list[str] = []

    def add(self, url: str, title: str) -> None:
        self.found.carry_over(url, {"title": title, "category": category_of(self.folders[:_MAX_FOLDERS])})


class _Outlines(_Folders):
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag != "outline":
            return
        given = dict(attrs)
        title = given.get("title") or given.get("text") or ""
        if url := given.get("xmlurl") or given.get("url") or given.get("htmlurl"):
            self.add(url, title)
        self.folders.append("" if url else title)

    def handle_endtag(self, tag: str) -> None:
        if tag == "outline" and self.folders:
            self.folders.pop()


class _Bookmarks(_Folders):
    """A folder is an `<H3>` and the `<DL>` after it."""

    def __init__(self, found: Collector) -> None:
        super().__init__(found)
        self.words: list[str] = []
        self.heading = ""
        self.url: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("a", "dt", "dd"):
            self._end_link()
        if tag == "a":
            self.url, self.words, self.heading = dict(attrs).get("href"), [], ""
        elif tag == "h3":
            self.words = []
        elif tag == "dl":
            self.folders.append(self.heading)
            self.heading = ""

    def handle_data(self, data: str) -> None:
        self.words.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("a", "dl"):
            self._end_link()
        if tag == "h3":
            self.heading = "".join(self.words)
        elif tag == "dl" and self.folders:
            self.folders.pop()

    def _end_link(self) -> None:
        # An ordinary page has links too, but they are not in a list of bookmarks.
        if self.url and self.folders:
            self.add(self.url, "".join(self.words))
        self.url = None


def read_tree(document: dict[str, Any], path: str) -> SiteList:
    """Chrome's `Bookmarks` file, or a JSON backup of Firefox."""
    found = Collector(path, has_options=False)
    roots = list(as_mapping(document.get("roots")).values()) or [document]
    pending: list[tuple[Any, list[str]]] = [(root, []) for root in reversed(roots)]
    while pending:
        node, folders = pending.pop()
        node = as_mapping(node)
        title = str(node.get("name") or node.get("title") or "")
        if url := node.get("url") or node.get("uri"):
            found.carry_over(url, {"title": title, "category": category_of(folders)})
        inside = [*folders, title][:_MAX_FOLDERS]
        pending += ((child, inside) for child in reversed(as_list(node.get("children"))))
    return found.result()

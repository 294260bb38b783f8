"""Browsers' bookmarks. Folders become categories."""

from html.parser import HTMLParser
from typing import Any

from webref.watching.lists.collector import MAX_FOLDERS, Collector, SiteList, as_list, as_mapping, category_of
from webref.watching.lists.entities import escape_bare_ampersands


def read_markup(text: str, path: str) -> SiteList:
    found = Collector(path, has_options=False)
    parser = _Bookmarks(found)
    # Never closed: that only tries an unfinished last tag again from each "<" in it, which is quadratic.
    parser.feed(escape_bare_ampersands(text))
    if parser.folders:
        found.note("the last folder", "never closed; the file may be cut short")
    return found.result()


class _Bookmarks(HTMLParser):
    """A folder is an `<H3>` and the `<DL>` after it."""

    def __init__(self, found: Collector) -> None:
        super().__init__()
        self.found = found
        self.folders: list[str] = []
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
            self.found.carry_over(
                self.url, {"title": "".join(self.words), "category": category_of(self.folders)}
            )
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
        inside = [*folders, title][:MAX_FOLDERS]
        pending += ((child, inside) for child in reversed(as_list(node.get("children"))))
    return found.result()

"""From a link in a footnote or a reference list back to the sentence that cites it."""

import re
from urllib.parse import unquote

from webref.analysis.passages.cues import text_weight
from webref.analysis.passages.geometry import Geometry, ancestors
from webref.page import Element, Page
from webref.text.scripts import HIRAGANA, KANJI

_MARK = re.compile(
    r"[\[(（]?(?:[*＊※†‡]|注釈?|脚注|note|nb)? ?(?:\d{1,3}|[a-z]|(?<=[*＊※†‡]))[\])）]?", re.IGNORECASE
)
_NOTE_NAME = re.compile(r"fn|ftn|note|ref|cite|bib", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|『[^』]*』|\([^()]*\)|（[^（）]*）')
# Words of a statement. A citation has only names, dates and labels such as "Retrieved" or 閲覧.
_STATES = re.compile(
    r"\b(?:is|are|was|were|has|have|had|does|did|can|will|would|I|[Ww]e|[Yy]ou|it|argues|explains|shows|says)\b"
    rf"|[はがをも].{{1,80}}(?:[{HIRAGANA}](?:[るいたす]|ない)|[{KANJI}][いるただ]|だ|です)が?(?:[。．…]|\W*$)"
)
_REFERS = re.compile(r"参照|ご覧|による|\b(?:[Ss]ee|available|[Aa]rchived|[Rr]etrieved)\b")
# A longer element is a section that a numbered link happens to lead to.
_MAX_NOTE = 2000
# "For the figures that we used, see" is still a citation.
_MIN_DISCUSSION = 50


class Footnotes:
    """Get it with `page.derived(Footnotes)`."""

    def __init__(self, page: Page) -> None:
        self.marks: list[Element] = []
        self._first_marks: dict[Element, Element] = {}
        geometry = page.derived(Geometry)
        pointers = [(a, name) for a in geometry.anchors if (name := unquote(a.get("href").partition("#")[2]))]
        has_marks = any(_is_mark(page, *pointer) for pointer in pointers)
        named = _named(page) if has_marks else {}
        for anchor, name in pointers:
            note = named[name].block if name in named else None
            # A note's link back to its mark points up the page.
            if note is None or note.start < anchor.end or note.end - note.start > _MAX_NOTE:
                continue
            if _is_mark(page, anchor, name):
                self.marks.append(anchor)
                self._first_marks.setdefault(note, anchor)
            elif mark := self.mark_of(anchor):
                # A short note such as "Ito 2001, p. 5" leads on to the entry in the bibliography.
                self._first_marks.setdefault(note, mark)

    def mark_of(self, element: Element) -> Element | None:
        """The first mark in the text that cites the note around this element."""
        return next((self._first_marks[up] for up in ancestors(element) if up in self._first_marks), None)


def is_discussion(page: Page, link: Element) -> bool:
    """Whether the note round the link says something, rather than just naming a source."""
    if any(up.tag == "cite" for up in ancestors(link)):
        return False
    geometry = page.derived(Geometry)
    words = _QUOTED.sub(" ", geometry.unlinked(*geometry.paragraph_at(link.start)))
    return bool(_STATES.search(words)) and not (
        _REFERS.search(words) and text_weight(words) < _MIN_DISCUSSION
    )


def _named(page: Page) -> dict[str, Element]:
    elements = reversed(page.css("[id], a[name]"))
    return {name: element for element in elements for name in (element.get("id"), element.get("name"))}


def _is_mark(page: Page, anchor: Element, name: str) -> bool:
    if not 0 < anchor.end - anchor.start < 12 or not _MARK.fullmatch(label := page.text_of(anchor)):
        return False
    is_raised = any(element and element.tag == "sup" for element in (anchor.parent, *anchor.children))
    return is_raised or not label.isalnum() or bool(_NOTE_NAME.search(name))

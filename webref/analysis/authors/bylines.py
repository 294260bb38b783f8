"""Names that the visible page gives for its article."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webref.analysis.authors.markers import Marker, Strength
from webref.analysis.authors.names import (
    ENGLISH_CUE,
    JAPANESE_CUE,
    MAX_COAUTHORS,
    is_capitalised,
    name_in,
)
from webref.analysis.authors.posts import Post, post_at
from webref.page import Element, Page
from webref.page.landmarks import Landmark, Landmarks
from webref.page.metadata import metadata_of
from webref.text.dates import find_date
from webref.text.folding import letters
from webref.text.scripts import HIRAGANA, KANJI

# "May 2 | by Ann Lee", "（取材・文＝山田花子）"
_CUED = re.compile(
    r"(?:^|(?<=[\d|•·,] )|(?<=[A-Z][MT] )|(?<=[\t（(【]))"
    rf"(?:(?P<english>(?i:{ENGLISH_CUE})):?\s{{1,2}}|{JAPANESE_CUE} ?[:：=＝/／・●]\s{{0,2}}"
    r"|(?:この記事を書いた人|執筆者)\s{1,2})(?P<name>[^\n)）】]{2,100})"
    # Newspapers sign after the last sentence.
    rf"|。【(?P<signed>[{KANJI}]{{2,4}}[{KANJI}{HIRAGANA}]{{1,3}}(?:、[{KANJI}]{{3,6}}){{0,5}})】$",
    re.MULTILINE,
)
_OTHER_CREDIT = re.compile(
    r"(?:(?:photo\w*|images?|illustrations?|edited|reviewed) by|写真|撮影|©|copyright)[\W\d]*$", re.IGNORECASE
)
_FILTER_WORD = re.compile(r"\b(?:type|category|brand|date|price|only)\b", re.IGNORECASE)
_BETWEEN_COAUTHORS = re.compile(r"\s*(?:,|、|,? ?and|&)\s*")
_ELSEWHERE = Landmark.RELATED | Landmark.PROMOTION | Landmark.COMMENTS | Landmark.FOOTER | Landmark.MENU
# A standfirst, a picture's caption and share buttons may part a byline from its headline.
_ABOVE, _BELOW = 150, 600
# More names than this make a list of articles.
_MAX_NAMES = 2


class Byline(NamedTuple):
    name: str
    rule: str
    start: int
    end: int
    is_certain: bool = False  # by the headline, or the only name about


def find_bylines(page: Page, markers: Sequence[Marker], posts: Sequence[Post]) -> list[Byline]:
    """Nearest to the headline first."""
    found = [b for b in (*_marked(page, markers), *_cued(page)) if not post_at(posts, b.start)]
    headline = _headline(page)
    are_few = len({letters(byline.name) for byline in found}) <= _MAX_NAMES

    def distance(byline: Byline) -> float:
        """1 at the limit of what is by the headline."""
        if headline is None:
            return 2 + byline.start
        return max((headline.start - byline.end) / _ABOVE, (byline.start - headline.end) / _BELOW)

    return [b._replace(is_certain=are_few or distance(b) <= 1) for b in sorted(found, key=distance)]


def _headline(page: Page) -> Element | None:
    """The longest of the first h1 and the headings that the title repeats."""
    title = letters(f"{page.title or ''} {metadata_of(page).shared_title}"[:600])
    headings = [h for h in page.find("h1", "h2", "h3") if 0 < h.end - h.start < 300]
    repeated = [h for h in headings if letters(page.text_of(h)) in title]
    first = [h for h in headings if h.tag == "h1"][:1]
    return max(repeated + first, key=lambda h: h.end - h.start, default=None)


def _marked(page: Page, markers: Sequence[Marker]) -> list[Byline]:
    bylines: list[Byline] = []
    coauthors = 0
    for element, name, strength in markers:
        if (
            strength < Strength.AUTHOR
            or _is_elsewhere(page, element)
            or _credits_other_work(page, element.start)
        ):
            continue
        last = bylines[-1] if bylines else None
        joins = (
            last
            and name not in last.name
            and _BETWEEN_COAUTHORS.fullmatch(page.text, last.end, element.start)
        )
        coauthors = coauthors + 1 if joins else 0
        if last and 0 < coauthors < MAX_COAUTHORS:
            bylines[-1] = last._replace(name=f"{last.name}, {name}", end=element.end)
        else:
            bylines.append(Byline(name, "byline", element.start, element.end))
    return bylines


def _cued(page: Page) -> Iterator[Byline]:
    for cue in _CUED.finditer(page.text):
        name = name_in(cue["name"] or cue["signed"])
        if not name or _is_elsewhere(page, page.runs_between(*cue.span())[0].element):
            continue
        if not cue["english"] or _is_english_byline(page.text, cue, name):
            yield Byline(name, "cue", cue.start(), cue.start() + len(name))


def _is_english_byline(text: str, cue: re.Match[str], name: str) -> bool:
    """A bare "By" also heads filters ("By Price") and sentences, so one word after it needs a date."""
    if not is_capitalised(name):
        return False
    if cue["english"].lower() != "by":
        return True
    if find_date(text[max(cue.start() - 40, 0) : cue.end() + 40]):
        return True
    return " " in name and not _FILTER_WORD.search(name)


def _credits_other_work(page: Page, start: int) -> bool:
    return bool(_OTHER_CREDIT.search(page.text, max(start - 30, 0), start))


def _is_elsewhere(page: Page, element: Element) -> bool:
    """In a menu, a comment, the site's footer or a box about other articles."""
    return bool(page.derived(Landmarks).of(element) & _ELSEWHERE)

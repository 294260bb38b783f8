"""The two layouts whose markup puts the words about a link away from the link."""

from bisect import bisect_left

from webref.analysis.passages.cues import text_weight
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.footnotes import Footnotes, is_discussion
from webref.analysis.passages.place import Place
from webref.page import CELL_TAGS

# More cells than this make a grid of figures, or a layout.
_MAX_CELLS = 20


def citing_sentence(place: Place) -> Extent | None:
    """The sentence that cites the link's note, unless the note has its own words about the link."""
    page, notes = place.page, place.page.derived(Footnotes)
    mark = notes.mark_of(place.spot.element)
    if mark is None or is_discussion(page, place.spot.element):
        return None
    sentence = place.pieces.at(mark.start)
    start, end = sentence.start, sentence.end
    last = bisect_left(notes.marks, end, key=lambda other: other.start) - 1
    while (
        last >= 0
        and start <= notes.marks[last].start < end <= notes.marks[last].end + 1
        and page.text[end - 1] != "。"
    ):
        end, last = notes.marks[last].start, last - 1
    return Extent("footnote", start, end) if text_weight(sentence.text[: end - start]) else None


def cell_below(place: Place) -> Extent | None:
    """Under a row of nothing but links, each cell of a row without any describes the link above it."""
    cell = place.spot.element.block
    row = cell.parent
    if cell.tag not in CELL_TAGS or row is None or not 1 < len(row.children) <= _MAX_CELLS:
        return None
    below = next(row.siblings(1), None)
    if below is None or len(below.children) != len(row.children) or place.geometry.has_anchor(below):
        return None
    if not place.rivals_in(row.start, row.end) or text_weight(place.geometry.unlinked(row.start, row.end)):
        return None
    under = below.children[row.children.index(cell)]
    return Extent("table_below", under.start, under.end) if under.end > under.start else None

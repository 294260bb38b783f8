"""The full method: what the markup settles, and else the ranker's choice."""

from webref.analysis.passages.answering import Answerers
from webref.analysis.passages.elsewhere import cell_below, citing_sentence
from webref.analysis.passages.extent import Extent, Range
from webref.analysis.passages.furniture import signs
from webref.analysis.passages.kinds import kind_of_silence, kind_of_span
from webref.analysis.passages.place import Place
from webref.analysis.passages.ranker import Candidate, rank


def settled_extent(place: Place) -> Extent | None:
    element = place.spot.element
    if element.hidden or element.tag == "frame":
        return Extent("hidden" if element.hidden else "frame")
    if element.tag == "area" or not place.page.text:
        return Extent("no_text")
    if place.url:
        return citing_sentence(place) or cell_below(place)
    return Extent("credit") if signs(place)["credit.opening"] else None


def full_extent(place: Place, free: Range, model: Answerers) -> tuple[Extent, list[Candidate]]:
    """With the candidates that it was chosen from, if there was a choice."""
    if settled := settled_extent(place):
        return settled, []
    candidates = rank(place, free, model)
    start, end, _ = candidates[0]
    kind = kind_of_span(place, start, end) if end > start else kind_of_silence(place)
    return Extent(kind, start, end), candidates

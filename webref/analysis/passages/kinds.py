"""Names the span that the ranker chose, for the field `pattern`. Nothing here changes a passage."""

import re

from webref.analysis.passages import cues
from webref.analysis.passages.extent import MAX_PASSAGE
from webref.analysis.passages.furniture import signs
from webref.analysis.passages.geometry import around, count_between
from webref.analysis.passages.place import Place
from webref.analysis.passages.traits import terms_of
from webref.text.dates import is_date

_EMBEDDED_POST = re.compile(r"twitter-tweet|instagram-media|(?:bluesky|mastodon|reddit)-embed")
# "Python:" or an author's name before a link still leaves it at the head of its entry.
_MAX_LABEL = 24


def kind_of_silence(place: Place) -> str:
    shown = (sign.partition(".")[0] for sign, is_shown in signs(place).items() if is_shown)
    return (
        "frame"
        if place.spot.element.tag == "iframe"
        else next(shown, "no_text" if place.is_nameless else "menu")
    )


def kind_of_span(place: Place, start: int, end: int) -> str:
    end = min(end, place.spot.end + MAX_PASSAGE)
    start = max(start, place.spot.start - MAX_PASSAGE)
    rest = f"{place.page.text[start : place.spot.start]}{place.page.text[place.spot.end : end]}"
    if "\n\n" not in place.anchor and start <= place.spot.start < end and not any(map(str.isalpha, rest)):
        return "title"
    return (
        _embedded(place, start)
        or _entry(place, start, end)
        or _line(place, start, end)
        or _prose(place, start, end)
    )


def _embedded(place: Place, start: int) -> str | None:
    if quotation := around(place.spot.element, "blockquote"):
        signature = place.geometry.links_in(quotation.end - 1, quotation.end)
        if _EMBEDDED_POST.search(quotation.names) or any(
            is_date(place.page.text_of(link)) for link in signature
        ):
            return "post"
    is_preview = place.spot.element.tag == "iframe" or any(
        box.is_preview and box.start >= start for box in place.boxes
    )
    return "preview" if is_preview else None


def _entry(place: Place, start: int, end: int) -> str | None:
    first, last = place.pieces.at(start), place.pieces.at(end - 1)
    if first.place:
        return None
    if "\n\n" in place.anchor:
        return "card"
    if item := around(first.block, "li", reach=2):
        return "list" if around(last.block, "li", reach=2) is item else "nested_list"
    if around(first.block, "dt", "dd", reach=1):
        return "dl"
    if (row := around(first.block, "tr", reach=1)) and row is around(place.spot.element.block, "tr", reach=1):
        if not place.anchor or (end <= row.end and first.block is not last.block):
            return "table_row"
        if end >= first.block.end and start == first.block.start:
            return "table_cell" if end <= row.end else "table_alternating"
    boxes = (box for box in place.boxes if box.start <= start and end <= box.end and box.is_card)
    if first.paragraph < last.paragraph and any(
        count_between(place.heading_starts, box.start, box.end) < 2 for box in boxes
    ):
        return "card"
    return "heading" if place.traits(first).measures["heading"] else None


def _line(place: Place, start: int, end: int) -> str | None:
    """For a link that heads or closes a line, and is no part of a sentence."""
    line = place.geometry.line_at(place.spot.start)
    paragraph = place.geometry.paragraph_at(place.spot.start)
    heads_series = place.spot.start == line[0] and line != paragraph and place.rivals_in(*paragraph)
    is_inside = cues.text_weight(place.before) > _MAX_LABEL and cues.SENTENCE_END.search(place.after)
    if not place.url or (not heads_series and (is_inside or cues.is_in_sentence(place.before, place.after))):
        return None
    if start < place.start:
        return "before_link"
    if (
        (start, end) == (place.start, place.end)
        and place.rivals_in(*line)
        and not cues.SENTENCE_END.search(place.after)
    ):
        return "link_run"
    return "after_link" if end > paragraph[1] else "br"


def _prose(place: Place, start: int, end: int) -> str:
    if start >= place.start and end <= place.end:
        return "sentence"
    text = place.page.text
    added = text[place.end : end].strip()
    keywords = place.keywords | place.referent.title_terms
    if place.count_name(place.end, end) or keywords & terms_of(f"{text[start : place.start]} {added}"):
        return "chain"
    is_connected = cues.ADDS.match(added) or place.after.endswith((":", "："))
    return "cue" if is_connected else "anaphora"

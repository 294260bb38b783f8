"""The full method: page structure first, then the language of the text round the link."""

from webref.analysis.passages import cards, cues, entries, lines, neighbours, prose
from webref.analysis.passages.furniture import furniture, is_menu_item
from webref.analysis.passages.span import Span
from webref.analysis.passages.spot import Spot

# The first rule that applies decides.
_RULES = (
    cards.preview,
    neighbours.attribution,
    cards.card,
    cards.heading,
    entries.list_item,
    entries.definition,
    entries.table_row,
    lines.link_run,
    cards.under_heading,
    lines.line_entry,
)


def full_span(spot: Spot) -> Span:
    if note := prose.footnote(spot):
        return note
    if kind := furniture(spot):
        return Span(kind)
    if not spot.anchor and spot.links_in(*spot.line) > spot.rivals_in(*spot.line):
        return Span("no_text")  # the text link beside this picture speaks for both
    span = next((span for rule in _RULES if (span := rule(spot)) is not None), None)
    return _checked(spot, prose.prose(spot) if span is None else span)


def _checked(spot: Spot, span: Span) -> Span:
    """The span, unless it holds nothing that speaks of the target."""
    text = spot.read((span.start, span.end))
    if not cues.heft(text):
        return Span("frame" if spot.link.is_frame else "no_text")
    if cues.ADDRESS_LABEL.fullmatch(cues.URL.sub(" ", text)) and cues.URL.search(text):
        return Span("bare_url")
    if cues.EMPTY_ANCHOR.fullmatch(text):
        return Span("no_text")
    if span.pattern != "card" and cues.heft(text) <= cues.heft(spot.anchor) and is_menu_item(spot):
        return Span("menu")
    return span

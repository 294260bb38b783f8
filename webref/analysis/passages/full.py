"""The full method: page structure first, then the language of the text round the link."""

from webref.analysis.passages import cards, cues, entries, lines, neighbours, prose
from webref.analysis.passages.context import LinkContext
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.furniture import furniture, is_menu_item
from webref.page import Link
from webref.text.written_urls import WRITTEN_URL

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
    cards.named_by_heading,
    lines.line_entry,
)


def full_extent(context: LinkContext) -> Extent:
    if not isinstance(context.link, Link):
        return prose.prose(context)
    if whole := prose.footnote(context) or neighbours.embedded_post(context):
        return whole
    if kind := furniture(context):
        return Extent(kind)
    if not context.anchor and context.links_in(*context.line) > context.rivals_in(*context.line):
        return Extent("no_text")  # the text link beside this picture speaks for both
    extent = next((extent for rule in _RULES if (extent := rule(context)) is not None), None)
    return _checked(context, prose.prose(context) if extent is None else extent)


def _checked(context: LinkContext, extent: Extent) -> Extent:
    """The extent, unless it holds nothing that speaks of the target."""
    text = context.read((extent.start, extent.end))
    if not cues.text_weight(text):
        return Extent("frame" if context.link.is_frame else "no_text")
    if cues.ADDRESS_LABEL.fullmatch(WRITTEN_URL.sub(" ", text)) and WRITTEN_URL.search(text):
        return Extent("bare_url")
    if cues.EMPTY_ANCHOR.fullmatch(text):
        return Extent("no_text")
    if (
        extent.pattern != "card"
        and cues.text_weight(text) <= cues.text_weight(context.anchor)
        and is_menu_item(context)
    ):
        return Extent("menu")
    return extent

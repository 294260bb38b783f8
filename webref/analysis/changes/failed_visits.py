"""Whether a reply is the watched page, or something served in its place."""

from webref.analysis.changes.blocks import Block
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import Memory, Occurrence
from webref.analysis.changes.placement import Placement
from webref.page import Page
from webref.page.formats.pdf import PdfText
from webref.page.soft_errors import SoftError, announced_by, awaits_scripts

# Bytes of text, links aside. These pages say a few sentences; an article about them says more.
_LONGEST_REFUSAL = 1500
# With the sign in neither the title nor a heading, there must be next to nothing else.
_LONGEST_BARE_REFUSAL = 400


def soft_error(page: Page, located: list[tuple[Block, Occurrence]], memory: Memory) -> SoftError | None:
    """What the reply is instead of the page, if anything."""
    suspected = _announced(page, located, is_familiar=False)
    if page.text and not suspected:
        return None
    keys, base = {each.key for _, each in located}, page.base_url
    number = memory.bases.index(base) if base in memory.bases else 0
    kept: list[int] = []
    lost: list[int] = []
    for each in memory.occurrences:
        features = memory.records[each.key].features
        if each.placement is Placement.CONTENT and each.page == number and not features.flags & Flag.PICTURE:
            (kept if each.key in keys else lost).append(features.size)
    if lost and not page.text:
        return SoftError.EMPTY
    # A page that keeps most of what it said, or all but one block, is that page with a notice on it.
    is_familiar = kept and (sum(kept) >= sum(lost) or len(lost) == 1)
    return _announced(page, located, is_familiar=True) if is_familiar else suspected


def _announced(page: Page, located: list[tuple[Block, Occurrence]], is_familiar: bool) -> SoftError | None:
    """A familiar page is judged by its title alone."""
    if isinstance(page, PdfText):  # no server apologises in a PDF
        return None
    own = [
        block for block, each in located if each.placement is Placement.CONTENT and block.end > block.start
    ]
    texts = [page.title or ""]
    if not is_familiar:
        if own and all(awaits_scripts(block.text) for block in own):
            return SoftError.UNFILLED
        texts += [block.text for block, _ in located if block.holder.tag == "h1"][:2]
        texts += [block.text for block in own if block.block_type == "heading" and not block.hrefs][:1]
        if _size(own) <= _LONGEST_BARE_REFUSAL:
            texts += [block.text for block in own if not block.hrefs][:2]
    found = announced_by(texts)
    if found and _size([block for block in own if block.block_type != "link"]) <= _LONGEST_REFUSAL:
        return found
    return None


def _size(blocks: list[Block]) -> int:
    return sum(len(block.text.encode(errors="replace")) for block in blocks)

"""Whether a reply is the watched page, or something served in its place."""

from zlib import crc32

from webref.analysis.changes.block_features import describe
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.masking import Flag, MaskedText
from webref.analysis.changes.memory import BlockRecord, Memory, Occurrence
from webref.analysis.changes.placement import Placement
from webref.analysis.changes.results import CompareOptions
from webref.page import Page
from webref.page.formats.pdf import PdfText
from webref.page.soft_errors import SoftError, announced_by, awaits_scripts

# Bytes of text, links aside. These pages say a few sentences; an article about them says more.
LONGEST_REFUSAL = 1500
# With the sign in neither the title nor a heading, there must be next to nothing else.
_LONGEST_BARE_REFUSAL = 400
# A header or footer that no markup names counts as content, so a reply may keep this much for each byte lost.
_MOST_KEPT = 0.25
_MOST_TRIED = 50


def soft_error(
    page: Page, located: list[tuple[Block, Occurrence]], memory: Memory, is_second_look: bool
) -> SoftError | None:
    """What the reply is instead of the page, if anything."""
    keys, base = {each.key for _, each in located}, page.base_url
    number = memory.bases.index(base) if base in memory.bases else 0
    kept: list[BlockRecord] = []
    lost: list[BlockRecord] = []
    for each in memory.occurrences:
        record = memory.records[each.key]
        if (
            each.placement is Placement.CONTENT
            and each.page == number
            and not record.features.flags & Flag.PICTURE
        ):
            (kept if each.key in keys else lost).append(record)
    if lost and not page.text:
        return SoftError.EMPTY
    # A page that keeps most of what it said, or all but one block, is that page with a notice on it.
    if kept and (_weight(kept) >= _weight(lost) or len(lost) == 1):
        return _announced(page, located, is_familiar=True)
    if announced := _announced(page, located, is_familiar=False):
        return announced
    is_listed = bool(located) and located[0][1].page == 0 and not isinstance(page, PdfText)
    if is_second_look or not is_listed or not _shares_nothing(page, located, memory, kept, lost):
        return None
    if base != memory.bases[0] and title_hash(page) != memory.title:
        return SoftError.ELSEWHERE
    own = [
        block for block, each in located if each.placement is Placement.CONTENT and block.block_type != "link"
    ]
    return SoftError.UNLIKE if _size(own) <= LONGEST_REFUSAL else None


def was_doubted(reason: str | None) -> bool:
    """Whether a visit failed for the shape of its reply alone."""
    return (reason or "").endswith((SoftError.UNLIKE, SoftError.ELSEWHERE))


def title_hash(page: Page) -> int:
    return crc32((page.title or "").encode(errors="replace"))


def _shares_nothing(
    page: Page,
    located: list[tuple[Block, Occurrence]],
    memory: Memory,
    kept: list[BlockRecord],
    lost: list[BlockRecord],
) -> bool:
    """Something else has replaced the content. Little more than the site's name may be left."""
    strange = [block for block, each in located if each.key not in memory.records and not block.is_picture]
    is_renamed = memory.title not in (None, title_hash(page))
    if not (strange and lost) or _weight(kept) > _MOST_KEPT * _weight(lost):
        return False
    # Under the same title and heading, only a line or two in place of several looks like an apology.
    is_headed = any(each.block_type == "heading" for each in kept)
    if not is_renamed and (len(lost) == 1 or (is_headed and len(lost) <= 2 * len(strange))):
        return False
    # Lines that open as they did, or differ only in their figures, have been edited.
    marks = {mark for each in lost for mark in (each.features.shape, each.features.head)}
    described = (
        describe(MaskedText([block], 0, CompareOptions(), 0), False) for block in strange[:_MOST_TRIED]
    )
    return sum(
        each.size for each in described if not marks.isdisjoint((each.shape, each.head))
    ) <= _MOST_KEPT * _size(strange[:_MOST_TRIED])


def _weight(records: list[BlockRecord]) -> int:
    return sum(record.features.size for record in records)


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
    if found and _size([block for block in own if block.block_type != "link"]) <= LONGEST_REFUSAL:
        return found
    return None


def _size(blocks: list[Block]) -> int:
    return sum(len(block.text.encode(errors="replace")) for block in blocks)

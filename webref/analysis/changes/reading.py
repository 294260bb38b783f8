"""Turns the pages of a visit into sightings of blocks, describing only the blocks not met before."""

from collections import Counter
from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import astuple

from webref.analysis.changes.block_features import BlockFeatures, describe, residue
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.context import context_of, headings_at
from webref.analysis.changes.differences import Sighting
from webref.analysis.changes.failed_visits import soft_error, title_hash
from webref.analysis.changes.fingerprints import hashed
from webref.analysis.changes.masking import TICKING, MaskedText
from webref.analysis.changes.memory import BlockRecord, Memory, Occurrence
from webref.analysis.changes.placement import Placement, Placements
from webref.analysis.changes.versions import Recipe
from webref.errors import PageError
from webref.page import Page, limits
from webref.page.structure import record_round

Located = list[tuple[Block, Occurrence]]


class Reader:
    """Adds a record to the memory for each new block."""

    def __init__(self, memory: Memory, recipe: Recipe, now: int, *, is_placed: bool = True) -> None:
        self.memory, self.recipe, self.options, self.now = memory, recipe, recipe.options, now
        self.is_placed = is_placed  # else all blocks count as content, and have no context
        self.pages: list[Page] = []  # those that were accepted
        self.unreached: set[int] = set()  # the last visit's pages that this one lacks

    def remembered(self) -> list[Sighting]:
        memory = self.memory
        if not self.options.store_text:
            for record in memory.records.values():
                record.text = None
            for occurrence in memory.occurrences:
                occurrence.context = None
        return [self._sighting(each, index, None) for index, each in enumerate(memory.occurrences)]

    def _sighting(self, at: Occurrence, index: int, block: Block | None) -> Sighting:
        record, base = self.memory.records[at.key], self.memory.bases[at.page]
        text = block.text if block else record.text
        return Sighting(*astuple(at), record=record, text=text, base_url=base, index=index, block=block)

    def read(self, pages: Sequence[Page], *, recheck_samples: bool = False) -> list[Sighting]:
        """Raises PageError if the first page is not the watched one. Any other such page is left out."""
        memory, is_feed = self.memory, self.options.is_feed
        located: Located = []
        for page in pages:
            on_page = self.locate(page)
            if not is_feed and (error := soft_error(page, on_page, memory, self.options.is_second_look)):
                if page is pages[0]:
                    raise PageError(f"the reply is {error}")
                self.pages.pop()
            else:
                located += on_page
        limits.refuse_over(limits.MAX_BLOCKS, len(located), "blocks")
        if not (located or is_feed or any(page.text for page in pages)):
            raise PageError("the page is empty")
        if recheck_samples and self.options.fingerprint == "sampled":
            self._recheck_samples(located)
        bases = [page.base_url for page in self.pages]
        self.unreached = {number for number, base in enumerate(memory.bases) if number and base not in bases}
        memory.bases, memory.title = bases, title_hash(pages[0])
        return self.sight(located)

    def locate(self, page: Page) -> Located:
        number, cut = len(self.pages), self.recipe.cut(page)
        self.pages.append(page)
        placements, located = Placements(page, self.options.is_selected), []
        for block, key in cut:
            occurrence = Occurrence(
                key, placements.paths[block.holder.index], Placement.CONTENT, block.hrefs, number
            )
            if self.is_placed and not self.options.is_feed:
                occurrence.placement, occurrence.standing = placements.of(block), placements.standing(block)
            located.append((block, occurrence))
        return located

    def _recheck_samples(self, located: Located) -> None:
        """Whoever leaves the sampled method wants the edits that it misses, from this visit on."""
        counts = Counter(each.key for each in self.memory.occurrences)
        for block, occurrence in located:
            if counts[occurrence.key] == 1:  # a record tells of only one of the blocks that share its key
                record, compared = self.memory.records[occurrence.key], self.options.without_ignored
                before = residue(compared(record.text)) if record.text else record.features.residue
                if before != residue(compared(block.text)):
                    occurrence.key = hashed(block.text)

    def sight(self, located: Located) -> list[Sighting]:
        records, blocks = self.memory.records, [block for block, _ in located]
        present = {occurrence.key for _, occurrence in located}
        absent = {
            likeness: key
            for key, record in records.items()
            if record.left_at is not None and key not in present
            for likeness in _likenesses(record, record.features.flags & TICKING != 0)
        }
        for index, (block, occurrence) in enumerate(located):
            key, base, record = occurrence.key, block.page.base_url, records.get(occurrence.key)
            if record is None:
                href, features, now = next(iter(block.hrefs), None), self._describe(blocks, index), self.now
                record = BlockRecord(key, None, href, base, block.block_type, features, now, now, now)
                for likeness in _likenesses(record, True) if absent else ():
                    if earlier := records.pop(absent.pop(likeness, b""), None):
                        record = earlier.reworded(record)
                        break
                records[key] = record
            elif record.features.is_stale:
                record.features = self._describe(blocks, index)
            if self.options.store_text:
                record.text = block.text
        sightings = [self._sighting(each, index, block) for index, (block, each) in enumerate(located)]
        for sighting, block in zip(sightings, blocks, strict=True) if self.is_placed else ():
            self._note_context(sighting, block)
        return sightings

    def _note_context(self, sighting: Sighting, block: Block) -> None:
        if record := record_round(block.page, block.holder, block.end - block.start):
            sighting.entry = record.start
        if sighting.is_value and not sighting.is_row:
            sighting.context = context_of(block)
            sighting.item = crc32((sighting.context or "").encode(errors="replace"))
        elif not self.options.is_feed:
            sighting.context = headings_at(block.page, block.start)
        if not self.options.store_text:
            sighting.context = None

    def _describe(self, blocks: list[Block], index: int) -> BlockFeatures:
        return describe(MaskedText(blocks, index, self.options, self.now), self.options.is_feed)


def _likenesses(record: BlockRecord, ticks: bool) -> list[object]:
    """What a block that comes back is known by: under another fingerprint, or with another age or count."""
    words, exact = record.features.words, record.features.residue
    return [(words, exact), (words, record.features.moments, record.href)] if ticks else [(words, exact)]

"""Turns the pages of a visit into sightings of blocks, describing only the blocks not met before."""

from dataclasses import dataclass

import msgspec

from webref.analysis.changes import blocks as splitting
from webref.analysis.changes.block_features import describe
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.differences import Sighting
from webref.analysis.changes.failed_visits import refusal
from webref.analysis.changes.fingerprints import METHODS, hashed, normalise
from webref.analysis.changes.history import reword
from webref.analysis.changes.links import destination
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import BlockRecord, Memory, Occurrence
from webref.analysis.changes.regions import Region, Regions
from webref.analysis.changes.results import CompareOptions
from webref.errors import PageError
from webref.page import Page, limits
from webref.urls import resolve

_TICKING = Flag.AGE | Flag.STAMP | Flag.COUNTER | Flag.DETAIL


@dataclass(slots=True)
class _Found:
    block: Block
    compared: str  # its text, less what the user ignores
    spot: Occurrence


def read(
    pages: list[Page], memory: Memory, now: int, options: CompareOptions
) -> tuple[list[Sighting], list[str]]:
    """The sightings and each accepted page's base URL. Adds records to the memory for new blocks."""
    found: list[_Found] = []
    bases: list[str] = []
    for page in pages:
        on_page = _find(page, len(bases), memory, options)
        if problem := _problem(page, on_page, memory, options):
            if page is pages[0]:
                raise PageError(f"the reply is {problem}")
            continue
        found += on_page
        bases.append(page.base_url)
    limits.refuse_over(limits.MAX_BLOCKS, len(found), "blocks")
    if not (found or options.is_feed or any(page.text for page in pages)):
        raise PageError("the page is empty")
    records = _Records(memory, found, now, options)
    sightings = []
    for index, each in enumerate(found):
        base = bases[each.spot.page]
        record = memory.records.get(each.spot.key) or records.add(index, base)
        if options.store_text:
            record.text = each.block.text
        sightings.append(Sighting(each.spot, record, each.block.text, base, index, each.block))
    return sightings, bases


def _find(page: Page, number: int, memory: Memory, options: CompareOptions) -> list[_Found]:
    blocks = splitting.split_feed(page) if options.is_feed else splitting.split(page)
    regions, known_content = Regions(page, blocks), _known_content(memory, number)
    fingerprint, found = METHODS[options.fingerprint], []
    for block in blocks:
        compared = block.text
        for pattern in options.ignore:
            compared = pattern.sub("", compared)
        if not (plain := normalise(compared)):
            continue
        key = fingerprint(plain)
        if options.is_feed:
            key = hashed(key.hex() + _entry_address(block))
        elif block.is_picture:
            key = hashed(f"{key.hex()} picture")  # its description often repeats a headline
        path = regions.paths[block.holder.index]
        region = Region.CONTENT if (key, path) in known_content else regions.of(block)
        found.append(_Found(block, compared, Occurrence(key, path, region, block.hrefs, number)))
    return found


def _known_content(memory: Memory, number: int) -> set[tuple[bytes, int]]:
    """Reading class names is the dearest part of a visit, so content that is where it was stays content.

    Every other region is worked out afresh, which lets no stale verdict hide a change.
    """
    occurrences = [spot for spot in memory.occurrences if spot.page == number]
    outside = {(spot.key, spot.path) for spot in occurrences if spot.region is not Region.CONTENT}
    return {(spot.key, spot.path) for spot in occurrences} - outside


def _entry_address(entry: Block) -> str:
    """Two entries with the same words are two entries if they lead to different places."""
    url = resolve(entry.page.url, entry.hrefs[0]) if entry.hrefs else None
    return destination(url) if url else ""


def _problem(page: Page, found: list[_Found], memory: Memory, options: CompareOptions) -> str | None:
    located = [(each.block, each.spot.region) for each in found]
    if options.is_feed or (page.text and refusal(page, located, is_familiar=False) is None):
        return None
    keys, base = {each.spot.key for each in found}, page.base_url
    number = memory.bases.index(base) if base in memory.bases else 0
    kept: list[int] = []
    lost: list[int] = []
    for spot in memory.occurrences:
        if spot.region is Region.CONTENT and spot.page == number:
            record = memory.records[spot.key]
            if not record.has(Flag.PICTURE):
                (kept if spot.key in keys else lost).append(record.features.size)
    if lost and not page.text:
        return "empty"
    # A page that keeps most of what it said, or all but one block, is that page with a notice on it.
    is_familiar = bool(kept) and (sum(kept) >= sum(lost) or len(lost) == 1)
    return refusal(page, located, is_familiar)


class _Records:
    def __init__(self, memory: Memory, found: list[_Found], now: int, options: CompareOptions) -> None:
        present = {each.spot.key for each in found}
        self.found = found
        self.records = memory.records
        self.now = now
        self.options = options
        self.absent_by_words = {
            (record.features.words, record.features.moments): key
            for key, record in memory.records.items()
            if record.left_at is not None and record.features.flags & _TICKING and key not in present
        }

    def add(self, index: int, base: str) -> BlockRecord:
        found = self.found
        block, key = found[index].block, found[index].spot.key
        before = found[index - 1].block if index else None
        after = found[index + 1].block if index + 1 < len(found) else None
        features = describe(block, found[index].compared, before, after, self.now)
        if self.options.is_feed:
            features = msgspec.structs.replace(
                features, words=hashed(features.words.hex() + _entry_address(block))
            )
        text = block.text if self.options.store_text else None
        href = block.hrefs[0] if block.hrefs else None
        record = BlockRecord(key, text, href, base, block.block_type, features, self.now, self.now, self.now)
        # A block that comes back with another age or count is still that block.
        earlier_key = self.absent_by_words.pop((features.words, features.moments), None)
        if earlier_key and self.records[earlier_key].link == record.link:
            earlier = self.records.pop(earlier_key)
            reword(earlier, record)
            record = earlier
        self.records[key] = record
        return record

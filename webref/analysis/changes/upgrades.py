"""Carries a memory over to other rules, another version or another fingerprint method."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from webref.analysis.changes.block_features import describe, hash_of_words
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.differences import Sighting
from webref.analysis.changes.masking import Flag, MaskedText
from webref.analysis.changes.memory import Memory
from webref.analysis.changes.reading import Reader
from webref.analysis.changes.recording import as_stored
from webref.analysis.changes.results import CompareOptions
from webref.analysis.changes.versions import Recipe
from webref.page import Page
from webref.text.dates import Moment

# Every choice among a block's masked parts is tried, so their number is bounded.
_MOST_PARTS = 6


def convert(memory: Memory, as_read: list[Sighting], pages: list[Page], recipe: Recipe) -> None:
    """Read the same pages by `recipe`, and give each block the history of the one that held its start."""
    fresh = Memory(bases=memory.bases)
    reader = Reader(fresh, recipe, memory.visited_at)
    sightings = reader.sight([each for page in pages for each in reader.locate(page)])
    starting_at = {_start(each): each for each in as_read}
    earlier = {key: memory.records.pop(key) for key in {each.key for each in as_read}}
    names: set[bytes] = set()
    source = None
    for new in sightings:
        source = starting_at.get(_start(new), source)
        if source and (latest := fresh.records.pop(new.key, None)):
            record = earlier[source.key]
            latest.worded_at, name = record.worded_at, new.key if record.name in names else record.name
            memory.records[new.key] = replace(record, name=name, block_type=latest.block_type).reworded(
                latest
            )
            names.add(name)
    memory.records |= fresh.records
    memory.occurrences = as_stored(sightings)


def _start(sighting: Sighting) -> object:
    block = sighting.block
    assert block
    # Pictures and buttons take no room, so several may start at one place.
    return sighting.page, block.start, block.text if block.start == block.end else None


def redescribe_departed(old: list[Sighting], new: list[Sighting], options: CompareOptions, now: int) -> None:
    """A block that has only ticked must be known again, though earlier rules masked other parts of it."""
    stale = [each for each in old if each.features.is_stale]
    if not (stale and new):
        return
    blocks, old_keys = [each.block for each in new if each.block], {each.key for each in old}
    arrived = [each for each in new if each.key not in old_keys]
    wordings = {
        wording: each.features
        for each in arrived
        for wording in _less_masked(MaskedText(blocks, each.index, options, now), options.is_feed)
    }
    wordings |= {(each.features.words, each.features.moments): each.features for each in arrived}
    for each in stale:
        found = wordings.get((each.features.words, each.features.moments))
        if not found and each.text:
            bare = Block(
                each.text, each.record.block_type, each.hrefs, blocks[0].holder, 0, 0, blocks[0].page
            )
            again = describe(MaskedText([bare], 0, options, now), options.is_feed)
            # Without its label, "2m" of snow would pass for any age on the page.
            found = None if again.flags & Flag.ONLY_VOLATILE else wordings.get((again.words, again.moments))
        if found:
            each.record.features = replace(each.features, words=found.words, moments=found.moments)


def _less_masked(masked: MaskedText, is_feed: bool) -> Iterator[tuple[bytes, tuple[Moment, ...]]]:
    """The words and dates that rules would have found which knew only some of the masked parts."""
    for count in range(len(masked.parts) if len(masked.parts) <= _MOST_PARTS else 0):
        for parts in combinations(masked.parts, count):
            text = masked.with_only(part for part, _ in parts)
            yield hash_of_words(text, masked.block, is_feed), tuple(moment for _, moment in parts if moment)

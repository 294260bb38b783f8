"""A page may be watched in several parts. One that cannot be found is set aside until it is back.

A page names the part of each child of its body in `data-part`.
"""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Sequence

from webref.analysis.changes.memory import Memory, Occurrence, SetAside, open_envelope, seal
from webref.analysis.changes.results import CompareOptions
from webref.analysis.changes.versions import Recipe
from webref.page import Page


def with_parts_noted(
    memory: bytes, pages: Sequence[Page], options: CompareOptions, whole: bytes | None
) -> bytes:
    """The memory of `pages`, which then knows each block's part."""
    envelope = open_envelope(memory)
    known = envelope.unpack()
    found: defaultdict[bytes, deque[str]] = defaultdict(deque)
    for key, part in _keys(pages, envelope.recipe, options):
        found[key].append(part)
    known.parts = [found[each.key].popleft() if found[each.key] else "" for each in known.occurrences]
    known.whole = whole
    return seal(known, envelope.recipe, envelope.has_text, envelope.digest)


def without_parts(
    memory: bytes, lost: Collection[str], pages: Sequence[Page], options: CompareOptions
) -> bytes:
    """The memory to compare `pages` with: the `lost` parts are set aside, and all others are put back."""
    envelope = open_envelope(memory)
    known = envelope.unpack()
    if not (lost or known.set_aside):
        return memory
    # Before parts were noted, whatever is missing may have been in a lost one.
    is_noted = len(known.parts) == len(known.occurrences)
    parts = known.parts if is_noted else [next(iter(lost), "")] * len(known.occurrences)
    blocks = _put_back(known, list(zip(known.occurrences, parts, strict=True)), lost)
    # What a lost part held may also be in another.
    spare = Counter(key for key, _ in _keys(pages, envelope.recipe, options))
    spare.subtract(each.key for each, part in blocks if part not in lost)
    kept: list[tuple[Occurrence, str]] = []
    leaving = []
    for each, part in blocks:
        if part in lost and spare[each.key] <= 0:
            leaving.append((each, part, len(kept)))
        else:
            spare[each.key] -= part in lost
            kept.append((each, part))
    known.set_aside += (
        SetAside(each, part, known.bases[each.page], before / (len(kept) or 1))
        for each, part, before in leaving
    )
    known.occurrences, known.parts = [each for each, _ in kept], [part for _, part in kept]
    return seal(known, envelope.recipe, envelope.has_text, b"")


def _put_back(
    known: Memory, blocks: list[tuple[Occurrence, str]], lost: Collection[str]
) -> list[tuple[Occurrence, str]]:
    placed = [(number + 0.5, block) for number, block in enumerate(blocks)]
    for each in known.set_aside:
        if each.part not in lost and each.occurrence.key in known.records:
            known.bases += [each.base_url] * (each.occurrence.page > 0 and each.base_url not in known.bases)
            each.occurrence.page = each.occurrence.page and known.bases.index(each.base_url)
            placed.append((round(each.place * len(blocks)), (each.occurrence, each.part)))
    known.set_aside = [each for each in known.set_aside if each.part in lost]
    return [block for _, block in sorted(placed, key=lambda pair: pair[0])]


def _keys(pages: Sequence[Page], recipe: bytes, options: CompareOptions) -> Iterator[tuple[bytes, str]]:
    cut = (Recipe.named(recipe, options) or Recipe.latest(options)).cut
    for page in pages:
        wrappers = page.css("body > [data-part]")
        starts = [wrapper.index for wrapper in wrappers]
        for block, key in cut(page):
            number = bisect_right(starts, block.holder.index)
            yield key, wrappers[number - 1].get("data-part") if number else ""

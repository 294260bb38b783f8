"""Finds each block of the last visit in this one: as it was, restated, regrouped or edited.

Every step looks blocks up by a key, so that a page that is all shuffled or all edited takes linear time.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import islice

from webref.analysis.changes.block_features import BlockFeatures, joined_residue
from webref.analysis.changes.differences import (
    SIMILAR,
    Difference,
    Gap,
    Relation,
    Sighting,
    leads_elsewhere,
    similarity,
)
from webref.analysis.changes.masking import Flag

Pair = tuple[Sighting, Sighting]

# Of the blocks that share a key, only this many are tried, which keeps the work linear.
_CANDIDATES = 12
_SIMILAR_ELSEWHERE = 80
# Regrouping is tried on every run of blocks in a gap, which is cubic in their number.
_LARGEST_REGROUPING = 40


@dataclass(slots=True)
class _Unmatched:
    old: list[Sighting]  # in page order
    new: list[Sighting]

    def take(
        self, key: Callable[[Sighting], Hashable], score: Callable[[Sighting, Sighting], float] | None = None
    ) -> list[Pair]:
        """Pair blocks whose key is equal and not None: in order, or each with its best score above 0."""
        if not (self.old and self.new):
            return []
        waiting: defaultdict[Hashable, deque[Sighting]] = defaultdict(deque)
        for old in self.old:
            waiting[key(old)].append(old)
        waiting.pop(None, None)
        pairs = []
        for new in self.new:
            if not (queue := waiting.get(key(new))):
                continue
            if score is None:
                pairs.append((queue.popleft(), new))
                continue
            scores = [score(old, new) for old in islice(queue, _CANDIDATES)]
            if best := max(scores):
                pairs.append((queue[scores.index(best)], new))
                del queue[scores.index(best)]
        self.drop({sighting for pair in pairs for sighting in pair})
        return pairs

    def drop(self, taken: set[Sighting]) -> None:
        if taken:
            self.old = [old for old in self.old if old not in taken]
            self.new = [new for new in self.new if new not in taken]


def match(old: list[Sighting], new: list[Sighting], now: int) -> list[Difference]:
    anchors = _anchors(old, new)
    rest = _Unmatched(_between(anchors, old), _between(anchors, new))
    same = [(anchors[each.key], each) for each in new if each.key in anchors]
    same += rest.take(lambda each: (each.key, each.hrefs, each.gap, each.item))
    edited = rest.take(_value_of_item, _differ)
    same += rest.take(lambda each: (each.key, each.hrefs, each.gap))
    edited += rest.take(_value_in_place, _differ)
    same += _same_anywhere(rest)
    restated = _restated(rest, now)
    regrouped = _regrouped(rest)
    edited += _edited(rest)
    return [
        *(Difference(Relation.RESTATED, *pair) for pair in restated),
        *(Difference(Relation.EDITED, *pair) for pair in edited),
        *_other_links(same + restated, rest, new),
        *(Difference(Relation.ARRIVED, None, each) for each in rest.new),
        *(
            Difference(Relation.PROMOTED, None, each)
            for each in _promoted(same + restated, anchors, old, new)
        ),
        *regrouped,
        *(Difference(Relation.DEPARTED, each, None) for each in rest.old),
    ]


def _anchors(old: list[Sighting], new: list[Sighting]) -> dict[bytes, Sighting]:
    """Blocks that occur once anchor the rest: "In stock" is told from "In stock" by what surrounds it."""
    old_counts, new_counts = (Counter([each.key for each in side]) for side in (old, new))
    # These may occur once at both visits by chance, and in different items.
    unfit = Flag.WORDLESS | Flag.AGE | Flag.COUNTER | Flag.PICTURE
    return {
        each.key: each
        for each in old
        if old_counts[each.key] == new_counts.get(each.key) == 1
        and not (each.features.flags and (each.has(unfit) or each.is_value))
    }


def _between(anchors: dict[bytes, Sighting], sightings: list[Sighting]) -> list[Sighting]:
    """The sightings that are no anchors, each given its gap."""
    rest: list[Sighting] = []
    before, placed = b"", 0
    for sighting in sightings:
        if sighting.key not in anchors:
            sighting.gap = (before, b"")
            rest.append(sighting)
            continue
        while placed < len(rest):
            rest[placed].gap = (before, sighting.key)
            placed += 1
        before = sighting.key
    return rest


def _value_in_place(sighting: Sighting) -> Hashable:
    if not sighting.is_value or sighting.is_row or sighting.hrefs:
        return None
    return sighting.gap, sighting.path, sighting.features.shape if sighting.has(Flag.PRICE) else None


def _value_of_item(sighting: Sighting) -> Hashable:
    place = _value_in_place(sighting)
    return (place, sighting.item) if place and sighting.item else None


def _differ(old: Sighting, new: Sighting) -> bool:
    return old.features.words != new.features.words


def _same_anywhere(rest: _Unmatched) -> list[Pair]:
    return [
        *rest.take(lambda each: (each.key, each.hrefs, each.gap[0])),
        *rest.take(lambda each: (each.key, each.hrefs, each.gap[1])),
        *rest.take(lambda each: (each.key, each.hrefs)),
        *rest.take(lambda each: (each.key, each.gap)),
        *rest.take(lambda each: each.key),
    ]


def _restated(rest: _Unmatched, now: int) -> list[Pair]:
    def restates(old: Sighting, new: Sighting) -> bool:
        return _same_moments(old.features, new.features, now)

    return [
        *rest.take(lambda each: (each.features.words, each.gap, each.hrefs, each.path), restates),
        *rest.take(lambda each: (each.features.words, each.hrefs) if each.hrefs else None, restates),
        *rest.take(lambda each: (each.features.words, each.gap), restates),
        *rest.take(lambda each: (each.features.words, each.features.moments), restates),
        *rest.take(lambda each: each.features.words, restates),
        *rest.take(_letters, restates),
    ]


def _letters(sighting: Sighting) -> Hashable:
    """Where there are no words, as in a cell, a mark may be all that is said."""
    return None if sighting.has(Flag.WORDLESS) or sighting.is_row else (sighting.features.letters or None)


def _same_moments(old: BlockFeatures, new: BlockFeatures, now: int) -> bool:
    """The same dates, but for format, and for ages that have turned into dates or back."""
    if len(old.moments) == len(new.moments):
        return all(one.restates(other) for one, other in zip(old.moments, new.moments, strict=True))
    fewer, more = sorted((old, new), key=lambda features: len(features.moments))
    extra = set(more.moments) - set(fewer.moments)
    return (
        set(fewer.moments) <= set(more.moments)
        and len(more.moments) - len(fewer.moments) <= fewer.ages - more.ages
        and not any(moment.is_soon_after(now) for moment in extra)
    )


def _regrouped(rest: _Unmatched) -> list[Difference]:
    """The same text, cut into more blocks or joined into fewer."""
    gaps: defaultdict[Gap, tuple[list[Sighting], list[Sighting]]] = defaultdict(lambda: ([], []))
    for side, sightings in enumerate((rest.old, rest.new)):
        for sighting in sightings:
            if not sighting.is_picture:
                gaps[sighting.gap][side].append(sighting)
    taken: set[Sighting] = set()
    for old, new in gaps.values():
        if old and new and 2 < len(old) + len(new) <= _LARGEST_REGROUPING:
            taken.update(_joinable(old, new), _joinable(new, old))
    differences = [Difference(Relation.REGROUPED, old, None) for old in rest.old if old in taken]
    differences += [Difference(Relation.REGROUPED, None, new) for new in rest.new if new in taken]
    rest.drop(taken)
    return differences


def _joinable(wholes: list[Sighting], parts: list[Sighting]) -> Iterator[Sighting]:
    by_size = {whole.features.size: whole for whole in wholes}
    for first in range(len(parts) - 1):
        size = parts[first].features.size
        for last in range(first + 1, len(parts)):
            size += parts[last].features.size
            if whole := by_size.get(size):
                run = parts[first : last + 1]
                if joined_residue([part.features for part in run]) == whole.features.residue:
                    yield from (whole, *run)


def _edited(rest: _Unmatched) -> list[Pair]:
    pairs = [
        *rest.take(lambda each: (each.features.shape, each.gap, each.path), _in_place),
        *rest.take(lambda each: (each.features.shape, each.hrefs), _elsewhere),
        *rest.take(lambda each: (each.hrefs, each.path) if each.hrefs else None, _same_link),
        *rest.take(lambda each: (each.features.head, each.hrefs), _elsewhere),
        *rest.take(lambda each: (each.features.tail, each.hrefs), _elsewhere),
        *rest.take(lambda each: each.gap, _in_place),
    ]
    old, new = (Counter(map(_slot, side)) for side in (rest.old, rest.new))
    return pairs + rest.take(lambda each: _slot(each) if old[_slot(each)] == new[_slot(each)] == 1 else None)


def _slot(sighting: Sighting) -> Hashable:
    """One text in place of another is an edit, however unlike. One link in place of another is not."""
    if (sighting.hrefs and not sighting.is_value) or sighting.has(Flag.ONLY_VOLATILE):
        return None
    return sighting.gap, sighting.path


def _in_place(old: Sighting, new: Sighting) -> float:
    score = similarity(old, new)
    is_another_story = old.hrefs[:1] != new.hrefs[:1] and new.has(Flag.HEADLINE)
    return score if score >= (_SIMILAR_ELSEWHERE if is_another_story else SIMILAR) else 0


def _elsewhere(old: Sighting, new: Sighting) -> float:
    if old.gap == new.gap:
        return _in_place(old, new)
    # A date or a price at the far end of a list belongs to another item.
    is_detail = new.has(Flag.WORDLESS) or new.is_value or (new.features.moments and new.is_short)
    # So does a card's summary, which may well read like another card's.
    is_in_other_card = min(old.entry, new.entry) >= 0 and not new.hrefs and old.gap[1] != new.gap[1]
    if (is_detail or is_in_other_card) and old.gap[0] != new.gap[0]:
        return 0
    score = similarity(old, new)
    return score if score >= _SIMILAR_ELSEWHERE else 0


def _same_link(old: Sighting, new: Sighting) -> float:
    """Two headlines for one address are one story. Its section's label, which many share, is not."""
    if (old.has(Flag.HEADLINE) and new.has(Flag.HEADLINE)) or old.gap == new.gap:
        return similarity(old, new) + 1
    return 0


def _other_links(pairs: list[Pair], rest: _Unmatched, on_page: list[Sighting]) -> Iterator[Difference]:
    unsettled = {each.gap for each in rest.old + rest.new}
    counts = Counter(each.key for each in on_page)
    for old, new in pairs:
        if old.hrefs == new.hrefs or new.has(Flag.ONLY_VOLATILE):
            continue
        if counts[new.key] > 1 and (old.gap != new.gap or new.gap in unsettled):
            continue  # the "Read more" of an item that left, matched with that of one that came
        if leads_elsewhere(old, new):
            yield Difference(Relation.RELINKED, old, new)
        elif old.key == new.key:
            yield Difference(Relation.RESPELT, old, new)


def _promoted(pairs: list[Pair], anchors: dict[bytes, Sighting], *visits: list[Sighting]) -> list[Sighting]:
    """A block must have moved: where it stands as before, only our idea of its region has changed."""
    risen = [(old, new) for old, new in pairs if old.record.unreported and new.is_content]
    places = {}
    for sightings in visits if risen else ():
        before = b""
        for each in sightings:
            places[each] = each.path, before
            if each.key in anchors and not each.record.unreported:
                before = each.key
    return [new for old, new in risen if places[old] != places[new]]

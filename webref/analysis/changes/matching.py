"""Finds each block of the last visit in this one: as it was, restated, regrouped or edited.

Every step looks blocks up by a key, so that a page that is all shuffled or all edited takes linear time.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import islice

from rapidfuzz import fuzz

from webref.analysis.changes.block_features import BlockFeatures, joined_residue
from webref.analysis.changes.differences import Difference, Gap, Sighting
from webref.analysis.changes.markup import LONGEST_LABEL
from webref.analysis.changes.masking import Flag

Pair = tuple[Sighting, Sighting]

# Of the blocks that share a key, only this many are tried, which keeps the work linear.
_CANDIDATES = 12
# Unrelated sentences of one language score up to about 50.
_SIMILAR_IN_PLACE = 55
_SIMILAR_ELSEWHERE = 80
# Scoring is quadratic in the length, and this much tells whether two texts are related.
_SCORED_LENGTH = 1000
# Regrouping is tried on every run of blocks in a gap, which is cubic in their number.
_LARGEST_REGROUPING = 40


@dataclass(slots=True)
class Matches:
    old: list[Sighting]  # what is still unmatched, in page order
    new: list[Sighting]
    same: list[Pair] = field(default_factory=list)
    restated: list[Pair] = field(default_factory=list)
    edited: list[Pair] = field(default_factory=list)
    regrouped: list[Difference] = field(default_factory=list)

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

    def gaps_with_new_links(self) -> set[Gap]:
        relinked = (new for old, new in self.edited if old.spot.hrefs != new.spot.hrefs)
        return {new.gap for new in (*self.new, *relinked) if new.spot.hrefs and not new.is_picture}

    def drop(self, taken: set[Sighting]) -> None:
        if taken:
            self.old = [old for old in self.old if old not in taken]
            self.new = [new for new in self.new if new not in taken]


def match(old: list[Sighting], new: list[Sighting], now: int) -> Matches:
    matches = Matches(old, new)
    _match_same(matches)
    _match_restated(matches, now)
    _match_regrouped(matches)
    _match_edited(matches)
    return matches


def _match_same(matches: Matches) -> None:
    """Blocks that occur once anchor the rest: "In stock" is told from "In stock" by what surrounds it."""
    old_counts, new_counts = (
        Counter([each.spot.key for each in side]) for side in (matches.old, matches.new)
    )
    anchors = {
        old.spot.key: old
        for old in matches.old
        if old_counts[old.spot.key] == new_counts.get(old.spot.key) == 1
        and not (old.record.features.flags and _is_unfit_anchor(old))
    }
    matches.same = [(anchors[new.spot.key], new) for new in matches.new if new.spot.key in anchors]
    matches.old, matches.new = _between(anchors, matches.old), _between(anchors, matches.new)
    matches.same += matches.take(lambda each: (each.spot.key, each.spot.hrefs, each.gap))
    matches.edited += matches.take(
        _value_in_place, lambda old, new: old.record.features.words != new.record.features.words
    )
    matches.same += matches.take(lambda each: (each.spot.key, each.spot.hrefs, each.gap[0]))
    matches.same += matches.take(lambda each: (each.spot.key, each.spot.hrefs, each.gap[1]))
    matches.same += matches.take(lambda each: (each.spot.key, each.spot.hrefs))
    matches.same += matches.take(lambda each: (each.spot.key, each.gap))
    matches.same += matches.take(lambda each: each.spot.key)


def _is_unfit_anchor(sighting: Sighting) -> bool:
    """Such a block may occur once at both visits by chance, and in different items."""
    return sighting.record.has(Flag.WORDLESS | Flag.AGE | Flag.COUNTER | Flag.PICTURE) or sighting.is_value


def _between(anchors: dict[bytes, Sighting], sightings: list[Sighting]) -> list[Sighting]:
    """The sightings that are no anchors, each given its gap."""
    rest: list[Sighting] = []
    before, placed = b"", 0
    for sighting in sightings:
        key = sighting.spot.key
        if key not in anchors:
            sighting.gap = (before, b"")
            rest.append(sighting)
            continue
        while placed < len(rest):
            rest[placed].gap = (before, key)
            placed += 1
        before = key
    return rest


def _value_in_place(sighting: Sighting) -> Hashable:
    record = sighting.record
    if not sighting.is_value or record.block_type == "row" or sighting.spot.hrefs:
        return None
    return sighting.gap, sighting.spot.path, record.features.shape if record.has(Flag.PRICE) else None


def _match_restated(matches: Matches, now: int) -> None:
    def restates(old: Sighting, new: Sighting) -> bool:
        return _same_moments(old.record.features, new.record.features, now)

    for place in (
        lambda each: (each.gap, each.spot.hrefs, each.spot.path),
        lambda each: each.spot.hrefs or None,
        lambda each: each.gap,
        lambda each: each.record.features.moments,
        lambda each: True,
    ):
        matches.restated += matches.take(_with_words(place), restates)


def _with_words(place: Callable[[Sighting], Hashable]) -> Callable[[Sighting], Hashable]:
    return lambda each: None if (where := place(each)) is None else (each.record.features.words, where)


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


def _match_regrouped(matches: Matches) -> None:
    """The same text, cut into more blocks or joined into fewer."""
    gaps: defaultdict[Gap, tuple[list[Sighting], list[Sighting]]] = defaultdict(lambda: ([], []))
    for side, sightings in enumerate((matches.old, matches.new)):
        for sighting in sightings:
            if not sighting.is_picture:
                gaps[sighting.gap][side].append(sighting)
    taken: set[Sighting] = set()
    for old, new in gaps.values():
        if old and new and 2 < len(old) + len(new) <= _LARGEST_REGROUPING:
            taken.update(_joinable(old, new), _joinable(new, old))
    reason = "the same text in other blocks"
    matches.regrouped += [Difference(old, None, reason) for old in matches.old if old in taken]
    matches.regrouped += [Difference(None, new, reason) for new in matches.new if new in taken]
    matches.drop(taken)


def _joinable(wholes: list[Sighting], parts: list[Sighting]) -> list[Sighting]:
    by_size = {whole.record.features.size: whole for whole in wholes}
    found: list[Sighting] = []
    for first in range(len(parts) - 1):
        size = parts[first].record.features.size
        for last in range(first + 1, len(parts)):
            size += parts[last].record.features.size
            if whole := by_size.get(size):
                run = parts[first : last + 1]
                if joined_residue([part.record.features for part in run]) == whole.record.features.residue:
                    found += (whole, *run)
    return found


def _match_edited(matches: Matches) -> None:
    take = matches.take
    matches.edited += take(lambda each: (each.record.features.shape, each.gap, each.spot.path), _in_place)
    matches.edited += take(lambda each: (each.record.features.shape, each.spot.hrefs), _elsewhere)
    matches.edited += take(
        lambda each: (each.spot.hrefs, each.spot.path) if each.spot.hrefs else None, _same_link
    )
    matches.edited += take(lambda each: (each.record.features.head, each.spot.hrefs), _elsewhere)
    matches.edited += take(lambda each: (each.record.features.tail, each.spot.hrefs), _elsewhere)
    matches.edited += take(lambda each: each.gap, _in_place)
    old_counts, new_counts = (Counter(map(_slot, side)) for side in (matches.old, matches.new))
    matches.edited += take(
        lambda each: _slot(each) if old_counts[_slot(each)] == new_counts[_slot(each)] == 1 else None
    )


def _slot(sighting: Sighting) -> Hashable:
    """One text in place of another is an edit, however unlike. One link in place of another is not."""
    if (sighting.spot.hrefs and not sighting.is_value) or sighting.record.has(Flag.ONLY_VOLATILE):
        return None
    return sighting.gap, sighting.spot.path


def similarity(old: Sighting, new: Sighting) -> float:
    """From 0 to 100."""
    if (
        old.is_picture != new.is_picture
        or old.record.has(Flag.ONLY_VOLATILE)
        or new.record.has(Flag.ONLY_VOLATILE)
    ):
        return 0
    one, other = old.record.features, new.record.features
    if old.text is not None and new.text is not None:
        score = fuzz.ratio(old.text[:_SCORED_LENGTH], new.text[:_SCORED_LENGTH])
        return max(score, _SIMILAR_IN_PLACE) if one.shape == other.shape or one.head == other.head else score
    if one.shape == other.shape or one.head == other.head or one.tail == other.tail:
        return max(_SIMILAR_IN_PLACE, 100 * min(one.size, other.size) / max(one.size, other.size, 1))
    return 0


def _in_place(old: Sighting, new: Sighting) -> float:
    score = similarity(old, new)
    leads_elsewhere = old.spot.hrefs[:1] != new.spot.hrefs[:1] and new.record.has(Flag.HEADLINE)
    return score if score >= (_SIMILAR_ELSEWHERE if leads_elsewhere else _SIMILAR_IN_PLACE) else 0


def _elsewhere(old: Sighting, new: Sighting) -> float:
    if old.gap == new.gap:
        return _in_place(old, new)
    # A date or a price at the far end of a list belongs to another item.
    features = new.record.features
    is_detail = (
        new.record.has(Flag.WORDLESS) or new.is_value or (features.moments and features.size <= LONGEST_LABEL)
    )
    if is_detail and old.gap[0] != new.gap[0]:
        return 0
    score = similarity(old, new)
    return score if score >= _SIMILAR_ELSEWHERE else 0


def _same_link(old: Sighting, new: Sighting) -> float:
    """Two headlines for one address are one story. Its section's label, which many share, is not."""
    if (old.record.has(Flag.HEADLINE) and new.record.has(Flag.HEADLINE)) or old.gap == new.gap:
        return similarity(old, new) + 1
    return 0

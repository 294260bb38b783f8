"""News or noise, for a block that is still there but reads or leads differently."""

from collections import Counter

from webref.analysis.changes.differences import Difference, Sighting
from webref.analysis.changes.links import is_document, leads_elsewhere
from webref.analysis.changes.markup import LONGEST_LABEL
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.matching import Matches, Pair, similarity
from webref.analysis.changes.regions import Region
from webref.analysis.changes.visit_pair import TEASER, VisitPair
from webref.text.folding import fold

# What has changed at this many visits in a row, and does so again, changes by itself.
_LEARNT_AFTER = 2
# A "latest issue" link may move every day, but not several times a day. In seconds.
_QUICKER_THAN_EDITORS = 12 * 3600
# Editors change a link or two. This many at once is a site that rewrites its addresses.
_REWRITTEN_LINKS = 6
# This many unlabelled numbers moving together are the counters of a list.
_TICKING_NUMBERS = 3
# Under this similarity, one text has been swapped for another.
_UNRELATED = 50
# Today's date comes with a few words at most; with the time of day as well, a sentence.
_LONGEST_DATE_LINE = 80
_LONGEST_CLOCK_LINE = 200

_TICKS = (
    (Flag.AGE, "a relative time"),
    (Flag.STAMP, "an update stamp"),
    (Flag.COUNTER, "a counter"),
    (Flag.DETAIL, "a rank, badge or technical detail"),
)


def why_it_ticks(flags: int) -> str:
    return next((reason for flag, reason in _TICKS if flags & flag), "the same thing written another way")


def judge_edits(matches: Matches, visits: VisitPair) -> list[Difference]:
    differences = [_restated(old, new, visits) for old, new in matches.restated]
    ticking = sum(
        old.record.has(Flag.UNLABELLED) and new.record.has(Flag.UNLABELLED) for old, new in matches.edited
    )
    swapped = matches.gaps_with_new_links()
    for old, new in matches.edited:
        if ticking >= _TICKING_NUMBERS and new.record.has(Flag.UNLABELLED):
            differences.append(Difference(old, new, "a counter", is_restated=True))
        elif new.spot.region is not Region.CONTENT and new.gap in swapped:
            differences.append(Difference(old, new, TEASER))
        elif _is_clock(old, new, visits):
            differences.append(Difference(old, new, "the date or time of the visit", is_restated=True))
        else:
            differences.append(Difference(old, new, _edit_reason(old, new, visits)))
    moved = _judge_links(matches, visits)
    relinked = {difference.new for difference in moved if difference.reason is None}
    return [difference for difference in differences if difference.new not in relinked] + moved


def _restated(old: Sighting, new: Sighting, visits: VisitPair) -> Difference:
    flags = old.record.features.flags | new.record.features.flags
    if flags & (Flag.AGE | Flag.STAMP | Flag.COUNTER) == Flag.COUNTER and _is_subject(new, visits):
        return Difference(old, new)
    if _is_set_by_hand(old, new, visits):
        return Difference(old, new, visits.why_ignored(new))
    return Difference(old, new, why_it_ticks(flags), is_restated=True)


def _is_set_by_hand(old: Sighting, new: Sighting, visits: VisitPair) -> bool:
    """No counter goes from one round number to another, and no age moves against the clock."""
    before, after = old.record.features, new.record.features
    if old.gap != new.gap or new.spot.region is not Region.CONTENT:
        return False
    if before.period and after.period and before.period != after.period:
        return not before.period.grows_into(after.period, visits.now - old.record.worded_at)
    return bool(before.flags & after.flags & Flag.ROUND)


def _is_subject(counter: Sighting, visits: VisitPair) -> bool:
    """The counter is all that the page has, or the page's title names what it counts."""
    if len(visits.new) == 1:
        return counter.record.has(Flag.ONLY_VOLATILE)
    text = fold(counter.text or "")
    return counter.spot.region is Region.CONTENT and any(thing in text for thing in visits.counted_in_title)


def _is_clock(old: Sighting, new: Sighting, visits: VisitPair) -> bool:
    """The block showed the day of the visit then, and does again now."""
    before, after = old.record.features, new.record.features
    if before.words != after.words or new.is_figure or new.spot.hrefs:
        return False
    if len(before.moments) != 1 or len(after.moments) != 1:
        return False
    if after.size > (_LONGEST_DATE_LINE if after.moments[0].minute is None else _LONGEST_CLOCK_LINE):
        return False
    return before.moments[0].is_around(old.record.worded_at) and after.moments[0].is_around(visits.now)


def _edit_reason(old: Sighting, new: Sighting, visits: VisitPair) -> str | None:
    if reason := visits.why_ignored(new):
        return reason
    if new.is_picture and old.spot.hrefs[-1:] == new.spot.hrefs[-1:]:
        return "the same picture, described another way"
    region = new.spot.region
    if region is not Region.CONTENT and new.record.has(Flag.TICKER):
        return "a market or weather ticker"
    is_swap = similarity(old, new) < _UNRELATED or old.spot.hrefs[:1] != new.spot.hrefs[:1]
    is_teaser = region is Region.SIDEBAR or (region is Region.MENU and new.spot.hrefs)
    if is_teaser and is_swap and not new.is_value:
        return TEASER
    return _learnt_reason(old, new, visits)


def _learnt_reason(old: Sighting, new: Sighting, visits: VisitPair) -> str | None:
    """Counts the visits in a row at which this place has changed. Figures are never learnt away."""
    before, after = old.record.features, new.record.features
    if old.is_figure or new.is_figure or len(visits.new) == 1:
        return None
    is_mechanical = (
        new.record.has(Flag.UNLABELLED)
        or (
            before.tokenless == after.tokenless
            and before.moments == after.moments
            and not new.record.has(Flag.WORDLESS)
        )
        or (before.words == after.words and any(moment.minute is not None for moment in after.moments))
    )
    if not is_mechanical and before.shape == after.shape:
        return None
    streak = visits.extend_streak(old, new)
    if is_mechanical:
        return "changes at every visit" if streak > _LEARNT_AFTER else None
    is_cycling = streak > _LEARNT_AFTER and visits.is_back_soon(new.record)
    new.record.rotates = old.record.rotates or is_cycling
    # A text not seen before is let through unless it came as promptly as the rotation does.
    if new.record.rotates and (streak > _LEARNT_AFTER or visits.is_back_soon(new.record)):
        return "rotates from visit to visit"
    return None


def _judge_links(matches: Matches, visits: VisitPair) -> list[Difference]:
    pairs = [pair for pair in matches.same + matches.restated if pair[0].spot.hrefs != pair[1].spot.hrefs]
    if not pairs:
        return []
    moved = _own_links(pairs, matches, visits)
    elsewhere = [(old, new) for old, new in moved if leads_elsewhere(old, new)]
    is_rewrite = sum(not (new.is_picture or is_document(new)) for _, new in elsewhere) >= _REWRITTEN_LINKS
    differences = [Difference(old, new, _link_reason(old, new, is_rewrite, visits)) for old, new in elsewhere]
    judged = set(elsewhere)
    return differences + [
        Difference(old, new, "the same link, spelt or tagged another way", is_restated=True)
        for old, new in moved
        if (old, new) not in judged and old.spot.key == new.spot.key
    ]


def _own_links(pairs: list[Pair], matches: Matches, visits: VisitPair) -> list[Pair]:
    """Without the "Read more" of an item that left, which was matched with that of one that came."""
    unsettled = {sighting.gap for sighting in matches.old + matches.new}
    counts = Counter(sighting.spot.key for sighting in visits.new)
    return [
        (old, new)
        for old, new in pairs
        if not new.record.has(Flag.ONLY_VOLATILE)
        and (counts[new.spot.key] == 1 or (old.gap == new.gap and new.gap not in unsettled))
    ]


def _link_reason(old: Sighting, new: Sighting, is_rewrite: bool, visits: VisitPair) -> str | None:
    if reason := visits.why_ignored(new):
        return reason
    if new.is_picture and not visits.is_pictorial and old.spot.hrefs[:-1] == new.spot.hrefs[:-1]:
        return "another file for the same picture"
    if is_rewrite:
        return "many links rewritten at once"
    if is_document(new):
        return None
    is_label = new.record.features.size <= LONGEST_LABEL
    if is_label and (new.record.has(Flag.WORDLESS) or new.record.has(Flag.AGE)):
        return "the link of a date or a page number"
    if visits.now - visits.last_visit >= _QUICKER_THAN_EDITORS:
        return None
    return "changes at every visit" if visits.extend_streak(old, new) > _LEARNT_AFTER else None

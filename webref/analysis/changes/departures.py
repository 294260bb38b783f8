"""News or noise, for a block that has left the page.

Whether a block is gone for one visit or for good shows only at the next visit. So a removal waits for
that one, unless it is plainly an editor's doing: see `_is_deliberate`.
"""

from collections import defaultdict

from webref.analysis.changes.arrivals import BACK, FLICKERS_TO_LEARN
from webref.analysis.changes.differences import Difference, Gap, Sighting
from webref.analysis.changes.edits import why_it_ticks
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.matching import Matches
from webref.analysis.changes.regions import Region
from webref.analysis.changes.visit_pair import NAVIGATION, TEASER, VisitPair

AWAITED = "gone for one visit so far"
# About a full paragraph, or a headline with its summary, in bytes.
_SUBSTANTIAL = 160
# A page that has lost this share of its text and gained none has more likely failed to load.
_COLLAPSE = 0.8


def judge_departures(matches: Matches, others: list[Difference], visits: VisitPair) -> list[Difference]:
    """`others` are the verdicts on the visit's edits and arrivals."""
    gaps: defaultdict[Gap, list[Sighting]] = defaultdict(list)
    for old in matches.old:
        gaps[old.gap].append(old)
    has_news = any(other.reason is None for other in others)
    is_reshuffled = any(other.reason == BACK and other.latest.record.has(Flag.HEADLINE) for other in others)
    old_size, new_size = (
        sum(each.record.features.size for each in side) for side in (visits.old, visits.new)
    )
    has_collapsed = new_size < (1 - _COLLAPSE) * old_size
    differences = []
    for gap, run in gaps.items():
        has_teaser = any(old.spot.hrefs for old in run)
        verdicts = [Difference(old, None, _reason(old, has_teaser, visits)) for old in run]
        open_verdicts = [verdict for verdict in verdicts if verdict.reason is None]
        is_certain = has_news or (
            not has_collapsed and _is_deliberate([v.latest for v in open_verdicts], run, visits)
        )
        for verdict in open_verdicts:
            old = verdict.latest
            if visits.is_feed and not all(gap):
                verdict.reason = "dropped off the end of the feed"
            elif is_reshuffled and has_teaser and not has_news and not any(each.is_figure for each in run):
                verdict.reason = "gave way to an entry that came back"
            elif not is_certain or (old.record.flickers and not old.is_figure):
                verdict.reason = AWAITED if old.spot.key not in visits.new_keys else "a copy of another block"
        differences += verdicts
    return differences


def _reason(old: Sighting, is_in_teaser: bool, visits: VisitPair) -> str | None:
    record, is_content = old.record, old.spot.region is Region.CONTENT
    if old.spot.page in visits.unreached:
        return "on a page that this visit did not reach"
    if reason := visits.why_ignored(old):
        return reason
    if record.has(Flag.ONLY_VOLATILE):
        return why_it_ticks(record.features.flags)
    if old.is_picture and not visits.is_pictorial:
        return "a picture that goes with a text"
    if old.is_menu_label:
        return NAVIGATION
    if not is_content and (is_in_teaser or old.spot.hrefs or record.unreported):
        return TEASER
    if old.spot.key in visits.new_keys and not (old.is_figure and is_content):
        return "a copy of another block"
    if (record.flickers >= FLICKERS_TO_LEARN or record.rotates) and not old.is_figure:
        return "comes and goes"
    return None


def _is_deliberate(gone: list[Sighting], run: list[Sighting], visits: VisitPair) -> bool:
    """A row, a price or a state; one of two twins; or a dated or substantial entry among others like it."""
    if any(old.record.block_type == "row" or old.record.has(Flag.PRICE) or old.is_value for old in gone):
        return True
    first, last = run[0].index, run[-1].index
    # An entry has up to a few blocks, so its neighbour's counterpart is within that reach.
    reach = min(len(run), 8)
    neighbours = visits.old[max(0, first - reach) : first] + visits.old[last + 1 : last + 1 + reach]
    paths = {neighbour.spot.path for neighbour in neighbours}
    shapes = {neighbour.record.features.shape for neighbour in neighbours}
    among_like = [old.record.features for old in gone if old.spot.path in paths]
    return sum(features.size for features in among_like) >= _SUBSTANTIAL or any(
        features.moments or features.shape in shapes for features in among_like
    )

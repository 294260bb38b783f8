"""News or noise, for a block that has left the page.

Whether a block is gone for one visit or for good shows only at the next visit. So a removal waits for
that one, unless it is plainly an editor's doing: see `_is_deliberate`.
"""

from collections import defaultdict

from webref.analysis.changes.arrivals import BACK, FLICKERS_TO_LEARN
from webref.analysis.changes.differences import Difference, Gap, Sighting
from webref.analysis.changes.edits import why_it_ticks
from webref.analysis.changes.marks import Mark
from webref.analysis.changes.matching import Matches
from webref.analysis.changes.regions import Region
from webref.analysis.changes.scene import NAVIGATION, TEASER, Scene

AWAITED = "gone for one visit so far"
# About a full paragraph, or a headline with its summary, in bytes.
_SUBSTANTIAL = 160
# A page that has lost this share of its text and gained none has more likely failed to load.
_COLLAPSE = 0.8


def judge_departures(matches: Matches, others: list[Difference], scene: Scene) -> list[Difference]:
    """`others` are the verdicts on the visit's edits and arrivals."""
    gaps: defaultdict[Gap, list[Sighting]] = defaultdict(list)
    for old in matches.old:
        gaps[old.gap].append(old)
    has_news = any(other.reason is None for other in others)
    is_reshuffled = any(other.reason == BACK and other.latest.record.has(Mark.HEADLINE) for other in others)
    old_size, new_size = (sum(each.record.traits.size for each in side) for side in (scene.old, scene.new))
    has_collapsed = new_size < (1 - _COLLAPSE) * old_size
    differences = []
    for gap, run in gaps.items():
        has_teaser = any(old.spot.hrefs for old in run)
        verdicts = [Difference(old, None, _reason(old, has_teaser, scene)) for old in run]
        open_verdicts = [verdict for verdict in verdicts if verdict.reason is None]
        is_certain = has_news or (
            not has_collapsed and _is_deliberate([v.latest for v in open_verdicts], run, scene)
        )
        for verdict in open_verdicts:
            old = verdict.latest
            if scene.is_feed and not all(gap):
                verdict.reason = "dropped off the end of the feed"
            elif is_reshuffled and has_teaser and not has_news and not any(each.is_figure for each in run):
                verdict.reason = "gave way to an entry that came back"
            elif not is_certain or (old.record.flickers and not old.is_figure):
                verdict.reason = AWAITED if old.spot.key not in scene.new_keys else "a copy of another block"
        differences += verdicts
    return differences


def _reason(old: Sighting, is_in_teaser: bool, scene: Scene) -> str | None:
    record, is_content = old.record, old.spot.region is Region.CONTENT
    if old.spot.page in scene.unreached:
        return "on a page that this visit did not reach"
    if reason := scene.why_ignored(old):
        return reason
    if record.has(Mark.HOLLOW):
        return why_it_ticks(record.traits.marks)
    if old.is_picture and not scene.is_pictorial:
        return "a picture that goes with a text"
    if old.is_menu_label:
        return NAVIGATION
    if not is_content and (is_in_teaser or old.spot.hrefs or record.unheard):
        return TEASER
    if old.spot.key in scene.new_keys and not (old.is_figure and is_content):
        return "a copy of another block"
    if (record.flickers >= FLICKERS_TO_LEARN or record.rotates) and not old.is_figure:
        return "comes and goes"
    return None


def _is_deliberate(gone: list[Sighting], run: list[Sighting], scene: Scene) -> bool:
    """A row, a price or a state; one of two twins; or a dated or substantial entry among others like it."""
    if any(old.record.block_type == "row" or old.record.has(Mark.PRICE) or old.is_value for old in gone):
        return True
    first, last = run[0].index, run[-1].index
    # An entry has up to a few blocks, so its neighbour's counterpart is within that reach.
    reach = min(len(run), 8)
    neighbours = scene.old[max(0, first - reach) : first] + scene.old[last + 1 : last + 1 + reach]
    paths = {neighbour.spot.path for neighbour in neighbours}
    shapes = {neighbour.record.traits.shape for neighbour in neighbours}
    among_like = [old.record.traits for old in gone if old.spot.path in paths]
    return sum(traits.size for traits in among_like) >= _SUBSTANTIAL or any(
        traits.moments or traits.shape in shapes for traits in among_like
    )

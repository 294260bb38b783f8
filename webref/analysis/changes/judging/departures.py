"""News or noise, for a block that has left the page."""

from collections import defaultdict

from webref.analysis.changes.differences import Difference, Gap, Relation, Sighting
from webref.analysis.changes.judging.noise import FLICKERS_TO_LEARN, Reason, Verdicts, why_it_ticks
from webref.analysis.changes.lists import LONGEST_ENTRY
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.visit_pair import VisitPair

# About a full paragraph, or a headline with its summary, in bytes.
_SUBSTANTIAL = 160
# A page that has lost this share of its text and gained none has more likely failed to load.
_COLLAPSE = 0.8


class Departures:
    def __init__(self, visits: VisitPair) -> None:
        self.visits = visits
        self.runs: defaultdict[Gap, list[Difference]] = defaultdict(list)
        for difference in visits.of(Relation.DEPARTED):
            self.runs[difference.latest.gap].append(difference)
        self.with_links = {gap for gap, run in self.runs.items() if any(each.latest.hrefs for each in run)}

    def reason(self, old: Sighting) -> Reason | None:
        record = old.record
        if old.has(Flag.ONLY_VOLATILE):
            return why_it_ticks(old.features.flags)
        if old.is_picture and not self.visits.is_pictorial:
            return Reason.ILLUSTRATION
        if record.unreported and not old.is_content:
            return Reason.TEASER
        if old.key in self.visits.new_keys and not (old.is_figure and old.is_content):
            return Reason.COPY
        if (record.flickers >= FLICKERS_TO_LEARN or record.rotates) and not old.is_figure:
            return Reason.FLICKERING
        return None

    def hold_back_doubtful(self, verdicts: Verdicts) -> None:
        """Whether a block is gone for good shows only at the next visit, unless an editor was at work."""
        visits = self.visits
        has_news = any(each.new and reason is None for each, reason in verdicts.items())
        is_reshuffled = any(
            why is Reason.BACK and each.latest.has(Flag.HEADLINE) for each, why in verdicts.items()
        )
        old_size, new_size = (sum(each.features.size for each in side) for side in (visits.old, visits.new))
        has_collapsed = new_size < (1 - _COLLAPSE) * old_size
        for gap, differences in self.runs.items():
            run = [each.latest for each in differences]
            gone = {each: each.latest for each in differences if verdicts[each] is None}
            is_certain = has_news or (not has_collapsed and self._is_deliberate([*gone.values()], run))
            is_teaser = gap in self.with_links and not any(each.is_figure for each in run)
            for difference, old in gone.items():
                if visits.is_feed and not all(gap):
                    verdicts[difference] = Reason.OFF_THE_FEED
                elif is_reshuffled and is_teaser and not has_news:
                    verdicts[difference] = Reason.GAVE_WAY
                elif not is_certain or (old.record.flickers and not old.is_figure):
                    verdicts[difference] = Reason.COPY if old.key in visits.new_keys else Reason.AWAITED

    def _is_deliberate(self, gone: list[Sighting], run: list[Sighting]) -> bool:
        """A row, a price or a state; one of two twins; or a dated or substantial entry among its like."""
        if any(old.is_row or old.has(Flag.PRICE) or old.is_value for old in gone):
            return True
        page, first, end = self.visits.old, run[0].index, run[-1].index + 1
        reach = min(len(run), LONGEST_ENTRY)
        neighbours = page[max(0, first - reach) : first] + page[end : end + reach]
        paths, shapes = {each.path for each in neighbours}, {each.features.shape for each in neighbours}
        among_like = [old.features for old in gone if old.path in paths]
        is_substantial = sum(features.size for features in among_like) >= _SUBSTANTIAL
        return is_substantial or any(features.moments or features.shape in shapes for features in among_like)

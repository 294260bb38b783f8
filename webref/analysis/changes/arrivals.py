"""News or noise, for a block that has come onto the page."""

from collections import Counter
from functools import cached_property

from webref.analysis.changes.differences import Difference, Gap, Sighting
from webref.analysis.changes.edits import why_it_ticks
from webref.analysis.changes.links import leads_elsewhere
from webref.analysis.changes.markup import LONGEST_LABEL
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.matching import Matches
from webref.analysis.changes.regions import Region
from webref.analysis.changes.visit_pair import NAVIGATION, TEASER, VisitPair

BACK = "back after a short absence"
# Once may be chance. A block that has come back twice will do so again.
FLICKERS_TO_LEARN = 2
# Shorter alternative text names an icon or a logo.
_SHORTEST_DESCRIPTION = 15
# A blog's index lists ten or twenty headlines; a news front has many more.
_FRONT_PAGE = 40


def judge_arrivals(matches: Matches, visits: VisitPair) -> list[Difference]:
    # A story that was seen in a sidebar first is still news when it reaches the content.
    promoted = [new for _, new in matches.same if new.record.unreported and new.spot.region is Region.CONTENT]
    arrivals = _Arrivals(matches, visits)
    differences = [Difference(None, new, arrivals.reason(new)) for new in matches.new + promoted]
    told: set[tuple[bytes, tuple[str, ...]]] = set()
    for difference in differences:
        new = difference.latest
        if difference.reason is None and not new.is_figure:
            identity = new.spot.key, new.spot.hrefs[:1]
            difference.reason = "a copy of another block" if identity in told else None
            told.add(identity)
    return differences


class _Arrivals:
    def __init__(self, matches: Matches, visits: VisitPair) -> None:
        self.matches = matches
        self.visits = visits
        self.with_new_links = matches.gaps_with_new_links()
        self.with_new_words: set[Gap] = set()
        self.with_new_headline: set[Gap] = set()
        self.with_new_date: set[Gap] = set()
        self.with_returned_headline: set[Gap] = set()
        for new in matches.new:
            record = new.record
            if new.spot.key in visits.old_keys or new.is_picture or record.has(Flag.ONLY_VOLATILE):
                continue
            if visits.is_back_soon(record):
                if record.has(Flag.HEADLINE):
                    self.with_returned_headline.add(new.gap)
            elif record.has(Flag.WORDLESS):
                self.with_new_date.add(new.gap)
            else:
                self.with_new_words.add(new.gap)
                if record.has(Flag.HEADLINE):
                    self.with_new_headline.add(new.gap)

    def reason(self, new: Sighting) -> str | None:
        record = new.record
        if reason := self.visits.why_ignored(new):
            return reason
        if record.has(Flag.ONLY_VOLATILE):
            return why_it_ticks(record.features.flags)
        if new.spot.region is not Region.CONTENT and (reason := self._outside_reason(new)):
            return reason
        if new.is_picture and (reason := self._picture_reason(new)):
            return reason
        if record.unreported and new.spot.region is Region.CONTENT:
            return None
        if new.spot.key in self.visits.old_keys:
            return self._copy_reason(new)
        if self.visits.is_back_soon(record):
            return self._return_reason(new)
        is_label = record.features.size <= LONGEST_LABEL and record.has(Flag.AGE | Flag.COUNTER)
        return BACK if is_label and self._is_in_returned_teaser(new) else None

    def _is_in_returned_teaser(self, new: Sighting) -> bool:
        return new.gap in self.with_returned_headline and new.gap not in self.with_new_headline

    @cached_property
    def _lost_teasers_outside(self) -> bool:
        left = self.matches.old + [old for old, _ in self.matches.edited]
        return any(old.spot.region is not Region.CONTENT and old.spot.hrefs for old in left)

    def _outside_reason(self, new: Sighting) -> str | None:
        """Round the content, a link that takes another's place is a teaser, and so is what comes with it."""
        is_teaser = new.spot.hrefs or new.gap in self.with_new_links
        is_second_column = new.spot.region is Region.SIDEBAR and self._is_turning_front_page
        if is_teaser and self._lost_teasers_outside and not is_second_column:
            return TEASER
        if new.spot.key in self.visits.in_content:
            return "a copy of another block"
        return NAVIGATION if new.is_menu_label else None

    @cached_property
    def _is_turning_front_page(self) -> bool:
        """On a page that is all headlines and has new ones, the sidebar's are as good as the rest."""
        content = (new for new in self.visits.new if new.spot.region is Region.CONTENT)
        headlines = [new.record for new in content if new.record.has(Flag.HEADLINE)]
        return len(headlines) >= _FRONT_PAGE and any(each.first_seen == self.visits.now for each in headlines)

    def _picture_reason(self, new: Sighting) -> str | None:
        if self.visits.is_pictorial or new.record.block_type == "media":
            return None
        if new.gap in self.with_new_words or new.gap in self.with_returned_headline:
            return "a picture that goes with a text"
        if new.record.features.size < _SHORTEST_DESCRIPTION:
            return "an icon or logo"
        return "a picture that goes with a text" if new.spot.hrefs[0] in self._linked_by_text else None

    @cached_property
    def _linked_by_text(self) -> set[str]:
        return {href for new in self.visits.new if not new.is_picture for href in new.spot.hrefs}

    @cached_property
    def _earlier(self) -> dict[bytes, Sighting]:
        return {old.spot.key: old for old in self.visits.old}

    @cached_property
    def _earlier_counts(self) -> Counter[bytes]:
        return Counter(old.spot.key for old in self.visits.old)

    @cached_property
    def _earlier_hrefs(self) -> set[str]:
        return {href for old in self.visits.old for href in old.spot.hrefs}

    def _copy_reason(self, new: Sighting) -> str | None:
        """The same words were on the page already. They may still be a new entry, or a new state."""
        if self._is_in_returned_teaser(new):
            return BACK
        if new.is_figure and new.spot.region is Region.CONTENT and not new.spot.hrefs:
            return None
        if new.record.block_type == "row":
            return None
        is_label = self._earlier_counts[new.spot.key] > 1 and not new.record.has(Flag.HEADLINE)
        if new.gap not in self.with_new_words and not is_label:
            if new.gap in self.with_new_date:
                return None
            if not self._earlier_hrefs.issuperset(new.spot.hrefs) and leads_elsewhere(
                self._earlier[new.spot.key], new
            ):
                return None
        return "a copy of another block"

    def _return_reason(self, new: Sighting) -> str | None:
        record = new.record
        if not record.removal_told:
            return BACK
        if new.is_figure or new.gap in self.with_new_date:
            return None
        if self.visits.was_away_once(record) or record.flickers >= FLICKERS_TO_LEARN or self.visits.is_feed:
            return BACK
        return BACK if new.gap in self.with_returned_headline else None

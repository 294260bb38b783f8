"""News or noise, for a block that has come onto the page."""

from functools import cached_property

from webref.analysis.changes.differences import Difference, Gap, Relation, Sighting, leads_elsewhere
from webref.analysis.changes.judging.noise import FLICKERS_TO_LEARN, Reason, Verdicts, why_it_ticks
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.visit_pair import VisitPair

# Shorter alternative text names an icon or a logo.
_SHORTEST_DESCRIPTION = 15


class Arrivals:
    def __init__(self, visits: VisitPair) -> None:
        self.visits = visits
        self.with_new_words: set[Gap] = set()
        self.with_new_headline: set[Gap] = set()
        self.with_new_date: set[Gap] = set()
        self.with_returned_headline: set[Gap] = set()
        for new in (each.latest for each in visits.of(Relation.ARRIVED)):
            if new.key in visits.old_keys or new.has(Flag.PICTURE | Flag.ONLY_VOLATILE):
                continue
            if visits.is_back_soon(new.record):
                if new.has(Flag.HEADLINE):
                    self.with_returned_headline.add(new.gap)
            elif new.has(Flag.WORDLESS):
                self.with_new_date.add(new.gap)
            else:
                self.with_new_words.add(new.gap)
                if new.has(Flag.HEADLINE):
                    self.with_new_headline.add(new.gap)

    def reason(self, difference: Difference) -> Reason | None:
        new = difference.latest
        if new.has(Flag.ONLY_VOLATILE):
            return why_it_ticks(new.features.flags)
        if not new.is_content and new.key in self.visits.in_content:
            return Reason.COPY
        if new.is_picture and (reason := self._picture_reason(new)):
            return reason
        # A story that was seen in a sidebar first is still news when it reaches the content.
        if difference.relation is Relation.PROMOTED or (new.record.unreported and new.is_content):
            return None
        if new.key in self.visits.old_keys:
            return self._copy_reason(new)
        if self.visits.is_back_soon(new.record):
            return None if self._is_return_news(new) else Reason.BACK
        is_label = new.is_short and new.has(Flag.AGE | Flag.COUNTER)
        return Reason.BACK if is_label and self._is_in_returned_teaser(new) else None

    @staticmethod
    def hold_back_copies(verdicts: Verdicts) -> None:
        """What arrives in several places is told once."""
        told = set()
        for difference, reason in verdicts.items():
            new = difference.latest
            if difference.old is None and reason is None and not new.is_figure:
                if (identity := (new.key, new.hrefs[:1])) in told:
                    verdicts[difference] = Reason.COPY
                told.add(identity)

    def _is_in_returned_teaser(self, new: Sighting) -> bool:
        return new.gap in self.with_returned_headline and new.gap not in self.with_new_headline

    def _picture_reason(self, new: Sighting) -> Reason | None:
        if self.visits.is_pictorial or new.record.block_type == "media":
            return None
        if new.gap in self.with_new_words or new.gap in self.with_returned_headline:
            return Reason.ILLUSTRATION
        if new.features.size < _SHORTEST_DESCRIPTION:
            return Reason.ICON
        return Reason.ILLUSTRATION if new.hrefs[0] in self._linked_by_text else None

    @cached_property
    def _linked_by_text(self) -> set[str]:
        return {href for new in self.visits.new if not new.is_picture for href in new.hrefs}

    @cached_property
    def _earlier(self) -> dict[bytes, Sighting]:
        return {old.key: old for old in self.visits.old}

    @cached_property
    def _earlier_hrefs(self) -> set[str]:
        return {href for old in self.visits.old for href in old.hrefs}

    def _copy_reason(self, new: Sighting) -> Reason | None:
        """The same words were on the page already. They may still be a new entry, or a new state."""
        if self._is_in_returned_teaser(new):
            return Reason.BACK
        if new.is_row or (new.is_figure and new.is_content and not new.hrefs):
            return None
        is_label = self.visits.old_keys[new.key] > 1 and not new.has(Flag.HEADLINE)
        if is_label or new.gap in self.with_new_words:
            return Reason.COPY
        is_relinked = not self._earlier_hrefs.issuperset(new.hrefs) and leads_elsewhere(
            self._earlier[new.key], new
        )
        return None if is_relinked or new.gap in self.with_new_date else Reason.COPY

    def _is_return_news(self, new: Sighting) -> bool:
        record, visits = new.record, self.visits
        if not record.removal_told:
            return False
        if new.is_figure or new.gap in self.with_new_date:
            return True
        flickers = record.flickers >= FLICKERS_TO_LEARN
        return not (flickers or visits.is_feed or new.gap in self.with_returned_headline)

"""News or noise, for a block that is still there but reads or leads differently."""

from webref.analysis.changes.differences import Difference, Relation, Sighting
from webref.analysis.changes.judging.noise import Reason, Verdicts, why_it_ticks
from webref.analysis.changes.links import has_document
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.noise_patterns import counted_in
from webref.analysis.changes.visit_pair import VisitPair
from webref.page.genre import Genre
from webref.text.dates import Moment
from webref.text.folding import fold

# What has changed at this many visits in a row, and does so again, changes by itself.
_LEARNT_AFTER = 2
# A "latest issue" link may move every day, but not several times a day. In seconds.
_QUICKER_THAN_EDITORS = 12 * 3600
# A page may go up some days after the date that it bears. In seconds.
_LATE_STAMP = 7 * 24 * 3600
_HALF_A_YEAR = 183 * 24 * 3600
# Editors change a link or two. This many at once is a site that rewrites its addresses.
_REWRITTEN_LINKS = 6


class Edits:
    def __init__(self, visits: VisitPair) -> None:
        self.visits = visits
        self.counted_in_title = counted_in(fold(visits.titles))
        relinked = (each.latest for each in visits.of(Relation.RELINKED))
        self.new_addresses = sum(not (new.is_picture or has_document(new.hrefs)) for new in relinked)

    def restatement(self, difference: Difference) -> Reason | None:
        """How the block says the same as before, if it does."""
        if difference.relation is not Relation.RESTATED:
            return Reason.RESPELT if difference.relation is Relation.RESPELT else None
        old, new = difference.pair
        flags = old.features.flags | new.features.flags
        if flags & (Flag.AGE | Flag.STAMP | Flag.COUNTER) == Flag.COUNTER and self._is_subject(new):
            return None
        return None if self._is_set_by_hand(old, new) else why_it_ticks(flags)

    def _is_subject(self, counter: Sighting) -> bool:
        """The counter is all that the page has, or the page's title names what it counts."""
        if len(self.visits.new) == 1:
            return counter.has(Flag.ONLY_VOLATILE)
        text = fold(counter.text or "")
        return counter.is_content and any(thing in text for thing in self.counted_in_title)

    def _is_set_by_hand(self, old: Sighting, new: Sighting) -> bool:
        """No counter goes from one round number to another, and no age moves against the clock."""
        before, after = old.features.period, new.features.period
        if old.gap != new.gap or not new.is_content:
            return False
        if before and after and before != after:
            return not before.grows_into(after, self.visits.now - old.record.worded_at)
        return old.has(Flag.ROUND) and new.has(Flag.ROUND)

    def reason(self, difference: Difference) -> Reason | None:
        if difference.relation is Relation.RELINKED:
            return self._link_reason(*difference.pair)
        return self._text_reason(*difference.pair) if difference.relation is Relation.EDITED else None

    def hold_back_dates(self, verdicts: Verdicts) -> None:
        """A date that has only caught up with the calendar is a stamp. New terms may take effect on it."""
        news = [each for each, reason in verdicts.items() if reason is None]
        stamps = [each for each in news if each.relation is Relation.EDITED and self._is_redated(*each.pair)]
        if stamps and (stamps == news or self.visits.genre is not Genre.LEGAL):
            verdicts.update(dict.fromkeys(stamps, Reason.CALENDAR))

    def _is_redated(self, old: Sighting, new: Sighting) -> bool:
        before, after = old.features, new.features
        if (
            before.words != after.words
            or old.gap != new.gap
            or new.hrefs
            or new.has(Flag.PRICE | Flag.STATE | Flag.TERM)
        ):
            return False
        if len(before.moments) != len(after.moments):
            return False
        moved = [
            (was, now)
            for was, now in zip(before.moments, after.moments, strict=True)
            if was != now and now.day
        ]
        return bool(moved) and all(self._has_caught_up(*pair) for pair in moved)

    def _has_caught_up(self, was: Moment, now: Moment) -> bool:
        last_visit = self.visits.last_visit
        was_past = was.is_between(0 if was.year else last_visit - _HALF_A_YEAR, last_visit)
        return was_past and now.is_between(last_visit - _LATE_STAMP, self.visits.now)

    def _text_reason(self, old: Sighting, new: Sighting) -> Reason | None:
        if new.is_picture and old.hrefs[-1:] == new.hrefs[-1:]:
            return Reason.PICTURE_RENAMED
        return self._learnt_reason(old, new)

    def _learnt_reason(self, old: Sighting, new: Sighting) -> Reason | None:
        """Counts the visits in a row at which this place has changed. Figures are never learnt away."""
        before, after = old.features, new.features
        if old.is_figure or new.is_figure or len(self.visits.new) == 1:
            return None
        is_identifier = before.tokenless == after.tokenless and before.moments == after.moments
        is_time = before.words == after.words and any(moment.minute is not None for moment in after.moments)
        is_mechanical = new.has(Flag.UNLABELLED) or is_time or (is_identifier and not new.has(Flag.WORDLESS))
        if not is_mechanical and before.shape == after.shape:
            return None
        is_learnt = self.visits.extend_streak(old, new) > _LEARNT_AFTER
        if is_mechanical:
            return Reason.ALWAYS_CHANGING if is_learnt else None
        if self.visits.genre is Genre.LEGAL:
            return None
        is_back = self.visits.is_back_soon(new.record)
        new.record.rotates = old.record.rotates or (is_learnt and is_back)
        # A text not seen before is let through unless it came as promptly as the rotation does.
        return Reason.ROTATING if new.record.rotates and (is_learnt or is_back) else None

    def _link_reason(self, old: Sighting, new: Sighting) -> Reason | None:
        visits = self.visits
        if new.is_picture and not visits.is_pictorial and old.hrefs[:-1] == new.hrefs[:-1]:
            return Reason.PICTURE_FILE
        if self.new_addresses >= _REWRITTEN_LINKS:
            return Reason.LINKS_REWRITTEN
        if has_document(new.hrefs):
            return None
        if new.is_short and new.has(Flag.WORDLESS | Flag.AGE):
            return Reason.LINK_OF_LABEL
        if visits.now - visits.last_visit >= _QUICKER_THAN_EDITORS:
            return None
        return Reason.ALWAYS_CHANGING if visits.extend_streak(old, new) > _LEARNT_AFTER else None

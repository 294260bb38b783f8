"""News or noise, for each difference between two visits."""

from webref.analysis.changes.differences import Difference, Relation
from webref.analysis.changes.judging.arrivals import Arrivals
from webref.analysis.changes.judging.departures import Departures
from webref.analysis.changes.judging.edits import Edits
from webref.analysis.changes.judging.margins import margin_reason
from webref.analysis.changes.judging.noise import Reason, Verdicts, noise_in
from webref.analysis.changes.visit_pair import VisitPair


def judge(visits: VisitPair) -> Verdicts:
    """In page order, and removals last."""
    edits, arrivals, departures = Edits(visits), Arrivals(visits), Departures(visits)

    def reason(difference: Difference) -> Reason | None:
        if found := edits.restatement(difference) or noise_in(difference, visits):
            return found
        if difference.relation is not Relation.PROMOTED and (found := margin_reason(difference, visits)):
            return found
        if difference.old and difference.new:
            return edits.reason(difference)
        return arrivals.reason(difference) if difference.new else departures.reason(difference.latest)

    verdicts = {difference: reason(difference) for difference in visits.differences}
    # These depend on the verdicts on the other differences.
    relinked = {each.new for each in visits.of(Relation.RELINKED) if verdicts[each] is None}
    for each in visits.of(Relation.RESTATED):
        if each.new in relinked:
            del verdicts[each]
    arrivals.hold_back_copies(verdicts)
    edits.hold_back_dates(verdicts)
    departures.hold_back_doubtful(verdicts)
    return dict(sorted(verdicts.items(), key=lambda item: (item[0].new is None, item[0].latest.index)))

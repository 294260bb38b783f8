"""Turns a ranking into the answer that users see."""

from heapq import nlargest

from webref.analysis.publisher.candidates import NameCandidate
from webref.analysis.publisher.cells import GRID
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.kinds import best_kind, by_legal_form
from webref.analysis.publisher.model import PublisherModel
from webref.analysis.publisher.ranking import Ranking, draw_up
from webref.analysis.publisher.result import Evidence, Publisher
from webref.analysis.publisher.spelling import in_japanese
from webref.learning.linear import log_odds, sigmoid

# How much each rule says that a name is the site's own. A name needs 2 in all.
_SITE_NAME_VOTES = {
    "open_graph": 4,
    "json_ld_site": 3,
    "title_last": 2,
    "home_link": 2,
    "logo": 2,
    "domain": 1,
    "title_first": 1,
    "title": 1,
}
_MAX_EVIDENCE = 6
# No page is proof: the labels that the confidence is fitted to are themselves wrong at times.
_MAX_CONFIDENCE = 0.99


def answer(clues: Clues, model: PublisherModel) -> Publisher:
    return answer_from(clues, Ranking(draw_up(clues, model.cells, model.chunker), model.ranker), model)


def answer_from(clues: Clues, ranking: Ranking, model: PublisherModel) -> Publisher:
    if not (winner := ranking.winner):
        return Publisher(site_name=_site_name(ranking))
    confidence = sigmoid(log_odds(ranking.confidence_features(winner), model.confidence))
    return _publisher(winner, min(round(confidence, 2), _MAX_CONFIDENCE), clues, ranking, model)


def ranked_answers(clues: Clues, model: PublisherModel, limit: int) -> list[tuple[Publisher, float]]:
    ranking = Ranking(draw_up(clues, model.cells, model.chunker), model.ranker)
    answers: dict[str | None, tuple[Publisher, float]] = {}
    for one in nlargest(limit, ranking.chances, key=ranking.chances.__getitem__):
        if one is ranking.winner:
            publisher = answer_from(clues, ranking, model)
        elif one:
            publisher = _publisher(one, round(ranking.chances[one], 2), clues, ranking, model)
        else:
            publisher = Publisher(site_name=_site_name(ranking))
        # A name in Latin letters may have become one that is ranked too.
        first, earlier = answers.get(publisher.name, (publisher, 0.0))
        answers[publisher.name] = first, earlier + ranking.chances[one]
    return list(answers.values())


def _publisher(
    chosen: NameCandidate, confidence: float, clues: Clues, ranking: Ranking, model: PublisherModel
) -> Publisher:
    kind = best_kind(ranking.kind_signs(chosen), model.kind)
    evidence = _evidence(chosen, clues, model)
    # A person's handle is no spelling of anything.
    if kind != "individual" and (japanese := in_japanese(clues, ranking, chosen, model.spelling)):
        chosen, confidence = japanese[0], min(confidence, round(japanese[1], 2))
        evidence = (*_evidence(chosen, clues, model)[:1], *evidence)[:_MAX_EVIDENCE]
    return Publisher(chosen.name, by_legal_form(chosen.name, kind), confidence, _site_name(ranking), evidence)


def _evidence(winner: NameCandidate, clues: Clues, model: PublisherModel) -> tuple[Evidence, ...]:
    """One piece for each rule, the weightiest first."""
    by_rule: dict[str, Evidence] = {}
    for mention in winner.mentions:
        cell = clues.page_lines.cell(mention.line, GRID) if mention.line else None
        by_rule.setdefault(mention.rule, Evidence(" ".join(mention.source.split()), mention.rule, cell))
    ordered = sorted(by_rule.values(), key=lambda evidence: -model.ranker.get(f"rule={evidence.rule}", 0))
    return tuple(ordered[:_MAX_EVIDENCE])


def _site_name(ranking: Ranking) -> str | None:
    best, most = None, 1
    for candidate in ranking.slate.candidates:
        voters = {
            mention.rule: mention.name
            for mention in candidate.mentions
            if mention.rule in _SITE_NAME_VOTES and mention.cut in (None, "outside")
        }
        if not voters:
            continue
        votes = sum(_SITE_NAME_VOTES[rule] for rule in voters)
        # A name that the ranker prefers to "nobody" is at least a name, not a heading or a slogan.
        votes += 1 if ranking.scores[candidate] > ranking.scores[None] else -1
        if votes > most and "supplier" not in ranking.slate.options[candidate]:
            best, most = voters[max(voters, key=_SITE_NAME_VOTES.__getitem__)], votes
    return best

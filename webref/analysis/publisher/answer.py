"""Turns a ranking into the answer that users see."""

from webref.analysis.publisher.candidates import NameCandidate
from webref.analysis.publisher.cells import GRID
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.kinds import best_kind, by_legal_form
from webref.analysis.publisher.model import PublisherModel
from webref.analysis.publisher.ranking import Ranking, draw_up
from webref.analysis.publisher.result import Evidence, Publisher
from webref.learning.linear import log_odds, sigmoid
from webref.urls import resolve, same_site

# How much each rule says that a name is the site's own. A name needs 2 in all.
_SITE_NAME_VOTES = {
    "open_graph": 4,
    "json_ld_site": 3,
    "app_name": 2,
    "title_last": 2,
    "home_link": 2,
    "logo": 2,
    "domain": 1,
    "feed_title": 1,
    "title_first": 1,
    "title": 1,
}
_MAX_EVIDENCE = 6
# No page is proof: the labels that the confidence is fitted to are themselves wrong at times.
_MAX_CONFIDENCE = 0.99


def answer(clues: Clues, model: PublisherModel) -> Publisher:
    ranking = Ranking(draw_up(clues, model.cells, model.chunker), model.ranker)
    site_name = _site_name(ranking)
    if not (winner := ranking.winner) or _is_only_linked(winner, clues.page.url):
        return Publisher(site_name=site_name)
    confidence = sigmoid(log_odds(ranking.confidence_features(winner), model.confidence))
    return Publisher(
        name=winner.name,
        kind=by_legal_form(winner.name, best_kind(ranking.kind_options(winner), model.kind)),
        confidence=min(round(confidence, 2), _MAX_CONFIDENCE),
        site_name=site_name,
        evidence=_evidence(winner, clues, model),
    )


def _is_only_linked(winner: NameCandidate, url: str) -> bool:
    """On a page that names nobody, a link to another site may stand first or last and so win."""
    return all(
        mention.rule in ("top_line", "bottom_line")
        and mention.line is not None
        and any(_leads_away(holder.get("href"), url) for holder in mention.line.holders)
        for mention in winner.mentions
    )


def _leads_away(href: str, url: str) -> bool:
    return not same_site(resolve(url, href) or url, url)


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

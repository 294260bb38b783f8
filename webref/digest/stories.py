"""Clusters the articles that tell one story, by the words that they share."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from math import fsum, hypot, log

from webref.digest.articles import Article
from webref.digest.history import EarlierDays
from webref.digest.keys import contains
from webref.digest.model import Story
from webref.digest.terms import Term
from webref.output.links import href
from webref.urls import url_key

MAX_STORIES = 10
MAX_ARTICLES = 30
# Cosines: of two articles that may be joined, and the mean over all pairs of two clusters that are.
_ALIKE = 0.3
_ALIKE_ON_AVERAGE = 0.18
# One shared term is only a shared subject, unless it is nearly all of both texts, or half and a new name.
_ALIKE_BY_A_NEW_TERM, _ALIKE_BY_ANY_TERM = 0.45, 0.9
# A term is new if the days before had it about once at most.
_NEW = 2
# A common noun in one article of twenty is a stock phrase of headlines, and joins nothing.
_STOCK_RATE = 0.05
# Later than this, like words are a new turn of the story.
_SAME_TIME = timedelta(days=3)
# Each article meets only this many earlier holders of each of its words, which keeps the time linear.
_NEIGHBOURS = 10
_NAME_WEIGHT = 1.5

_Vector = dict[str, float]


@dataclass(eq=False)
class Cluster:
    articles: list[Article]  # in the end, the most typical first
    total: _Vector  # the sum of their vectors

    @property
    def reach(self) -> tuple[int, int]:
        """Hosts, then watched pages: two pages of one host are not as good as two hosts."""
        return len({a.host for a in self.articles}), len({a.site_id for a in self.articles})


def cluster(
    articles: Sequence[Article], vocabulary: Mapping[str, Term], history: EarlierDays
) -> list[Cluster]:
    """Every article is in one cluster. Those on the most sites come first."""
    weights = _weights(articles, vocabulary, history)
    vectors = {article: _vector(article, weights) for article in articles}
    specific = (key for key, term in vocabulary.items() if term.is_compound or term.is_distinctive)
    new_terms = {key for key in specific if history.usual_count(key) < _NEW}
    stock = {key for key, term in vocabulary.items() if history.rate(key) > _STOCK_RATE and not term.is_name}
    cluster_of = {article: Cluster([article], dict(vectors[article])) for article in articles}
    for likeness, one, other in sorted(
        _pairs(articles, vectors, new_terms, stock), key=lambda pair: -pair[0]
    ):
        small, large = sorted((cluster_of[one], cluster_of[other]), key=lambda found: len(found.articles))
        if small is large:
            continue
        mean = _dot(small.total, large.total) / len(small.articles) / len(large.articles)
        if mean >= _ALIKE_ON_AVERAGE or likeness >= 1:
            large.articles += small.articles
            for key, weight in small.total.items():
                large.total[key] = large.total.get(key, 0) + weight
            cluster_of.update(dict.fromkeys(small.articles, large))
    clusters = list(dict.fromkeys(cluster_of.values()))
    for found in clusters:
        order = {a: (not a.item.link, -_dot(vectors[a], found.total)) for a in found.articles}
        found.articles.sort(key=order.__getitem__)
    return sorted(clusters, key=lambda found: (found.reach, len(found.articles)), reverse=True)


def _weights(articles: Sequence[Article], vocabulary: Mapping[str, Term], history: EarlierDays) -> _Vector:
    """Rarity by the days before: by the period alone, the greatest story would have the weakest words."""
    counts = Counter(key for article in articles for key in article.terms)
    return {
        key: -log((history.usual_count(key) + counts[key] / 4) / (history.size + len(articles) / 4))
        * (_NAME_WEIGHT if term.is_name else 1)
        # A word that no other article has tells only how this one is worded.
        * (1 if counts[key] > 1 else 0.6)
        for key, term in vocabulary.items()
        if not term.is_compound
    }


def _vector(article: Article, weights: _Vector) -> _Vector:
    vector = {key: weights[key] * place for key, place in article.terms.items() if key in weights}
    length = hypot(*vector.values())
    return {key: weight / length for key, weight in vector.items()}


def _dot(one: _Vector, other: _Vector) -> float:
    # fsum gives one result whatever the order of the set.
    return fsum([one[key] * other[key] for key in one.keys() & other.keys()])


def _pairs(
    articles: Sequence[Article], vectors: Mapping[Article, _Vector], new_terms: set[str], stock: set[str]
) -> Iterator[tuple[float, Article, Article]]:
    holders: dict[str, list[Article]] = defaultdict(list)
    linkers: dict[str, Article] = {}
    for article in sorted(articles, key=lambda article: article.item.at):
        vector = vectors[article]
        # A link to a front page, such as a sponsor's, names no story.
        if "/" in (link := url_key(article.item.link or "")):
            first = linkers.setdefault(link, article)
            if first.site_id != article.site_id:
                yield 1, first, article
        for other in dict.fromkeys(other for key in vector for other in holders[key][-_NEIGHBOURS:]):
            likeness = _dot(vector, vectors[other])
            if likeness >= _ALIKE and _tell_one_story(other, article, likeness, new_terms, stock):
                yield likeness, other, article
        for key in vector:
            holders[key].append(article)


def _tell_one_story(
    earlier: Article, later: Article, likeness: float, new_terms: set[str], stock: set[str]
) -> bool:
    if later.item.at - earlier.item.at > _SAME_TIME:
        return False
    shared = [key for key in earlier.terms if key in later.terms and key not in stock]
    longest = max(shared, key=len, default="")
    if likeness >= _ALIKE_BY_ANY_TERM or not all(contains(longest, key) for key in shared):
        return True
    return likeness >= _ALIKE_BY_A_NEW_TERM and longest in new_terms


def is_top_story(found: Cluster) -> bool:
    return found.reach[1] > 1


def describe(found: Cluster) -> Story:
    """Each site's most typical article comes before any site's second."""
    turns: Counter[int] = Counter()
    order = {}
    for article in found.articles:
        order[article] = turns[article.site_id]
        turns[article.site_id] += 1
    items = [article.item for article in sorted(found.articles, key=order.__getitem__)]
    summed_up = next((item for item in items if item.summary), None)
    return Story(
        title=items[0].text or items[0].link or "",
        link=items[0].link or href(items[0].site),
        summary=summed_up.summary if summed_up else None,
        sites=list(dict.fromkeys(item.site for item in items)),
        count=len(items),
        articles=items[:MAX_ARTICLES],
        summary_source=summed_up.site_name if summed_up else None,
    )

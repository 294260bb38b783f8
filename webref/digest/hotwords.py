"""Terms that are in far more articles than usual (Takeda and Nomiyama's hot topics)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log

from webref.digest.articles import Article
from webref.digest.classes import classify
from webref.digest.history import EarlierDays
from webref.digest.keys import contains, key_of
from webref.digest.model import HotWord, Item
from webref.digest.stories import Cluster
from webref.digest.terms import Term
from webref.filters.keywords import Keyword, merge
from webref.watching.naming import BEFORE_PUBLISHER

MAX_WORDS = 20
MAX_ARTICLES = 30
_MAX_SUB_WORDS = 5
# Twice the usual rate happens by chance every day.
_MIN_RISE = 2.5
# Two articles share a common noun by chance, and seldom a name.
_MIN_ARTICLES = {True: 2, False: 3}
_MIN_UNRELATED_ARTICLES = 5
# Names are what tells one day from another.
_NAME_WEIGHT = 1.5
# A word found this often inside one compound is a fragment of it.
_WHOLE_SHARE = 0.8
# Headlines often shorten a name that others give in full.
_FULL_NAME_SHARE = 0.65
# A word that tells a story already listed loses this much for each word before it, to make room for others.
_RETOLD = 0.7
_SAME_STORY_SHARE = 0.6
# In nearly all of one site's many articles and on no other site: a label of that site.
_LABEL_SHARE, _LABEL_ARTICLES = 0.8, 8
# Enough to fill the list, however many are fragments.
_CANDIDATES = 200
# Enough mentions for a vote on a word's class.
_CONTEXTS = 40


@dataclass(frozen=True)
class Burst:
    term: Term
    articles: frozenset[Article]
    score: float
    short_forms: tuple[str, ...] = ()  # what some of the articles have in place of the whole term

    def share_in(self, other: "Burst") -> float:
        return len(self.articles & other.articles) / len(self.articles)


def find_bursts(
    clusters: Sequence[Cluster], vocabulary: Mapping[str, Term], history: EarlierDays
) -> list[Burst]:
    """The hot words, best first."""
    story_of = {article: story for story in clusters for article in story.articles}
    bursts = (_by_cohesion(burst, story_of) for burst in _rising(list(story_of), vocabulary, history))
    rising = sorted(filter(None, bursts), key=lambda burst: (-burst.score, burst.term.key))
    wholes: dict[str, Burst] = {}
    for burst in rising[:_CANDIDATES]:
        term = _whole(burst.term, _term_counts(burst), vocabulary)
        wholes.setdefault(term.key, replace(burst, term=term, short_forms=tuple(burst.term.spellings)))
    waiting = list(wholes.values())
    chosen: list[Burst] = []
    while waiting and len(chosen) < MAX_WORDS:
        best = max(waiting, key=lambda burst: burst.score)
        chosen.append(best)
        waiting = [
            replace(burst, score=burst.score * _RETOLD)
            if burst.share_in(best) >= _SAME_STORY_SHARE
            else burst
            for burst in waiting
            if not _repeats(burst, best)
        ]
    return chosen


def _rising(
    articles: Sequence[Article], vocabulary: Mapping[str, Term], history: EarlierDays
) -> Iterator[Burst]:
    holders: dict[str, list[Article]] = defaultdict(list)
    for article in articles:
        for key in _news_in(article):
            holders[key].append(article)
    sizes = Counter(article.site_id for article in articles)
    for key, found in holders.items():
        term = vocabulary[key]
        if len(found) < 2 or len(found) < _MIN_ARTICLES[term.is_distinctive] or not term.is_topic:
            continue
        count, expected = sum(article.terms[key] for article in found), history.rate(key) * len(articles)
        sites = {article.site_id for article in found}
        is_label = len(sites) == 1 and len(found) >= max(_LABEL_SHARE * sizes[min(sites)], _LABEL_ARTICLES)
        if len(found) >= _MIN_RISE * expected and count > max(expected, 1) and not is_label:
            spread = 1 + log(len({article.host for article in found})) / 2
            score = history.surprise(key, count, len(articles)) * spread
            yield Burst(term, frozenset(found), score * (_NAME_WEIGHT if term.is_name else 1))


def _news_in(article: Article) -> list[str]:
    """Its terms, less those that an edit found there already and those in which the site names itself."""
    names = set(map(key_of, (*article.item.site_name.split(BEFORE_PUBLISHER), *article.host.split(".")[:-1])))
    own = [key for key in article.terms if key in names or key.replace(" ", "") in names]
    known = " \n ".join((key_of(article.old_text), *own))
    return [key for key in article.terms if not contains(known, key)]


def _by_cohesion(burst: Burst, story_of: Mapping[Article, Cluster]) -> Burst | None:
    """A word whose few articles have nothing else in common rose by chance."""
    stories = Counter(story_of[article] for article in burst.articles)
    cohesion = sum(count for count in stories.values() if count > 1) / len(burst.articles)
    if not (cohesion or burst.term.is_distinctive or len(burst.articles) >= _MIN_UNRELATED_ARTICLES):
        return None
    return replace(burst, score=burst.score * (1 + cohesion))


def _term_counts(burst: Burst) -> Counter[str]:
    return Counter(key for article in burst.articles for key in article.terms)


def _whole(term: Term, counts: Counter[str], vocabulary: Mapping[str, Term]) -> Term:
    """The longest compound of which this term is mostly a fragment, or else the term."""
    is_english_name = term.is_name and not term.is_japanese
    needed = counts[term.key] * (_FULL_NAME_SHARE if is_english_name else _WHOLE_SHARE)
    longer = (vocabulary[key] for key, count in counts.items() if count >= needed and contains(key, term.key))
    # "Black Friday deals" is no more whole than "Black Friday".
    wholes = [other for other in longer if other.is_name or not is_english_name]
    return max(wholes, key=lambda other: (len(other.key), other.key))


def _repeats(burst: Burst, chosen: Burst) -> bool:
    one, other = burst.term.key, chosen.term.key
    overlaps = contains(one, other) or contains(other, one) or bool(set(one.split()) & set(other.split()))
    return overlaps and (burst.share_in(chosen) >= _SAME_STORY_SHARE or chosen.share_in(burst) == 1)


def describe(burst: Burst, vocabulary: Mapping[str, Term], history: EarlierDays, total: int) -> HotWord:
    term = burst.term
    articles = sorted(
        burst.articles, key=lambda a: (-a.terms.get(term.key, 0), a.item.at, a.site_id, a.title)
    )
    contexts = [f"{article.title}\n{article.summary}" for article in articles[:_CONTEXTS]]
    contexts += [history.texts[number] for number in history.find(term.key)[:_CONTEXTS]]
    keywords = [Keyword(spelling) for spelling in (*term.spellings, *burst.short_forms)]
    return HotWord(
        word=term.word,
        word_class=classify(term, contexts),
        count=len(articles),
        usual=round(history.rate(term.key) * total, 1),
        sub_words=_sub_words(burst, vocabulary, history),
        sites=sorted({article.item.site for article in articles}),
        articles=sorted((_marked(a.item, keywords) for a in articles[:MAX_ARTICLES]), key=lambda i: i.at),
    )


def _marked(item: Item, keywords: Sequence[Keyword]) -> Item:
    spans = merge(span for keyword in keywords for span in keyword.find(item.text or ""))
    return replace(item, highlights=tuple(spans))


def _sub_words(burst: Burst, vocabulary: Mapping[str, Term], history: EarlierDays) -> list[str]:
    """Terms that several of its articles share and other articles seldom have: the topic's subdivisions."""
    counts = _term_counts(burst)
    scores = {
        key: count * -log(history.rate(key)) * (_NAME_WEIGHT if vocabulary[key].is_name else 1)
        for key, count in counts.items()
        if count > 1
        and count >= _MIN_RISE * history.rate(key) * len(burst.articles)
        and vocabulary[key].is_topic
        and not contains(burst.term.key, key)
    }
    keys = sorted(scores, key=lambda key: (-scores[key], -len(key), key))[:_CANDIDATES]
    chosen: list[str] = []
    for key in keys:
        whole = _whole(vocabulary[key], counts, vocabulary).key
        if not any(contains(whole, other) or contains(other, whole) for other in chosen):
            chosen.append(whole)
        if len(chosen) == _MAX_SUB_WORDS:
            break
    return [vocabulary[key].word for key in chosen]

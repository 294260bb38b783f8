"""Ranks articles by freshness, popularity and urgency, the three features of Ma, Sumiya and Tanaka."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from math import log
from statistics import fmean

from webref.digest.articles import Article
from webref.digest.history import EarlierDays
from webref.digest.model import Ranked
from webref.digest.stories import Cluster

MAX_RANKED = 20
# One busy site must not fill the list.
_MAX_OF_A_SITE = 5
# What many carry matters most to a reader who has time for a few.
_FRESHNESS, _POPULARITY, _URGENCY = 0.3, 0.45, 0.25
_HALF_LIFE_DAYS = 7
_URGENT = re.compile(
    r"速報|緊急|至急|警報|避難|注意喚起|リコール|自主回収|脆弱性|不正アクセス|障害が?発生|運転見合わせ"
    r"|^\W*(?:breaking(?: news)?|urgent|alert|just in)\s*[:|\]–—-]"
    r"|\b(?:emergency|evacuat\w+|recall(?:s|ed)?|outage|zero-day|0-day|actively exploited|data breach)\b",
    re.IGNORECASE,
)


def rank(
    clusters: Sequence[Cluster],
    *,
    top_stories: Collection[Cluster],
    hot_articles: Collection[Article],
    paces: Mapping[int, float],
    history: EarlierDays,
    until: date,
) -> list[Ranked]:
    """One article for each story. `paces` holds each site's output as a multiple of its usual."""
    ranked = []
    for found in clusters:
        article = found.articles[0]
        if not article.terms:
            continue
        freshness = _novelty(article, history) * 0.5 ** (
            (until - article.item.at.date()).days / _HALF_LIFE_DAYS
        )
        # Another site counts in full, a hot word by half, and a site that repeats itself hardly.
        hosts = found.reach[0]
        echoes = hosts - 1 + (article in hot_articles) / 2 + log(1 + len(found.articles) - hosts) / 4
        popularity = echoes / (echoes + 1)
        is_urgent = any(_URGENT.search(other.item.text or "") for other in found.articles)
        urgency = 1 if is_urgent else 1 - 1 / max(paces.get(article.site_id, 1), 1)
        ranked.append(
            Ranked(
                article=article.item,
                score=round(_FRESHNESS * freshness + _POPULARITY * popularity + _URGENCY * urgency, 3),
                freshness=round(freshness, 2),
                popularity=round(popularity, 2),
                urgency=round(float(urgency), 2),
                in_top_story=found in top_stories,
            )
        )
    return _varied(sorted(ranked, key=lambda entry: -entry.score))


def _novelty(article: Article, history: EarlierDays) -> float:
    """1 if the days before had none of its terms."""
    return fmean((1 + len(history.find(key))) ** -0.5 for key in article.terms)


def _varied(ranked: Sequence[Ranked]) -> list[Ranked]:
    share = max(_MAX_OF_A_SITE, MAX_RANKED // max(len({entry.article.site for entry in ranked}), 1))
    counts: Counter[str] = Counter()
    kept = []
    for entry in ranked:
        counts[entry.article.site] += not entry.in_top_story
        if entry.in_top_story or counts[entry.article.site] <= share:
            kept.append(entry)
    return kept[:MAX_RANKED]

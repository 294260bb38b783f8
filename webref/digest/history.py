"""How often a term is usually in the news."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from math import log
from statistics import median

from webref.digest.articles import LEAD, group_blocks
from webref.digest.keys import TextIndex
from webref.store.digests import NewBlock

# Stands in for a short history: an unseen term is taken to be in one article of four hundred.
_PRIOR_COUNT = 0.5
_PRIOR_ARTICLES = 200


class EarlierDays:
    """The articles of the days before the period."""

    def __init__(self, days: Sequence[Sequence[NewBlock]]) -> None:
        self.texts: list[str] = []
        self.texts_of_site: dict[int, list[str]] = defaultdict(list)
        self._day_of: list[int] = []
        for number, blocks in enumerate(days):
            for group in group_blocks(blocks):
                if text := "\n".join(block.text[:LEAD] for block in group if block.text):
                    self.texts.append(text)
                    self.texts_of_site[group[0].site_id].append(text)
                    self._day_of.append(number)
        self._sizes = Counter(self._day_of)
        self.days = len(self._sizes)
        self.size = len(self.texts) + _PRIOR_ARTICLES
        self.find = cache(TextIndex(self.texts).find)
        self.usual_count = cache(self._usual_count)

    def _usual_count(self, key: str) -> float:
        """The articles with this term, no day counting much above the median: a burst is not the usual."""
        counts = Counter(self._day_of[number] for number in self.find(key))
        if not counts:
            return _PRIOR_COUNT
        rate = median(counts[day] / size for day, size in self._sizes.items())
        count = sum(min(count, rate * self._sizes[day] + 1) for day, count in counts.items())
        # The stand-in articles must not dilute a term that even a short history shows to be common.
        return max(count + _PRIOR_COUNT, (count - 1) * self.size / len(self.texts))

    def rate(self, key: str) -> float:
        return self.usual_count(key) / self.size

    def surprise(self, key: str, count: float, total: int) -> float:
        """The log-likelihood ratio that the term's rate has changed, given `count` of `total` articles."""
        usual = self.usual_count(key)
        pooled = (count + usual) / (total + self.size)
        return count * log(count / total / pooled) + usual * log(usual / self.size / pooled)

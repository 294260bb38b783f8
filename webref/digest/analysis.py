"""What the new blocks of a period are about. Nothing here reads the store."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from webref.digest import hotwords, stories
from webref.digest.articles import read_articles
from webref.digest.history import EarlierDays
from webref.digest.items import ShownSite
from webref.digest.model import HotWord, Ranked, Story
from webref.digest.ranking import rank
from webref.digest.terms import find_terms
from webref.store.digests import NewBlock
from webref.text.words import Tokenizer


class PeriodAnalysis:
    def __init__(
        self,
        blocks: Sequence[NewBlock],
        history: EarlierDays,
        shown_sites: Mapping[int, ShownSite],
        tokenizer: Tokenizer,
    ) -> None:
        self._history = history
        self._articles = read_articles(blocks, shown_sites, history.texts_of_site)
        self._vocabulary = find_terms(self._articles, tokenizer)
        self._clusters = stories.cluster(self._articles, self._vocabulary, history)
        self._top = list(filter(stories.is_top_story, self._clusters))[: stories.MAX_STORIES]
        self._bursts = hotwords.find_bursts(self._clusters, self._vocabulary, history)
        self._hot_articles = {article for burst in self._bursts for article in burst.articles}

    def top_stories(self) -> list[Story]:
        return list(map(stories.describe, self._top))

    def hot_words(self) -> list[HotWord]:
        total = len(self._articles)
        return [hotwords.describe(burst, self._vocabulary, self._history, total) for burst in self._bursts]

    def hot_articles_by_site(self) -> Counter[int]:
        return Counter(article.site_id for article in self._hot_articles)

    def ranking(self, paces: Mapping[int, float], until: date) -> list[Ranked]:
        return rank(
            self._clusters,
            top_stories=self._top,
            hot_articles=self._hot_articles,
            paces=paces,
            history=self._history,
            until=until,
        )

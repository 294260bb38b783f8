"""Which pages a run fetches, and which an earlier run has read for it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from webref.references.followed import Followed
from webref.references.rechecks import FEW, Reading, due_pages
from webref.store.readings import earlier_readings, save_readings
from webref.store.schema import digest
from webref.urls import url_key
from webref_spiders.references.tracker import ReferenceTracker
from webref_spiders.spider import WebrefSpider


def question_of(targets: Iterable[Followed]) -> str:
    """Stands for what is looked for. After an edit it is another, and nothing has been read for it."""
    return digest(ascii(sorted((target.key, target.scope, target.definition or "") for target in targets)))


class Readings:
    def __init__(
        self,
        spider: WebrefSpider[Any],
        targets: Iterable[Followed],
        tracker: ReferenceTracker,
        *,
        again: bool,
    ) -> None:
        """`again`: read all, whatever was read before."""
        self._spider, self._again = spider, again
        self._earlier: dict[str, dict[str, Reading]] = {}
        self._questions: defaultdict[str, set[str]] = defaultdict(set)  # by key
        self._done: set[str] = set()
        self.due: set[str] = set()  # the keys of the stored pages to read again
        for target in targets:
            question, pages = question_of([target]), tracker.pages_of(target)
            due: Iterable[str] = pages
            if not again and tracker.count_of(target) > FEW:
                earlier = self._of(question)
                readings = {key: earlier[digest(key)] for key in pages if digest(key) in earlier}
                due = due_pages(pages, readings, target.definition, datetime.now(UTC))
            for key in due:
                self.due.add(key)
                self._questions[key].add(question)

    def _of(self, question: str) -> dict[str, Reading]:
        if question not in self._earlier:
            with self._spider.store.read() as connection:
                self._earlier[question] = earlier_readings(connection, self._spider.account_id, question)
        return self._earlier[question]

    def wants(self, url: str, question: str) -> bool:
        """Whether a page that a source, a feed or a watched site lists is to be fetched."""
        key = url_key(url)
        if not self._again and key not in self.due and digest(key) in self._of(question):
            self._spider.count("hits read before")
            return False
        self._questions[key].add(question)
        return True

    def tried(self, url: str, *, is_final: bool = True) -> None:
        """A hit that failed for now is fetched when it is next listed. A stored page has had its turn."""
        if is_final or url_key(url) in self.due:
            self._done.add(url_key(url))

    def save(self) -> None:
        """At the end of the run, so that no page counts as read whose references are not stored."""
        read = [(question, digest(key)) for key in self._done for question in self._questions.get(key, ())]
        if read and not self._spider.archive:
            with self._spider.store.write() as connection:
                save_readings(connection, self._spider.account_id, read, datetime.now(UTC))

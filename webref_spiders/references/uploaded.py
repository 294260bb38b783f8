"""The pages that were uploaded for a run's stored targets. Each is read once, and again after an edit."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from webref.errors import PageError
from webref.references.followed import Followed
from webref.store.schema import digest
from webref.store.target_pages import Attempt, pages_to_read, save_attempts
from webref.urls import ListedUrl, as_url, url_key
from webref_spiders.references.readings import question_of
from webref_spiders.run.signals import page_skipped
from webref_spiders.spider import WebrefSpider

# An export is full of hosts that have died, and their failures look like passing ones.
_TRIES = 3


class UploadedPages:
    def __init__(self, spider: WebrefSpider[Any], targets: Iterable[Followed], *, again: bool) -> None:
        """`again`: read all, whatever was read before."""
        self._spider = spider
        self.urls: dict[str, ListedUrl] = {}  # by key
        self._waiting: defaultdict[str, list[Attempt]] = defaultdict(list)
        self._is_final: dict[str, bool] = {}
        self._reasons: dict[str, str] = {}
        for target in targets:
            # What a replay has read is still to be read live.
            question = digest(f"{question_of([target])} {bool(spider.archive)}")
            with spider.store.read() as connection:
                rows = pages_to_read(connection, spider.account_id, target, None if again else question)
            for row in rows:
                url = ListedUrl(row.url, as_url(row.url))
                self.urls.setdefault(url.key, url)
                self._waiting[url.key].append(Attempt(row.id, question, row.failures, None))
        spider.crawler.signals.connect(self._note_skip, page_skipped)

    def _note_skip(self, url: str, error: PageError) -> None:
        # The name of a feed or a source is no URL, and so its own key.
        for key in {url_key(url), url_key(f"https://{url}")} & self.urls.keys():
            self._reasons[key] = str(error)

    def tried(self, url: str, *, is_final: bool = True) -> None:
        self._is_final[url_key(url)] = is_final

    def save(self) -> None:
        """At the end of the run, so that no page counts as read whose references are not stored."""
        attempts = []
        for key in self._waiting.keys() & self._is_final.keys():
            for one in self._waiting[key]:
                failures = 0 if self._is_final[key] else one.failures + 1
                question = None if 0 < failures < _TRIES else one.question
                attempts.append(Attempt(one.page_id, question, failures, self._reasons.get(key)))
        if attempts:
            with self._spider.store.write() as connection:
                save_attempts(connection, attempts, datetime.now(UTC))

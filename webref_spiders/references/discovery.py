"""Asks the sources about every target, and keeps a record of how each fared."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from scrapy import Request

from webref.addresses import is_internal_host
from webref.errors import InputError, WebrefError
from webref.items import Reference
from webref.references.followed import Followed
from webref.store.schema import digest
from webref.store.source_runs import SourceRun, SourceStatus, last_answers, save_source_runs
from webref.urls import ListedUrl, host_of, resolve
from webref_spiders.extensions.run_status import SUMMARY
from webref_spiders.references.targets import Targets
from webref_spiders.references.tracker import ReferenceTracker
from webref_spiders.sources import Hit, Source, SourceError, Target, Truncated
from webref_spiders.sources.searxng import Searxng
from webref_spiders.spider import WebrefSpider

logger = logging.getLogger(__name__)

# One screen of a search engine.
_TOP_RESULTS = 10


async def top_results(search: Searxng, words: str) -> list[ListedUrl]:
    """The targets that `query=` stands for. Raises WebrefError, as the run has nothing to do without them."""
    found: dict[str, ListedUrl] = {}
    try:
        async for hit in search.search(words):
            try:
                if isinstance(hit, Hit):
                    url = ListedUrl.parse(hit.url)
                    found.setdefault(url.key, url)
            except InputError:  # some engines list magnet and ftp links
                continue
            if len(found) == _TOP_RESULTS:
                break
    except Exception as error:
        if not found:
            raise WebrefError(f"query: the search failed: {_reason(search, error)}") from None
    return list(found.values())


class Discovery:
    def __init__(
        self,
        spider: WebrefSpider[Any],
        targets: Targets,
        tracker: ReferenceTracker,
        request_page: Callable[[str, str], Request | None],
    ) -> None:
        self._context = spider.context
        self._targets = targets
        self._tracker = tracker
        self._request_page = request_page
        self._results: asyncio.Queue[Reference | Request | None] = asyncio.Queue(maxsize=1)
        self._records: defaultdict[str, list[SourceRun]] = defaultdict(list)

    async def run(
        self, sources: Mapping[str, Source], asked: Mapping[str, Sequence[Followed]]
    ) -> AsyncIterator[Reference | Request]:
        """The sources work side by side, each in turn through the targets that it is `asked` about."""
        workers = [
            asyncio.create_task(self._work(name, source, asked[name])) for name, source in sources.items()
        ]
        try:
            for _ in workers:
                while result := await self._results.get():
                    yield result
            for worker in workers:
                if error := await worker:
                    raise error
        finally:
            for worker in workers:
                worker.cancel()
        if said := "; ".join(_summary(name, self._records[name]) for name in sources if self._records[name]):
            logger.log(SUMMARY, "Asked %s", said)

    async def _work(self, name: str, source: Source, targets: Sequence[Followed]) -> Exception | None:
        """Ends with None in the queue, and returns what stopped it: a store that cannot be written, a bug."""
        failure = None
        try:
            with self._context.store.read() as connection:
                answered = last_answers(connection, name)
            # Longest unanswered first, or a quota would starve the same targets on every run.
            for target in sorted(targets, key=lambda target: answered.get(digest(target.key), 0)):
                record = await self._ask(name, source, target)
                self._records[name].append(record)
                with self._context.store.write() as connection:
                    save_source_runs(connection, self._context.run_id, [record])
        except Exception as error:
            failure = error
        await self._results.put(None)
        return failure

    async def _ask(self, name: str, source: Source, target: Followed) -> SourceRun:
        status: SourceStatus = "complete"
        reason = None
        listed: set[str] = set()
        async for answer in self._answers(name, source, target):
            if isinstance(answer, Exception):
                status, reason = "failed", _reason(source, answer)
            elif isinstance(answer, Truncated):
                status, reason = "truncated", source.client.tellable(answer.reason)
            elif answer.url not in listed and resolve("", answer.url):
                listed.add(answer.url)
                for result in await self._verify(name, source, target, answer):
                    await self._results.put(result)
        if status == "complete":
            for lost in self._tracker.unlisted(name, target, listed, source.client.answered_at):
                await self._results.put(lost)
        return SourceRun(name, target.given, status, len(listed), reason, datetime.now(UTC), target.kind)

    async def _answers(
        self, name: str, source: Source, target: Followed
    ) -> AsyncIterator[Hit | Truncated | Exception]:
        """Whatever goes wrong inside a source costs that source this target, and no more."""
        remembered = self._tracker.spellings_at(name, target)
        title = self._targets.titles.get(target)

        def matches(url: str) -> bool:
            return target in self._targets.match(url)

        try:
            for url, scope in self._targets.addresses(target):
                if is_internal_host(host_of(url)) and not is_internal_host(host_of(source.client.base_url)):
                    raise SourceError("a private address is not told to a public service")
                async for answer in source.find(Target(url, scope, matches, title, remembered)):
                    if not isinstance(answer, Hit | Truncated):
                        raise SourceError(f"`find` yielded a {type(answer).__name__}, not a Hit")
                    yield answer
        except Exception as error:
            yield error

    async def _verify(
        self, name: str, source: Source, target: Followed, hit: Hit
    ) -> Sequence[Reference | Request]:
        if hit.html is None and hit.about is None:
            request = self._request_page(hit.url, name)
            return [request] if request else []
        return await self._tracker.in_post(hit, target, name, source.publisher, source.client.answered_at)


def _reason(source: Source, error: Exception) -> str:
    if isinstance(error, SourceError):
        return source.client.tellable(str(error))
    return source.client.tellable(f"unexpected reply ({type(error).__name__}: {error})")


def _summary(name: str, records: list[SourceRun]) -> str:
    """Such as `qiita: hits 12, failed for 1 of 3 targets (HTTP 503)`."""
    parts = [f"{name}: hits {sum(record.hits for record in records):,}"]
    for status, count in Counter(record.status for record in records).items():
        reason = next(record.reason for record in records if record.status == status)
        share = f" for {count:,} of {len(records):,} targets" if len(records) > 1 else ""
        parts.append(f"{status}{share}" + (f" ({reason})" if reason else ""))
    return ", ".join(parts)

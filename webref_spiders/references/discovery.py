"""Asks the sources about every target, and keeps a record of how each fared."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from scrapy import Request

from webref.addresses import is_internal_host
from webref.errors import InputError, WebrefError
from webref.items import Reference
from webref.references.followed import Followed
from webref.references.rechecks import needs_full_answer, new_since
from webref.store.background import read_aside, write_aside
from webref.store.schema import digest
from webref.store.source_runs import SourceRun, SourceStatus, earlier_answers, last_answers, save_source_runs
from webref.urls import ListedUrl, Scope, host_of, resolve
from webref_spiders.extensions.run_status import SUMMARY
from webref_spiders.references.leads import Lead
from webref_spiders.references.readings import question_of
from webref_spiders.references.targets import Targets
from webref_spiders.references.tracker import ReferenceTracker
from webref_spiders.sources import Hit, Source, SourceError, Target, Truncated
from webref_spiders.sources.base import NameSource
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
            raise WebrefError(f"query: the search failed: {search.client.reason_for(error)}") from None
    return list(found.values())


class Discovery:
    def __init__(
        self,
        spider: WebrefSpider[Any],
        targets: Targets,
        tracker: ReferenceTracker,
        request_lead: Callable[[Lead], Request | None],
        *,
        in_full: bool,
    ) -> None:
        """`in_full`: no source is asked only for what is new, if it can give more."""
        self._context, self._in_full, self._is_replay = spider.context, in_full, spider.archive is not None
        self._targets = targets
        self._tracker = tracker
        self._request_lead = request_lead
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
        summaries = (_summary(name, sources[name], records) for name, records in self._records.items())
        if said := "; ".join(sorted(summaries)):
            logger.log(SUMMARY, "Asked %s", said)

    async def _work(self, name: str, source: Source, targets: Sequence[Followed]) -> Exception | None:
        """Ends with None in the queue, and returns what stopped it: a store that cannot be written, a bug."""
        failure = None
        try:
            answered = await read_aside(self._context.store, last_answers, name)
            # Longest unanswered first, or a quota would starve the same targets on every run.
            for target in sorted(targets, key=lambda target: answered.get(digest(target.key), 0)):
                record = await self._ask(name, source, target)
                self._records[name].append(record)
                await write_aside(self._context.store, save_source_runs, self._context.run_id, [record])
        except Exception as error:
            failure = error
        await self._results.put(None)
        return failure

    async def _since(self, name: str, source: Source, target: Followed) -> datetime | None:
        if self._is_replay or source.coverage == "all":
            return None
        store, account = self._context.store, self._context.account_id
        answers = await read_aside(store, earlier_answers, account, name, target.key, question_of([target]))
        if source.coverage != "recent" and (self._in_full or needs_full_answer(answers, datetime.now(UTC))):
            return None
        return new_since(answers)

    async def _ask(self, name: str, source: Source, target: Followed) -> SourceRun:
        status: SourceStatus = "complete"
        reason = None
        listed: set[str] = set()
        since, question = await self._since(name, source, target), question_of([target])
        async for answer in self._answers(name, source, target, since):
            if isinstance(answer, Exception):
                status, reason = "failed", source.client.reason_for(answer)
            elif isinstance(answer, Truncated):
                if status != "failed":
                    status, reason = "truncated", source.client.tellable(answer.reason)
            elif answer.url not in listed and resolve("", answer.url):
                listed.add(answer.url)
                for result in await self._verify(name, source, target, answer, question):
                    await self._results.put(result)
        if status == "complete" and since is None and source.coverage != "recent":
            for lost in await self._tracker.unlisted(name, target, listed, source.client.answered_at):
                await self._results.put(lost)
        record = SourceRun(name, target.given, status, len(listed), reason, datetime.now(UTC), target.kind)
        return record if self._is_replay else replace(record, question=question, since=since)

    async def _answers(
        self, name: str, source: Source, target: Followed, since: datetime | None
    ) -> AsyncIterator[Hit | Truncated | Exception]:
        """Whatever goes wrong inside a source costs it this address or these names, and no more."""
        searches = [
            self._links(name, source, target, url, scope, since)
            for url, scope in self._targets.addresses(target)
        ]
        if target.aliases and isinstance(source, NameSource):
            searches.append(source.find_names(target.aliases, since))
        for search in searches:
            try:
                async for answer in search:
                    if not isinstance(answer, Hit | Truncated):
                        raise SourceError(f"`find` yielded a {type(answer).__name__}, not a Hit")
                    yield answer
            except Exception as error:
                yield error

    async def _links(
        self, name: str, source: Source, target: Followed, url: str, scope: Scope, since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        if is_internal_host(host_of(url)) and not is_internal_host(host_of(source.client.base_url)):
            raise SourceError("a private address is not told to a public service")
        asked = Target(
            url,
            scope,
            matches=lambda link: target in self._targets.match(link),
            title=self._targets.titles.get(target),
            remembered=self._tracker.spellings_at(name, target),
            since=since,
            matches_any=lambda link: bool(self._targets.match(link)),
        )
        async for answer in source.find(asked):
            yield answer

    async def _verify(
        self, name: str, source: Source, target: Followed, hit: Hit, question: str
    ) -> Sequence[Reference | Request]:
        if hit.html is None and hit.about is None:
            request = self._request_lead(Lead(hit.url, name, question, hit.published_at))
            return [request] if request else []
        return await self._tracker.in_post(hit, target, name, source.publisher, source.client.answered_at)


def _summary(name: str, source: Source, records: list[SourceRun]) -> str:
    """Such as `qiita: hits 12, failed for 1 of 3 targets (HTTP 503)`."""
    kind = "new hits" if all(record.since for record in records) else "hits"
    parts = [f"{name}: {kind} {sum(record.hits for record in records):,} {source.credit or ''}".rstrip()]
    for status, count in Counter(record.status for record in records).items():
        reason = next(record.reason for record in records if record.status == status)
        share = f" for {count:,} of {len(records):,} targets" if len(records) > 1 else ""
        parts.append(f"{status}{share}" + (f" ({reason})" if reason else ""))
    return ", ".join(parts)

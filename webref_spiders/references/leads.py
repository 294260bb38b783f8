"""Pages that may hold a reference: the entries of feeds, and the news of watched sites."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from webref.page.formats.feed import FeedEntry
from webref.references.followed import Followed
from webref.store.leads import news_links
from webref.urls import resolve
from webref.wrappers import unwrap
from webref_spiders.references.feeds import FeedReader
from webref_spiders.references.frontier import may_be_page
from webref_spiders.references.readings import question_of
from webref_spiders.spider import WebrefSpider

# How far back a new brand looks. Readings are kept for longer, so no article is read twice.
_AGE_OF_NEWS = timedelta(days=30)


class Lead(NamedTuple):
    url: str
    source: str
    question: str  # of the targets that it is read for
    published_at: str | None = None


def leads_in(entries: Iterable[FeedEntry], targets: Iterable[Followed]) -> Iterator[Lead]:
    question = question_of(targets)
    return (
        Lead(url=one.url, source="feeds", question=question, published_at=one.published_at) for one in entries
    )


async def from_feeds(
    spider: WebrefSpider[Any], targets: Sequence[Followed], given: Collection[str]
) -> AsyncIterator[Lead]:
    """Each feed is read once, however many targets have it. `given` are those of the run's own argument."""
    reader = FeedReader(spider)
    readers: defaultdict[str, list[Followed]] = defaultdict(list)
    for target in targets:
        for url in target.feeds:
            if url in given or not spider.archive or reader.is_archived(url):
                readers[url].append(target)
    tasks = {url: asyncio.create_task(reader.entries(url)) for url in readers}
    try:
        for url, task in tasks.items():
            for lead in leads_in(await task, readers[url]):
                yield lead
    finally:
        for task in tasks.values():
            task.cancel()


def from_watched_sites(spider: WebrefSpider[Any], targets: Sequence[Followed]) -> Iterator[Lead]:
    questions = [question_of([target]) for target in targets if target.kind == "brand"]
    if not questions:
        return
    now = spider.archive.latest if spider.archive else datetime.now(UTC)
    with spider.store.read() as connection:
        links = news_links(connection, spider.account_id, now - _AGE_OF_NEWS)
    for link in links:
        url = resolve("", unwrap(link).partition("#")[0])
        if url and may_be_page(url, with_pdfs=True) and (not spider.archive or spider.archive.find(url)):
            yield from (Lead(url, "watch", question) for question in questions)

"""Marks the mentions that only repeat another page of their host, in a stream of any length."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

import sqlalchemy as sa

from webref.references.followed import target_key
from webref.references.mentions import MentionRow, repeated_ids
from webref.store.references import reference_of
from webref.store.schema import chunks, digest
from webref.store.views import seen_references
from webref.urls import as_url, host_of


def with_repeats(
    connection: sa.Connection, mentions: Iterable[MentionRow], account_id: int | None
) -> Iterator[MentionRow]:
    """The page that a mention repeats need not be among them."""
    seen = seen_references(account_id)

    @cache
    def pages_by_host(key: str) -> dict[str, list[int]]:
        pages = defaultdict(list)
        query = sa.select(*seen.c["host", "id"]).where(seen.c.target_digest == digest(key))
        for host, row_id in connection.execute(query):
            pages[host].append(row_id)
        return {host: ids for host, ids in pages.items() if len(ids) > 1}

    @cache
    def repeats(key: str, host: str) -> set[str]:
        return repeated_ids(
            reference_of(row)
            for ids in chunks(pages_by_host(key)[host])
            for row in connection.execute(sa.select(seen).where(seen.c.id.in_(ids))).mappings()
        )

    for one in mentions:
        key, host = target_key(one.target_kind, one.target), host_of(as_url(one.url))
        is_repeat = one.standing == "said" and host in pages_by_host(key) and one.id in repeats(key, host)
        yield replace(one, standing="repeat") if is_repeat else one

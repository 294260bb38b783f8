"""The latest profile of each page."""

from collections.abc import Iterator, Sequence
from dataclasses import fields

import sqlalchemy as sa

from webref.items import Profile
from webref.store.accounts import owner_column
from webref.store.schema import Digest, Id, Selection, Text, Time, metadata, upsert, url_digest
from webref.store.search_index import TERMS, terms_column, terms_in
from webref.urls import as_url, host_of

profiles = sa.Table(
    "profiles",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("url_digest", Digest, nullable=False),
    sa.Column("host", Text, nullable=False),
    sa.Column("url", Text, nullable=False),
    sa.Column("title", Text),
    sa.Column("language", Text),
    sa.Column("site_name", Text),
    sa.Column("publisher", Text),
    sa.Column("publisher_kind", Text),
    sa.Column("publisher_confidence", sa.Float),
    sa.Column("publisher_evidence", sa.JSON, nullable=False),
    sa.Column("author", Text),
    sa.Column("author_evidence", sa.JSON, nullable=False),
    sa.Column("posts", sa.JSON, nullable=False),
    sa.Column("subject", Text),
    sa.Column("sections", sa.JSON, nullable=False),
    sa.Column("fetched_at", Time, nullable=False),
    sa.Column("errors", sa.JSON, nullable=False),
    sa.Column("published_at", Text),
    sa.Column("reader_decided", sa.JSON, nullable=False, server_default="[]"),
    terms_column("profiles"),
    sa.UniqueConstraint("account_id", "url_digest"),
    sa.Index(None, "account_id", "id"),
    sqlite_autoincrement=True,
)

_FIELDS = [field.name for field in fields(Profile)]
_WITHOUT_TEXT: dict[str, object] = dict.fromkeys(("title", "subject")) | {
    name: [] for name in ("publisher_evidence", "author_evidence", "posts", "sections")
}


def save_profiles(
    connection: sa.Connection, items: Sequence[Profile], account_id: int, store_text: bool
) -> None:
    rows = []
    for item in items:
        url = as_url(item.url)
        row = {name: getattr(item, name) for name in _FIELDS} | ({} if store_text else _WITHOUT_TEXT)
        row[TERMS] = terms_in("profiles", row)
        rows.append(row | {"account_id": account_id, "url_digest": url_digest(url), "host": host_of(url)})
    upsert(connection, profiles, rows, key=("account_id", "url_digest"))


def stored_profiles(connection: sa.Connection, selection: Selection) -> Iterator[Profile]:
    query = sa.select(*profiles.c[*_FIELDS]).where(
        *selection.conditions(profiles.c.host, profiles.c.fetched_at)
    )
    if selection.account_id:
        query = query.where(profiles.c.account_id == selection.account_id)
    if selection.target:
        query = query.where(profiles.c.url_digest == url_digest(as_url(selection.target)))
    for row in connection.execute(query.order_by(profiles.c.id).execution_options(yield_per=500)).mappings():
        yield Profile(**row)


def delete_profile(connection: sa.Connection, account_id: int, profile_id: int) -> None:
    connection.execute(
        profiles.delete().where(profiles.c.account_id == account_id, profiles.c.id == profile_id)
    )

"""Each account's filters."""

import sqlalchemy as sa

from webref.errors import InputError
from webref.filters import Filter, parse
from webref.store.accounts import owner_column
from webref.store.quotas import within_quota
from webref.store.schema import Id, Text, metadata, upsert
from webref.store.watching.tables import sites
from webref.urls import ListedUrl, as_url, host_key, host_of, url_key

# A label is a heading, and part of an index.
MAX_LABEL = 200

filters = sa.Table(
    "filters",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("label", Text, nullable=False),
    sa.Column("expression", Text, nullable=False),
    sa.Column("site", Text),
    sa.UniqueConstraint("account_id", "label"),
    sqlite_autoincrement=True,
)


def save_filter(
    connection: sa.Connection, account_id: int, label: str, expression: str, site: str | None = None
) -> Filter:
    """Add a filter, or replace the one with this label, which keeps its id. Bad input raises InputError."""
    label = _tidy(label)
    if not 0 < len(label) <= MAX_LABEL:
        raise InputError(f"a filter needs a label of 1 to {MAX_LABEL} characters")
    one = checked_filter(connection, account_id, label, expression, site)
    row = {"account_id": account_id, "label": label, "expression": one.expression, "site": one.site}
    with within_quota(connection, account_id, "filters", filters, filters.c.account_id):
        upsert(connection, filters, [row], key=("account_id", "label"))
    return find_filter(connection, account_id, label)


def checked_filter(
    connection: sa.Connection, account_id: int, label: str, expression: str, site: str | None
) -> Filter:
    """As it would be saved. Raises InputError."""
    parse(expression)
    site = (site or "").strip()
    try:
        scope = _as_meant(connection, account_id, ListedUrl.parse(site)) if site else None
    except InputError:
        raise InputError("a filter's site is a host, such as news.example, or a watched URL") from None
    return Filter(label, expression.strip(), scope)


def _as_meant(connection: sa.Connection, account_id: int, site: ListedUrl) -> str:
    """The address of a front page that is not itself watched stands for its host."""
    if "/" not in site.given or site.key != host_key(site.url):
        return site.given
    watched = connection.scalars(sa.select(sites.c.url).where(sites.c.account_id == account_id))
    return site.given if any(url_key(as_url(url)) == site.key for url in watched) else host_of(site.url)


def list_filters(connection: sa.Connection, account_id: int) -> list[Filter]:
    """In the order in which they were first added."""
    return [Filter(**row) for row in connection.execute(_own(account_id).order_by(filters.c.id)).mappings()]


def find_filter(connection: sa.Connection, account_id: int, label: str) -> Filter:
    row = connection.execute(_own(account_id).where(filters.c.label == _tidy(label))).mappings().first()
    if row is None:
        raise InputError(f"there is no filter labelled {label!r}")
    return Filter(**row)


def delete_filter(connection: sa.Connection, account_id: int, label: str) -> None:
    connection.execute(filters.delete().where(filters.c.id == find_filter(connection, account_id, label).id))


def _own(account_id: int) -> sa.Select[str, str, str | None, int]:
    return sa.select(*filters.c["label", "expression", "site", "id"]).where(
        filters.c.account_id == account_id
    )


def _tidy(label: str) -> str:
    return " ".join(label.split())

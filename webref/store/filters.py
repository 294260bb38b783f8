"""Each account's filters."""

import sqlalchemy as sa

from webref.errors import InputError
from webref.filters import Filter, parse
from webref.store.accounts import owner_column
from webref.store.quotas import within_quota
from webref.store.schema import Id, Text, metadata, upsert
from webref.urls import ListedUrl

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
    label, site = _tidy(label), (site or "").strip() or None
    if not 0 < len(label) <= MAX_LABEL:
        raise InputError(f"a filter needs a label of 1 to {MAX_LABEL} characters")
    parse(expression)
    if site:
        site = ListedUrl.parse(site).given
    row = {"account_id": account_id, "label": label, "expression": expression.strip(), "site": site}
    with within_quota(connection, account_id, "filters", filters, filters.c.account_id):
        upsert(connection, filters, [row], key=("account_id", "label"))
    return find_filter(connection, account_id, label)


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

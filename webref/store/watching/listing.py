"""Each account's list of sites. No function here reaches another account's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from webref.store.schema import chunks, digest, upsert
from webref.store.watching.tables import STATE_COLUMNS, sites
from webref.urls import ListedUrl, host_of
from webref.watching import Site, SiteState

_EDIT = sites.update().where(sites.c.id == sa.bindparam("site_id")).values(revision=sites.c.revision + 1)


@dataclass(frozen=True, slots=True)
class StoredSite:
    id: int
    site: Site
    title: str | None  # the owner's, or else the page's own
    state: SiteState  # the summary of its history: activity, updates_per_day, is_broken, due_at...


def save_sites(
    connection: sa.Connection, account_id: int, given: Sequence[Site], *, keep_options: bool = False
) -> list[int]:
    """Add sites or replace their options, and return their ids. A site whose options change is due at once.

    With `keep_options`, only the options that a site was given replace stored ones.
    """
    by_digest = {digest(site.listed.key): site for site in given}
    stored = _stored(connection, account_id, by_digest)
    added: list[dict[str, Any]] = []
    edited: list[dict[str, Any]] = []
    for key, site in by_digest.items():
        old = stored.get(key)
        if old is None:
            added.append(_row(site) | {"account_id": account_id, "url_digest": key})
            continue
        if keep_options and old.options:
            site = Site.read(old.options | site.model_dump(exclude_unset=True))
        if (site.url, site.options) != (old.url, old.options):
            title = site.title or (None if "title" in old.options else old.title)
            edited.append(_row(site) | {"site_id": old.id, "title": title, "due_at": None})
    upsert(connection, sites, added, key=("account_id", "url_digest"), update=())
    if edited:
        connection.execute(_EDIT, sorted(edited, key=lambda row: row["site_id"]))
    stored |= _stored(connection, account_id, by_digest.keys() - stored.keys())
    return [stored[key].id for key in by_digest]


def _row(site: Site) -> dict[str, Any]:
    copied = {name: getattr(site, name) for name in ("url", "title", "category", "paused", "options")}
    return copied | {"host": host_of(site.listed.url)}


def _stored(
    connection: sa.Connection, account_id: int, digests: Iterable[str]
) -> dict[str, sa.Row[*tuple[Any, ...]]]:
    query = sa.select(*sites.c["id", "url_digest", "url", "title", "options"])
    return {
        row.url_digest: row
        for chunk in chunks(digests)
        for row in connection.execute(query.where(_own(account_id), sites.c.url_digest.in_(chunk)))
    }


def list_sites(connection: sa.Connection, account_id: int) -> list[StoredSite]:
    """By category, then in the order they were added."""
    return sorted(_select(connection, _own(account_id)), key=lambda stored: stored.site.category or "")


def get_site(connection: sa.Connection, account_id: int, site_id: int) -> StoredSite | None:
    return next(iter(_select(connection, _own(account_id) & (sites.c.id == site_id))), None)


def find_site(connection: sa.Connection, account_id: int, url: str) -> StoredSite | None:
    """By any spelling of its URL. Raises InputError for what is not a URL."""
    same_url = sites.c.url_digest == digest(ListedUrl.parse(url).key)
    return next(iter(_select(connection, _own(account_id) & same_url)), None)


def _select(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[StoredSite]:
    query = sa.select(*sites.c["id", "url", "title", "options", *STATE_COLUMNS]).where(condition)
    return [
        StoredSite(row.id, site_of(row), row.title, state_of(row))
        for row in connection.execute(query.order_by(sites.c.id))
    ]


def site_of(row: sa.Row[*tuple[Any, ...]]) -> Site:
    return Site.read(row.options | {"url": row.url})


def state_of(row: sa.Row[*tuple[Any, ...]]) -> SiteState:
    return SiteState(**{name: getattr(row, name) for name in STATE_COLUMNS})


def delete_sites(connection: sa.Connection, account_id: int, site_ids: Iterable[int]) -> int:
    """With their history. Returns how many there were."""
    delete = sites.delete().where(_own(account_id))
    return sum(connection.execute(delete.where(sites.c.id.in_(ids))).rowcount for ids in chunks(site_ids))


def _own(account_id: int) -> sa.ColumnElement[bool]:
    return sites.c.account_id == account_id

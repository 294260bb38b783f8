"""Each account's list of sites. Given an account, no function here reaches another's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from webref.store.accounts import lock_account
from webref.store.quotas import check_intervals, within_quota
from webref.store.schema import chunks, digest
from webref.store.watching.tables import STATE_COLUMNS, sites
from webref.urls import ListedUrl, host_of
from webref.watching import Site, SiteState
from webref.watching.identity import addressed, is_anchor_apart, site_key
from webref.watching.model import DEFAULT_INTERVAL
from webref.watching.secrets import with_secrets

_Row = sa.Row[*tuple[Any, ...]]

_EDIT = sites.update().where(sites.c.id == sa.bindparam("site_id")).values(revision=sites.c.revision + 1)


@dataclass(frozen=True, slots=True)
class StoredSite:
    id: int
    site: Site
    title: str | None  # the owner's, or else the page's own
    state: SiteState  # the summary of its history: activity, updates_per_day, is_broken, due_at...


def save_list(
    connection: sa.Connection, account_id: int, entries: Sequence[Site], *, keep_options: bool
) -> list[int]:
    """As `save_sites`, for a list's entries, several of which may have one URL."""
    lock_account(connection, account_id)
    stored = [site_of(row) for row in _rows_on_pages(connection, account_id, entries)]
    given = addressed(entries, stored, loosely=keep_options)
    return save_sites(connection, account_id, given, keep_options=keep_options)


def plan_list(
    connection: sa.Connection, account_id: int, entries: Sequence[Site], *, keep_options: bool
) -> list[tuple[Site, Site | None]]:
    """What `save_list` would make of each entry, and the stored site that it would replace."""
    rows = {site_key(row.url): row for row in _rows_on_pages(connection, account_id, entries)}
    given = addressed(entries, [site_of(row) for row in rows.values()], loosely=keep_options)
    pairs = [(site, rows.get(site_key(site.url))) for site in given]
    return [(_as_saved(site, old, keep_options), site_of(old) if old else None) for site, old in pairs]


def find_listed(connection: sa.Connection, account_id: int, entries: Sequence[Site]) -> list[int | None]:
    """The id of the site that each of a list's entries means."""
    rows = _rows_on_pages(connection, account_id, entries)
    ids = {site_key(row.url): row.id for row in rows}
    return [ids.get(site_key(site.url)) for site in addressed(entries, [site_of(row) for row in rows])]


def save_sites(
    connection: sa.Connection, account_id: int, given: Sequence[Site], *, keep_options: bool = False
) -> list[int]:
    """Add sites or replace their options, and return their ids. A site whose options change is due at once.

    With `keep_options`, only the options that a site was given replace stored ones.
    """
    lock_account(connection, account_id)
    by_key = {site_key(site.url): site for site in given}
    stored = {site_key(row.url): row for row in _rows_on_pages(connection, account_id, given)}
    added: list[dict[str, Any]] = []
    edited: list[dict[str, Any]] = []
    intervals = []
    for key, site in by_key.items():
        old = stored.get(key)
        site = _as_saved(site, old, keep_options)
        if site.interval != DEFAULT_INTERVAL and not (old and site_of(old).interval == site.interval):
            intervals.append(site.interval)
        if old is None:
            added.append(_row(site) | {"account_id": account_id, "url_digest": digest(key)})
            continue
        if (site.url, site.options) != (old.url, old.options):
            title = site.title or (None if "title" in old.options else old.title)
            edited.append(_row(site) | {"site_id": old.id, "title": title, "due_at": None})
        if site.options.get("steps") != old.options.get("steps"):
            connection.execute(sites.update().where(sites.c.id == old.id).values(session=None))
    check_intervals(connection, account_id, intervals)
    if edited:
        connection.execute(_EDIT, sorted(edited, key=lambda row: row["site_id"]))
    if added:
        _make_room(connection, stored, {row["url_digest"] for row in added})
        with within_quota(connection, account_id, "sites", sites, sites.c.account_id):
            connection.execute(sites.insert(), added)
        stored = {site_key(row.url): row for row in _rows_on_pages(connection, account_id, given)}
    return [stored[key].id for key in by_key]


def _as_saved(site: Site, old: _Row | None, keep_options: bool) -> Site:
    site = with_secrets(site, site_of(old) if old else None)
    if old and old.options and keep_options:
        return Site.read(old.options | site.model_dump(exclude_unset=True))
    return site


def _make_room(connection: sa.Connection, stored: dict[str, _Row], digests: set[str]) -> None:
    """The first release left the fragment out of a site's digest, which the bare URL may now need."""
    for key, row in stored.items():
        if row.url_digest in digests:
            connection.execute(sites.update().where(sites.c.id == row.id).values(url_digest=digest(key)))


def _row(site: Site) -> dict[str, Any]:
    copied = {name: getattr(site, name) for name in ("url", "title", "category", "paused", "options")}
    return copied | {"host": host_of(site.listed.url)}


def _rows_on_pages(connection: sa.Connection, account_id: int | None, given: Sequence[Site]) -> list[_Row]:
    """The sites on the same pages, whatever their fragments, oldest first."""
    pages = {site.listed.key for site in given}
    query = sa.select(*sites.c["id", "url_digest", "url", "title", "options"])
    query = query.where(_own(account_id)) if account_id else query
    searches = (sites.c.url.contains("#"), *map(sites.c.url_digest.in_, chunks(map(digest, pages))))
    rows = {row.id: row for search in searches for row in connection.execute(query.where(search))}
    return [rows[each] for each in sorted(rows) if ListedUrl.parse(rows[each].url).key in pages]


def ids_at(connection: sa.Connection, account_id: int | None, url: str) -> list[int]:
    """The sites with any spelling of this URL, or else those that only an anchor sets apart from it."""
    key, rows = site_key(url), _rows_on_pages(connection, account_id, [Site(url=url)])
    exact = [row.id for row in rows if site_key(row.url) == key]
    return exact or [row.id for row in rows if is_anchor_apart(row.url, url)]


def list_sites(connection: sa.Connection, account_id: int) -> list[StoredSite]:
    """By category, then in the order they were added."""
    return sorted(_select(connection, _own(account_id)), key=lambda stored: stored.site.category or "")


def get_site(connection: sa.Connection, account_id: int, site_id: int) -> StoredSite | None:
    return next(iter(_select(connection, _own(account_id) & (sites.c.id == site_id))), None)


def find_site(connection: sa.Connection, account_id: int, url: str) -> StoredSite | None:
    """By any spelling of its URL. Raises InputError for what is not a URL."""
    ids = ids_at(connection, account_id, url)
    return get_site(connection, account_id, ids[0]) if len(ids) == 1 else None


def _select(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[StoredSite]:
    query = sa.select(*sites.c["id", "url", "title", "options", *STATE_COLUMNS]).where(condition)
    return [
        StoredSite(row.id, site_of(row), row.title, state_of(row))
        for row in connection.execute(query.order_by(sites.c.id))
    ]


def site_of(row: _Row) -> Site:
    return Site.read(row.options | {"url": row.url})


def state_of(row: _Row) -> SiteState:
    return SiteState(**{name: getattr(row, name) for name in STATE_COLUMNS})


def categories_of(connection: sa.Connection, account_id: int) -> list[str]:
    """Each after its parents, which need have no site of their own."""
    used = connection.scalars(sa.select(sites.c.category).where(_own(account_id)).distinct())
    paths = [category.split("/") for category in used if category]
    steps = {tuple(path[:length]) for path in paths for length in range(1, len(path) + 1)}
    return ["/".join(path) for path in sorted(steps)]


def sites_by_id(connection: sa.Connection, account_id: int, site_ids: Iterable[int]) -> list[StoredSite]:
    found = (_select(connection, _own(account_id) & sites.c.id.in_(ids)) for ids in chunks(site_ids))
    return [stored for some in found for stored in some]


def set_options(
    connection: sa.Connection, account_id: int, /, site_ids: Iterable[int], **options: Any
) -> None:
    """Each site keeps its other options. Raises InputError."""
    lock_account(connection, account_id)
    stored = (each.site for each in sites_by_id(connection, account_id, site_ids))
    save_sites(
        connection, account_id, [Site.read(one.options | options | {"url": one.url}) for one in stored]
    )


def make_due(connection: sa.Connection, account_id: int, site_ids: Iterable[int]) -> None:
    for ids in chunks(sorted(site_ids)):
        connection.execute(sites.update().where(_own(account_id), sites.c.id.in_(ids)).values(due_at=None))


def delete_sites(connection: sa.Connection, account_id: int, site_ids: Iterable[int]) -> int:
    """With their history. Returns how many there were."""
    delete = sites.delete().where(_own(account_id))
    return sum(connection.execute(delete.where(sites.c.id.in_(ids))).rowcount for ids in chunks(site_ids))


def _own(account_id: int) -> sa.ColumnElement[bool]:
    return sites.c.account_id == account_id

"""What the web page lists. Each function reaches only the rows of the account that it is given."""

from functools import partial
from typing import Any

import sqlalchemy as sa

from webref.errors import InputError
from webref.store.brands import remove_target
from webref.store.changes import ChangeQuery
from webref.store.mentions import event_conditions, events_in, mentions_in, page_conditions
from webref.store.paging import Listing, Parts, Row
from webref.store.profiles import profiles
from webref.store.references import overlays, references
from webref.store.repeats import with_repeats
from webref.store.runs import runs, skipped_pages
from webref.store.schema import Selection, digest, url_digest
from webref.store.search_index import SearchIndex
from webref.store.source_runs import source_runs
from webref.store.targets import stored_targets, targets
from webref.store.views import seen_events, seen_references
from webref.store.watching.tables import sites, visits
from webref.urls import ListedUrl

# A reference or profile takes about as long to read as five changes.
_WIDE = 5

sa.Index(None, targets.c.account_id, targets.c.id)
sa.Index(None, visits.c.site_id, visits.c.status, visits.c.at)
sa.Index(None, references.c.target_digest, references.c.state, references.c.polarity)


def site_list(account_id: int) -> Listing:
    return Listing(sa.select(sites).where(sites.c.account_id == account_id), sites.c.id)


def change_list(account_id: int, site_id: int | None = None) -> Listing:
    return ChangeQuery(account_id, site_ids=(site_id,) if site_id else ()).listing()


def site_names(connection: sa.Connection, account_id: int) -> dict[int, Row]:
    query = sa.select(*sites.c["id", "url", "title", "category"]).where(sites.c.account_id == account_id)
    return {row.id: row for row in connection.execute(query.order_by(sites.c.id))}


def target_urls(account_id: int) -> Listing:
    query = sa.select(*targets.c["id", "url", "url_digest", "kind", "account_id"]).where(
        targets.c.account_id == account_id
    )
    return Listing(query, targets.c.id)


def target_list(account_id: int) -> Listing:
    """With the numbers of their references."""
    seen = seen_references(account_id)

    def count(*conditions: sa.ColumnElement[bool]) -> sa.ScalarSelect[Any]:
        to_it = seen.c.target_digest == targets.c.url_digest
        return sa.select(sa.func.count()).where(to_it, *conditions).scalar_subquery()

    # Named one by one, so that each count starts with a seek in the index.
    is_live = seen.c.state.in_(("new", "unchanged", "reworded"))
    query = target_urls(account_id).query.add_columns(
        count(is_live).label("references"),
        count(is_live, seen.c.polarity == "positive").label("positive"),
        count(is_live, seen.c.polarity == "negative").label("negative"),
        count(seen.c.state == "lost").label("lost"),
    )
    return Listing(query, targets.c.id)


def find_target(connection: sa.Connection, account_id: int, url: str) -> Row | None:
    query = target_list(account_id).query.where(targets.c.url_digest == url_digest(url))
    return connection.execute(query).first()


def move_target(connection: sa.Connection, account_id: int, target_id: int, url: ListedUrl) -> None:
    if (other := find_target(connection, account_id, url.url)) and other.id != target_id:
        raise InputError("this page is already a target")
    update = targets.update().where(targets.c.account_id == account_id, targets.c.id == target_id)
    connection.execute(update.values(url=url.given, url_digest=digest(url.key)))


def delete_target(connection: sa.Connection, account_id: int, target_id: int) -> None:
    for target in stored_targets(connection, account_id, target_id=target_id):
        remove_target(connection, account_id, target)


def reference_list(account_id: int) -> Listing:
    seen = seen_references(account_id)
    return Listing(_of_own_targets(seen, account_id), seen.c.id, weight=_WIDE, index=_index_of(seen))


def mention_list(selection: Selection) -> Parts:
    seen = seen_references(selection.account_id)
    query = _of_own_targets(seen, selection.account_id).where(*page_conditions(seen, selection))
    listing = Listing(query, seen.c.id, weight=_WIDE, index=_index_of(seen))
    completed = partial(with_repeats, account_id=selection.account_id)
    return Parts(listing, partial(mentions_in, selection=selection), completed=completed)


def event_list(selection: Selection) -> Parts:
    seen = seen_events(selection.account_id)
    query = _of_own_targets(seen, selection.account_id).where(*event_conditions(seen, selection))
    return Parts(Listing(query, seen.c.event_id, seen.c.at, _WIDE), partial(events_in, selection=selection))


def _index_of(seen: sa.Subquery) -> SearchIndex:
    """A corrected publisher is not in the index."""
    return SearchIndex(references.name, seen.c.id, unindexed=sa.select(overlays.alias().c.reference_id))


def _of_own_targets(seen: sa.Subquery, account_id: int | None) -> sa.Select[Any]:
    own = sa.select(targets.c.url).where(
        targets.c.account_id == account_id, targets.c.url_digest == seen.c.target_digest
    )
    # Accounts with the same target share its public references, but each sees its own spelling of it.
    columns = (column for column in seen.c if column.name not in ("target", "surroundings"))
    return sa.select(*columns, own.scalar_subquery().label("target")).where(own.exists())


def profile_list(account_id: int) -> Listing:
    query = sa.select(profiles).where(profiles.c.account_id == account_id)
    return Listing(query, profiles.c.id, weight=_WIDE, index=SearchIndex(profiles.name, profiles.c.id))


def find_profile(connection: sa.Connection, account_id: int, url: str) -> Row | None:
    query = profile_list(account_id).query.where(profiles.c.url_digest == url_digest(url))
    return connection.execute(query).first()


def referring_page(connection: sa.Connection, account_id: int, url: str) -> Row | None:
    query = reference_list(account_id).query.where(
        seen_references(account_id).c.url_digest == url_digest(url)
    )
    return connection.execute(query.limit(1)).first()


def known_page(connection: sa.Connection, account_id: int, url: str) -> Row | None:
    """The page's profile, or else what was learnt of it as a referring page."""
    return find_profile(connection, account_id, url) or referring_page(connection, account_id, url)


def run_list(account_id: int) -> Listing:
    return Listing(sa.select(runs).where(runs.c.account_id == account_id), runs.c.id)


def skipped_list(run: Row) -> Listing:
    query = sa.select(skipped_pages).where(skipped_pages.c.run_id == run.id)
    if run.spider == "watch":  # one run visits the due sites of all accounts
        own = sa.select(sites.c.url).where(sites.c.account_id == run.account_id)
        query = query.where(skipped_pages.c.url.in_(own))
    return Listing(query, skipped_pages.c.id)


def source_list(run: Row) -> Listing:
    return Listing(sa.select(source_runs).where(source_runs.c.run_id == run.id), source_runs.c.id)

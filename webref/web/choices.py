"""Turns a request's query into a list. A page, its downloads and the API share each of these."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from typing import Annotated, Literal

from fastapi import Depends, Query
from pydantic import BeforeValidator, Field

from webref.errors import InputError
from webref.filters import Filter, parse
from webref.inputs.dates import day_start, parse_day
from webref.store import lists
from webref.store.filters import list_filters
from webref.store.paging import Listing, Row
from webref.store.tallies import last_change_at
from webref.store.watching import changes, sites
from webref.vocabulary import ChangeKind, PassageType, Polarity, PublisherKind, ReferenceState
from webref.web.charts import MAX_SERIES
from webref.web.desk import MAX_ID, AtDesk, Desk, found
from webref.web.search import matching
from webref.web.statistics import Keyword, Statistics, count_hits

Id = Annotated[int, Field(ge=1, le=MAX_ID)]
Day = Annotated[date, BeforeValidator(lambda text: parse_day(str(text)))]
Search = Annotated[
    str, Query(max_length=200, description='Words and "phrases" that must all occur, in any case or width.')
]


def row_of(desk: Desk, listing_of: Callable[[int], Listing], row_id: int) -> Row:
    with desk.store.read() as connection:
        return found(listing_of(desk.account.id).get(connection, row_id))


def filters_of(desk: Desk) -> dict[int | None, Filter]:
    with desk.store.read() as connection:
        return {one.id: one for one in list_filters(connection, desk.account.id)}


def latest_day(desk: Desk) -> date:
    """Of the last change, so that a store that has rested does not open on an empty page."""
    with desk.store.read() as connection:
        return (
            (last_change_at(connection, desk.account.id) or datetime.now().astimezone()).astimezone().date()
        )


def _equal(listing: Listing, **wanted: object) -> Listing:
    given = {name: value for name, value in wanted.items() if value is not None}
    if not given:
        return listing
    return listing.keeping(lambda row: all(getattr(row, name) == value for name, value in given.items()))


def _in_category(listing: Listing, category: str | None) -> Listing:
    if category is None:
        return listing
    return listing.keeping(lambda row: f"{row.category or ''}/".startswith(f"{category}/"))


def _changes(
    desk: AtDesk,
    q: Search = "",
    site: Id | None = None,
    category: str | None = None,
    kind: ChangeKind | None = None,
    filter_id: Annotated[Id | None, Query(alias="filter")] = None,
    since: Day | None = None,
    until: Day | None = None,
) -> Listing:
    if site:
        row_of(desk, lists.site_list, site)
    listing = _in_category(_equal(lists.change_list(desk.account.id, site), kind=kind), category)
    if since:
        listing = listing.where(changes.c.at >= day_start(since))
    if until:
        listing = listing.where(changes.c.at < day_start(until + timedelta(days=1)))
    if filter_id:
        chosen = found(filters_of(desk).get(filter_id))
        listing = listing.keeping(lambda row: chosen.hit(row.url, row.text, row.old_text) is not None)
    return matching(listing, q, "text", "old_text", "link")


def _sites(
    desk: AtDesk,
    q: Search = "",
    category: str | None = None,
    state: Literal["failing", "paused"] | None = None,
) -> Listing:
    listing = _in_category(lists.site_list(desk.account.id), category)
    if state:
        listing = listing.where(sites.c.paused if state == "paused" else sites.c.failures > 0)
    return matching(listing, q, "url", "title", "category")


def _targets(desk: AtDesk, q: Search = "") -> Listing:
    return matching(lists.target_list(desk.account.id), q, "url")


def _references(
    desk: AtDesk,
    q: Search = "",
    target: Id | None = None,
    passage_type: PassageType | None = None,
    polarity: Polarity | None = None,
    publisher_kind: PublisherKind | None = None,
    publisher: str | None = None,
    state: ReferenceState | None = None,
) -> Listing:
    listing = _equal(
        lists.reference_list(desk.account.id),
        passage_type=passage_type,
        polarity=polarity,
        publisher_kind=publisher_kind,
        publisher=publisher,
        state=state,
    )
    if target:
        listing = lists.to_target(listing, row_of(desk, lists.target_list, target))
    return matching(listing, q, "passage", "anchor_text", "title", "publisher", "author", "subject", "url")


def _profiles(desk: AtDesk, q: Search = "", publisher_kind: PublisherKind | None = None) -> Listing:
    listing = _equal(lists.profile_list(desk.account.id), publisher_kind=publisher_kind)
    return matching(listing, q, "url", "title", "site_name", "publisher", "author", "subject")


def _statistics(
    desk: AtDesk,
    until: Day | None = None,
    days: Annotated[int, Query(ge=1, le=366)] = 30,
    filter_ids: Annotated[Sequence[Id], Query(alias="filter")] = (),
    keyword: Annotated[Sequence[str], Query(description="A filter expression that is not stored.")] = (),
    site: Annotated[Sequence[Id], Query()] = (),
    all_text: Annotated[bool, Query(description="Also count all new text.")] = False,
) -> Statistics:
    stored = filters_of(desk)
    for expression in keyword:
        parse(expression)
    chosen: list[Keyword] = [found(stored.get(one)) for one in dict.fromkeys(filter_ids)]
    chosen += (Filter(expression, expression) for expression in dict.fromkeys(keyword))
    if all_text:
        chosen.append(None)
    if max(len(chosen), len(site)) > MAX_SERIES:
        raise InputError("compare at most eight keywords and eight sites")
    for site_id in site:
        row_of(desk, lists.site_list, site_id)
    by_default: Sequence[Keyword] = list(stored.values())[:MAX_SERIES]
    return count_hits(desk, until or latest_day(desk), days, chosen or by_default or [None], site)


Changes = Annotated[Listing, Depends(_changes)]
Sites = Annotated[Listing, Depends(_sites)]
Targets = Annotated[Listing, Depends(_targets)]
References = Annotated[Listing, Depends(_references)]
Profiles = Annotated[Listing, Depends(_profiles)]
Hits = Annotated[Statistics, Depends(_statistics)]

"""Turns a request's query into a list. A page, its downloads and the API share each of these."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Annotated, Literal

from fastapi import Depends, Query
from pydantic import BeforeValidator, Field

from webref.errors import InputError
from webref.filters import ExpressionError, Filter
from webref.filters.syntax import listed
from webref.inputs.dates import parse_day
from webref.output.charts import MAX_SERIES
from webref.references.followed import target_key
from webref.store import lists
from webref.store.changes import ChangeQuery, WantedKind, in_category
from webref.store.filters import list_filters
from webref.store.mentions import reference_conditions
from webref.store.paging import Listing, Parts, Row
from webref.store.schema import Selection
from webref.store.search_index import PROFILE_COLUMNS, REFERENCE_COLUMNS
from webref.store.searching import EVENT_COLUMNS, MENTION_COLUMNS, matching
from webref.store.tallies import last_change_at
from webref.store.views import seen_references
from webref.store.watching.tables import sites
from webref.urls import ListedUrl, host_of
from webref.vocabulary import DateKind, PassageType, Polarity, PublisherKind, ReferenceState
from webref.web.context import MAX_ID, Context, RequestContext, found
from webref.web.search import Search as Search
from webref.web.search import keep_on_form
from webref.web.statistics import Statistics, Wanted

Id = Annotated[int, Field(ge=1, le=MAX_ID)]
Day = Annotated[date, BeforeValidator(lambda text: parse_day(str(text)))]
Ids = Annotated[Sequence[Id], Query(max_length=100)]
Keywords = Annotated[Sequence[str], Query(description="A filter expression that is not stored.")]


def row_of(context: RequestContext, listing_of: Callable[[int], Listing], row_id: int) -> Row:
    with context.store.read() as connection:
        return found(listing_of(context.owner).get(connection, row_id))


def filters_of(context: RequestContext) -> dict[int | None, Filter]:
    return {one.id: one for one in context.read(list_filters)}


def latest_day(context: RequestContext) -> date:
    """Of the last change, so that a store that has rested does not open on an empty page."""
    return (context.read(last_change_at) or datetime.now().astimezone()).astimezone().date()


def _equal(listing: Listing, **wanted: object) -> Listing:
    columns = listing.query.selected_columns
    return listing.where(*(columns[name] == value for name, value in wanted.items() if value is not None))


def chosen_filters(
    context: RequestContext, filter_ids: Sequence[int], keywords: Sequence[str]
) -> list[Filter]:
    """Stored ones, and one for each typed expression or part of it between commas."""
    stored = filters_of(context)
    chosen = [found(stored.get(one)) for one in filter_ids]
    for typed in filter(str.strip, keywords):
        try:
            chosen += (Filter(expression, expression) for expression in listed(typed))
        except ExpressionError as error:
            keep_on_form(context, error)
    return list(dict.fromkeys(chosen))


def _own_sites(context: RequestContext, site_ids: Sequence[int]) -> tuple[int, ...]:
    return tuple(row_of(context, lists.site_list, one).id for one in dict.fromkeys(site_ids))


def _wanted_changes(
    context: Context,
    q: Search = "",
    site: Ids = (),
    not_site: Ids = (),
    category: str | None = None,
    kind: Annotated[WantedKind | None, Query(description="`new` is added or edited.")] = None,
    filter_ids: Annotated[Sequence[Id], Query(alias="filter")] = (),
    keyword: Keywords = (),
    since: Day | None = None,
    until: Day | None = None,
) -> ChangeQuery:
    filters = tuple(chosen_filters(context, filter_ids, keyword))
    site_ids = _own_sites(context, site)
    return ChangeQuery(context.owner, q, filters, site_ids, tuple(not_site), category, kind, since, until)


WantedChanges = Annotated[ChangeQuery, Depends(_wanted_changes)]


def _changes(wanted: WantedChanges) -> Listing:
    return wanted.listing()


def _sites(
    context: Context,
    q: Search = "",
    category: str | None = None,
    state: Literal["failing", "paused"] | None = None,
) -> Listing:
    listing = lists.site_list(context.owner)
    if category:
        listing = listing.where(in_category(category))
    if state:
        listing = listing.where(sites.c.paused if state == "paused" else sites.c.failures > 0)
    return matching(listing, q, "url", "title", "category", by_name=True)


def _targets(context: Context, q: Search = "") -> Listing:
    return matching(lists.target_list(context.owner), q, "url", by_name=True)


def _selection(
    context: Context,
    target: Id | None = None,
    host: Annotated[str | None, Query(description="Pages on this host and its subdomains.")] = None,
    polarity: Polarity | None = None,
    since: Day | None = None,
    until: Day | None = None,
    kind_of_date: Annotated[
        DateKind, Query(alias="date", description="What the days are compared with.")
    ] = "found",
    undated: Annotated[bool, Query(description="Keep what has no date of publication.")] = False,
) -> Selection:
    row = row_of(context, lists.target_urls, target) if target else None
    return Selection(
        account_id=context.owner,
        target_key=target_key(row.kind, row.url) if row else None,
        site=host and host_of(ListedUrl.parse(host).url),
        polarity=polarity,
        date=kind_of_date,
        with_undated=undated,
    ).of_days(since, until)


Selected = Annotated[Selection, Depends(_selection)]


def _narrowed(
    context: Context,
    q: Search = "",
    passage_type: PassageType | None = None,
    publisher_kind: PublisherKind | None = None,
    publisher: str | None = None,
    state: Annotated[
        ReferenceState | Literal["live"] | None, Query(description="`live` is not lost.")
    ] = None,
) -> Callable[[Selection], Listing]:
    listing = _equal(
        lists.reference_list(context.owner),
        passage_type=passage_type,
        publisher_kind=publisher_kind,
        publisher=publisher,
        state=None if state == "live" else state,
    )
    if state == "live":
        listing = listing.where(seen_references(context.owner).c.state != "lost")
    listing = matching(listing, q, *REFERENCE_COLUMNS)
    return lambda selection: listing.where(*reference_conditions(seen_references(context.owner), selection))


Narrowed = Annotated[Callable[[Selection], Listing], Depends(_narrowed)]


def _references(narrowed: Narrowed, selection: Selected) -> Listing:
    return narrowed(selection)


def _mentions(q: Search = "") -> Callable[[Selection], Parts]:
    return lambda selection: matching(lists.mention_list(selection), q, *MENTION_COLUMNS)


def _events(q: Search = "") -> Callable[[Selection], Parts]:
    return lambda selection: matching(lists.event_list(selection), q, *EVENT_COLUMNS)


def _profiles(context: Context, q: Search = "", publisher_kind: PublisherKind | None = None) -> Listing:
    listing = _equal(lists.profile_list(context.owner), publisher_kind=publisher_kind)
    return matching(listing, q, *PROFILE_COLUMNS)


def _statistics(
    context: Context,
    until: Day | None = None,
    days: Annotated[int, Query(ge=1, le=366)] = 30,
    filter_ids: Annotated[Sequence[Id], Query(alias="filter")] = (),
    keyword: Keywords = (),
    site: Ids = (),
    all_text: Annotated[bool, Query(description="Also count all new text.")] = False,
) -> Statistics:
    chosen: list[Wanted] = [(one,) for one in chosen_filters(context, filter_ids, keyword)]
    if all_text:
        chosen.append(())
    if max(len(chosen), len(site)) > MAX_SERIES:
        raise InputError("compare at most eight keywords and eight sites")
    by_default: list[Wanted] = [(one,) for one in filters_of(context).values()]
    keywords, site_ids = chosen or by_default[:MAX_SERIES] or [()], _own_sites(context, site)
    return Statistics(context, until or latest_day(context), days, keywords, site_ids)


Changes = Annotated[Listing, Depends(_changes)]
Sites = Annotated[Listing, Depends(_sites)]
Targets = Annotated[Listing, Depends(_targets)]
References = Annotated[Listing, Depends(_references)]
Mentions = Annotated[Callable[[Selection], Parts], Depends(_mentions)]
Events = Annotated[Callable[[Selection], Parts], Depends(_events)]
Profiles = Annotated[Listing, Depends(_profiles)]
Hits = Annotated[Statistics, Depends(_statistics)]

"""Turns a request's query into a list. A page, its downloads and the API share each of these."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from typing import Annotated, Literal

from fastapi import Depends, Query
from pydantic import BeforeValidator, Field

from webref.errors import InputError
from webref.filters import Filter, parse
from webref.inputs.dates import day_start, parse_day
from webref.output.charts import MAX_SERIES
from webref.references.followed import target_key
from webref.store import lists
from webref.store.filters import list_filters
from webref.store.mentions import reference_conditions
from webref.store.paging import Listing, Row
from webref.store.schema import Selection
from webref.store.tallies import last_change_at
from webref.store.views import seen_references
from webref.store.watching.tables import changes, sites
from webref.urls import ListedUrl, host_of
from webref.vocabulary import ChangeKind, DateKind, PassageType, Polarity, PublisherKind, ReferenceState
from webref.web.context import MAX_ID, Context, RequestContext, found
from webref.web.search import matching
from webref.web.statistics import HitFilter, Statistics, count_hits

Id = Annotated[int, Field(ge=1, le=MAX_ID)]
Day = Annotated[date, BeforeValidator(lambda text: parse_day(str(text)))]
Search = Annotated[
    str, Query(max_length=200, description='Words and "phrases" that must all occur, in any case or width.')
]


def row_of(context: RequestContext, listing_of: Callable[[int], Listing], row_id: int) -> Row:
    with context.store.read() as connection:
        return found(listing_of(context.owner).get(connection, row_id))


def filters_of(context: RequestContext) -> dict[int | None, Filter]:
    return {one.id: one for one in context.read(list_filters)}


def latest_day(context: RequestContext) -> date:
    """Of the last change, so that a store that has rested does not open on an empty page."""
    return (context.read(last_change_at) or datetime.now().astimezone()).astimezone().date()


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
    context: Context,
    q: Search = "",
    site: Id | None = None,
    category: str | None = None,
    kind: ChangeKind | None = None,
    filter_id: Annotated[Id | None, Query(alias="filter")] = None,
    since: Day | None = None,
    until: Day | None = None,
) -> Listing:
    if site:
        row_of(context, lists.site_list, site)
    listing = _in_category(_equal(lists.change_list(context.owner, site), kind=kind), category)
    if since:
        listing = listing.where(changes.c.at >= day_start(since))
    if until:
        listing = listing.where(changes.c.at < day_start(until + timedelta(days=1)))
    if filter_id:
        chosen = found(filters_of(context).get(filter_id))
        listing = listing.keeping(lambda row: chosen.hit(row.url, row.text, row.old_text, row.context))
    return matching(listing, q, "text", "old_text", "link", "context")


def _sites(
    context: Context,
    q: Search = "",
    category: str | None = None,
    state: Literal["failing", "paused"] | None = None,
) -> Listing:
    listing = _in_category(lists.site_list(context.owner), category)
    if state:
        listing = listing.where(sites.c.paused if state == "paused" else sites.c.failures > 0)
    return matching(listing, q, "url", "title", "category")


def _targets(context: Context, q: Search = "") -> Listing:
    return matching(lists.target_list(context.owner), q, "url")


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
    state: ReferenceState | None = None,
) -> Callable[[Selection], Listing]:
    listing = _equal(
        lists.reference_list(context.owner),
        passage_type=passage_type,
        publisher_kind=publisher_kind,
        publisher=publisher,
        state=state,
    )
    listing = matching(listing, q, "passage", "anchor_text", "title", "publisher", "author", "subject", "url")
    return lambda selection: listing.where(*reference_conditions(seen_references(context.owner), selection))


Narrowed = Annotated[Callable[[Selection], Listing], Depends(_narrowed)]


def _references(narrowed: Narrowed, selection: Selected) -> Listing:
    return narrowed(selection)


def _profiles(context: Context, q: Search = "", publisher_kind: PublisherKind | None = None) -> Listing:
    listing = _equal(lists.profile_list(context.owner), publisher_kind=publisher_kind)
    return matching(listing, q, "url", "title", "site_name", "publisher", "author", "subject")


def _statistics(
    context: Context,
    until: Day | None = None,
    days: Annotated[int, Query(ge=1, le=366)] = 30,
    filter_ids: Annotated[Sequence[Id], Query(alias="filter")] = (),
    keyword: Annotated[Sequence[str], Query(description="A filter expression that is not stored.")] = (),
    site: Annotated[Sequence[Id], Query()] = (),
    all_text: Annotated[bool, Query(description="Also count all new text.")] = False,
) -> Statistics:
    stored = filters_of(context)
    for expression in keyword:
        parse(expression)
    chosen: list[HitFilter] = [found(stored.get(one)) for one in dict.fromkeys(filter_ids)]
    chosen += (Filter(expression, expression) for expression in dict.fromkeys(keyword))
    if all_text:
        chosen.append(None)
    if max(len(chosen), len(site)) > MAX_SERIES:
        raise InputError("compare at most eight keywords and eight sites")
    for site_id in site:
        row_of(context, lists.site_list, site_id)
    by_default: Sequence[HitFilter] = list(stored.values())[:MAX_SERIES]
    return count_hits(context, until or latest_day(context), days, chosen or by_default or [None], site)


Changes = Annotated[Listing, Depends(_changes)]
Sites = Annotated[Listing, Depends(_sites)]
Targets = Annotated[Listing, Depends(_targets)]
References = Annotated[Listing, Depends(_references)]
Profiles = Annotated[Listing, Depends(_profiles)]
Hits = Annotated[Statistics, Depends(_statistics)]

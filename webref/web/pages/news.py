"""The newspaper, the stream of changes, and search."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Response

from webref.store import lists
from webref.store.searching import matching
from webref.store.tallies import watch_counts
from webref.web import queries
from webref.web.context import Context
from webref.web.language import translator_for
from webref.web.newspaper import RequestedDigest
from webref.web.rendering import page_of, render

router = APIRouter()

_FOUND_OF_EACH_KIND = 10


@router.get("/")
def front_page(context: Context, cached: RequestedDigest) -> Response:
    if context.follows_nothing:
        return render(context, "welcome")
    digest = cached.digest
    return render(
        context,
        "newspaper",
        digest=digest,
        body=cached.html(translator_for(context.request)),
        categories=context.read(lists.site_categories),
        failing=context.read(watch_counts)["failing"],
        earlier=digest.since - timedelta(days=1),
        later=digest.until + timedelta(days=digest.length),
    )


@router.get("/changes")
def changes(
    context: Context, listing: queries.Changes, filter_id: Annotated[int | None, Query(alias="filter")] = None
) -> Response:
    filters = queries.filters_of(context)
    return render(
        context,
        "changes",
        page=page_of(context, listing),
        categories=context.read(lists.site_categories),
        labels={one.id: one.label for one in filters.values()},
        chosen=filters.get(filter_id),
    )


@router.get("/search")
def search(
    context: Context,
    changes: queries.Changes,
    references: queries.References,
    profiles: queries.Profiles,
    sites: queries.Sites,
    q: queries.Search = "",
) -> Response:
    targets = matching(lists.target_urls(context.owner), q, "url", by_name=True)
    listings = dict(sites=sites, targets=targets, changes=changes, references=references, profiles=profiles)  # noqa: C408
    found = {name: page_of(context, one, _FOUND_OF_EACH_KIND) for name, one in listings.items() if q}
    return render(
        context, "search", found={name: page for name, page in found.items() if page.rows or page.next}
    )

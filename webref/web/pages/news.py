"""The newspaper, the stream of changes, and search."""

from datetime import datetime, timedelta

from fastapi import APIRouter, Response

from webref.store import lists
from webref.store.searching import matching
from webref.store.tallies import watch_counts
from webref.store.watching.listing import categories_of
from webref.web import queries
from webref.web.context import Context
from webref.web.language import translator_for
from webref.web.newspaper import RequestedEdition, digest_of
from webref.web.rendering import page_of, render

router = APIRouter()

_FOUND_OF_EACH_KIND = 10


@router.get("/")
def front_page(context: Context, edition: RequestedEdition, whole: bool = False) -> Response:
    cached = digest_of(context, edition, may_be_partial=not whole)
    if context.follows_nothing:
        return render(context, "welcome")
    digest, today = cached.digest, datetime.now().astimezone().date()
    return render(
        context,
        "newspaper",
        digest=digest,
        is_whole=cached.is_whole,
        body=cached.html(translator_for(context.request)),
        categories=context.read(categories_of),
        failing=context.read(watch_counts)["failing"],
        earlier=digest.since - timedelta(days=1),
        later=min(digest.until + timedelta(days=digest.length), today) if digest.until < today else None,
    )


@router.get("/changes")
def changes(context: Context, wanted: queries.WantedChanges) -> Response:
    return render(
        context,
        "changes",
        page=page_of(context, wanted.listing()),
        categories=context.read(categories_of),
        labels={one.id: one.label for one in queries.filters_of(context).values()},
        wanted=wanted,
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

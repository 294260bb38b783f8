"""Routes that only read."""

from types import SimpleNamespace
from typing import Annotated

from fastapi import APIRouter, Query, Response

from webref.digest.model import Digest
from webref.store import lists
from webref.store.paging import Row
from webref.web import queries
from webref.web.api import models
from webref.web.api.models import DatedPage, Page
from webref.web.api.replies import PagedReply, WholeReply
from webref.web.context import Context, RowId
from webref.web.newspaper import RequestedEdition, digest_of
from webref.web.preview import Preview, preview_of

router = APIRouter()


@router.get("/digest")
def get_digest(context: Context, edition: RequestedEdition) -> Digest:
    """The newspaper, as the digest command gives it in JSON."""
    return digest_of(context, edition).digest


@router.get("/changes", response_model=Page[models.Change])
def list_changes(listing: queries.Changes, reply: PagedReply) -> Response:
    """What was added, edited and removed on the watched sites."""
    return reply.of(models.Change, listing)


@router.get("/references", response_model=DatedPage[models.Reference])
def list_references(narrowed: queries.Narrowed, selection: queries.Selected, reply: PagedReply) -> Response:
    """What other pages say about the targets."""
    return reply.dated(models.Reference, narrowed, selection)


@router.get("/profiles", response_model=Page[models.Profile])
def list_profiles(listing: queries.Profiles, reply: PagedReply) -> Response:
    """Who publishes each page that has been looked up, and what it is about."""
    return reply.of(models.Profile, listing)


@router.get("/profiles/{profile_id}", response_model=models.Profile)
def get_profile(context: Context, profile_id: RowId) -> Row:
    """One profile."""
    return queries.row_of(context, lists.profile_list, profile_id)


@router.get("/preview")
def get_preview(context: Context, url: Annotated[str, Query(max_length=8192)]) -> Preview:
    """What is stored about one link. Nothing is fetched."""
    return preview_of(context, url)


@router.get("/statistics", response_model=Page[models.Hits])
def list_hits(statistics: queries.Hits, reply: WholeReply) -> Response:
    """Hits by day, keyword and site, without the zeros."""
    rows = (
        SimpleNamespace(
            day=day,
            keyword=wanted[0].label if wanted else None,
            site_id=site,
            url=statistics.sites[site].url,
            hits=hits,
        )
        for wanted in statistics.keywords
        for day, counts in zip(statistics.days, statistics.hits(wanted).days, strict=True)
        for site, hits in counts.items()
    )
    return reply.of_rows(models.Hits, rows)


@router.get("/runs", response_model=Page[models.Run])
def list_runs(reply: PagedReply) -> Response:
    """The crawls so far."""
    return reply.of(models.Run, lists.run_list(reply.context.owner))


@router.get("/runs/{run_id}/skipped", response_model=Page[models.SkippedPage])
def list_skipped_pages(run_id: RowId, reply: PagedReply) -> Response:
    """The pages that a run could not read."""
    run = queries.row_of(reply.context, lists.run_list, run_id)
    return reply.of(models.SkippedPage, lists.skipped_list(run))


@router.get("/runs/{run_id}/sources", response_model=Page[models.SourceAnswer])
def list_source_answers(run_id: RowId, reply: PagedReply) -> Response:
    """How each backlink source fared in a run."""
    run = queries.row_of(reply.context, lists.run_list, run_id)
    return reply.of(models.SourceAnswer, lists.source_list(run))

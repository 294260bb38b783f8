"""Routes for what users keep: sites, targets, filters, destinations and checks."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from webref.errors import InputError
from webref.store import lists
from webref.store.paging import Row
from webref.watching import Site
from webref.web import editing, queries
from webref.web.api import models
from webref.web.api.models import Page
from webref.web.api.replies import PagedReply, WholeReply
from webref.web.context import Context, RowId
from webref.web.mentions import settings

router = APIRouter()

Options = Annotated[
    dict[str, Any],
    Body(
        description="A site's options, as in a list of sites, or a site as GET gives it.",
        examples=[{"url": "https://news.example/", "category": "News", "interval": "6h"}],
    ),
]


_READ_ONLY = models.SiteWithOptions.model_fields.keys() - Site.model_fields.keys()


def _options_in(body: dict[str, Any], stored: Row | None = None) -> dict[str, Any]:
    """The body is plain options, or a site as GET gave it."""
    nested = body.get("options", {})
    if not isinstance(nested, dict):
        raise InputError("options: must be an object")
    options = {name: value for name, value in body.items() if name not in _READ_ONLY}
    if stored and "id" in body:
        if "title" not in stored.options and options.get("title") == stored.title:
            options["title"] = None  # the page's own title goes on following the page
        if "options" not in body:  # a row of the list, which hides them
            options = models.SiteWithOptions.model_validate(stored).options | options
    return options | nested


@router.get("/sites", response_model=Page[models.Site])
def list_sites(listing: queries.Sites, reply: PagedReply) -> Response:
    """The watched sites and their health."""
    return reply.of(models.Site, listing)


@router.post("/sites", status_code=201, response_model=models.SiteWithOptions)
def add_site(context: Context, options: Options) -> object:
    """Watch a site."""
    return get_site(context, editing.save_site(context, _options_in(options)))


@router.get("/sites/{site_id}", response_model=models.SiteWithOptions)
def get_site(context: Context, site_id: RowId) -> object:
    """One site, with its options."""
    return queries.row_of(context, lists.site_list, site_id)


@router.put("/sites/{site_id}", response_model=models.SiteWithOptions)
def edit_site(context: Context, site_id: RowId, options: Options) -> object:
    """Replace all of a site's options."""
    stored = queries.row_of(context, lists.site_list, site_id)
    return get_site(context, editing.save_site(context, _options_in(options, stored), site_id))


@router.delete("/sites/{site_id}", status_code=204)
def delete_site(context: Context, site_id: RowId) -> None:
    """Delete a site and its history."""
    editing.delete_site(context, site_id)


@router.get("/targets", response_model=Page[models.Target])
def list_targets(listing: queries.Targets, reply: PagedReply) -> Response:
    """The pages whose references are collected."""
    return reply.of(models.Target, listing)


@router.post("/targets", status_code=201, response_model=models.Target)
def add_target(context: Context, body: models.TargetBody) -> object:
    """Add a target."""
    return queries.row_of(context, lists.target_list, settings.add_target(context, body.url))


@router.put("/targets/{target_id}", response_model=models.Target)
def edit_target(context: Context, target_id: RowId, body: models.TargetBody) -> object:
    """Correct a target's URL."""
    settings.edit_target(context, target_id, {}, body.url)
    return queries.row_of(context, lists.target_list, target_id)


@router.delete("/targets/{target_id}", status_code=204)
def delete_target(context: Context, target_id: RowId) -> None:
    """Delete a target."""
    editing.delete_target(context, target_id)


@router.get("/filters", response_model=Page[models.Filter])
def list_filters(reply: WholeReply) -> Response:
    """The keyword filters."""
    return reply.of_rows(models.Filter, queries.filters_of(reply.context).values())


@router.post("/filters", status_code=201, response_model=models.Filter)
def add_filter(context: Context, body: models.FilterBody) -> object:
    """Add a filter."""
    return editing.save_filter(context, body.label, body.expression, body.site)


@router.put("/filters/{filter_id}", response_model=models.Filter)
def edit_filter(context: Context, filter_id: RowId, body: models.FilterBody) -> object:
    """Replace a filter's expression and site."""
    return editing.save_filter(context, body.label, body.expression, body.site, filter_id)


@router.delete("/filters/{filter_id}", status_code=204)
def delete_filter(context: Context, filter_id: RowId) -> None:
    """Delete a filter that no destination uses."""
    editing.delete_filter(context, filter_id)


@router.get("/destinations", response_model=Page[models.Destination])
def list_destinations(reply: WholeReply) -> Response:
    """Where alerts go, and how many wait."""
    return reply.of_rows(models.Destination, editing.destinations_of(reply.context).values())


@router.post("/destinations", status_code=201, response_model=models.Destination)
def add_destination(context: Context, body: models.DestinationBody) -> object:
    """Add an alert destination, or replace the settings of the one with this URL."""
    return editing.save_alerts(
        context, body.url, body.every_hours, body.filters, None, body.published_within, body.name
    )


@router.put("/destinations/{destination_id}", response_model=models.Destination)
def edit_destination(context: Context, destination_id: RowId, body: models.DestinationBody) -> object:
    """Replace a destination's settings."""
    return editing.save_alerts(
        context,
        body.url,
        body.every_hours,
        body.filters,
        destination_id,
        body.published_within,
        body.name or "",
    )


@router.delete("/destinations/{destination_id}", status_code=204)
def delete_destination(context: Context, destination_id: RowId) -> None:
    """Delete a destination and the alerts that wait for it."""
    editing.delete_alerts(context, destination_id)


@router.post("/checks", status_code=202, response_model=models.Check)
def start_check(context: Context, body: models.CheckBody) -> object:
    """Check now: run a spider on one URL."""
    return editing.check_now(context, body.spider, body.url)


@router.get("/checks/{check_id}", response_model=models.Check)
def get_check(context: Context, check_id: RowId) -> object:
    """How a check is going."""
    return editing.check_of(context, check_id)

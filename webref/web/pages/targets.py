"""The lists of targets and brands, and each one's overview."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from webref.errors import InputError
from webref.output.citations import citations
from webref.report.overview.page import overview_charts
from webref.store.targets import targets as target_table
from webref.vocabulary import Polarity
from webref.web import editing, queries
from webref.web.context import Context, Form, RowId
from webref.web.language import translator_for
from webref.web.mention_rendering import render_mentions
from webref.web.mentions import records, settings
from webref.web.mentions.narrowing import FACETS, Chosen, ChosenDays, Narrowing
from webref.web.mentions.status import look_at, status_of
from webref.web.rendering import page_of, redirect, render

router = APIRouter()


@router.get("/targets")
def targets(context: Context, listing: queries.Targets) -> Response:
    return render(context, "targets", page=page_of(context, listing))


@router.get("/brands")
def brands(context: Context, listing: queries.Targets) -> Response:
    return render(context, "brands", page=page_of(context, listing.where(target_table.c.kind == "brand")))


@router.post("/targets")
def add_target(context: Context, form: Form, listing: queries.Targets) -> Response:
    try:
        target_id = settings.add_target(context, form.get("url", ""))
    except InputError as error:
        return render(context, "targets", page=page_of(context, listing), typed=form, problem=str(error))
    return redirect(context, f"/targets/{target_id}", "saved")


def _list_asked_for(
    context: Context,
    target_id: RowId,
    _: queries.Narrowed,
    polarity: Polarity | None = None,
    target: queries.Id | None = None,
) -> str | None:
    """A target's address also takes what narrows its references, and then leads to that list."""
    asked = context.request.query_params
    if "state" in asked:
        return f"/references?{asked}&target={target_id}"
    return f"/targets/{target_id}/mentions?{asked}" if asked.keys() & {*FACETS, "q"} else None


@router.get("/targets/{target_id}")
def target(
    context: Context,
    target_id: RowId,
    days: ChosenDays,
    listed: Annotated[str | None, Depends(_list_asked_for)],
) -> Response:
    studied = records.study(context, target_id)
    if listed:
        return redirect(context, listed)
    narrowing, problem = Narrowing(**asdict(days)), None
    try:
        period = narrowing.period
    except InputError as error:
        narrowing, problem = Narrowing(), str(error)
        period = narrowing.period
    rivals, look = records.competitors_of(context, studied), look_at(context, studied)
    overview, say = records.overview_of(context, studied, rivals, period), translator_for(context.request)
    return render_mentions(
        context,
        "target",
        studied,
        overview=overview,
        compared=list(zip((studied, *rivals), (overview.figures, *overview.competitors), strict=True)),
        charts=overview_charts(overview, say),
        narrowing=narrowing,
        chosen=Chosen(studied, narrowing),
        look=look,
        news=records.news_of(context, studied, look.earlier_event),
        status=status_of(context, studied),
        citations=citations(overview.sources, say),
        problem=problem,
    )


@router.get("/targets/{target_id}/skipped")
def skipped(context: Context, target_id: RowId) -> Response:
    studied = records.study(context, target_id)
    return render(context, "target_skipped", studied=studied, status=status_of(context, studied))


@router.post("/targets/{target_id}/check")
def check_target(context: Context, target_id: RowId, _: Form) -> Response:
    return redirect(context, f"/checks/{editing.check_stored(context, 'references', target_id).id}")


@router.post("/targets/{target_id}/delete")
def delete_target(context: Context, target_id: RowId) -> Response:
    kind = records.followed_of(context, target_id).kind
    editing.delete_target(context, target_id)
    return redirect(context, "/brands" if kind == "brand" else "/targets", "deleted")


@router.get("/references")
def references(context: Context, listing: queries.References) -> Response:
    return render(context, "references", page=page_of(context, listing))

"""Targets, and what is said about them."""

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.store import lists
from webref.web import editing, queries
from webref.web.context import Context, Form, RowId
from webref.web.preview import report_of
from webref.web.rendering import page_of, redirect, render

router = APIRouter()

_FACETS = ("passage_type", "polarity", "publisher_kind", "publisher")
_VALUES_OF_A_FACET = 8


@router.get("/targets")
def targets(context: Context, listing: queries.Targets) -> Response:
    return render(context, "targets", page=page_of(context, listing))


@router.post("/targets")
def add_target(context: Context, form: Form, listing: queries.Targets) -> Response:
    try:
        target_id = editing.save_target(context, form.get("url", ""))
    except InputError as error:
        return render(context, "targets", page=page_of(context, listing), typed=form, problem=str(error))
    return redirect(context, f"/targets/{target_id}", "saved")


@router.get("/targets/{target_id}")
def target(context: Context, target_id: RowId, listing: queries.References) -> Response:
    row = queries.row_of(context, lists.target_list, target_id)
    page = page_of(context, lists.to_target(listing, row))
    with context.store.read() as connection:
        facets = {name: lists.reference_counts(connection, row, name, _VALUES_OF_A_FACET) for name in _FACETS}
    report = report_of(row.url, page.rows)
    return render(context, "target", target=row, page=page, facets=facets, report=report)


@router.get("/targets/{target_id}/edit")
def target_form(context: Context, target_id: RowId) -> Response:
    row = queries.row_of(context, lists.target_list, target_id)
    return render(context, "target_form", target_id=target_id, typed={"url": row.url})


@router.post("/targets/{target_id}/edit")
def edit_target(context: Context, target_id: RowId, form: Form) -> Response:
    try:
        editing.save_target(context, form.get("url", ""), target_id)
    except InputError as error:
        return render(context, "target_form", target_id=target_id, typed=form, problem=str(error))
    return redirect(context, f"/targets/{target_id}", "saved")


@router.post("/targets/{target_id}/check")
def check_target(context: Context, target_id: RowId, _: Form) -> Response:
    return redirect(context, f"/checks/{editing.check_target(context, target_id).id}")


@router.post("/targets/{target_id}/delete")
def delete_target(context: Context, target_id: RowId) -> Response:
    editing.delete_target(context, target_id)
    return redirect(context, "/targets", "deleted")


@router.get("/references")
def references(context: Context, listing: queries.References) -> Response:
    return render(context, "references", page=page_of(context, listing))

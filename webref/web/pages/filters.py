"""Keyword filters."""

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.web import editing, queries
from webref.web.context import Context, Form, RequestContext, RowId, found
from webref.web.rendering import redirect, render

router = APIRouter(prefix="/filters")


@router.get("")
def filters(context: Context) -> Response:
    return _page(context, None, {})


@router.post("")
def add_filter(context: Context, form: Form) -> Response:
    return _save(context, None, form)


@router.get("/{filter_id}")
def filter_form(context: Context, filter_id: RowId) -> Response:
    stored = found(queries.filters_of(context).get(filter_id))
    typed = {"label": stored.label, "expression": stored.expression, "site": stored.site or ""}
    return _page(context, filter_id, typed)


@router.post("/{filter_id}")
def edit_filter(context: Context, filter_id: RowId, form: Form) -> Response:
    return _save(
        context, filter_id, form | {"label": found(queries.filters_of(context).get(filter_id)).label}
    )


@router.post("/{filter_id}/delete")
def delete_filter(context: Context, filter_id: RowId) -> Response:
    editing.delete_filter(context, filter_id)
    return redirect(context, "/filters", "deleted")


def _page(
    context: RequestContext, filter_id: int | None, typed: dict[str, str], problem: str = ""
) -> Response:
    stored = queries.filters_of(context)
    return render(context, "filters", filters=stored, filter_id=filter_id, typed=typed, problem=problem)


def _save(context: RequestContext, filter_id: int | None, form: dict[str, str]) -> Response:
    try:
        editing.save_filter(
            context, form.get("label", ""), form.get("expression", ""), form.get("site"), filter_id
        )
    except InputError as error:
        return _page(context, filter_id, form, str(error))
    return redirect(context, "/filters", "saved")

"""Check now, and what came of it."""

from typing import Annotated

import fastapi
from fastapi import APIRouter, Response

from webref.web import editing
from webref.web.checks import Spider
from webref.web.context import MAX_ID, Context, Form, RowId
from webref.web.language import translator_for
from webref.web.rendering import redirect, render

router = APIRouter(prefix="/checks")

_SECTIONS = {"watch": "sites", "references": "targets", "profile": "profiles"}


@router.post("")
def check_now(
    context: Context,
    form: Form,
    spider: Annotated[Spider, fastapi.Form()],
    stored_id: Annotated[int | None, fastapi.Form(alias="id", ge=1, le=MAX_ID)] = None,
) -> Response:
    if stored_id:
        asked = editing.check_stored(context, spider, stored_id)
    else:
        asked = editing.check_now(context, spider, form.get("url", ""))
    return redirect(context, f"/checks/{asked.id}")


@router.get("/{check_id}")
def check(context: Context, check_id: RowId) -> Response:
    asked = editing.check_of(context, check_id)
    stored_id = asked.stored_id or editing.id_of_url(context, asked.spider, asked.url)
    return render(
        context,
        "check",
        check=asked,
        finding=(finding := asked.finding),
        headline=finding and finding.headline(translator_for(context.request)),
        stored_id=stored_id,
        result=stored_id and f"/{_SECTIONS[asked.spider]}/{stored_id}",
    )

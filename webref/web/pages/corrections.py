"""Corrects and hides mentions where they are shown, and lists and undoes that."""

import re
from collections.abc import Mapping

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.references.corrections import CorrectedField, checked_value
from webref.store.correcting import Subject, correct, list_corrections, undo
from webref.web.context import Context, Form, RowId, found
from webref.web.mention_rendering import render_mentions
from webref.web.mentions import records
from webref.web.rendering import redirect, render

router = APIRouter()

_OWN_PAGE = re.compile(r"/targets/\d+(?:/mentions|/news)?\?[!-~]*", re.ASCII)
_FIELDS: tuple[CorrectedField, ...] = (
    "polarity",
    "passage_type",
    "publisher",
    "publisher_kind",
    "published_at",
)
# In words that can be translated.
_PROBLEMS = {
    "published_at": "give a day of publication that is not in the future, such as 2026-03-10",
    "publisher": "a publisher's name has 200 characters at most",
}


@router.post("/targets/{target_id}/correct")
def correct_mention(context: Context, target_id: RowId, form: Form) -> Response:
    studied, name = records.study(context, target_id), form.get("mention", "")
    back = _back(form, f"/targets/{target_id}")
    entry = next((page.entries[name] for page in studied.pages.values() if name in page.entries), None)
    try:
        if entry is None:
            raise InputError("this mention has left its page, or is hidden")
        if "hide" in form:
            context.request.session["hidden"] = context.write(
                correct, Subject(mention=name), {"hidden": None}
            )[0].id
            return redirect(context, back)
        context.write(correct, Subject(mention=name), _changed(form))
    except InputError as error:
        values = {"entry": entry, "typed": form, "back": back, "problem": str(error)}
        return render_mentions(context, "target_correction", studied, **values)
    return redirect(context, f"{back}#{name}", "Corrected.")


@router.post("/corrections")
def hide_site(context: Context, form: Form) -> Response:
    try:
        [made] = context.write(correct, Subject(site=form.get("site", "")), {"hidden": None})
    except InputError:
        problem = "give a site as its host alone, such as spam.example"
        return render(
            context, "corrections", listed=context.read(list_corrections), typed=form, problem=problem
        )
    if back := _back(form, ""):
        context.request.session["hidden"] = made.id
        return redirect(context, back)
    return redirect(context, "/corrections", "saved")


@router.get("/corrections")
def corrections(context: Context) -> Response:
    return render(context, "corrections", listed=context.read(list_corrections))


@router.post("/corrections/{correction_id}/undo")
def undo_correction(context: Context, correction_id: RowId, form: Form) -> Response:
    found(context.read(list_corrections, [correction_id]) or None)
    context.write(undo, correction_id)
    return redirect(context, _back(form, "/corrections"), "Undone.")


def _changed(form: Mapping[str, str]) -> dict[CorrectedField, str | None]:
    """From what the form showed, so that a field that was left alone goes on following the page."""
    changed: dict[CorrectedField, str | None] = {}
    for name in _FIELDS:
        if name in form and form[name].split() != form.get(f"was.{name}", "").split():
            try:
                checked_value(name, form[name])
            except InputError as error:
                raise InputError(_PROBLEMS.get(name, str(error))) from None
            changed[name] = form[name]
    if not changed:
        raise InputError("nothing was changed")
    return changed


def _back(form: Mapping[str, str], default: str) -> str:
    return form["back"] if _OWN_PAGE.fullmatch(form.get("back", "")) else default

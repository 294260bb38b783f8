"""The buttons "don't tell me this again" and "tell me this", and their undoing."""

import re
from collections.abc import Callable
from typing import Annotated

import fastapi
from fastapi import APIRouter, Response

from webref.analysis.changes import Noise
from webref.analysis.changes.judging.noise import Reason
from webref.errors import InputError
from webref.store.watching.inspection import noise_on
from webref.store.watching.listing import StoredSite, get_site
from webref.store.watching.rules import change_and_later_edits, edit_rules
from webref.watching.rules import Rule, can_be_told, key_of, with_rule
from webref.web.context import MAX_ID, Context, Form, RequestContext, RowId, found
from webref.web.rendering import redirect

router = APIRouter(prefix="/sites/{site_id}")

_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")


def _stored(context: Context, site_id: RowId) -> StoredSite:
    return found(context.read(get_site, site_id))


Stored = Annotated[StoredSite, fastapi.Depends(_stored)]


@router.post("/mute")
def mute(
    context: Context, stored: Stored, form: Form, change: Annotated[int, fastapi.Form(ge=1, le=MAX_ID)]
) -> Response:
    with context.store.read() as connection:
        told, *later = found(change_and_later_edits(connection, stored, change) or None)
    _edit(context, stored, lambda rules: with_rule(rules, Rule.to_mute(told).following(later)))
    back = form.get("back", "")
    notice = "You will not be told this again. You can undo it on the site's page."
    return redirect(context, back if _OWN_PAGE.fullmatch(back) else f"/sites/{stored.id}", notice)


@router.post("/tell")
def tell(context: Context, stored: Stored, form: Form) -> Response:
    with context.store.read() as connection:
        recent = (each for _, each in noise_on(connection, stored) if can_be_told(each))
    noise: Noise | None = next((each for each in recent if key_of(each) == form.get("noise")), None)
    if noise is None:
        raise InputError("later visits have replaced this noise; load the site's page again")
    if noise.reason == Reason.MUTED:
        _edit(context, stored, lambda rules: [rule for rule in rules if rule.key != noise.place])
    else:
        _edit(context, stored, lambda rules: with_rule(rules, Rule.to_tell(noise)))
    return redirect(context, f"/sites/{stored.id}", "You will be told of this from the next visit on.")


@router.post("/undo")
def undo(context: Context, stored: Stored, form: Form) -> Response:
    _edit(context, stored, lambda rules: [rule for rule in rules if rule.key != form.get("rule")])
    return redirect(context, f"/sites/{stored.id}", "Undone.")


def _edit(context: RequestContext, stored: StoredSite, edit: Callable[[list[Rule]], list[Rule]]) -> None:
    with context.store.write() as connection:
        edit_rules(connection, stored, edit)

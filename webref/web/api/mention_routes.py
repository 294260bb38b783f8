"""Routes for single mentions, their events, and an account's corrections of them."""

from dataclasses import replace
from typing import get_args

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.references.corrections import CorrectedField
from webref.store.correcting import Subject, correct, list_corrections, undo
from webref.vocabulary import EventKind
from webref.web import queries
from webref.web.api import models
from webref.web.api.models import DatedPage, Page
from webref.web.api.replies import PagedReply, WholeReply
from webref.web.context import Context, RowId, found

router = APIRouter()


@router.get("/mentions", response_model=DatedPage[models.Mention])
def list_mentions(mentions: queries.Mentions, selection: queries.Selected, reply: PagedReply) -> Response:
    """Every passage about the targets, one a row."""
    return reply.dated(models.Mention, mentions, selection)


@router.get("/events", response_model=DatedPage[models.Event])
def list_events(
    events: queries.Events, selection: queries.Selected, reply: PagedReply, kind: EventKind | None = None
) -> Response:
    """What was new, reworded or lost, with the old words."""
    return reply.dated(models.Event, events, replace(selection, kind=kind))


@router.get("/corrections", response_model=Page[models.Correction])
def list_own_corrections(reply: WholeReply) -> Response:
    """What has been corrected or hidden, and whether that still applies."""
    return reply.of_rows(models.Correction, reply.context.read(list_corrections))


@router.post("/corrections", status_code=201, response_model=Page[models.Correction])
def add_corrections(context: Context, body: models.CorrectionBody) -> object:
    """Correct or hide a mention, a page or a site. Each field makes one correction."""
    if "hidden" in body.model_fields_set and not body.hidden:
        raise InputError("to show something again, delete the correction that hides it")
    subject = Subject(mention=body.mention, url=body.url, site=body.site, target=body.target)
    names = (name for name in get_args(CorrectedField) if name in body.model_fields_set)
    values = {name: None if name == "hidden" else getattr(body, name) for name in names}
    return {"items": context.write(correct, subject, values), "next": None}


@router.delete("/corrections/{correction_id}", status_code=204)
def undo_correction(context: Context, correction_id: RowId) -> None:
    """Undo a correction."""
    found(context.read(list_corrections, [correction_id]) or None)
    context.write(undo, correction_id)

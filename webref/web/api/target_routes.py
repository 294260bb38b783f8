"""Routes for brands, and for a target's settings, uploaded pages, figures and report."""

import re
from datetime import datetime
from types import SimpleNamespace
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from pydantic import Field

from webref.errors import InputError
from webref.output.translation import translator
from webref.references.followed import Followed
from webref.references.settings import SETTINGS, shown_settings
from webref.report.overview.documents import as_document, passages_of
from webref.store import target_pages
from webref.store.targets import stored_targets, target_ids
from webref.urls import Scope
from webref.vocabulary import TargetKind
from webref.web import editing
from webref.web.addresses import one_url
from webref.web.api import models
from webref.web.api.models import Body, Page, Record
from webref.web.api.replies import MEDIA_TYPES, PagedReply, WholeReply
from webref.web.context import Context, RequestContext, RowId, found
from webref.web.mentions import records, settings
from webref.web.mentions.narrowing import Chosen, ChosenDays, Days, Narrowed

router = APIRouter()

Language = Annotated[Literal["en", "ja"], Query(alias="lang")]


class Settings(Record):
    """Null where this kind of target has no such setting."""

    id: int
    kind: TargetKind
    name: str = Field(description="Or a target's URL.")
    aliases: list[str] | None
    urls: list[str] | None
    near: list[str] | None
    not_near: list[str] | None
    competitors: list[str] | None
    scope: Scope | None
    feeds: list[str] = Field(description="Masked.")
    sources: str
    interval: str


class SettingsBody(Body):
    """What is left out or null stays as it is."""

    record = Settings

    name: str | None = None
    aliases: list[str] | None = None
    urls: list[str] | None = Field(None, description="Whole domains, or URLs with all under their paths.")
    near: list[str] | None = None
    not_near: list[str] | None = None
    competitors: list[str] | None = None
    scope: Scope | None = None
    feeds: list[str] | None = Field(None, description="A masked one keeps the stored feed.")
    sources: str | None = Field(None, description="As `sources=` takes them.")
    interval: str | None = None

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude={"name"}, exclude_none=True)


class UploadedPage(Record):
    url: str
    state: target_pages.PageState
    reason: str | None
    tried_at: datetime | None


class PagesBody(Body):
    urls: list[str] = Field([])


def _settings(target_id: int, target: Followed) -> SimpleNamespace:
    shown = {name: None for names in SETTINGS.values() for name in names} | shown_settings(target)
    values = {name: list(value) if isinstance(value, tuple) else value for name, value in shown.items()}
    return SimpleNamespace(id=target_id, kind=target.kind, name=target.given, **values)


def _check_brand(context: RequestContext, target_id: int) -> None:
    found(context.read(stored_targets, "brand", target_id=target_id) or None)


@router.get("/brands", response_model=Page[Settings])
def list_brands(reply: WholeReply) -> Response:
    """The brands, with their settings. A brand's id is a target's."""
    brands = reply.context.read(stored_targets, "brand")
    ids = reply.context.read(target_ids, [one.key for one in brands])
    return reply.of_rows(Settings, [_settings(ids[one.key], one) for one in brands if one.key in ids])


@router.post("/brands", status_code=201, response_model=Settings)
def add_brand(context: Context, body: SettingsBody) -> object:
    """Add a brand."""
    return get_settings(context, settings.add_brand(context, body.name or "", body.given()))


@router.put("/brands/{target_id}", response_model=Settings)
def edit_brand(context: Context, target_id: RowId, body: SettingsBody) -> object:
    """Change some of a brand's settings."""
    _check_brand(context, target_id)
    return edit_settings(context, target_id, body)


@router.delete("/brands/{target_id}", status_code=204)
def delete_brand(context: Context, target_id: RowId) -> None:
    """Delete a brand and its mentions."""
    _check_brand(context, target_id)
    editing.delete_target(context, target_id)


@router.get("/targets/{target_id}/settings", response_model=Settings)
def get_settings(context: Context, target_id: RowId) -> object:
    """The settings of a target, name or brand."""
    return _settings(target_id, records.followed_of(context, target_id))


@router.put("/targets/{target_id}/settings", response_model=Settings)
def edit_settings(context: Context, target_id: RowId, body: SettingsBody) -> object:
    """Change some of them."""
    settings.edit_target(context, target_id, body.given(), body.name)
    return get_settings(context, target_id)


@router.get("/targets/{target_id}/pages", response_model=Page[UploadedPage])
def list_pages(target_id: RowId, reply: PagedReply, state: target_pages.PageState | None = None) -> Response:
    """The pages that were uploaded for a target, and whether they have been read."""
    records.followed_of(reply.context, target_id)
    return reply.of(UploadedPage, target_pages.page_list(target_id, state))


@router.post("/targets/{target_id}/pages", status_code=204)
def add_pages(context: Context, target_id: RowId, body: PagesBody) -> None:
    """Have pages read for a target at its next check."""
    records.followed_of(context, target_id)
    urls = []
    for place, text in enumerate(body.urls):
        try:
            urls.append(one_url(text, context.account))
        except InputError as error:
            raise InputError(f"urls[{place}]: {error}") from None
    with context.store.write() as connection:
        target_pages.add_pages(connection, target_id, urls)


@router.delete("/targets/{target_id}/pages", status_code=204)
def delete_pages(context: Context, target_id: RowId) -> None:
    """Forget the uploaded pages. What was found on them stays."""
    records.followed_of(context, target_id)
    with context.store.write() as connection:
        target_pages.remove_pages(connection, target_id)


@router.get("/targets/{target_id}/mentions", response_model=Page[models.Mention])
def list_counted_mentions(target_id: RowId, narrowing: Narrowed, reply: WholeReply) -> Response:
    """The mentions behind a figure of the report."""
    studied = records.study(reply.context, target_id)
    return reply.of_rows(models.Mention, (studied.rows[one.id] for one in Chosen(studied, narrowing).entries))


@router.get("/targets/{target_id}/report.html", response_class=Response)
def get_report_page(context: Context, target_id: RowId, days: ChosenDays, lang: Language = "en") -> Response:
    """The report, as one HTML file."""
    return _report(context, target_id, days, lang, "html")


@router.get("/targets/{target_id}/report.xlsx", response_class=Response)
def get_report_workbook(
    context: Context, target_id: RowId, days: ChosenDays, lang: Language = "en"
) -> Response:
    """The report, as a workbook."""
    return _report(context, target_id, days, lang, "xlsx")


def _report(context: RequestContext, target_id: int, days: Days, language: str, kind: str) -> Response:
    studied = records.study(context, target_id)
    overview = records.overview_of(context, studied, records.competitors_of(context, studied), days.period)
    document = as_document(kind, overview, passages_of(studied.record, overview), translator(language))
    name = "-".join(re.findall(r"\w+", studied.target.given.rpartition("://")[2]))[:60]
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}-{studied.today}.{kind}"}
    return Response(document, headers=headers, media_type=MEDIA_TYPES.get(kind, "text/html"))

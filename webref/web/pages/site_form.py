"""A site's options, with its page marked as they would have it read."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from webref.analysis.changes import CompareOptions
from webref.bounded.allowances import Allowance, Budget
from webref.errors import InputError, PageError
from webref.store.watching.inspection import unmatched_selectors
from webref.store.watching.listing import StoredSite, categories_of, get_site
from webref.watching import Site
from webref.watching.looking import FETCHING, Look
from webref.watching.marking import MAX_PIECES, MarkedPage, match_counts
from webref.watching.model import MAX_DEPTH
from webref.watching.secrets import with_secrets
from webref.watching.snapshots import VisitSnapshot
from webref.watching.steps import MAX_STEPS
from webref.web import editing
from webref.web.addresses import one_url
from webref.web.context import Context, Form, RequestContext, RowId, found
from webref.web.drafts import Drafts
from webref.web.guards import POLICY
from webref.web.looks import Looks
from webref.web.pages.assets import static_text
from webref.web.rendering import redirect, render
from webref.web.site_fields import StepRow, fields_of, fields_to_correct, options_in, with_spare_rows
from webref.web.site_problems import translated

router = APIRouter(prefix="/sites")

_KEEP = {"Cache-Control": "private, max-age=600"}


@dataclass(frozen=True)
class _Seen:
    site: Site
    look: Look

    def serves(self, site: Site) -> bool:
        return all(getattr(site, name) == getattr(self.site, name) for name in FETCHING)


@router.get("/assets/sites.css")
def style(_: Context) -> Response:
    return Response(static_text("sites.css"), headers=_KEEP, media_type="text/css")


@router.get("/assets/form.js")
def script(_: Context) -> Response:
    return Response(
        static_text("site_steps.js") + static_text("site_picker.js"),
        headers=_KEEP,
        media_type="text/javascript",
    )


@router.get("/new")
def new_site(context: Context) -> Response:
    return _form(context, None, {}, [])


@router.post("/new")
def add_site(context: Context, form: Form) -> Response:
    return _save(context, None, form)


@router.post("/look")
def look_at_new_site(context: Context, form: Form, drafts: Drafts) -> Response:
    return _marked(context, None, form, drafts)


@router.post("/pick")
def pick(_: Context, form: Form, drafts: Drafts) -> Response:
    """The selectors for a part of a page that has been shown."""
    seen = drafts.get(form.get("look", ""), _Seen)
    number, _dash, part = form.get("part", "")[:20].partition("-")
    if not (seen and number.isdecimal() and part.isdecimal() and int(number) < len(seen.look.pages)):
        return JSONResponse([], 410)
    try:
        choices = MarkedPage(*seen.look.pages[int(number)], seen.look.kind).choices(int(part))
    except PageError:
        choices = []
    return JSONResponse([asdict(choice) for choice in choices])


@router.get("/{site_id}/edit")
def site_options(context: Context, site_id: RowId) -> Response:
    stored = found(context.read(get_site, site_id))
    return _form(context, stored, *fields_of(stored.site))


@router.post("/{site_id}/edit")
def edit_site(context: Context, site_id: RowId, form: Form) -> Response:
    return _save(context, found(context.read(get_site, site_id)), form)


@router.post("/{site_id}/look")
def look_at_site(context: Context, site_id: RowId, form: Form, drafts: Drafts) -> Response:
    return _marked(context, found(context.read(get_site, site_id)), form, drafts)


def _form(
    context: RequestContext,
    stored: StoredSite | None,
    typed: dict[str, str],
    steps: list[StepRow],
    problem: str = "",
) -> Response:
    with context.store.read() as connection:
        unmatched = unmatched_selectors(connection, stored) if stored else []
        categories = categories_of(connection, context.owner)
    values = {
        "stored": stored,
        "typed": typed,
        "problem": problem,
        "max_depth": MAX_DEPTH,
        "max_steps": MAX_STEPS,
    }
    reply = render(
        context,
        "site_form",
        steps=with_spare_rows(steps),
        categories=categories,
        unmatched=unmatched,
        **values,
    )
    reply.headers["Content-Security-Policy"] = f"{POLICY}; script-src 'self'; connect-src 'self'"
    return reply


def _save(context: RequestContext, stored: StoredSite | None, form: dict[str, str]) -> Response:
    try:
        site_id = editing.save_site(context, options_in(form), stored.id if stored else None)
    except InputError as error:
        return _form(context, stored, *fields_to_correct(form), translated(context, error))
    return redirect(context, f"/sites/{site_id}", "saved")


def _marked(
    context: RequestContext, stored: StoredSite | None, form: dict[str, str], drafts: Drafts
) -> Response:
    """A page of its own, or only its middle for the form's script. A `look` is not fetched again."""
    template, token = "site_marked" if form.get("inline") else "site_look", form.get("look", "")
    try:
        # A stored password goes only to the stored URL.
        url = one_url(stored.site.url if stored else form.get("url", ""), context.account).given
        site = with_secrets(Site.read(options_in(form) | {"url": url}), stored.site if stored else None)
        seen = drafts.get(token, _Seen)
        if not (seen and seen.serves(site)):
            looks: Looks = context.request.app.state.looks
            seen = _Seen(site, looks.at(site, context.account))
            token = drafts.keep(seen)
        values: dict[str, Any] = {"failure": seen.look.failure}
        if seen.look.pages:
            allowance = Allowance(Budget(context.state.config.expression_timeout))
            values = allowance.run(partial(_marks, site, seen.look))
    except InputError as error:
        return render(context, template, problem=translated(context, error), pages=[], failure=None)
    except PageError as error:
        values = {"failure": str(error)}
    return render(context, template, **({"pages": [], "token": token} | values))


def _marks(site: Site, look: Look) -> dict[str, Any]:
    now, pages = datetime.now(UTC), [MarkedPage(*each, look.kind) for each in look.pages]
    options = CompareOptions(is_feed=look.kind == "feed", is_selected=look.kind != "page")
    failure = None
    try:
        VisitSnapshot(pages=[each.page for each in pages], at=now, last_visit=None, options=options).against(
            None, site
        )
    except PageError as error:
        failure = str(error)
    return {
        "pages": [list(page.pieces(site, now)) for page in pages],
        "title": pages[0].page.title or site.url,
        "kind": look.kind,
        "counts": match_counts(pages, site),
        "failure": failure,
        "is_cut": any(len(page.page.runs) > MAX_PIECES for page in pages),
    }

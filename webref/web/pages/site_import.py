"""Many sites at once, from any list that `scrapy sites add` reads. Nothing is saved before it is shown."""

from dataclasses import replace

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.store.quotas import Quota, quota_of
from webref.store.watching.listing import plan_list, save_list
from webref.watching import Site
from webref.watching.lists import SiteList, read_sites
from webref.watching.lists.collector import shown
from webref.watching.secrets import masked
from webref.web.addresses import one_url
from webref.web.context import Context, Form, RequestContext
from webref.web.drafts import Drafts
from webref.web.rendering import redirect, render
from webref.web.site_problems import translated
from webref.web.uploads import Upload

router = APIRouter(prefix="/sites/import")

_MAX_SITES = 10_000
# A sites file spends several lines on each. Past this, reading it only to refuse it would take long.
_MAX_LINES = 10 * _MAX_SITES
_ROWS_SHOWN = 1000
_TOO_MANY = "a list may have 10,000 sites and 100,000 lines at most; split it"
# Text with these may hold a password, and is not sent back in a refused form.
_MAY_BE_SECRET = ("fill", "headers", "cookies", "steps")


@router.get("")
def ask_for_list(context: Context) -> Response:
    return render(context, "site_import")


@router.post("")
def review_list(context: Context, upload: Upload, form: Form, drafts: Drafts) -> Response:
    try:
        if upload.data.count(b"\n") > _MAX_LINES:
            raise InputError(_TOO_MANY)
        listed = _within_reach(context, upload.read(read_sites))
        plan = context.read(plan_list, listed.sites, keep_options=not listed.has_options)
        if context.read(quota_of) != Quota():
            _try_saving(context, listed)
    except InputError as error:
        is_secret = any(word in form.get("text", "").lower() for word in _MAY_BE_SECRET)
        return render(
            context, "site_import", problem=translated(context, error), typed={} if is_secret else form
        )
    rows = [_row(site, old) for site, old in plan]
    return render(
        context,
        "site_review",
        entries=rows,
        problems=[translated(context, each) for each in listed.problems],
        limit=_ROWS_SHOWN,
        token=drafts.keep(listed),
    )


@router.post("/save")
def save(context: Context, form: Form, drafts: Drafts) -> Response:
    try:
        if (listed := drafts.get(form.get("list", ""), SiteList)) is None:
            raise InputError("the list is no longer kept; give it again")
        context.write(save_list, listed.sites, keep_options=not listed.has_options)
    except InputError as error:
        return render(context, "site_import", problem=translated(context, error))
    return redirect(context, "/sites", "saved")


def _try_saving(context: RequestContext, listed: SiteList) -> None:
    """So that a list past a quota is refused while its form still holds it."""
    with context.store.write() as connection:
        save_list(connection, context.owner, listed.sites, keep_options=not listed.has_options)
        connection.rollback()


def _within_reach(context: RequestContext, listed: SiteList) -> SiteList:
    if len(listed.sites) > _MAX_SITES:
        raise InputError(_TOO_MANY)
    sites, problems = [], list(listed.problems)
    for site in listed.sites:
        try:
            one_url(site.listed.url, context.account)
        except InputError as error:
            problems.append(f"{shown(site.url)}: left out ({error})")
        else:
            sites.append(site)
    return replace(listed, sites=sites, problems=problems)


def _row(site: Site, old: Site | None) -> dict[str, object]:
    """Of a stored site, only the options that would differ. One that goes back to its default is None."""
    now, before = site.options, old.options if old else {}
    visible = masked(site).options | (
        {"steps": [step.masked.line for step in site.steps]} if site.steps else {}
    )
    options = {name: visible.get(name) for name in now | before if now.get(name) != before.get(name)}
    return {
        "site": site,
        "options": options,
        "outcome": "new" if not old else "changed" if options else "same",
    }

"""Fills the templates."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from webref.errors import command
from webref.filters import Filter, Hit, merge
from webref.output.changes import address_note, as_html, with_cell_borders
from webref.output.links import href
from webref.output.reasons import explain, worded
from webref.output.templates import Templates
from webref.store.paging import Listing, Parts, Row, Slice, Total
from webref.urls import host_of
from webref.watching.wording import local_time
from webref.web.api.parameters import parameters_of
from webref.web.context import API, RequestContext, csrf_token
from webref.web.language import label, problem_of, translator_for
from webref.web.search import spans_of

PAGE_SIZE = 50


def _marked(text: str | None, search: str, hit: Hit | None = None, old_text: str | None = None) -> Markup:
    """With what the search and the filter found, and with what an edit did to `old_text`."""
    old, new = with_cell_borders(old_text or ""), with_cell_borders(text or "")
    old_spans, new_spans = (merge([*spans_of(search, one), *(hit or Hit()).find(one)]) for one in (old, new))
    return as_html(old, new, old_spans, new_spans)


def _hit_in(change: Row, filters: Sequence[Filter]) -> Hit:
    hits = (one.match(change.text, change.old_text, change.context) for one in filters)
    return Hit(tuple(term for hit in hits if hit for term in hit.terms))


_templates = Templates(
    "webref.web", host=lambda url: host_of(href(url) or ""), minute=local_time, marked=_marked
)


def _link(request: Request, path: str | None = None, /, **changed: object) -> str:
    """This request's query, from its first page and with some parameters changed. None drops one."""
    dropped = {"after", "lang", *changed}
    pairs = [pair for pair in request.query_params.multi_items() if pair[0] not in dropped]
    pairs += [(name, str(value)) for name, value in changed.items() if value is not None]
    return f"{path or ''}?{urlencode(pairs)}"


def _download_link(request: Request, path: str, /, **changed: object) -> str:
    """To a list of the API, with as much of this request's query as that list takes."""
    foreign = dict.fromkeys(request.query_params.keys() - parameters_of("GET", API + path))
    return _link(request, API + path, **(foreign | changed))


def render(source: RequestContext | Request, template: str, status: int = 0, /, **values: Any) -> Response:
    """With a `problem`, a form is shown again with what was `typed`, and the status is 422 by default."""
    context, request = (source, source.request) if isinstance(source, RequestContext) else (None, source)
    say = translator_for(request)
    shared = {
        "API": API,
        "zip": zip,
        "hit_in": _hit_in,
        "command": command,
        "problem_of": partial(problem_of, say),
        "address_note": partial(address_note, say=say),
        "label_of": partial(label, say),
        "reason_of": partial(worded, say=say),
        "explain": partial(explain, say=say),
        "context": context,
        "path": request.url.path,
        "query": request.query_params,
        "link": partial(_link, request),
        "download_link": partial(_download_link, request),
        "csrf": csrf_token(request),
        "notice": request.session.pop("notice", None),
        "problem": request.session.pop("problem", getattr(request.state, "problem", None)),
        "typed": {},
    }
    status = status or (422 if (shared | values)["problem"] else 200)
    return HTMLResponse(_templates.render(f"{template}.html", say, **(shared | values)), status)


def redirect(context: RequestContext, path: str, notice: str | None = None) -> RedirectResponse:
    if notice:
        context.request.session["notice"] = notice
    return RedirectResponse(path, 303)


def page_of(context: RequestContext, listing: Listing | Parts, size: int = PAGE_SIZE) -> Slice:
    after = context.request.query_params.get("after")
    with context.store.read() as connection:
        page = listing.page(connection, after, size)
        return replace(page, total=listing.total(connection) if after or page.next else Total(len(page.rows)))

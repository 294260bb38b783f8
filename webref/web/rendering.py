"""Fills the templates."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from webref.filters import Filter, Span, merge, pieces
from webref.output.links import href
from webref.output.templates import Templates
from webref.store.paging import Listing, Slice
from webref.urls import host_of
from webref.watching.wording import local_time
from webref.web.api.parameters import parameters_of
from webref.web.context import API, RequestContext, csrf_token
from webref.web.differences import word_differences
from webref.web.language import label, translator_for
from webref.web.search import spans_of

PAGE_SIZE = 50


def _marked(text: str, search: str, chosen: Filter | None = None) -> Iterator[tuple[str, bool]]:
    spans: list[Span] = (chosen.match(text) or []) if chosen else []
    return pieces(text, merge([*spans, *spans_of(search, text)]))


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
        "word_differences": word_differences,
        "label_of": partial(label, say),
        "context": context,
        "path": request.url.path,
        "query": request.query_params,
        "link": partial(_link, request),
        "download_link": partial(_download_link, request),
        "csrf": csrf_token(request),
        "notice": request.session.pop("notice", None),
        "problem": None,
        "typed": {},
    }
    status = status or (422 if values.get("problem") else 200)
    return HTMLResponse(_templates.render(f"{template}.html", say, **(shared | values)), status)


def redirect(context: RequestContext, path: str, notice: str | None = None) -> RedirectResponse:
    if notice:
        context.request.session["notice"] = notice
    return RedirectResponse(path, 303)


def page_of(context: RequestContext, listing: Listing, size: int = PAGE_SIZE) -> Slice:
    with context.store.read() as connection:
        return listing.page(connection, context.request.query_params.get("after"), size)

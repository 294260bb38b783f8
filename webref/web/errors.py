"""Turns a refusal or a failure into a page or JSON."""

import logging
from urllib.parse import urlencode, urlsplit

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException
from starlette.routing import Match

from webref.errors import InputError
from webref.output.sheets.values import to_json
from webref.text.cleaning import shortened
from webref.web.checks import TooManyChecksError
from webref.web.context import API, page_context
from webref.web.pages import ROUTERS
from webref.web.rendering import render

logger = logging.getLogger(__name__)

_MAX_PROBLEM = 250  # it travels in the cookie


def error_response(request: Request, error: Exception) -> Response:
    status, reason = _explained(error)
    if request.url.path.startswith((API, "/feed.")):
        return Response(
            to_json({"detail": reason}), status, getattr(error, "headers", None), "application/json"
        )
    if status == 401:
        wanted = f"{request.url.path}?{request.url.query}".rstrip("?") if request.method == "GET" else "/"
        return RedirectResponse(f"/login?{urlencode({'next': wanted})}", 303)
    if status in (403, 422, 429) and (form_page := _page_behind(request)):
        request.session["problem"] = shortened(reason, _MAX_PROBLEM)
        return RedirectResponse(form_page, 303)
    if status == 404 and request.method == "POST":
        reason = "it has been deleted, perhaps in another tab"
    return _problem_page(request, status, reason)


def _page_behind(request: Request) -> str | None:
    """The page of ours that sent the form, if it can be loaded again."""
    try:
        behind = urlsplit(request.headers.get("referer", ""))
    except ValueError:
        return None
    is_itself = request.method == "GET" and (behind.path, behind.query) == (
        request.url.path,
        request.url.query,
    )
    scope = {"type": "http", "method": "GET", "path": behind.path}
    is_page = any(route.matches(scope)[0] == Match.FULL for router in ROUTERS for route in router.routes)
    if is_itself or not is_page or behind.netloc != request.url.netloc:
        return None
    return f"{behind.path}?{behind.query}".removesuffix("?")


def _problem_page(request: Request, status: int, reason: str) -> Response:
    """With the navigation, for whoever is logged in."""
    try:
        source = request if status == 503 else page_context(request)
    except HTTPException:
        source = request
    return render(source, "problem", status, problem=reason, status=status)


def _explained(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException(status_code=404):
            return 404, "there is no such page"
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            first = error.errors()[0]
            name = [step for step in first["loc"] if isinstance(step, str)][-1]
            return 422, f"{name}: {first['msg'].removeprefix('Value error, ')}"
        case InputError():
            return 422, str(error)
        case TooManyChecksError():
            return 429, str(error)
    logger.error("%s", error)
    return 503, "the store cannot be used just now; the server's log says why"

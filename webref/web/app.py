"""Puts the web page together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.sessions import SessionMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from webref import __version__
from webref.config import Config
from webref.errors import InputError, WebrefError, command
from webref.references.sources import BUILT_IN_SOURCES
from webref.store.accounts import get_account, has_passwords
from webref.store.database import Store
from webref.store.keys import SESSION_LIFE, session_secret
from webref.store.schema import digest
from webref.urls import host_of
from webref.web.addresses import is_loopback
from webref.web.api import parameters
from webref.web.checks import Checks, Crawl
from webref.web.context import API, AppState, read_form
from webref.web.errors import error_response
from webref.web.guards import Guard
from webref.web.pages import ROUTERS


def create_app(
    store: Store,
    config: Config,
    crawl: Crawl,
    host: str = "127.0.0.1",
    source_names: Sequence[str] = tuple(BUILT_IN_SOURCES),
) -> FastAPI:
    """For a server that listens on `host`. Raises InputError where that needs accounts and there are none."""
    origin = _origin(config)
    with store.write() as connection:
        get_account(connection, config.account)
        if not is_loopback(host) and not has_passwords(connection):
            raise InputError(
                f"serving on {host} needs accounts; make one with: {command('accounts add NAME')}"
            )
        secret = session_secret(connection)
    checks = Checks(crawl)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        checks.close()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="webref",
        version=__version__,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.shared = AppState(
        store, config, checks, is_public=not is_loopback(host), origin=origin, source_names=source_names
    )
    for router in ROUTERS:
        app.include_router(router, dependencies=[Depends(read_form)], include_in_schema=False)
    for router in parameters.ROUTERS:
        app.include_router(router, prefix=API, dependencies=[Depends(parameters.refuse_unknown_parameters)])
    for failure in (HTTPException, RequestValidationError, WebrefError):
        app.add_exception_handler(failure, error_response)
    app.add_middleware(_without_blanks)
    app.add_middleware(_head_as_get)
    app.add_middleware(
        SessionMiddleware,
        secret_key=secret,
        # Cookies know no ports, and two stores may be served on one machine.
        session_cookie=f"webref-{digest(secret)[:8]}",
        max_age=int(SESSION_LIFE.total_seconds()),
        https_only=bool(origin and origin.startswith("https:")),
    )
    app.add_middleware(Guard, hosts={host.lower(), host_of(origin or "")} - {"", "0.0.0.0"}, origin=origin)
    return app


def _origin(config: Config) -> str | None:
    if "web_url" not in config.model_fields_set:
        return None
    origin = config.web_url.strip().rstrip("/").lower()
    if not (origin.startswith(("http://", "https://")) and host_of(origin)) or urlsplit(origin).path:
        raise InputError("WEBREF_WEB_URL must be a URL with no path, such as https://webref.example")
    return origin


def _without_blanks(app: ASGIApp) -> ASGIApp:
    """A form sends its empty fields too, and they mean "not given"."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            pairs = scope["query_string"].split(b"&")
            scope["query_string"] = b"&".join(pair for pair in pairs if pair.partition(b"=")[2].strip(b"+"))
        await app(scope, receive, send)

    return serve


def _head_as_get(app: ASGIApp) -> ASGIApp:
    """Feed readers and monitors ask with HEAD. The server leaves the body out."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "method": "GET"} if scope.get("method") == "HEAD" else scope, receive, send)

    return serve

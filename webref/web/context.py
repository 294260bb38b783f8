"""Who is asking, and what a route has to work with."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from fastapi import Depends, HTTPException, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from webref.config import Config
from webref.store.accounts import Account, get_account, has_passwords
from webref.store.database import Store
from webref.store.keys import KeyKind, holder_of
from webref.store.targets import targets
from webref.store.watching.tables import sites
from webref.web.addresses import is_loopback
from webref.web.cache import LruCache
from webref.web.checks import Checks
from webref.web.guards import MAX_UPLOAD_MB, SAFE_METHODS, host_in
from webref.web.passwords import Throttle

T = TypeVar("T")
P = ParamSpec("P")
# One of the store's functions, which take a connection and an account's id first.
OwnQuery = Callable[Concatenate[sa.Connection, int, P], T]

API = "/api/v1"
MAX_ID = 2**63 - 1
RowId = Annotated[int, Path(ge=1, le=MAX_ID)]

_bearer = HTTPBearer(auto_error=False, description="An API token, made on the page /account.")


@dataclass(frozen=True)
class AppState:
    """What all requests share."""

    store: Store
    config: Config
    checks: Checks
    is_public: bool  # listening on more than loopback
    origin: str | None  # WEBREF_WEB_URL, if it is set
    source_names: Sequence[str]  # that a target may choose from
    throttle: Throttle = field(default_factory=Throttle)
    # A year of days for fifty filters; a newspaper is a thousand times larger than a day's counts.
    tallies: LruCache = field(default_factory=lambda: LruCache(20_000))
    newspapers: LruCache = field(default_factory=lambda: LruCache(16))
    overviews: LruCache = field(default_factory=lambda: LruCache(32))


@dataclass(frozen=True)
class RequestContext:
    request: Request
    state: AppState
    account: Account
    needs_login: bool

    @property
    def store(self) -> Store:
        return self.state.store

    @property
    def owner(self) -> int:
        """The account's id, which every row that it may see carries."""
        return self.account.id

    @property
    def origin(self) -> str:
        return self.state.origin or str(self.request.base_url).rstrip("/")

    @property
    def follows_nothing(self) -> bool:
        own = (sa.exists().where(table.c.account_id == self.owner) for table in (sites, targets))
        with self.store.read() as connection:
            return not connection.scalar(sa.select(sa.or_(*own)))

    def read(self, query: OwnQuery[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self.store.read() as connection:
            return query(connection, self.owner, *args, **kwargs)

    def write(self, query: OwnQuery[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self.store.write() as connection:
            return query(connection, self.owner, *args, **kwargs)


def state_of(request: Request) -> AppState:
    state: AppState = request.app.state.shared
    return state


def context_for(request: Request, kind: KeyKind, key: str | None) -> RequestContext:
    state = state_of(request)
    with state.store.read() as connection:
        # A reverse proxy connects from loopback too, so the address alone proves nothing.
        is_local = not state.is_public and is_loopback(host_in(request.headers))
        if is_local and not has_passwords(connection):
            return RequestContext(
                request, state, get_account(connection, state.config.account), needs_login=False
            )
        account = holder_of(connection, kind, key) if key else None
    if account is None:
        raise HTTPException(401, "log in, or send a valid token", {"WWW-Authenticate": "Bearer"})
    return RequestContext(request, state, account, needs_login=True)


def page_context(request: Request) -> RequestContext:
    return context_for(request, "session", request.session.get("key"))


def _api_context(request: Request, token: HTTPAuthorizationCredentials | None) -> RequestContext:
    """The cookie serves for reading only, which is how the pages' download links work."""
    # No other site's form or simple request can have this type.
    is_json = request.headers.get("content-type", "").lower().startswith("application/json")
    if request.method in ("POST", "PUT") and not is_json:
        raise HTTPException(415, "send Content-Type: application/json")
    if token is None and request.method in SAFE_METHODS:
        return page_context(request)
    return context_for(request, "api", token.credentials if token else None)


def _any_context(
    request: Request, token: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> RequestContext:
    is_api = request.url.path.startswith(API)
    return _api_context(request, token) if is_api else page_context(request)


def csrf_token(request: Request) -> str:
    if "csrf" not in request.session:
        request.session["csrf"] = secrets.token_urlsafe(16)
    return str(request.session["csrf"])


async def read_form(request: Request) -> dict[str, str]:
    """The fields of a form that one of our own pages sent."""
    if request.method in SAFE_METHODS:
        return {}
    sent = await request.form(max_files=1, max_part_size=MAX_UPLOAD_MB << 20)
    form = {name: value for name, value in sent.items() if isinstance(value, str)}
    if not secrets.compare_digest(
        form.pop("csrf", "").encode(errors="replace"), csrf_token(request).encode()
    ):
        raise HTTPException(403, "the form has expired; load its page again")
    return form


def found(row: T | None) -> T:
    """Another account's row gets the same answer as one that never existed."""
    if row is None:
        raise HTTPException(404, "there is no such page")
    return row


Context = Annotated[RequestContext, Depends(_any_context)]
Form = Annotated[dict[str, str], Depends(read_form)]

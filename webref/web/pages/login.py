"""Logging in and out."""

import re
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse

from webref.store.accounts import Account, find_account
from webref.store.keys import end_session, issue_key
from webref.web.context import Form, state_of
from webref.web.passwords import is_right
from webref.web.rendering import render

router = APIRouter()

# Browsers read //host and /\host as another site.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


@router.get("/login")
def login_form(request: Request) -> Response:
    return render(request, "login")


@router.post("/login")
def log_in(request: Request, form: Form, wanted: Annotated[str, Query(alias="next")] = "/") -> Response:
    name = form.get("name", "").strip()
    account = authenticate(request, name, form.get("password", ""))
    if account is None:
        return render(request, "login", 403, typed={"name": name}, problem="the name or password is wrong")
    start_session(request, account)
    return RedirectResponse(wanted if _OWN_PATH.fullmatch(wanted) else "/", 303)


@router.post("/logout")
def log_out(request: Request) -> Response:
    with state_of(request).store.write() as connection:
        end_session(connection, request.session.pop("key", ""))
    return RedirectResponse("/login", 303)


def authenticate(request: Request, name: str, password: str) -> Account | None:
    state, client = state_of(request), request.client.host if request.client else ""
    if not state.throttle.admit(client, name):
        raise HTTPException(429, "too many wrong passwords; try again in 15 minutes")
    with state.store.read() as connection:
        account = find_account(connection, name)
    if not is_right(password, account.password_hash if account else None):
        return None
    state.throttle.forgive(client, name)
    return account


def start_session(request: Request, account: Account) -> None:
    request.session.pop("csrf", None)  # whoever planted a cookie before the login must not know it
    with state_of(request).store.write() as connection:
        request.session["key"] = issue_key(connection, account.id, "session")

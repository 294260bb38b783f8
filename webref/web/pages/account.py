"""The user's tools: the extension, tokens, the password and the API's reference."""

import io
import json
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated, Literal

import fastapi
from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.store import keys
from webref.web.context import Context, Form, RowId, found
from webref.web.pages.login import authenticate, start_session
from webref.web.passwords import hash_password
from webref.web.rendering import redirect, render

router = APIRouter()

_MAX_LABEL = 100


@router.get("/account")
def account(context: Context) -> Response:
    secret = context.request.session.pop("secret", None)
    return render(context, "account", tokens=context.read(keys.list_tokens), secret=secret)


@router.post("/account")
def add_token(
    context: Context, form: Form, kind: Annotated[Literal["api", "feed"], fastapi.Form()]
) -> Response:
    token = context.write(keys.issue_key, kind, form.get("label", "").strip()[:_MAX_LABEL])
    # Shown by the next GET, so that reloading makes no other.
    context.request.session["secret"] = (
        token if kind == "api" else f"{context.origin}/feed.atom?token={token}"
    )
    return redirect(context, "/account")


@router.post("/account/tokens/{token_id}/delete")
def revoke_token(context: Context, token_id: RowId) -> Response:
    was_revoked = context.write(keys.revoke_token, token_id)
    found(was_revoked or None)
    return redirect(context, "/account", "deleted")


@router.post("/account/password")
def change_password(context: Context, form: Form) -> Response:
    if form.get("new") != form.get("again"):
        raise InputError("the two new passwords differ")
    if not authenticate(context.request, context.account.name, form.get("old", "")):
        raise InputError("the present password is wrong")
    password_hash = hash_password(form.get("new", ""))
    with context.store.write() as connection:
        keys.set_password(connection, context.account, password_hash)
    start_session(context.request, context.account)
    return redirect(context, "/account", "saved")


@router.get("/extension.zip")
def extension(context: Context) -> Response:
    """With this server's address filled in, and no token."""
    content = dict(_files_in(files("webref.web") / "extension"))
    content["defaults.json"] = json.dumps({"server": context.origin, "token": ""}).encode()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    headers = {"Content-Disposition": 'attachment; filename="webref-preview.zip"'}
    return Response(buffer.getvalue(), headers=headers, media_type="application/zip")


@router.get("/api")
def api_reference(context: Context) -> Response:
    operations = [
        operation | {"method": method, "path": path}
        for path, methods in context.request.app.openapi()["paths"].items()
        for method, operation in methods.items()
    ]
    return render(context, "api", operations=operations)


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_in(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()

"""The style sheet and the icon, read as package data, which may be zipped."""

from importlib.resources import files

from fastapi import APIRouter, Response

from webref.digest.formats.newspaper import stylesheet

router = APIRouter(prefix="/static")

_KEEP = {"Cache-Control": "max-age=600"}


@router.get("/style.css")
def style() -> Response:
    text = static_text("pages.css") + static_text("mentions.css") + stylesheet()
    return Response(text, headers=_KEEP, media_type="text/css")


@router.get("/icon.svg")
def icon() -> Response:
    return Response(static_text("icon.svg"), headers=_KEEP, media_type="image/svg+xml")


def static_text(name: str) -> str:
    return (files("webref.web") / "static" / name).read_text(encoding="utf-8")

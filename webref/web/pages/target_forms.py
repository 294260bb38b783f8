"""The form of a target's or brand's settings."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.references.followed import MAX_COMPETITORS, Followed
from webref.references.settings import SETTINGS, Given, SettingError, shown_settings
from webref.references.sources import DEFAULT_SOURCES, source_words
from webref.store.targets import stored_targets
from webref.web.context import Context, Form, RequestContext, RowId
from webref.web.mentions import settings
from webref.web.mentions.records import followed_of
from webref.web.rendering import redirect, render

router = APIRouter()

_LINES = ("aliases", "urls", "near", "not_near")
_NEW_BRAND = Followed(kind="brand", given="")
# In words that can be translated. The checks' own quote what was typed, which the form still shows.
_BAD_WORD = "give one name or word a line, with a letter or digit and of 200 characters at most"
_PROBLEMS = dict.fromkeys(("name", "aliases", "near", "not_near"), _BAD_WORD) | {
    "interval": "give an interval from 15 minutes to 366 days, such as 30min, 6h or 1d",
    "competitors": "tick five competitors at most",
}


@router.get("/brands/new")
def brand_form(context: Context) -> Response:
    return _form(context, _NEW_BRAND, None)


@router.post("/brands/new")
def add_brand(context: Context, form: Form) -> Response:
    try:
        target_id = settings.add_brand(context, form.get("name", ""), _given(form, _NEW_BRAND))
    except InputError as error:
        return _form(context, _NEW_BRAND, None, form, error)
    return redirect(context, f"/targets/{target_id}", "saved")


@router.get("/targets/{target_id}/edit")
def target_form(context: Context, target_id: RowId) -> Response:
    return _form(context, followed_of(context, target_id), target_id)


@router.post("/targets/{target_id}/edit")
def edit_target(context: Context, target_id: RowId, form: Form) -> Response:
    target = followed_of(context, target_id)
    try:
        settings.edit_target(context, target_id, _given(form, target), form.get("url"))
    except InputError as error:
        return _form(context, target, target_id, form, error)
    return redirect(context, f"/targets/{target_id}", "saved")


def _ticked(form: Mapping[str, str], group: str) -> list[str]:
    return [value for name, value in form.items() if name.startswith(f"{group}.")]


def _given(form: Mapping[str, str], target: Followed) -> Given:
    given: dict[str, str | list[str]] = {name: form[name].splitlines() for name in _LINES if name in form}
    if "aliases" in given:  # Japanese lists them on one line
        lines = ([line] if line in target.aliases else line.split("、") for line in given["aliases"])
        given["aliases"] = [alias for line in lines for alias in line]
    given |= {name: form[name] for name in ("scope", "interval") if name in form}
    if "ticks" in form:  # a box that is not ticked is not sent
        sources = _ticked(form, "source")
        given["sources"] = "" if set(sources) == set(DEFAULT_SOURCES) else " ".join(sources) or "none"
        given["feeds"] = [*_ticked(form, "feed"), *form.get("feeds", "").splitlines()]
        given["competitors"] = _ticked(form, "competitor")
        if len(given["competitors"]) > MAX_COMPETITORS:
            raise SettingError("competitors", "too many")
    return {name: value for name, value in given.items() if name in SETTINGS[target.kind]}


def _form(
    context: RequestContext,
    target: Followed,
    target_id: int | None,
    sent: Mapping[str, str] | None = None,
    error: InputError | None = None,
) -> Response:
    stored = shown_settings(target)
    typed = {name: "\n".join(value) if name in _LINES else value for name, value in stored.items()}
    ticked = {
        "source": source_words(stored["sources"]),
        "feed": stored["feeds"],
        "competitor": target.competitors,
    }
    if sent and "ticks" in sent:
        ticked = {group: _ticked(sent, group) for group in ticked}
    setting, problem = None, error and str(error)
    if isinstance(error, SettingError):
        setting, problem = error.setting, _PROBLEMS.get(error.setting, error.reason)
    return render(
        context,
        "target_form",
        target=target,
        target_id=target_id,
        # A feed's address is not sent back, even in a refused form.
        typed=typed | {"url": target.given} | dict(sent or {}) | {"feeds": ""},
        retype_feeds=bool(sent and sent.get("feeds", "").strip()),
        choices={
            "source": context.state.source_names,
            "feed": stored["feeds"],
            "competitor": [
                one.given for one in context.read(stored_targets, "brand") if one.key != target.key
            ],
        },
        ticked=ticked,
        wrong=setting,
        problem=problem,
    )

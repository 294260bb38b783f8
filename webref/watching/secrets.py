"""A site's filled values and credential headers go to that site, and are shown to nobody."""

import re
from collections.abc import Sequence
from dataclasses import replace

from webref.errors import InputError
from webref.watching.model import Site
from webref.watching.steps import MASK, Action, Step, read_step

_CREDENTIAL = re.compile(r"auth|cookie|token|secret|passw|session|(?:api|access)[-_]?key", re.IGNORECASE)
# What a refused form shows in place of a secret. The mask would silently keep the old one.
TO_RETYPE = "????????"


def masked(site: Site) -> Site:
    """The site as it may be shown or exported."""
    headers = {name: MASK if _CREDENTIAL.search(name) else value for name, value in site.headers.items()}
    return site.model_copy(update={"headers": headers, "steps": tuple(step.masked for step in site.steps)})


def with_secrets(site: Site, stored: Site | None) -> Site:
    """Puts the stored secrets in place of their masks. Raises InputError for one that is not stored."""
    old_headers = {name.lower(): value for name, value in stored.headers.items()} if stored else {}
    headers = {
        name: _secret(value, old_headers.get(name.lower()), f"{site.url}: headers: {name}")
        for name, value in site.headers.items()
    }
    old_values = _stored_values(site.steps, stored.steps if stored else ())
    steps = list(site.steps)
    for place, step in _fills(site.steps).items():
        name = f"{site.url}: steps: step {place + 1} ({step})"
        steps[place] = replace(step, value=_secret(step.value or "", old_values.get(place), name))
    if (headers, tuple(steps)) == (site.headers, site.steps):
        return site
    return site.model_copy(update={"headers": headers, "steps": tuple(steps)})


def header_to_correct(line: str) -> str:
    """A line of a refused form, as it may be shown again."""
    name, colon, value = line.partition(":")
    if colon and (not _CREDENTIAL.search(name) or value.strip() == MASK):
        return line
    return f"{name.strip().partition(' ')[0]}: {TO_RETYPE}"


def step_to_correct(line: str) -> str:
    """The same for a step. Of one that cannot be read, any part but the first word may be a password."""
    try:
        step = read_step(line)
    except InputError:
        first, *rest = line.split()
        return f"{first} {TO_RETYPE}" if rest else TO_RETYPE
    return line if step == step.masked else replace(step, value=TO_RETYPE).line


def _secret(given: str, stored: str | None, name: str) -> str:
    if given.strip() not in (MASK, TO_RETYPE):
        return given
    if TO_RETYPE in given or stored is None:
        raise InputError(f"{name}: type the value in place of {given.strip()}")
    return stored


def _fills(steps: Sequence[Step]) -> dict[int, Step]:
    return {place: step for place, step in enumerate(steps) if step.action is Action.FILL}


def _stored_values(steps: Sequence[Step], stored: Sequence[Step]) -> dict[int, str | None]:
    """A field is known by its selector. Those whose selectors were all corrected are known by their order."""
    left, values = list(_fills(stored).values()), {}
    for place, step in _fills(steps).items():
        if same := next((old for old in left if old.target == step.target), None):
            left.remove(same)
            values[place] = same.value
    corrected = [place for place in _fills(steps) if place not in values]
    if len(corrected) == len(left):
        values |= {place: old.value for place, old in zip(corrected, left, strict=True)}
    return values

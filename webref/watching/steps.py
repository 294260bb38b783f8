"""What a browser does on a site before its page is read. docs/steps.md explains the syntax."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import StrEnum
from typing import Any

from webref.errors import InputError
from webref.urls import resolve

MASK = "********"
MAX_STEPS = 50
_LONGEST_WAIT = 60


class Action(StrEnum):
    GO_TO = "go to"
    CLICK = "click"
    FILL = "fill"
    SELECT = "select"
    CHECK = "check"
    UNCHECK = "uncheck"
    PRESS = "press"
    WAIT_FOR = "wait for"


_SPELLINGS = {action.replace(" ", ""): action for action in Action} | {
    "open": Action.GO_TO,
    "type": Action.FILL,
    "wait": Action.WAIT_FOR,
}
_WITH_VALUE = (Action.FILL, Action.SELECT)
_LINE = re.compile(r"(optional:?\s+)?(go[ _-]?to|wait[ _-]?for|[a-z]+)(?::\s*|\s+|$)(.*)", re.I | re.DOTALL)
# The first " = " that is in no brackets or quotes.
_ASSIGNMENT = re.compile(r"""((?:\[[^\]]*\]|"[^"]*"|[^\["])+?)(?<!\s)\s+=(?:\s(.*))?""", re.DOTALL)
_SECONDS = re.compile(r"(\d+(?:\.\d+)?)\s*(?:s|secs?|seconds?|秒)?")


@dataclass(frozen=True, slots=True)
class Step:
    action: Action
    target: str  # a selector; or the URL, the key or the seconds
    value: str | None = field(default=None, repr=False)
    optional: bool = False

    def __str__(self) -> str:
        """Never with its value."""
        return f"{self.action} {self.target}"

    @property
    def seconds(self) -> float | None:
        """Of a wait for a length of time."""
        match = _SECONDS.fullmatch(self.target)
        return float(match[1]) if match and self.action is Action.WAIT_FOR else None

    @property
    def masked(self) -> "Step":
        return replace(self, value=MASK) if self.action is Action.FILL and self.value else self

    @property
    def entry(self) -> dict[str, Any]:
        """As a sites file has it."""
        entry: dict[str, Any] = {self.action.value: self.target}
        if self.value is not None:
            entry["value"] = self.value
        return entry | ({"optional": True} if self.optional else {})

    @property
    def line(self) -> str:
        """As the web form has it."""
        line = f"optional {self}" if self.optional else str(self)
        return line if self.value is None else f"{line} = {self.value}"


def read_steps(given: object) -> tuple[Step, ...]:
    """From a list or from lines. An InputError quotes nothing, as a slip can put a password anywhere."""
    if isinstance(given, str):
        given = [line for line in given.splitlines() if line.strip()]
    entries = given if isinstance(given, list | tuple) else [given]
    if len(entries) > MAX_STEPS:
        raise InputError(f"there may be {MAX_STEPS} at most")
    steps = []
    for number, entry in enumerate(entries, 1):
        try:
            steps.append(read_step(entry))
        except InputError as error:
            raise InputError(f"step {number}: {error}") from None
    return tuple(steps)


def read_step(given: object) -> Step:
    if isinstance(given, Step):
        return given
    if isinstance(given, str) and (match := _LINE.fullmatch(given.lstrip())):
        given = {match[2]: match[3], "optional": bool(match[1])}
    named = given.items() if isinstance(given, Mapping) else ()
    parts = {_spelling(name): part for name, part in named}
    if "action" in parts:
        parts[_spelling(parts.pop("action"))] = None
    actions = [name for name in parts if name in _SPELLINGS]
    if not actions:
        # Any other word may be a password.
        slips = (name for name, part in parts.items() if part and get_close_matches(name, _SPELLINGS, 1, 0.7))
        said = next((f"`{name}` is no action" for name in slips), "it names no action")
        raise InputError(f"{said}; the actions are {', '.join(Action)}")
    if len(actions) > 1:
        raise InputError("it has several actions; make each a step of its own")
    action = _SPELLINGS[actions[0]]
    parts |= _operands(action, parts.pop(actions[0]), has_value="value" in parts)
    target = parts.pop("selector", None) or parts.pop("url", None)
    value, optional = parts.pop("value", None), str(parts.pop("optional", False)).lower()
    if target is None and action not in _WITH_VALUE:
        target, value = value, None
    if parts or optional not in ("true", "yes", "false", "no"):
        raise InputError(f"beside {action} it may have only `value` and `optional: true`")
    step = Step(action, (_text(target) or "").strip(), _text(value), optional in ("true", "yes"))
    _check(step)
    return step


def _spelling(name: object) -> str:
    return re.sub(r"[\s_-]", "", str(name).lower())


def _operands(action: Action, given: object, has_value: bool) -> dict[str, Any]:
    """What stands after the action's name."""
    may_have_value = action in _WITH_VALUE and not has_value
    if isinstance(given, Mapping):
        if may_have_value and len(given) == 1 and not given.keys() & {"selector", "value"}:
            return dict(zip(("selector", "value"), *given.items(), strict=True))
        return {_spelling(name): part for name, part in given.items()}
    if may_have_value and isinstance(given, list) and len(given) == 2:
        return {"selector": given[0], "value": given[1]}
    if may_have_value and isinstance(given, str) and (match := _ASSIGNMENT.fullmatch(given)):
        return {"selector": match[1], "value": match[2] or ""}
    return {"selector": given} if given not in (None, "") else {}


def _text(given: object) -> str | None:
    if given is not None and not isinstance(given, str | int | float):
        raise InputError("put quotes round a selector or value that has brackets or a colon")
    return None if given is None else str(given)


def _check(step: Step) -> None:
    action = step.action
    if not step.target:
        needed = {Action.GO_TO: "a URL", Action.PRESS: "a key"}.get(action, "a selector")
        raise InputError(f"{action} needs {needed}; in YAML, put quotes round a text that has a #")
    if action in _WITH_VALUE and step.value is None:
        raise InputError(f"{action} needs a value, as in `{action} SELECTOR = VALUE`")
    if action not in _WITH_VALUE and step.value is not None:
        raise InputError(f"{action} takes no value")
    if len(step.target.splitlines()) > 1:
        raise InputError("a selector or URL must be one line")
    if action is Action.GO_TO:
        url = resolve("https://any.example/", step.target)
        if url is None or "@" in url.split("/")[2]:
            raise InputError("go to needs an http or https URL, or a path, without a user name")
    if (step.seconds or 0) > _LONGEST_WAIT:
        raise InputError(f"a wait is in seconds, and {_LONGEST_WAIT} at most")

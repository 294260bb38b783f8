"""changedetection.io's `browser_steps`: each an `operation`, a `selector` and an `optional_value`."""

from typing import Any

from webref.errors import InputError
from webref.watching.lists.collector import as_list, as_mapping, shown
from webref.watching.steps import Step, read_step

_NO_OPERATION = ("", "Choose one")


def read(given: Any, url: object, lost: list[str]) -> list[Step]:
    """The steps that have their like here. Each of the others is named in `lost`, without its value."""
    steps: list[Step] = []
    for number, entry in enumerate(map(as_mapping, as_list(given)), 1):
        operation, selector, value = (
            str(entry.get(name) or "") for name in ("operation", "selector", "optional_value")
        )
        if operation in _NO_OPERATION or (operation == "Goto site" and not steps):
            continue
        name = f"browser step {number} ({shown(operation)})"
        if any(mark in selector + value for mark in ("{{", "{%")):
            lost.append(f"{name}, which has a template")
            continue
        try:
            steps.append(read_step(_entry(operation, selector, value, str(url))))
        except InputError:
            lost.append(name)
    return steps


def _entry(operation: str, selector: str, value: str, url: str) -> dict[str, Any] | None:
    text = value.strip() and f"text={value.strip()}"
    entries: dict[str, dict[str, Any]] = {
        "Goto site": {"go to": url},
        "Goto URL": {"go to": value},
        "Click element": {"click": selector},
        "Click element if exists": {"click": selector, "optional": True},
        # There, a missing text is no error under either name.
        "Click element containing text": {"click": text, "optional": True},
        "Click element containing text if exists": {"click": text, "optional": True},
        "Enter text in field": {"fill": selector, "value": value},
        "Select by label": {"select": selector, "value": value},
        "<select> by option text": {"select": selector, "value": value},
        "Check checkbox": {"check": selector},
        "Uncheck checkbox": {"uncheck": selector},
        "Press Enter": {"press": "Enter"},
        "Scroll down": {"press": "PageDown"},
        "Wait for seconds": {"wait for": value or "1"},
        "Wait for text": {"wait for": text},
        "Wait for text in element": {"wait for": selector and text and f"{selector} >> {text}"},
    }
    return entries.get(operation)

"""A site's options as the fields of its form, and back."""

from typing import Any

from webref.errors import InputError
from webref.watching import Site
from webref.watching.lists.collector import LISTS
from webref.watching.secrets import TO_RETYPE, header_to_correct, masked, step_to_correct
from webref.watching.steps import MASK, MAX_STEPS, Action, Step, read_step

_STEP_FIELDS = ("action", "target", "value", "optional")
# Enough for a login, where no script can add rows.
_SPARE_ROWS = 3

StepRow = dict[str, str]


def options_in(form: dict[str, str]) -> dict[str, Any]:
    """The steps are rows of fields, or lines in the one field `steps`."""
    headers = [line.partition(":") for line in form.get("headers", "").splitlines() if line.strip()]
    if not all(colon for _, colon, _ in headers):
        raise InputError("write each header as Name: value")
    return {
        **{name: value for name, value in form.items() if name in Site.model_fields},
        **{name: form.get(name, "").splitlines() for name in LISTS},
        "headers": {name.strip(): value.strip() for name, _, value in headers},
        "steps": [_entry(row) for row in _rows_in(form)] or form.get("steps", ""),
    }


def fields_of(site: Site) -> tuple[dict[str, str], list[StepRow]]:
    site = masked(site)
    fields = {
        **{name: str(value) for name, value in site.options.items()},
        **{name: "\n".join(getattr(site, name)) for name in LISTS},
        "headers": "\n".join(f"{name}: {value}" for name, value in site.headers.items()),
        "url": site.url,
    }
    return fields, [_row_of(step) for step in site.steps]


def fields_to_correct(form: dict[str, str]) -> tuple[dict[str, str], list[StepRow]]:
    """What was typed, without its secrets."""
    headers, steps = (
        [line for line in form.get(n, "").splitlines() if line.strip()] for n in ("headers", "steps")
    )
    rows = _rows_in(form) or [_row_in_line(step_to_correct(line)) for line in steps]
    for row in rows:
        if row["value"] not in ("", MASK) and row["action"] != Action.SELECT:
            row["value"] = TO_RETYPE
    return form | {"headers": "\n".join(map(header_to_correct, headers))}, rows


def with_spare_rows(rows: list[StepRow]) -> list[StepRow]:
    return [*rows, *[dict.fromkeys(_STEP_FIELDS, "")] * _SPARE_ROWS]


def _rows_in(form: dict[str, str]) -> list[StepRow]:
    numbers = range(MAX_STEPS + _SPARE_ROWS)
    rows = ({name: form.get(f"step-{number}-{name}", "") for name in _STEP_FIELDS} for number in numbers)
    return [row for row in rows if row["target"].strip() or row["value"].strip(MASK[0])]


def _entry(row: StepRow) -> dict[str, object]:
    takes_value = row["action"] in (Action.FILL, Action.SELECT)
    entry = {"action": row["action"], "selector": row["target"], "optional": bool(row["optional"])}
    return entry | ({"value": row["value"]} if takes_value else {})


def _row_in_line(line: str) -> StepRow:
    try:
        return _row_of(read_step(line))
    except InputError:
        return {"action": line.split()[0], "target": TO_RETYPE, "value": "", "optional": ""}


def _row_of(step: Step) -> StepRow:
    value, optional = step.value or "", "on" * step.optional
    return {"action": step.action, "target": step.target, "value": value, "optional": optional}

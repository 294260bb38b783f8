"""urlwatch's urls.yaml: one YAML document for each job."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from webref.watching.lists.collector import (
    Collector,
    SiteList,
    as_list,
    as_mapping,
    category_of,
    lines_matching,
    shown,
)
from webref.watching.model import Site

_CARRIED = {
    "tags",
    "name",
    "kind",
    "url",
    "navigate",
    "filter",
    "filters",
    "headers",
    "cookies",
    "encoding",
    "enabled",
}
# These make a page readable, which is done here anyway.
_NEEDLESS_FILTERS = {"html2text", "strip", "striplines", "beautify", "format-json"}
_ATTRIBUTE_FILTERS = {"element-by-id": "id", "element-by-class": "class", "element-by-style": "style"}
_SELECTING_FILTERS = {"css", "xpath", "element-by-tag", *_ATTRIBUTE_FILTERS}


def is_job(document: Any) -> bool:
    """One that cannot also be a site in our own format."""
    keys = as_mapping(document).keys()
    has_source = bool(keys & {"url", "navigate", "command"})
    return has_source and "sites" not in keys and not keys <= Site.model_fields.keys()


def read(documents: Sequence[Any], path: str) -> SiteList:
    found = Collector(path, has_options=True)
    for number, job in enumerate(map(as_mapping, documents), 1):
        name = job.get("name") or f"job {number}"
        if "command" in job:
            found.note(name, "left out (a command job is never run)")
        elif url := job.get("url") or job.get("navigate"):
            found.carry_over(url, *_options(job))
        else:
            found.note(name, "left out (it has no url)")
    return found.result()


def _options(job: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    lost = [name for name in job if name not in _CARRIED]
    tags = list(map(shown, as_list(job.get("tags"))))
    lost += (f"tag {tag}" for tag in tags[1:])
    headers = dict(as_mapping(job.get("headers")))
    if cookies := as_mapping(job.get("cookies")):
        headers["Cookie"] = "; ".join(f"{name}={_text(value)}" for name, value in cookies.items())
    options: dict[str, Any] = {
        "title": job.get("name"),
        "category": category_of(tags[:1]),
        "render": "navigate" in job,
        "paused": shown(job.get("enabled")).lower() in ("false", "no", "off"),
        "headers": headers,
        "encoding": job.get("encoding"),
        "include": [],
        "drop": [],
        "ignore": [],
    }
    for name, argument in _filters(job.get("filter") or job.get("filters")):
        lost += _apply(name, argument, options)
    return options, lost


def _filters(given: Any) -> Iterator[tuple[str, Any]]:
    """Each one's name and argument, from a list or from the old `css:body,html2text`."""
    for step in given.split(",") if isinstance(given, str) else as_list(given):
        if isinstance(step, dict):
            yield from step.items()
        else:
            name, _, argument = _text(step).strip().partition(":")
            yield name, argument


def _apply(name: str, argument: Any, options: dict[str, Any]) -> list[str]:
    """Put one filter into the options, and return what of it is lost."""
    details = as_mapping(argument)
    main = next((key for key in ("selector", "path", "re", "pattern") if key in details), None)
    value = _text(details[main] if main else argument)
    # Of two selections in a row the second narrows the first, while `include` would add to it.
    if name in _SELECTING_FILTERS and value and not options["include"]:
        options["include"].append(_selector(name, value))
        if excluded := _text(details.get("exclude")):
            options["drop"].append(_selector(name, excluded))
        return [f"{key} of filter {name}" for key in details if key not in (main, "exclude")]
    if name == "grepi" and value:
        options["ignore"].append(lines_matching(value))
    elif name == "re.sub" and value and not details.get("repl"):
        options["ignore"].append(f"/{value}/")
    elif name not in _NEEDLESS_FILTERS:
        return [f"filter {name}"]
    return []


def _selector(name: str, value: str) -> str:
    if attribute := _ATTRIBUTE_FILTERS.get(name):
        return f"[{attribute}={json.dumps(value, ensure_ascii=False)}]"
    if name == "xpath" and not value.startswith(("/", "(")):
        return f"xpath:descendant-or-self::{value}" if value[:1].isalpha() else f"xpath:{value}"
    return value


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""

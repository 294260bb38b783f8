"""Our own YAML: sites, and groups whose options hold for the sites in them."""

from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from webref.errors import InputError
from webref.urls import ListedUrl
from webref.watching.lists.collector import Collector, SiteList, as_list, shown
from webref.watching.model import Site

_ANY_URL = {"url": "https://any.example/"}


def read(documents: Sequence[Any], path: str) -> SiteList:
    """A bad URL costs its entry. A bad option refuses the file, or the site would be watched wrongly."""
    found = Collector(path, has_options=True)
    pending: list[tuple[Any, dict[str, Any]]] = [(document, {}) for document in reversed(documents)]
    opened: set[int] = set()
    while pending:
        entry, inherited = pending.pop()
        try:
            if isinstance(entry, list):
                # Aliases could repeat a list without end.
                if entry and id(entry) in opened:
                    raise InputError("a list of sites is used twice")
                opened.add(id(entry))
                pending += ((inner, inherited) for inner in reversed(entry) if inner is not None)
            elif isinstance(entry, dict) and "sites" in entry:
                if "url" in entry or id(entry) in opened:
                    raise InputError("a group has `sites` and no `url`, and is used once")
                opened.add(id(entry))
                options = _options(entry, inherited)
                Site.read(options | _ANY_URL)
                pending.append((as_list(entry["sites"]) or [None], options))
            else:
                _add(found, _options(entry if isinstance(entry, dict) else {"url": entry}, inherited))
        except InputError as error:
            line = getattr(entry, "line", None)
            raise InputError(f"{path}{f':{line}' if line else ''}: {error}") from None
    return found.result()


def _options(entry: dict[Any, Any], inherited: dict[str, Any]) -> dict[str, Any]:
    for name in ("include", "drop"):
        if name in entry and (entry[name] is None or None in as_list(entry[name])):
            raise InputError(f"{name} is empty; put quotes round a selector that starts with #")
    options = inherited | {name: value for name, value in entry.items() if name != "sites"}
    outer, own = inherited.get("category"), entry.get("category") or ""
    if outer and isinstance(own, str):
        options["category"] = f"{outer}/{own}"
    return options


def _add(found: Collector, options: dict[str, Any]) -> None:
    if isinstance(url := options.get("url"), str):
        try:
            ListedUrl.parse(url)
        except InputError as error:
            found.note(url, f"left out ({error})")
            return
    try:
        found.add(Site.read(options))
    except InputError as error:
        raise InputError(f"{shown(url)}: {error}" if url else str(error)) from None


def write_sites(sites: Iterable[Site]) -> str:
    """A file that `read` turns into the same sites."""
    entries = [{"url": site.url, **site.options} for site in sites]
    return yaml.dump({"sites": entries}, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False)

"""Backups of changedetection.io: `<uuid>/watch.json` and `<uuid>/tag.json`, or the older url-watches.json."""

import json
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import Any

from webref.errors import InputError
from webref.inputs.files import MAX_FILE_BYTES, MAX_FILE_MB, decode
from webref.watching.lists import browser_steps
from webref.watching.lists.collector import (
    Collector,
    SiteList,
    as_list,
    as_mapping,
    category_of,
    lines_matching,
    shown,
)
from webref.watching.model import as_regex

_SETTINGS_FILES = ("changedetection.json", "url-watches.json")
_FILTERS = ("include_filters", "css_filter", "subtractive_selectors", "ignore_text", "trigger_text")
_CARRIED = {
    "url",
    "title",
    "tags",
    "tag",
    "headers",
    "paused",
    "fetch_backend",
    "browser_steps",
    "time_between_check",
    *_FILTERS,
}
# Its own records, which are no options.
_RECORDS = set(
    "uuid date_created check_count fetch_time previous_md5 previous_md5_before_filters page_title viewed "
    "consecutive_filter_failures notification_alert_count remote_server_reply content-type content_type "
    "history newest_history_key has_ldjson_price_data restock browser_steps_last_error_step "
    "time_between_check_use_default".split()
)
# Every watch has these, though nobody chose them.
_DEFAULTS = {
    "method": "GET",
    "processor": "text_json_diff",
    "notification_format": "System default",
    "conditions_match_logic": "ALL",
} | dict.fromkeys(
    "filter_text_added filter_text_removed filter_text_replaced filter_failure_notification_send "
    "follow_price_changes in_stock_only".split(),
    True,
)


def read_backup(path: str) -> SiteList | None:
    """None for another kind of zip, such as a workbook. The snapshots in it are never unpacked."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = [
                member
                for member in archive.infolist()
                if PurePosixPath(member.filename).name in ("watch.json", "tag.json", *_SETTINGS_FILES)
            ]
            if sum(member.file_size for member in members) > MAX_FILE_BYTES:
                raise InputError(f"{path}: its watches take more than {MAX_FILE_MB} MB")
            files = {PurePosixPath(member.filename): archive.read(member) for member in members}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError) as error:
        raise InputError(f"{path}: the zip cannot be read: {error}") from None
    return _read_files(files, Collector(path, has_options=True)) if files else None


def _read_files(files: dict[PurePosixPath, bytes], found: Collector) -> SiteList:
    store: dict[str, Any] = {}
    by_uuid: dict[str, dict[str, Any]] = {"watch.json": {}, "tag.json": {}}
    for name, data in files.items():
        try:
            content = as_mapping(json.loads(decode(data, name.name)))
        except (ValueError, RecursionError):
            found.note(name, "left out (not valid JSON)")
            continue
        if name.name in by_uuid:
            by_uuid[name.name][name.parent.name] = content
        else:
            store |= content
    watches = by_uuid["watch.json"] or as_mapping(store.get("watching"))
    return _collect(watches, by_uuid["tag.json"], as_mapping(store.get("settings")), found)


def read_datastore(store: dict[str, Any], path: str) -> SiteList:
    found = Collector(path, has_options=True)
    return _collect(as_mapping(store["watching"]), {}, as_mapping(store.get("settings")), found)


def _collect(
    watches: dict[str, Any], tags: dict[str, Any], settings: dict[str, Any], found: Collector
) -> SiteList:
    application = as_mapping(settings.get("application"))
    tags = as_mapping(application.get("tags")) | tags
    everywhere = {
        "subtractive_selectors": application.get("global_subtractive_selectors"),
        "ignore_text": application.get("global_ignore_text"),
        "time_between_check": as_mapping(settings.get("requests")).get("time_between_check"),
        "fetch_backend": application.get("fetch_backend"),
    }
    if application.get("notification_urls"):
        found.note("the settings", "not carried over: notification_urls")
    for watch in map(as_mapping, watches.values()):
        own_tags = [as_mapping(tags.get(str(uuid))) for uuid in as_list(watch.get("tags"))]
        _add(found, watch, own_tags, everywhere)
    return found.result()


def _add(
    found: Collector, watch: dict[str, Any], tags: list[dict[str, Any]], everywhere: dict[str, Any]
) -> None:
    lost = list(dict.fromkeys(name for part in (watch, *tags) for name in part if _is_lost(name, part[name])))
    lines = {
        name: [str(line) for part in (watch, *tags, everywhere) for line in as_list(part.get(name)) if line]
        for name in _FILTERS
    }
    names = [shown(tag["title"]) for tag in tags if tag.get("title")] or as_list(
        shown(watch.get("tag") or "")
    )
    lost += (f"tag {name}" for name in names[1:])
    if any(map(as_regex, lines["trigger_text"])):
        # Keeping only the plain words would silence alerts that the expression raised.
        lost.append("trigger_text, which has a regular expression")
        lines["trigger_text"] = []
    url = watch.get("url")
    if isinstance(url, str) and (url.startswith("source:") or "{{" in url or "{%" in url):
        lost.append("source: or a template in the URL")
        url = url.removeprefix("source:")
    backend = watch.get("fetch_backend") or "system"
    own_time = None if watch.get("time_between_check_use_default") else watch.get("time_between_check")
    options = {
        "title": watch.get("title"),
        "category": category_of(names[:1]),
        "interval": _interval(own_time) or _interval(everywhere["time_between_check"]),
        "paused": watch.get("paused"),
        "render": (everywhere["fetch_backend"] if backend == "system" else backend)
        not in (None, "html_requests"),
        "headers": watch.get("headers"),
        "include": list(map(_selector, lines["include_filters"] + lines["css_filter"])),
        "drop": list(map(_selector, lines["subtractive_selectors"])),
        "ignore": [
            lines_matching(regex[0], regex[1] or "i") if (regex := as_regex(text)) else text
            for text in lines["ignore_text"]
        ],
        "trigger": lines["trigger_text"],
        "steps": browser_steps.read(watch.get("browser_steps"), url, lost),
    }
    found.carry_over(url, options, lost)


def _is_lost(name: str, value: Any) -> bool:
    if name in _CARRIED or name in _RECORDS or name.startswith(("last_", "_")):
        return False
    if name in _DEFAULTS:
        return value is not None and value != _DEFAULTS[name]
    return bool(as_mapping(value).get("enabled", value))


def _interval(parts: Any) -> str:
    return " ".join(f"{number} {unit}" for unit, number in as_mapping(parts).items() if number)


def _selector(text: str) -> str:
    return text.strip().replace("xpath1:", "xpath:", 1)

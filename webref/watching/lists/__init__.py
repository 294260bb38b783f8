"""Lists of sites, in our own format and in those that people already have."""

import json
import os.path
import re
import zipfile
from dataclasses import replace
from pathlib import Path

from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from webref.errors import InputError
from webref.inputs import decode
from webref.inputs.cells import clean
from webref.inputs.files import read_bytes
from webref.inputs.workbooks import is_workbook
from webref.watching.lists import bookmarks, changedetection, opml, own_format, sheets, urlwatch
from webref.watching.lists.collector import SiteList
from webref.watching.lists.own_format import write_sites
from webref.watching.lists.yaml_files import load_documents

__all__ = ["SiteList", "read_sites", "write_sites"]

_MARKUP = re.compile(r"\s*<(?:[?!]|(?:html|opml|dl|meta)\b)", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')
_YAML_KEY = re.compile(r"^(?:- +)?(?:sites|url|navigate|command):(?:\s|$)", re.MULTILINE)


def read_sites(argument: str) -> SiteList:
    """A URL, several URLs, or a file, whose content says what kind it is. Raises InputError."""
    path = os.path.expanduser(clean(argument))  # noqa: PTH111
    # Unlike Path's methods, these bear a text that cannot be a file's name.
    listed = _read_file(path) if os.path.isfile(path) else None  # noqa: PTH113
    if listed is None:
        return sheets.read(argument)
    if not listed.sites:
        raise InputError(f"{path}: no site found" + "".join(f" ({first})" for first in listed.problems[:1]))
    return listed


def _read_file(path: str) -> SiteList | None:
    """None for a plain list or a spreadsheet."""
    if zipfile.is_zipfile(path) and (backup := changedetection.read_backup(path)):
        return backup
    data = read_bytes(path)
    if is_workbook(data):
        return None
    declared = html_body_declared_encoding(data) if data.lstrip().startswith(b"<") else None
    text = html_to_unicode(None, data)[1] if declared and "utf" not in declared else decode(data, path)
    if _MARKUP.match(text):
        return (opml.read if "<opml" in text.lower() else bookmarks.read_markup)(text, path)
    if _JSON.match(text) or Path(path).suffix.lower() == ".json":
        return _read_json(text, path)
    if Path(path).suffix.lower() in (".yaml", ".yml") or _YAML_KEY.search(text):
        return _read_yaml(text, path)
    return None


def _read_json(text: str, path: str) -> SiteList:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    if isinstance(document, dict) and "watching" in document:
        return changedetection.read_datastore(document, path)
    if isinstance(document, dict) and document.keys() & {"roots", "children"}:
        return bookmarks.read_tree(document, path)
    return own_format.read([document], path)


def _read_yaml(text: str, path: str) -> SiteList | None:
    documents, doubts = load_documents(text, path)
    if documents and all(isinstance(document, str) for document in documents):
        return None
    read = urlwatch.read if any(map(urlwatch.is_job, documents)) else own_format.read
    listed = read(documents, path)
    return replace(listed, problems=doubts + listed.problems)

"""Fetches the labelled pages from their public repositories into a folder. Run it again to go on."""

import argparse
import gzip
import posixpath
import sys
import zlib
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from urllib.request import urlopen

from evaluation.label_files import LABELS, Row, read_rows

_TIMEOUT = 60


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evaluation.fetch", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--server", default="https://raw.githubusercontent.com", help="has /REPO/COMMIT/PATH")
    parser.add_argument("--labels", type=Path, default=LABELS, help="the folder of labels")
    options = parser.parse_args(argv)
    rows = [row for path in sorted(options.labels.glob("*.jsonl")) for row in read_rows(path)]
    if not rows:
        parser.error(f"there are no labels in {options.labels}")
    origins = {file: origin for row in rows for file, origin in _origins(row)}
    failures = 0
    for file, origin in origins.items():
        url = f"{options.server.rstrip('/')}/{quote(origin)}"
        try:
            _save(url, options.folder, file)
        except (OSError, EOFError, ValueError, HTTPException, zlib.error) as error:
            print(f"{file}: {url}: {error}", file=sys.stderr)
            failures += 1
    print(f"{len(origins) - failures} of {len(origins)} files are in {options.folder}")
    return 1 if failures else 0


def _origins(row: Row) -> Iterator[tuple[str, str]]:
    """Each file of a case, and its repository, commit and path."""
    for saved in row.get("snapshots", [row]):
        yield saved["file"], f"{row['repo']}/{saved['commit']}/{saved['path']}"
    for sheet in row.get("styles", []):
        # A style sheet lies in the repository as it lies on the site, seen from the page.
        page_folder = posixpath.dirname(unquote(urlsplit(row["url"]).path)) or "/"
        relative = posixpath.relpath(unquote(urlsplit(sheet["url"]).path), page_folder)
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(row["path"]), relative))
        yield sheet["file"], f"{row['repo']}/{row['commit']}{path}"


def _save(url: str, folder: Path, file: str) -> None:
    path = (folder / file).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise ValueError("the file would be outside the folder")
    if path.exists():
        return
    with urlopen(url, timeout=_TIMEOUT) as response:
        body = response.read()
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(gzip.decompress(body) if url.endswith(".gz") else body)
    unfinished.replace(path)


if __name__ == "__main__":
    sys.exit(main())

"""The labelled cases together with their pages."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec

from evaluation import split
from evaluation.cases import AnyCase, LabelSet, PageCase, SeriesCase, Snapshot, StyleSheet
from evaluation.label_files import LABELS, Row, files_of, read_page, read_rows, with_text
from webref.archive import ArchiveWriter
from webref.errors import InputError

DEFAULT_FOLDER = Path("../shared/corpus")
# Pages have no date of capture. A fixed one keeps the figures the same from day to day.
_CAPTURED = datetime(2026, 1, 1, tzinfo=UTC)


class Corpus:
    """`folder` holds the pages. The labels are the repository's own."""

    def __init__(self, folder: Path = DEFAULT_FOLDER, labels: Path = LABELS) -> None:
        if not folder.is_dir():
            raise InputError(f"there is no corpus at {folder}; docs/evaluation.md says how to get one")
        self.folder = folder
        self.labels = labels

    def development(self, label_set: LabelSet[AnyCase]) -> list[AnyCase]:
        """The cases to train on, tune on and read."""
        return self._cases(label_set, set_aside=False)

    def set_aside(self, label_set: LabelSet[AnyCase]) -> list[AnyCase]:
        """The cases that only the gate may see."""
        return self._cases(label_set, set_aside=True)

    @cached_property
    def hosts_set_aside(self) -> frozenset[str]:
        pool, series = ([row["url"] for row in self._rows(name)] for name in ("pool", "changes"))
        return split.hosts_set_aside(pool, series)

    def read(self, saved: PageCase | Snapshot | StyleSheet) -> bytes:
        return read_page(self.folder, saved.file)

    def digest(self, label_set: LabelSet[AnyCase], *, set_aside: bool) -> str:
        """Changes with any label, page or style sheet on that side of the split."""
        rows = self._side(label_set.name, set_aside)
        digest = hashlib.sha256(msgspec.json.encode(rows, order="sorted"))
        for file in sorted({file for row in rows for file in files_of(row)}):
            digest.update(hashlib.sha256(read_page(self.folder, file)).digest())
        return digest.hexdigest()[:16]

    def pack(self, cases: Iterable[PageCase], archive: Path) -> None:
        """Write the cases' pages and style sheets as a WARC file to replay."""
        responses: dict[str, tuple[str, bytes]] = {}
        for case in cases:
            responses.setdefault(case.url, (case.content_type, self.read(case)))
            responses |= {sheet.url: ("text/css", self.read(sheet)) for sheet in case.styles}
        _write(archive, ((url, _CAPTURED, *response) for url, response in responses.items()))

    def pack_visit(self, visits: Sequence[tuple[SeriesCase, Snapshot]], archive: Path) -> None:
        """Write one snapshot of each watched page as a WARC file to replay."""
        _write(archive, ((case.url, shot.at, case.content_type, self.read(shot)) for case, shot in visits))

    def _rows(self, name: str) -> list[Row]:
        return read_rows(self.labels / f"{name}.jsonl")

    def _side(self, name: str, set_aside: bool) -> list[Row]:
        return [
            row for row in self._rows(name) if (split.host(row["url"]) in self.hosts_set_aside) == set_aside
        ]

    def _cases(self, label_set: LabelSet[AnyCase], set_aside: bool) -> list[AnyCase]:
        # Reading the text back parses every page, so it is kept, where git does not look.
        cached = self.labels.parent / ".cache" / f"{self.digest(label_set, set_aside=set_aside)}.jsonl"
        if not cached.exists():
            rows = [with_text(row, self.folder) for row in self._side(label_set.name, set_aside)]
            cached.parent.mkdir(exist_ok=True)
            with NamedTemporaryFile(dir=cached.parent, delete=False) as file:
                file.write(msgspec.json.Encoder().encode_lines(rows))
            Path(file.name).replace(cached)
        return [msgspec.convert(row, label_set.case_type) for row in read_rows(cached)]


def _write(archive: Path, responses: Iterable[tuple[str, datetime, str, bytes]]) -> None:
    archive.unlink(missing_ok=True)
    with closing(ArchiveWriter(archive)) as writer:
        for url, at, content_type, body in responses:
            writer.write(
                url, at, 200, [("Content-Type", content_type), ("Content-Length", str(len(body)))], body
            )

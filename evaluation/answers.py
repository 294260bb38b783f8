"""What webref answers for the cases: real commands, on the pages replayed from an archive."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from evaluation.cases import MentionCase, PageCase, PassageCase, SeriesCase, Snapshot
from evaluation.corpus import Corpus
from webref.errors import WebrefError
from webref.page import Page
from webref.page.regions import Region, Regions
from webref.text.folding import fold
from webref.urls import url_key

Item = dict[str, Any]
Visit = tuple[Snapshot, list[Item]]  # with the changes that were reported


@dataclass(frozen=True)
class Answers:
    """Each method starts from an empty store. A page that gave no item has an empty one."""

    corpus: Corpus
    checkout: Path
    settings: Sequence[str]
    scratch: Path

    def regions(self, page: Page) -> tuple[str, Callable[[int], Region] | None]:
        """The content, and each position's region. No field shows them, so this is this checkout's code."""
        regions = page.derived(Regions)
        return regions.content_text, regions.at

    def references(self, cases: Sequence[PassageCase], *settings: str) -> list[Item]:
        project = self._project(*settings)
        self.corpus.pack(cases, project.archive)
        urls, targets = [case.url for case in cases], [case.target for case in cases]
        items = project.crawl("references", "-a", "sources=none", pages=urls, targets=targets)
        found = {(url_key(item["url"]), url_key(item["target"])): item for item in items}
        return [found.get((url_key(case.url), url_key(case.target)), {}) for case in cases]

    def mentions(self, cases: Sequence[MentionCase]) -> list[Item]:
        project = self._project()
        self.corpus.pack(cases, project.archive)
        urls, names = [case.url for case in cases], [case.name for case in cases]
        items = project.crawl("references", "-a", "sources=none", pages=urls, names=names)
        found = {(url_key(item["url"]), fold(item["target"])): item for item in items}
        return [found.get((url_key(case.url), fold(case.name)), {}) for case in cases]

    def profiles(self, cases: Sequence[PageCase]) -> dict[str, Item]:
        project = self._project()
        self.corpus.pack(cases, project.archive)
        found = _by_url(project.crawl("profile", urls=[case.url for case in cases]))
        return {case.url: found.get(url_key(case.url), {}) for case in cases}

    def visits(self, cases: Sequence[SeriesCase]) -> list[Visit]:
        return list(self._watch(self._project(), cases))

    def digests(self, cases: Sequence[SeriesCase], days: Iterable[date]) -> dict[date, Item]:
        project = self._project()
        list(self._watch(project, cases))
        return {day: json.loads(project.run("digest", f"--until={day}", "--format=json")) for day in days}

    def _watch(self, project: "_Project", cases: Sequence[SeriesCase]) -> Iterator[Visit]:
        for step in range(max(len(case.snapshots) for case in cases)):
            due = [(case, case.snapshots[step]) for case in cases if step < len(case.snapshots)]
            self.corpus.pack_visit(due, project.archive)
            found = _by_url(project.crawl("watch", sites=[case.url for case, _ in due]))
            for case, snapshot in due:
                yield snapshot, found.get(url_key(case.url), {}).get("changes") or []

    def _project(self, *settings: str) -> "_Project":
        return _Project(self.checkout, [*self.settings, *settings], Path(mkdtemp(dir=self.scratch)))


@dataclass(frozen=True)
class _Project:
    checkout: Path
    settings: list[str]
    folder: Path

    @property
    def archive(self) -> Path:
        return self.folder / "pages.warc"

    def crawl(self, spider: str, *words: str, **lists: list[str]) -> list[Item]:
        for name, urls in lists.items():
            listed = self.folder / f"{name}.txt"
            listed.write_text("\n".join(dict.fromkeys(urls)), encoding="utf-8")
            words += ("-a", f"{name}={listed}")
        feed = self.folder / "items.jsonl"
        feed.write_bytes(b"")
        self.run("crawl", spider, *words, "-O", str(feed))
        return [json.loads(line) for line in feed.read_bytes().splitlines()]

    def run(self, *words: str) -> str:
        # These come last, so that no setting sends a run to the real sites or into somebody's store.
        fixed = [f"WEBREF_ARCHIVE={self.archive}", f"WEBREF_DATABASE_URL=sqlite:///{self.folder}/store.db"]
        command = [
            sys.executable,
            "-m",
            "scrapy",
            *words,
            *(f"--set={each}" for each in self.settings + fixed),
        ]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("WEBREF_")}
        # The tokeniser that every install has, so that the figures do not depend on the extras.
        environment = inherited | {
            "PYTHONPATH": str(self.checkout),
            "TZ": "UTC",
            "WEBREF_TOKENIZER": "janome",
        }
        done = subprocess.run(command, cwd=self.checkout, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise WebrefError(f"{done.stderr[-2000:]}scrapy {words[0]} ended with status {done.returncode}")
        return done.stdout


def _by_url(items: list[Item]) -> dict[str, Item]:
    return {url_key(item["url"]): item for item in items}

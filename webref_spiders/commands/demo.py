"""`scrapy demo`: all three spiders on a made-up web, by the commands that a user would type."""

import argparse
import json
import os
import shlex
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from webref.analysis.changes import Change
from webref.errors import InputError, WebrefError
from webref.output.changes import as_line
from webref.output.translation import translator
from webref.store.accounts import account_id
from webref.store.brands import find_brand
from webref.store.database import Store
from webref_spiders.cli.command import WebrefCommand

_LAST_WORDS = """
== Read it ==
The brand's report: {folder}/report.html, report-ja.html and report.xlsx
The newspaper: {newspaper}
The web page, on the demo's data:
  {program} serve --no-schedule -s {store}

== Try your own URL ==
  {program} crawl references -a targets=https://example.com/ -O references.xlsx
  {program} report https://example.com/
  {program} crawl profile -a urls=https://example.com/ -O profile.json
  {program} crawl watch -a sites=https://example.com/ -o changes.csv"""


class Command(WebrefCommand):
    usage = "[--folder FOLDER]"
    summary = "Run everything on a small made-up web, with no network"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--folder", type=Path, default=Path("demo-output"), help="default: demo-output")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref_spiders.demo import TARGET, pages_of, write_archive
        from webref_spiders.demo.brands import BRAND, BRANDS, FEED, pages_about_brands

        if args:
            raise InputError(f"usage: demo {self.syntax()}")
        self.folder: Path = opts.folder
        self.folder.mkdir(parents=True, exist_ok=True)
        for old in self.folder.glob("demo.db*"):
            old.unlink()
        self.database_url = f"sqlite:///{self.folder / 'demo.db'}"
        self.store_setting = f"WEBREF_DATABASE_URL={self.database_url}"
        pages, watched, now = pages_of("first"), pages_of("second"), datetime.now(UTC)
        before, since = (pages_about_brands(now.date(), is_later=is_later) for is_later in (False, True))
        write_archive(self.folder / "yesterday.warc.gz", pages | before, now - timedelta(days=1))
        write_archive(self.folder / "today.warc.gz", pages | watched | since, now)
        unwatched = [url for url in pages if url not in watched]

        print(f"== What the web says about {TARGET} ==", flush=True)
        for brand in BRANDS:
            self._run("brands", "add", *brand, stdout=subprocess.DEVNULL)
        where = ("brands=stored", f"pages={' '.join(unwatched)}", f"feeds={FEED}", "sources=none")
        self._crawl("yesterday", "references", *where)
        self._crawl("today", "references", f"targets={TARGET}", *where)
        self._run("report", TARGET)
        print("\n== A brand beside its competitor ==", flush=True)
        self._report(BRAND)
        print("\n== Who says it ==", flush=True)
        for item in self._crawl("today", "profile", f"urls={' '.join(unwatched)}"):
            print(
                "{url}\n  publisher: {publisher} ({publisher_kind})\n  subject:   {subject}".format_map(item)
            )
        print("\n== What changed between two visits ==", flush=True)
        self._crawl("yesterday", "watch", f"sites={' '.join(watched)}")
        for item in self._crawl("today", "watch", f"sites={' '.join(watched)}"):
            print(item["url"])
            for change in item["changes"]:
                print(f"  {change['kind']}:", as_line(Change(**change), translator("en")))

        newspaper = self.folder / "newspaper.html"
        self._run("filters", "add", "Recalls", "recall* OR リコール", stdout=subprocess.DEVNULL)
        with newspaper.open("wb") as file:
            self._run("digest", "--days", "2", "--format", "html", stdout=file)
        store = shlex.quote(self.store_setting)
        print(_LAST_WORDS.format(folder=self.folder, newspaper=newspaper, program=_program(), store=store))

    def _report(self, brand: str) -> None:
        """Built once for all its forms, where `report` would start four times."""
        from webref.report.overview import outline, page, workbook
        from webref.report.overview.period import Period
        from webref.report.overview.reading import read_overview

        with Store(self.database_url, create=False) as store, store.read() as connection:
            owner = account_id(connection)
            overview = read_overview(connection, owner, find_brand(connection, owner, brand), Period())
        english = translator("en")
        for name, say in (("report.html", english), ("report-ja.html", translator("ja"))):
            (self.folder / name).write_text(page.as_html(overview, say), encoding="utf-8")
        (self.folder / "report.xlsx").write_bytes(workbook.as_xlsx(overview, english))
        print(outline.as_text(overview, english, only=("complaints", "competitors")), end="")

    def _crawl(self, day: str, spider: str, *arguments: str) -> list[dict[str, Any]]:
        feed = self.folder / f"{spider}.jsonl"
        words = [word for argument in arguments for word in ("-a", argument)]
        # Only `profile` renders, so that a missing browser is told once.
        render = self.config.render if spider == "profile" else "never"
        settings = ["-s", f"WEBREF_ARCHIVE={self.folder / day}.warc.gz", "-s", f"WEBREF_RENDER={render}"]
        self._run("crawl", spider, *words, *settings, "-O", str(feed))
        return sorted(map(json.loads, feed.read_bytes().splitlines()), key=lambda item: item["url"])

    def _run(self, *words: str, stdout: Any = None) -> None:
        # The user's own store, account and queue stay out of it.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("WEBREF_")}
        environment["WEBREF_CHROMIUM"] = self.config.chromium or ""
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        command = [sys.executable, "-m", "webref_spiders.cli", *words, "-s", self.store_setting]
        if subprocess.run(command, env=environment, stdout=stdout, check=False).returncode:
            raise WebrefError(f"the demo's `{words[0]}` failed")


def _program() -> str:
    """How the user started us, so that the commands that we print can be pasted."""
    program = Path(sys.argv[0])
    if program.suffix == ".py":
        return "scrapy"
    return shlex.quote(
        str(program.relative_to(Path.cwd()) if program.is_relative_to(Path.cwd()) else program)
    )

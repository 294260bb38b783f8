"""Writes the two dumps with the release that is on PYTHONPATH: see README.md."""

import sqlite3
import subprocess
import tempfile
from pathlib import Path

import pages

from tests.support import Project, Reply, Server
from tests.support.services import Postgres

HERE = Path(__file__).parent


def fill(project, webhook):
    def run(*words, account="local", input=None):
        result = project.run(*words, settings={"WEBREF_ACCOUNT": account}, input=input)
        assert result.code == 0, result.log

    (project.folder / "sites.yaml").write_text(pages.SITES)
    for account in pages.ACCOUNTS:
        if account != "local":
            run("accounts", "add", account, input="correct horse\n")
    run("filters", "add", "Recalls", "recall* OR リコール")
    run("filters", "add", "Harbour", "path OR lamp", "--site", "harbour-post.example")
    run("alerts", "add", webhook, "--every", 24)
    for visit in range(pages.NEXT):
        web = pages.watched(visit, visit) | pages.referrers(visit)
        web["https://wire.example/feed.xml"] = Reply(web["https://wire.example/feed.xml"], 200, "text/xml")
        archive = project.archive(web, pages.TIMES[visit])
        for account, settings in pages.ACCOUNTS.items():
            settings = archive | settings | {"WEBREF_ACCOUNT": account}
            project.crawl("watch", sites="sites.yaml", settings=settings)
            if account in pages.TARGETS and visit >= pages.LAST_STORED - 1:
                project.crawl("references", targets=pages.TARGETS[account], sources="none", settings=settings)
    project.crawl("profile", urls=["shimbun.example", "review.example/local", "no.example"], settings=archive)


with Server() as server, Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
    fill(Project(folder), server.url("/"))
    dump = sqlite3.connect(Path(folder, "webref.db")).iterdump()
    (HERE / "sqlite.sql").write_text("\n".join(dump) + "\n")

    (again := Path(folder, "again")).mkdir()
    fill(Project(again, url := postgres.new_database()), server.url("/"))
    dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", url], text=True).splitlines()
    statements = (line for line in dump if line and not line.startswith(("--", "\\")))
    (HERE / "postgresql.sql").write_text("\n".join(statements) + "\n")

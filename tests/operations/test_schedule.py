"""The cron and systemd examples, and the doctor."""

import configparser
import re
import shlex
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import html
from tests.support.project import ROOT
from tests.support.services import wait_until


@pytest.fixture
def localised(project):
    """Reads an example with /srv/webref moved to the test's folder, where `webref` then exists."""
    program = project.folder / ".venv/bin/webref"
    program.parent.mkdir(parents=True)
    program.write_text(f'#!/bin/sh\nPYTHONPATH={ROOT} exec {sys.executable} -m webref_spiders.cli "$@"\n')
    program.chmod(0o755)
    return lambda name: (ROOT / "examples" / name).read_text().replace("/srv/webref", str(project.folder))


@pytest.fixture
def archive(project):
    """A site and a target in the store, and the setting that keeps the examples off the network."""
    archive = project.archive({"https://a.example/": html("<p>Kite sale</p>")})
    project.crawl("watch", sites="a.example", settings=archive)
    project.crawl("references", targets="a.example", sources="none", settings=archive)
    return archive


def test_cron(project, localised, archive):
    lines = [line for line in localised("crontab").splitlines() if line and not line.startswith("#")]
    environment = dict(line.split("=", 1) for line in lines if line[0].isupper()) | archive
    for line in (line for line in lines if not line[0].isupper()):
        command = line.split(maxsplit=5)[5]
        done = subprocess.run(
            ["/bin/sh", "-c", command], env=environment, cwd="/", capture_output=True, text=True
        )
        assert (done.returncode, done.stdout + done.stderr) == (0, ""), "cron would send mail"
    assert "watch finished" in (project.folder / "watch.log").read_text()
    assert "<html" in (project.folder / "newspaper.html").read_text()
    assert project.sql("SELECT count(*) FROM runs") == [(4,)]


def test_the_cron_newspaper_has_all_of_yesterday_and_outlasts_a_failure(project, localised):
    afternoon = datetime.now(UTC).replace(hour=15) - timedelta(days=1)
    for at, news in ((afternoon - timedelta(days=2), ""), (afternoon, "<p>The lamp is recalled</p>")):
        archive = project.archive({"https://a.example/": html(f"<p>Kite sale</p>{news}")}, at)
        project.crawl("watch", sites="a.example", settings=archive)
    lines = localised("crontab").splitlines()
    environment = dict(line.split("=", 1) for line in lines if line[:1].isupper()) | {"TZ": "UTC"}
    [command] = [line.split(maxsplit=5)[5] for line in lines if "webref digest" in line]
    for status in (0, 1):
        assert subprocess.run(["/bin/sh", "-c", command], env=environment).returncode == status
        assert "The lamp is recalled" in (project.folder / "newspaper.html").read_text()
        (project.folder / "webref.db").write_bytes(b"not a database" * 100)


def test_every_scheduled_example_has_a_time_limit():
    jobs = [line for line in (ROOT / "examples/crontab").read_text().splitlines() if re.match(r"[*\d]", line)]
    assert jobs and all(re.search(r"timeout .*-k \w+ \w+ webref ", job) for job in jobs)
    units = [path.read_text() for path in (ROOT / "examples").glob("webref-*.service")]
    assert units and all("TimeoutStartSec=" in unit for unit in units)


def verified(project, localised, archive, *names):
    """How systemd would start the first of these units, as arguments of Popen."""
    analyze = shutil.which("systemd-analyze") or pytest.skip("systemd is not installed")
    units = [project.folder / name for name in names]
    for unit in units:
        unit.write_text(localised(unit.name))
    verdict = subprocess.run([analyze, "verify", *units], capture_output=True, text=True)
    assert verdict.returncode == 0 and "webref" not in verdict.stderr, verdict.stderr
    parser = configparser.ConfigParser()
    parser.read(units[0])
    service = parser["Service"]
    environment = dict([service["Environment"].split("=", 1)]) | archive
    return {"args": shlex.split(service["ExecStart"]), "env": environment, "cwd": service["WorkingDirectory"]}


@pytest.mark.parametrize("job", ["watch", "follow"])
def test_systemd(job, project, localised, archive):
    subprocess.run(
        **verified(project, localised, archive, f"webref-{job}.service", f"webref-{job}.timer"), check=True
    )
    assert project.sql("SELECT status FROM runs") == [("finished",)] * 3


def test_the_server_under_systemd(project, localised, archive):
    start = verified(project, localised, archive, "webref.service")
    start["args"] += ["--port", "0"]
    with subprocess.Popen(**start) as server:
        try:
            wait_until(
                lambda: (
                    project.sql("SELECT count(DISTINCT kind) FROM jobs WHERE outcome = 'finished'") == [(2,)]
                )
            )
        finally:
            server.terminate()
    assert server.returncode == 0


@pytest.mark.usefixtures("chromium")
def test_the_doctor_finds_all_well(project, webhook):
    project.run("alerts", "add", webhook.url("/hook"))
    result = project.run("doctor", "--send", settings={"WEBREF_RENDER": None})
    assert result.code == 0 and [line.split()[0] for line in result.out.splitlines()] == ["ok"] * 4
    assert webhook.messages == ["A test from webref"]


def test_the_doctor_names_each_trouble(project, webhook):
    project.run("alerts", "add", webhook.url("/hook"))
    webhook.status = 404
    settings = {"WEBREF_RENDER": None, "WEBREF_CHROMIUM": "/no/browser", "WEBREF_ARCHIEVE": "x"}
    result = project.run("doctor", "--send", settings=settings)
    assert result.code == 1 and result.out.count("FAIL") == 3
    assert all(words in result.out for words in ("did you mean WEBREF_ARCHIVE?", "playwright install", "404"))
    (project.folder / "webref.db").write_bytes(b"not a database" * 100)
    assert "FAIL  store" in project.run("doctor").out

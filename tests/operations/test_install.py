"""Installed away from the checkout: from a wheel, from a git URL, and as an egg on scrapyd."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.support import Project, Server, html
from tests.support.project import ROOT
from tests.support.services import free_port, is_listening, wait_until

BIN = Path(sys.executable).parent
CLEAN = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("WEBREF_", "SCRAPY", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE"))
}
PAGE = html(
    '<p>We like <a href="https://lamp.example/">this lamp</a>.</p><footer>© 2026 Mihon Inc.</footer>',
    "Desk lamps",
)


def run(*command, cwd, check=True, env=CLEAN):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def installed_files(venv):
    """Each file of webref, with its hash."""
    (record,) = venv.glob("lib/*/site-packages/webref-*.dist-info/RECORD")
    return {line for line in record.read_text().splitlines() if ".dist-info/" not in line}


@pytest.fixture
def checkout(tmp_path):
    """A copy, so that builds leave nothing in the real one."""
    folder = tmp_path / "checkout"
    for name in ("webref", "webref_spiders", "pipelines", "evaluation"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".cache"))
    for name in ("pyproject.toml", "setup.py", "scrapy.cfg", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def test_a_wheel_and_a_git_url_in_a_clean_environment(tmp_path, checkout):
    home, tools = tmp_path / "home", tmp_path / "venv/bin"
    home.mkdir()
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=checkout)
    (wheel,) = checkout.glob("dist/*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", tools.parent, cwd=home)
    pip = [sys.executable, "-m", "pip", "--python", tools / "python"]
    # Compiling every module of every dependency would take longer than the rest of the test.
    run(*pip, "install", "--no-compile", wheel, "--constraint", ROOT / "requirements.txt", cwd=home)
    from_wheel = installed_files(tools.parent)
    demo = run(tools / "webref", "demo", cwd=home).stdout
    assert "ひかり照明株式会社" in demo and "Akari 2 desk lamp — In stock → Sold out" in demo
    assert "Beside competitors" in demo and "Complaints (" in demo
    assert all((home / "demo-output" / name).stat().st_size for name in ("report.html", "report.xlsx"))

    for setting, extra in [
        ("WEBREF_DATABASE_URL=postgresql://127.0.0.1:1/webref", "postgres"),
        ("WEBREF_REDIS_URL=redis://127.0.0.1:1", "redis"),
        ("WEBREF_TOKENIZER=fugashi", "fast"),
    ]:
        words = ["-a", "urls=a.example", "-s", "WEBREF_ARCHIVE=demo-output", "-s", setting]
        (line,) = run(tools / "webref", "crawl", "profile", *words, cwd=home, check=False).stderr.splitlines()
        assert f"pip install '.[{extra}]'" in line

    run(*pip, "uninstall", "--yes", "webref", cwd=home)
    shutil.rmtree(checkout / "build")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@webref.example"]
    for words in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *words, cwd=checkout)
    run(*pip, "install", "--no-compile", f"git+{checkout.as_uri()}", cwd=home)
    assert installed_files(tools.parent) == from_wheel
    with Server({"/": PAGE}) as server:
        crawl = [
            tools / "webref",
            "crawl",
            "profile",
            "-a",
            f"urls={server.url()}",
            "-s",
            "WEBREF_RENDER=never",
        ]
        assert "Mihon Inc" in json.loads(run(*crawl, "-o", "-:jsonl", cwd=home).stdout)["publisher"]

    port = free_port()
    serve = [tools / "webref", "serve", "--no-schedule", "--port", str(port)]
    with subprocess.Popen(serve, cwd=home, env=CLEAN) as web:
        try:
            wait_until(lambda: is_listening(port))
            assert httpx.get(f"http://127.0.0.1:{port}/", timeout=60).status_code == 200
        finally:
            web.terminate()


def test_another_package_named_pipelines(project):
    (project.folder / "pipelines.py").write_text("class Theirs: ...\n")
    result = project.crawl(
        "profile", urls="a.example", settings=project.archive({"https://a.example/": PAGE}), check=False
    )
    (line,) = result.log.splitlines()
    assert result.code == 1 and "another package named pipelines" in line and "pipelines.py" in line


@pytest.mark.usefixtures("chromium")
def test_scrapyd(tmp_path, checkout):
    home, port = tmp_path / "scrapyd", free_port()
    home.mkdir()
    (home / "scrapyd.conf").write_text(
        f"[scrapyd]\nhttp_port = {port}\nitems_dir = items\npoll_interval = 0.2\n"
    )
    config = checkout / "scrapy.cfg"
    config.write_text(config.read_text().replace(":6800", f":{port}"))
    project = Project(tmp_path)
    archive = project.archive({"https://blog.example/": PAGE})["WEBREF_ARCHIVE"]
    api = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=200)

    def job(spider, database=project.database_url, **arguments):
        settings = [f"WEBREF_ARCHIVE={archive}", f"WEBREF_DATABASE_URL={database}"]
        settings += ["WEBREF_RENDER=always"] * (spider == "profile")
        data = {"project": "webref", "spider": spider, "setting": settings, **arguments}
        job_id = api.post("/schedule.json", data=data).json()["jobid"]
        wait_until(lambda: api.get("/status.json", params={"job": job_id}).json()["currstate"] == "finished")
        feed = home / f"items/webref/{spider}/{job_id}.jl"
        items = list(map(json.loads, feed.read_text().splitlines())) if feed.exists() else []
        return items, (home / f"logs/webref/{spider}/{job_id}.log").read_text()

    with subprocess.Popen([BIN / "scrapyd"], cwd=home, env=CLEAN, stdout=subprocess.DEVNULL) as scrapyd:
        try:
            wait_until(lambda: is_listening(port))
            assert json.loads(run(BIN / "scrapyd-deploy", cwd=checkout).stdout)["status"] == "ok"
            assert zipfile.is_zipfile(next(home.glob("eggs/webref/*.egg")))
            (profile,), log = job("profile", urls="blog.example")
            assert "Mihon Inc" in profile["publisher"] and profile["errors"] == [] and "rendered 1" in log
            (reference,), _ = job("references", targets="lamp.example", pages="blog.example", sources="none")
            assert (reference["passage"], reference["errors"]) == ("We like this lamp.", [])
            (visit,), _ = job("watch", sites="blog.example")
            assert visit["status"] == "baseline"
            items, log = job("watch", "sqlite:///relative.db", sites="blog.example")
            assert items == [] and "absolute path" in log
        finally:
            scrapyd.terminate()
    for table in ("profiles", "page_references", "visits"):
        assert project.sql(f"SELECT count(*) FROM {table}") == [(1,)]

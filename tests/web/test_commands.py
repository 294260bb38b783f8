"""`scrapy serve` and `scrapy accounts` as processes, with real crawls behind "check now"."""

import re
import time

import httpx

from tests.support import html
from webref.store.accounts import Account
from webref.store.database import Store
from webref.urls import ListedUrl
from webref_spiders.cli.checking import Crawls

TARGET = "https://target.example/"


def outcome(client, spider, url):
    check = client.post("/api/v1/checks", json={"spider": spider, "url": url}).json()
    while check["status"] in ("waiting", "running"):
        time.sleep(0.2)
        check = client.get(f"/api/v1/checks/{check['id']}").json()
    return check


def test_an_account_checks_a_site_and_a_target_with_the_servers_settings(project):
    assert "8 characters" in project.run("accounts", "add", "alice", input="short\n").log
    assert project.run("accounts", "add", "alice", input="correct horse\r\n").code == 0
    assert project.sql("SELECT password_hash FROM accounts WHERE name = 'alice'")[0][0].startswith(
        "$argon2id$"
    )
    # A typed URL must be fetched even where a file has its name.
    (project.folder / "blog.example").write_text("https://from-the-file.example/")
    blog = html(f'<p>A fine <a href="{TARGET}">guide</a> to desk lamps.</p>', "Blog")
    archive = project.archive({"https://blog.example/": blog, TARGET: html("<p>Lamps</p>")})
    process = project.start("serve", "--no-schedule", "--port", 0, settings=archive)
    try:
        origin = process.stdout.readline().split()[-1]
        with httpx.Client(base_url=origin, trust_env=False, timeout=60) as client:
            form = {"name": "alice", "password": "correct horse", "kind": "api"}
            for path in ("/login", "/account"):
                csrf = client.get("/login").text.split('name="csrf" value="')[1].partition('"')[0]
                reply = client.post(path, data=form | {"csrf": csrf}, follow_redirects=True)
            client.headers["Authorization"] = (
                "Bearer " + reply.text.split('id="secret">')[1].partition("<")[0]
            )

            check = outcome(client, "watch", "blog.example")
            assert check["status"] == "finished"
            assert re.fullmatch(r"watch finished in \d+ s: baseline 1\.", check["message"])
            assert [site["url"] for site in client.get("/api/v1/sites").json()["items"]] == ["blog.example"]
            assert 'href="/sites/1"' in client.get(f"/checks/{check['id']}").text
            assert outcome(client, "references", TARGET)["status"] == "finished"
            [found] = client.get("/api/v1/references").json()["items"]
            assert found["passage"] == "A fine guide to desk lamps."

        assert project.sql("SELECT value FROM server_secrets WHERE name = 'address'") == [
            (origin.rstrip("/"),)
        ]
        taken = project.run("serve", "--no-schedule", "--port", httpx.URL(origin).port)
        assert taken.code == 1 and "in use" in taken.log
    finally:
        process.terminate()
        _, log = process.communicate(timeout=60)
    assert (process.returncode, log) == (0, "")

    assert "--yes" in project.run("accounts", "remove", "alice").log
    assert project.run("accounts", "remove", "alice", "--yes").code == 0
    assert project.sql("SELECT id FROM sites UNION SELECT id FROM targets") == []


def test_the_crawler_itself_keeps_other_accounts_out_of_the_private_network(project, server):
    """The form's test of the name cannot tell where a public-looking name leads."""
    project.run("accounts", "add", "alice", input="correct horse\n")
    server.pages["/"] = html("<p>Internal</p>")
    settings = [f"WEBREF_DATABASE_URL={project.database_url}", "WEBREF_ALLOW_PRIVATE=True"]
    settings += [f"{name}={value}" for name, value in project.settings.items()]
    url = ListedUrl.parse(server.url())
    with Store(project.database_url) as store:
        crawls = Crawls(store, settings)
        _, message = crawls("profile", url, Account(2, "alice", None))
        assert "private address" in message and server.requests == []
        assert crawls("profile", url, Account(1, "local", None)).finding.verdict == "profiled"
        assert server.paths == ["/"]


def test_a_check_tells_its_outcome_without_a_log(project, server):
    settings = [f"WEBREF_DATABASE_URL={project.database_url}", "LOG_ENABLED=False", "DOWNLOAD_DELAY=0"]
    url, local = ListedUrl.parse(server.url("/gone")), Account(1, "local", None)
    with Store(project.database_url) as store:
        finding, message = Crawls(store, settings)("profile", url, local)
        refused = Crawls(store, [*settings, "WEBREF_RENDER=perhaps"])("profile", url, local)
    skipped, summary = message.splitlines()
    assert finding.is_failure and skipped == f"Skipped {url.given}: HTTP 404"
    assert summary.startswith("profile finished in ") and summary.endswith(" s: skipped 1.")
    assert refused.finding.is_failure and refused[1].startswith("WEBREF_RENDER=perhaps")

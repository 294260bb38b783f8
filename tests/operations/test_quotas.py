"""An account's quotas hold wherever something is added, and take nothing away."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
import sqlalchemy as sa

from tests.support import html
from tests.support.project import NEW_YEAR
from tests.web.world import Visitor, app_for, texts
from webref.alerts.destinations import save_destination
from webref.errors import InputError
from webref.references.followed import Followed
from webref.store import accounts, targets
from webref.store.brands import save_brand
from webref.store.database import Store
from webref.store.filters import save_filter
from webref.store.quotas import COUNTED, Quota, set_quota
from webref.store.target_pages import add_pages
from webref.store.watching.listing import save_sites
from webref.urls import ListedUrl
from webref.watching import Site

LOCAL = 1


def upload(connection, owner, n):
    """Each to a target of its own."""
    url = ListedUrl.parse(f"https://{n}.example/")
    targets.add_targets(connection, owner, [url])
    add_pages(connection, targets.target_ids(connection, owner, [url.key])[url.key], [url])


ADDERS = {
    "sites": lambda connection, owner, n: save_sites(connection, owner, [Site(url=f"https://{n}.example/")]),
    "targets": lambda connection, owner, n: save_brand(
        connection, owner, Followed.of_name(f"Kite{n}", "brand")
    ),
    "pages": upload,
    "filters": lambda connection, owner, n: save_filter(connection, owner, f"Filter {n}", "kite"),
    "destinations": lambda connection, owner, n: save_destination(
        connection, owner, f"json://{n}.example/", allow_private=True
    ),
}


def write(store, action, *arguments):
    with store.write() as connection:
        return action(connection, *arguments)


def count(store, what):
    with store.read() as connection:
        return connection.scalar(
            sa.text(f"SELECT count(*) FROM {'target_pages' if what == 'pages' else what}")
        )


@pytest.mark.parametrize("what", COUNTED)
def test_only_more_is_refused_and_only_to_that_account(store, what):
    add, other = ADDERS[what], write(store, accounts.add_account, "alice", "hash").id
    write(store, set_quota, LOCAL, Quota(**{what: 2}))
    for owner, n in ((other, 0), (other, 1), (other, 2), (LOCAL, 0), (LOCAL, 1)):
        write(store, add, owner, n)
    with pytest.raises(InputError, match="is 2, and this would make 3"):
        write(store, add, LOCAL, 2)
    write(store, set_quota, LOCAL, Quota(**{what: 0}))
    write(store, add, LOCAL, 1)
    assert count(store, what) == 5


def test_requests_at_once_do_not_pass_it_together(store):
    def add(n):
        with suppress(InputError):
            write(store, ADDERS["filters"], LOCAL, n)

    write(store, set_quota, LOCAL, Quota(filters=3))
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(add, range(16)))
    assert count(store, "filters") == 3


def test_a_targets_older_interval_is_kept_and_stretched(store):
    brand = replace(Followed.of_name("Kite", "brand"), interval=timedelta(hours=2))
    write(store, save_brand, LOCAL, brand)
    write(store, set_quota, LOCAL, Quota(interval_seconds=6 * 3600))
    write(store, save_brand, LOCAL, replace(brand, near=("string",)))
    with pytest.raises(InputError, match="shortest interval is 6h"):
        write(store, save_brand, LOCAL, replace(brand, interval=timedelta(hours=3)))
    write(store, targets.mark_followed, LOCAL, [brand], NEW_YEAR)
    with store.read() as connection:
        for hours, is_due in ((5, False), (6, True)):
            at = NEW_YEAR + timedelta(hours=hours)
            assert bool(targets.stored_targets(connection, LOCAL, due_at=at)) == is_due
            assert bool(targets.accounts_with_due_targets(connection, at)) == is_due


def test_the_commands_and_crawls(project):
    archive = project.archive({"https://a.example/": html("<p>Kite sale</p>")})
    (project.folder / "sites.yaml").write_text("- {url: a.example, interval: 5m}")
    assert project.run("sites", "add", "sites.yaml").code == 0
    shown = project.run("accounts", "quota", "local", "sites=2", "targets=0", "interval=10h").out
    assert shown == "sites=2 targets=0 pages=none filters=none destinations=none interval=10h\n"
    for words in (
        ["sites", "add", "b.example", "c.example"],
        ["crawl", "watch", "-a", "sites=b.example c.example"],
        ["crawl", "references", "-a", "targets=b.example"],
    ):
        result = project.run(*words, settings=archive)
        assert result.code == 2 and "Traceback" not in result.log
        assert "this account's quota of" in result.log.splitlines()[-1]
    project.crawl("watch", sites="sites.yaml", settings=archive)
    assert project.sql("SELECT substr(due_at, 1, 16) FROM sites") == [("2026-01-01 09:00",)]
    assert project.run("accounts", "quota", "local", "interval=none").out == shown.replace("10h", "none")
    for word in ("site=3", "sites=-1", "sites", "interval=soon", "interval=1s"):
        result = project.run("accounts", "quota", "local", word)
        assert result.code == 2 and len(result.log.splitlines()) == 1


@pytest.mark.parametrize(
    ("path", "fields", "said"),
    [
        ("/sites/new", {"url": "https://a.example/"}, "上限は0件"),
        ("/sites/new", {"url": "https://a.example/", "interval": "5m"}, "2h 以上"),
        ("/targets", {"url": "https://a.example/"}, "上限は0件"),
        ("/filters", {"label": "Kites", "expression": "kite"}, "上限は0件"),
    ],
)
def test_the_web_page_and_its_api(project, path, fields, said):
    with Store(project.database_url) as store:
        write(store, set_quota, LOCAL, Quota(0, 0, 0, 0, 0, 7200))
        visitor = Visitor(app_for(store), headers={"accept-language": "ja"})
        reply = visitor.submit(path, **fields)
        assert said in texts(reply, "[role=alert]")[0] and next(iter(fields.values())) in reply.text
        refusal = visitor.post(f"/api/v1{path.removesuffix('/new')}", json=fields)
        assert refusal.status_code == 422 and "this account's" in refusal.json()["detail"]


def test_a_list_is_refused_before_its_review_and_stays_on_the_form(store):
    write(store, set_quota, 1, Quota(sites=2))
    user, listed = Visitor(app_for(store)), "a.example b.example"
    assert user.submit("/sites/import", text=listed).status_code == 200 and user.items("/sites") == []
    refused = user.submit("/sites/import", text=f"{listed} c.example")
    assert "quota of sites is 2" in texts(refused, "[role=alert]")[0]
    assert texts(refused, "textarea") == [f"{listed} c.example"]

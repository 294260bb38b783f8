"""A small store with something in every table, and a client that uses the pages as a browser does."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from argon2 import PasswordHasher, profiles
from fastapi.testclient import TestClient
from selectolax.lexbor import LexborHTMLParser

from tests.support.services import wait_until
from webref.config import Config
from webref.items import Profile, Reference
from webref.references.followed import Followed
from webref.store import accounts, alerts, keys, lists
from webref.store.brands import save_brand
from webref.store.correcting import Subject, correct
from webref.store.filters import save_filter
from webref.store.profiles import save_profiles
from webref.store.runs import finish_run, start_run
from webref.store.saving_references import save_references
from webref.store.source_runs import SourceRun, save_source_runs
from webref.store.subscriptions import insert_subscription
from webref.store.target_pages import Attempt, add_pages, page_list, save_attempts
from webref.store.target_states import note_run
from webref.store.targets import add_targets, stored_targets
from webref.store.watching.listing import save_sites
from webref.store.watching.tables import changes, held_back, sites, visits
from webref.urls import ListedUrl
from webref.watching import Site
from webref.web.app import create_app
from webref.web.checks import Ending
from webref.web.findings import Finding
from webref.web.pages import ROUTERS

NOON = datetime(2026, 3, 10, 12).astimezone().astimezone(UTC)
PASSWORD = "correct horse"
# A hash holds its own cost, so the product checks this one as it does any other, but at once.
PASSWORD_HASH = PasswordHasher.from_parameters(profiles.CHEAPEST).hash(PASSWORD)
HOSTILE = (
    "=1+1 \"'></title></textarea></option></svg><td><script>window.harmed=1</script>"
    "<img src=x onerror=window.harmed=1 class=planted>{{7*7}}{0}&amp;\u202e\x1b" + "W" * 60
)


def add_user(store, name):
    with store.write() as connection:
        if name == accounts.LOCAL_ACCOUNT:
            keys.set_password(connection, accounts.get_account(connection), PASSWORD_HASH)
            return accounts.account_id(connection)
        return accounts.add_account(connection, name, PASSWORD_HASH).id


def add_site(connection, owner, url, **options):
    return save_sites(connection, owner, [Site(url=url, **options)])[0]


def add_changes(connection, owner, site_id, texts, at=NOON, **columns):
    insert = visits.insert().values(site_id=site_id, at=at, status="changed").returning(visits.c.id)
    shared = {"account_id": owner, "site_id": site_id, "visit_id": connection.scalar(insert), "at": at}
    shared |= {"kind": "added", "block_type": "paragraph"} | columns
    connection.execute(changes.insert(), [shared | {"text": text} for text in texts])


def reference(url, target, passage, **fields):
    shared = {"same_site": False, "source": "pages", "fetched_at": NOON, "passage_type": "description"}
    return Reference(url=url, target=target, passage=passage, **(shared | fields))


def fill(store, owner, name, text):
    """Puts `name` in every URL and `text` in every other field. Returns each row's id by route parameter."""
    url = f"https://{name}.example/"
    with store.write() as connection:
        ids = {
            "site_id": _fill_site(connection, owner, url, text),
            "filter_id": save_filter(connection, owner, text[:200], f'harmed OR {name} OR "<script>"').id,
            "destination_id": _fill_destination(connection, owner, text),
            "subscription_id": _fill_subscription(connection, owner, text),
            "run_id": _fill_run(connection, owner, url, text),
        }
        _fill_pages(connection, owner, url, text)
        hiding = correct(connection, owner, Subject(site=f"spam.{name}.example"), {"hidden": None})
        keys.issue_key(connection, owner, "feed", text)
        return ids | {
            "correction_id": hiding[0].id,
            "target_id": _fill_target(connection, owner, url, text, ids["run_id"]),
            "profile_id": lists.find_profile(connection, owner, url).id,
            "token_id": keys.list_tokens(connection, owner)[0]["id"],
        }


def _fill_target(connection, owner, url, text, run_id):
    target_id = lists.find_target(connection, owner, url).id
    note_run(connection, owner, stored_targets(connection, owner), run_id)
    add_pages(connection, target_id, [ListedUrl.parse(f"{url}uploaded")])
    (page,) = page_list(target_id).all(connection)
    save_attempts(connection, [Attempt(page.id, None, 1, text)], NOON)
    correct(connection, owner, Subject(url=f"https://blog1.example/{url[8:]}"), {"publisher": text[:150]})
    save_brand(connection, owner, Followed(kind="brand", given=text[:150], aliases=(text[:150],)))
    return target_id


def _fill_site(connection, owner, url, text):
    odd_url = f"{url}?\"'><b/class=planted>"
    site_id = add_site(connection, owner, odd_url, title=text, category=text, trigger=(text,))
    state = {"status": "failed", "reason": text, "failures": 3, "update_count": 2, "changed_at": NOON}
    connection.execute(sites.update().where(sites.c.id == site_id).values(**state))
    connection.execute(visits.insert().values(site_id=site_id, at=NOON, status="failed", reason=text))
    noise = [["edited", text, text, f"{text} once"]]
    connection.execute(held_back.insert().values(site_id=site_id, slot=0, at=NOON, differences=noise))
    add_changes(connection, owner, site_id, [text], link="javascript:window.harmed=1", block_type="link")
    add_changes(
        connection, owner, site_id, [f"{text} now"], kind="edited", old_text=f"{text} then", context=text
    )
    add_changes(connection, owner, site_id, [None], NOON - timedelta(days=1), kind="removed", old_text=text)
    return site_id


def _fill_destination(connection, owner, text):
    values = {"url": "unusable://", "shown_url": text, "every_hours": 6, "filters": [], "error": text}
    insert = alerts.destinations.insert().values(account_id=owner, due_at=NOON, **values)
    return connection.scalar(insert.returning(alerts.destinations.c.id))


def _fill_subscription(connection, owner, text):
    values = {"url": "unusable://", "recipients": [text], "every": "week", "hour": 7, "language": "en"}
    return insert_subscription(
        connection, account_id=owner, since=NOON.date(), due_at=NOON, error=text, **values
    )


def _fill_run(connection, owner, url, text):
    run_id = start_run(connection, owner, "references", {"targets": text}, NOON)
    finish_run(
        connection, run_id, status="failed", failure=text, counts={text: 1}, skipped=[(text, text)], at=NOON
    )
    save_source_runs(connection, run_id, [SourceRun(text, url, "failed", 0, text, NOON)])
    return run_id


def _fill_pages(connection, owner, url, text):
    said = dict.fromkeys(("title", "publisher", "author", "subject"), text) | {"publisher_kind": "company"}
    add_targets(connection, owner, [ListedUrl.parse(url)])
    rows = [
        reference(f"https://blog{number}.example/{url[8:]}", url, text, polarity="positive", **said)
        for number in range(2)
    ]
    save_references(connection, rows, store_text=True)
    evidence = [{"text": text, "rule": text, "cell": [2, 4]}]
    profile = Profile(
        url=url,
        site_name=text,
        publisher_confidence=0.9,
        publisher_evidence=evidence,
        author_evidence=[{"text": text, "rule": "byline"}],
        posts=[{"author": text, "text": text}],
        sections=[{"kind": "text", "heading": text, "subject": text}],
        errors=[text],
        fetched_at=NOON,
        **said,
    )
    save_profiles(connection, [profile], owner, store_text=True)


def app_for(store, crawl=None, host="127.0.0.1", **config):
    """By default a check runs no crawl, and echoes its URL."""
    return create_app(
        store, Config(**config), crawl or (lambda _, url, __: Ending(Finding("same"), url.given)), host
    )


@dataclass(frozen=True)
class Route:
    method: str
    path: str

    @property
    def has_id(self):
        return "{" in self.path


def routes_of(app):
    """Every route, so that a new one is tested without being named."""
    pages = [
        Route(method, route.path) for router in ROUTERS for route in router.routes for method in route.methods
    ]
    return pages + [
        Route(method.upper(), path) for path, ways in app.openapi()["paths"].items() for method in ways
    ]


class Visitor(TestClient):
    def __init__(self, app, base_url="http://127.0.0.1", **options):
        super().__init__(app, base_url=base_url, **options)

    def submit(self, path, **fields):
        token = re.search(r'name="csrf" value="([^"]+)"', self.get("/login").text)[1]
        return self.post(path, data=fields | {"csrf": token})

    def log_in(self, name, password=PASSWORD):
        return self.submit("/login?next=/filters", name=name, password=password)

    def new_token(self, kind="api"):
        return texts(self.submit("/account", kind=kind), "#secret")[0]

    def items(self, path, **query):
        reply = self.get(f"/api/v1{path}", params=query)
        assert reply.status_code == 200, reply.text
        return reply.json()["items"]


def texts(reply, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(reply.text).css(selector)]


def links(reply, selector):
    """Each one's text and address."""
    return [
        (node.text().strip(), node.attributes["href"]) for node in LexborHTMLParser(reply.text).css(selector)
    ]


def checked(user, **fields):
    """The check's page, once it has ended."""
    path = user.submit("/checks", **fields).url.path
    wait_until(lambda: user.get(f"/api/v1{path}").json()["summary"])
    return user.get(f"{path}?lang=en")

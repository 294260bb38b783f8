"""A store that the release wrote opens whole, and its next visits tell the real news and nothing else."""

import pytest
import sqlalchemy as sa

from tests.promises.released import pages, released_project, replay
from tests.promises.released.pages import ACCOUNTS, LAST_STORED, NEXT, REMARKS, TARGETS
from webref.store.database import Store

# For each site, the kind and the words of every change. An item's age may follow them.
NEWS = {
    "https://shimbun.example/": [("added", "空港の新しい滑走路が完成")],
    "https://harbour-post.example/": [("added", "Night trains return to the northern line")],
    "https://wire.example/feed.xml": [("added", "Cable ship arrives")],
    "https://lamp.example/terms": [("edited", "You may return an unused lamp within fourteen days")],
    "https://shop.example/": [("edited", "$39.50"), ("edited", "Sold out today")],
    "https://city.example/": [("added", "確定申告の相談窓口を開設します")],
}
# Columns that a migration has dropped on purpose.
DROPPED = {("page_references", "reading")}


def ready(project, webhook):
    """Alerts then stay in the outbox, which starts empty."""
    project.execute(f"UPDATE destinations SET url = '{webhook.origin}/hook', due_at = '2999-01-01 00:00:00'")
    project.execute("DELETE FROM outbox")
    return project


@pytest.fixture
def project(tmp_path, webhook):
    return ready(released_project(tmp_path), webhook)


def contents(database_url):
    engine = sa.create_engine(
        database_url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool
    )
    tables = sa.MetaData()
    with engine.connect() as connection:
        tables.reflect(connection)
        return {
            (table.name, column.name): connection.scalars(
                sa.select(column).order_by(*table.primary_key)
            ).all()
            for table in tables.sorted_tables
            for column in table.columns
            if table.name != "webref_version"
        }


def test_every_value_of_every_row_is_there(tmp_path, database_url):
    released_project(tmp_path, database_url)
    before = contents(database_url)
    Store(database_url).close()
    after = contents(database_url)
    assert {column for column in before if after.get(column) != before[column]} == DROPPED
    filled = {table for (table, _), values in before.items() if values}
    assert filled >= {"accounts", "changes", "filters", "held_back", "outbox", "profiles", "reference_events"}


def watch(project, account, web, at=pages.TIMES[NEXT]):
    settings = replay(project, web, at) | ACCOUNTS[account] | {"WEBREF_ACCOUNT": account}
    return {item["url"]: item for item in project.crawl("watch", sites=list(NEWS), settings=settings).items}


def assert_quiet(project, visits):
    found = {url: (visit["status"], visit["changes"]) for url, visit in visits.items()}
    assert found == dict.fromkeys(NEWS, ("unchanged", []))
    assert project.sql("SELECT heading FROM outbox") == []


def assert_the_news(visits):
    def shortened(change, url):
        text = change["text"] or ""
        return change["kind"], next((words for _, words in NEWS[url] if text.startswith(words)), text)

    assert {url: [shortened(one, url) for one in visit["changes"]] for url, visit in visits.items()} == NEWS


def restyled(web):
    """The same words in other markup."""
    edits = {
        "<li>": '<li data-row="x">\n  ',
        "<h1>": "<h1><span>",
        "</h1>": "</span></h1><!-- built anew -->",
    }
    for old, new in edits.items():
        web = {url: text.replace(old, new) for url, text in web.items()}
    return web


@pytest.mark.parametrize("account", ACCOUNTS)
def test_other_markup_and_noise_are_no_news(project, account):
    assert_quiet(project, watch(project, account, restyled(pages.watched(LAST_STORED, NEXT))))


@pytest.mark.parametrize("account", ACCOUNTS)
def test_the_first_visit_tells_exactly_the_news(project, account):
    assert_the_news(watch(project, account, pages.watched(NEXT, NEXT)))
    assert len(project.sql("SELECT heading FROM outbox")) == (len(NEWS) if account == "local" else 0)


def test_a_visit_to_the_same_pages_is_quiet_and_the_next_tells_the_news(tmp_path, database_url, webhook):
    project = ready(released_project(tmp_path, database_url), webhook)
    sooner = pages.TIMES[LAST_STORED].replace(minute=5)
    assert_quiet(project, watch(project, "local", pages.watched(LAST_STORED, LAST_STORED), sooner))
    assert_the_news(watch(project, "local", pages.watched(NEXT, NEXT)))


def recheck(project, account, web, method):
    """As that account, whose own archive its references came from. It gets the one alert destination."""
    project.execute(
        f"UPDATE destinations SET account_id = (SELECT id FROM accounts WHERE name = '{account}')"
    )
    settings = replay(project, web) | ACCOUNTS[account]
    settings |= {"WEBREF_PASSAGE_METHOD": method, "WEBREF_ACCOUNT": account}
    items = project.crawl("references", targets=TARGETS[account], sources="none", settings=settings).items
    return {item["url"].partition("//")[2].partition(".")[0]: item for item in items}


def passages(project):
    return project.sql("SELECT passage_digest FROM page_references ORDER BY id")


@pytest.mark.parametrize("method", ["full", "paper"])
@pytest.mark.parametrize("account", TARGETS)
def test_no_reference_is_reworded_by_our_reading(project, account, method):
    events, before = project.sql("SELECT * FROM reference_events"), passages(project)
    items = recheck(project, account, pages.referrers(NEXT), method)
    assert {name: item["state"] for name, item in items.items()} == dict.fromkeys(REMARKS, "unchanged")
    assert project.sql("SELECT * FROM reference_events") == events
    assert project.sql("SELECT heading FROM outbox") == []
    assert method == "full" or passages(project) != before


@pytest.mark.parametrize("method", ["full", "paper"])
@pytest.mark.parametrize("account", TARGETS)
def test_a_reference_that_its_author_reworded_is_told(project, account, method):
    items = recheck(project, account, pages.referrers(NEXT, reworded=True), method)
    assert {name: item["state"] for name, item in items.items()} == dict.fromkeys(REMARKS, "reworded")
    assert len(project.sql("SELECT id FROM reference_events WHERE kind = 'reworded'")) == len(REMARKS)
    assert project.sql("SELECT sum(total) FROM outbox") == [(len(REMARKS),)]

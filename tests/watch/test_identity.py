"""Several sites on one page: each keeps its row, however often and in whatever order its list is read."""

import pytest
import yaml

from webref.store.schema import url_digest
from webref.store.watching import listing
from webref.store.watching.tables import sites
from webref.watching.lists import read_sites, write_sites

PAGE, LOCAL = "https://tools.example/dl", 1
LTS = {"url": PAGE, "title": "LTS", "include": "#lts"}
EDGE = {"url": PAGE, "title": "Edge", "include": "#edge"}


class Lists:
    def __init__(self, store, path):
        self.store, self.path = store, path

    def read(self, content):
        self.path.write_text(content if isinstance(content, str) else yaml.safe_dump({"sites": content}))
        return read_sites(str(self.path))

    def save(self, content):
        listed = self.read(content)
        with self.store.write() as connection:
            return listing.save_list(connection, LOCAL, listed.sites, keep_options=not listed.has_options)

    def ask(self, query, *arguments):
        with self.store.read() as connection:
            return query(connection, LOCAL, *arguments)

    @property
    def sites(self):
        return [stored.site for stored in self.ask(listing.list_sites)]


@pytest.fixture
def lists(store, tmp_path):
    return Lists(store, tmp_path / "list.txt")


def test_routes_and_anchors_are_sites_but_spellings_are_not(lists):
    urls = [PAGE + end for end in ("#/news", "#/jobs", "#!/news", "#a", "#b")] + ["https://b.example/"]
    spellings = [f"{PAGE}/#/news/", "http://www.b.example/#top", "b.example/#/", "b.example/#:~:text=kite"]
    assert lists.save("\n".join(urls + spellings)) == lists.save("\n".join(urls)) == [1, 2, 3, 4, 5, 6]
    assert [site.url for site in lists.sites] == urls


def test_entries_at_one_url_keep_their_sites(lists):
    assert lists.save([LTS, EDGE]) == [1, 2]
    assert [(site.url, site.title) for site in lists.sites] == [(PAGE, "LTS"), (f"{PAGE}#:~:2", "Edge")]
    assert lists.save([EDGE, LTS]) == [2, 1]
    assert lists.save([EDGE | {"include": "#next"}]) == [2]
    assert lists.save([EDGE | {"title": "Next", "include": "#new"}, LTS]) == [2, 1]
    assert lists.save(write_sites(lists.sites)) == [1, 2]
    assert lists.save(PAGE) == [1]
    assert lists.save([{"url": PAGE, "include": "h1"}, LTS, EDGE | {"title": "Next"}]) == [3, 1, 2]
    assert lists.ask(listing.find_listed, lists.read([EDGE | {"title": "Next"}]).sites) == [2]


def test_a_site_that_the_release_merged_keeps_its_row(lists):
    merged = {"title": "LTS", "include": ["#lts", "#edge"]}
    row = {"account_id": LOCAL, "url_digest": url_digest(PAGE), "host": "tools.example", "options": merged}
    with lists.store.write() as connection:
        connection.execute(sites.insert().values(url=f"{PAGE}#a", **row))
    assert lists.ask(listing.find_site, PAGE).id == 1 and lists.save(PAGE) == [1]
    jobs = [LTS | {"url": f"{PAGE}#a"}, EDGE | {"url": f"{PAGE}#b"}, PAGE]
    assert lists.save(jobs) == lists.save(jobs) == [1, 2, 3]
    assert [site.include for site in lists.sites] == [("#lts",), ("#edge",), ()]
    assert [lists.ask(listing.find_site, PAGE + end).id for end in ("#a", "#b", "")] == [1, 2, 3]


def test_removing_a_job_twice_does_not_take_its_neighbour(lists):
    lists.save([LTS])
    assert lists.ask(listing.find_listed, lists.read(f"{PAGE}#b").sites) == [None]


def test_a_sheet_sets_the_options_that_it_has_columns_for(lists):
    lists.save([LTS | {"paused": True, "interval": "2h"}])
    lists.save(f"url,paused,interval,category\n{PAGE},,,Tools\n")
    assert lists.sites[0].options == {"title": "LTS", "category": "Tools", "include": ["#lts"]}

"""A user's own Scrapy settings and components work beside ours."""

from tests.support import html

OWN_SETTINGS = """
from webref_spiders.settings import *

class Shout:
    def process_item(self, item):
        item.title = item.title.upper()
        return item

class Theirs:
    def update_settings(self, settings):
        settings["ITEM_PIPELINES"][Shout] = 700

ITEM_PIPELINES["pipelines.publisher.PublisherStage"] = None
ADDONS = {Theirs: 1}
EXTENSIONS = {}
"""


def test_a_settings_module_can_replace_add_ons_and_extensions_and_change_the_stages(project, server):
    (project.folder / "own.py").write_text(OWN_SETTINGS)
    project.environment |= {"SCRAPY_SETTINGS_MODULE": "own"}
    archive = project.archive({server.url(): html("x", "Lamp")})
    result = project.crawl("profile", urls=server.url(), settings=archive)
    assert server.requests == []
    assert [item["title"] for item in result.items] == ["LAMP"]
    assert project.sql("SELECT status FROM runs") == [("finished",)]
    assert "the subject stage works better after the publisher stage" in result.log


def test_the_shipped_stages_are_in_the_order_that_they_need(project):
    pages = {
        "https://a.example/": html("<a href='https://b.example/'>b</a>"),
        "https://b.example/": html("x"),
    }
    settings = project.archive(pages)
    profile = project.crawl("profile", urls="a.example", settings=settings)
    references = project.crawl("references", targets="b.example", pages="a.example", settings=settings)
    assert "WARNING" not in profile.log + references.log

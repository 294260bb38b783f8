import asyncio
import json
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from pipelines.authors import AuthorStage
from pipelines.dates import DateStage
from webref.items import Reference
from webref.page import Page
from webref_spiders import settings as defaults

URL = "https://blog.example/2024/paper-lanterns"
SHOP = "https://shop.example/"
DATE = '<meta property=article:published_time content="2024-05-01T09:00:00+09:00">'
PAGE = f"""<title>Paper lanterns | Lamp Diary</title>{DATE}
<article><h1>Paper lanterns</h1><p class=byline>By Ann Lee</p>
<p>Paper lanterns are cheap. I bought mine at <a href="{SHOP}">the lamp shop</a>.</p></article>
<ol><li class=comment><b class=fn>Bo Ek</b> <time datetime=2024-06-02>a while ago</time>
<p>I hate <a href="{SHOP}">that shop</a>, it is terrible.</p>
<li class=comment><b class=fn>Cy Oh</b>
<p>On May 9, 2023 I went to <a href="{SHOP}">their store</a> by bus.</p></ol>"""


def test_each_mention_has_the_date_and_the_author_of_its_post(project):
    settings = project.archive({URL: PAGE})
    [item] = project.crawl("references", targets=SHOP, pages=URL, sources="none", settings=settings).items
    said = {each["anchor_text"]: (each["author"], each["published_at"]) for each in item["mentions"]}
    assert said == {
        "the lamp shop": ("Ann Lee", "2024-05-01T09:00:00+09:00"),
        "that shop": ("Bo Ek", "2024-06-02"),
        "their store": ("Cy Oh", None),
    }
    assert (item["author"], item["published_at"]) == said[item["anchor_text"]]


@pytest.mark.parametrize(("has_stage", "day"), [(True, "2024-05-01T09:00:00+09:00"), (False, None)])
def test_a_profile_with_and_without_the_stage(project, has_stage, day):
    stages = {name: at for name, at in defaults.ITEM_PIPELINES.items() if has_stage or "dates" not in name}
    settings = project.archive({URL: PAGE}) | {"ITEM_PIPELINES": json.dumps(stages)}
    [item] = project.crawl("profile", urls=URL, settings=settings).items
    assert (item["published_at"], item["author"], item["errors"]) == (day, "Ann Lee", [])


def analysed(stage, html, origin, link, **given):
    page = Page(html, URL)
    item = Reference(url=URL, target=SHOP, same_site=False, source="x", fetched_at=datetime.now(UTC), **given)
    item.private.origin, item.private.link = origin, page.links[link]
    item.mentions, item.private.mention_spots = [{"author": None, "published_at": None}], [page.links[link]]
    asyncio.run(stage.analyse(SimpleNamespace(), item, page))
    return item


@pytest.mark.parametrize(
    ("html", "origin", "link", "day"),
    [
        (PAGE, "service", 0, "2020-01-01"),
        (PAGE, "found", 0, "2024-05-01T09:00:00+09:00"),
        (PAGE.replace(DATE, ""), "found", 0, "2020-01-01"),
        (PAGE.replace(DATE, ""), "found", 2, None),
    ],
)
def test_a_date_that_came_with_the_hit(html, origin, link, day):
    item = analysed(DateStage, html, origin, link, published_at="2020-01-01")
    assert item.published_at == item.mentions[0]["published_at"] == day


def test_a_services_post_keeps_its_author():
    item = analysed(AuthorStage, PAGE, "service", 1, author="dee")
    assert item.author == item.mentions[0]["author"] == "dee"

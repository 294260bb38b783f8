import json

import pytest

from webref.page import Page
from webref.page.metadata import metadata_of
from webref.page.metadata.copyright import find_notices
from webref.page.metadata.titles import leads_home, split_title


def declared(html):
    return metadata_of(Page(html, "https://site.example/"))


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def test_a_page_is_read_once():
    page = Page('<meta property="OG:Site_Name" content="ひかり">', "https://site.example/")
    assert metadata_of(page) is metadata_of(page)
    assert (metadata_of(page).tags, metadata_of(page).site_names) == ({"og:site_name": "ひかり"}, ["ひかり"])


def test_a_graph_is_unpacked_and_a_broken_script_left_out():
    html = '<script type="application/ld+json">{broken</script>' + json_ld([{"@graph": [{"name": "A"}]}, 7])
    assert [entity.texts("name") for entity in declared(html).entities] == [[], ["A"]]


@pytest.mark.parametrize(
    "author",
    [
        "A &amp; B",
        "#ab",
        {"@id": "#ab"},
        [7, {"name": [{"@value": "A & B"}, "Half \ud83d"], "@id": []}],
    ],
)
def test_a_related_entity_in_any_shape(author):
    article = declared(json_ld([{"author": author}, {"@id": "#ab", "name": "A & B"}])).entities[0]
    assert [person.texts("name") for person in article.related("author")] == [["A & B"]]


@pytest.mark.parametrize(
    ("title", "parts", "names"),
    [
        ("Wi-Fi lamps - Acme", ["Wi-Fi lamps", "Acme"], ["Wi-Fi lamps", "Acme"]),
        ("Lamps: a guide | Acme", ["Lamps: a guide", "Acme"], ["Lamps", "a guide", "Acme"]),
        ("【公式】料金表｜ひかり堂", ["【公式】料金表", "ひかり堂"], ["公式", "料金表", "ひかり堂"]),
        ("料金表_ひかり堂", ["料金表", "ひかり堂"], ["料金表", "ひかり堂"]),
        (" | ", [], []),
    ],
)
def test_title_parts(title, parts, names):
    assert (split_title(title), split_title(title, finely=True)) == (parts, names)


def test_home_links():
    homes = ["/", "../../index.html", "https://site.example/ja/", "//www.site.example"]
    others = ["", "#top", "/news/", "https://other.example/"]
    assert [href for href in homes + others if leads_home(href, "www.site.example")] == homes


def test_copyright_lines():
    notices = ["© Acme", "Copyright Acme", "(c) 2024 Acme", "（Ｃ）ひかり堂"]
    others = ["A 501(c)(3) charity", "On copyright law", "Copyright & trademarks"]
    assert list(filter(find_notices, notices + others)) == notices
    assert declared("<p>On copyright law<p>Help | Copyright © 2019-2024 Acme").copyright == "Acme"

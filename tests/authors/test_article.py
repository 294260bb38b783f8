import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.analysis.authors import Candidate, find_authors, owner_as_author
from webref.page import Page

BODY = "<p>The maker recalled a lamp.</p>"


def authors(body, head=""):
    html = f"<title>Lamp recall</title>{head}<article><h1>Lamp recall</h1>{body}</article>"
    return find_authors(Page(html, "https://news.example/lamp"))


def json_ld(author, *others):
    graph = {"@graph": [{"@type": "NewsArticle", "author": author}, *others]}
    return f"<script type=application/ld+json>{json.dumps(graph)}</script>"


@pytest.mark.parametrize(
    ("byline", "name"),
    [
        ("<p class=byline>By Ann Lee on May 2, 2024</p>", "Ann Lee"),
        (
            "<p class=byline>By Ann Lee, Senior Staff Technologist, Lamp Safety and Standards Project",
            "Ann Lee",
        ),
        ("<p>May 2, 2024 | by Ann Lee</p>", "Ann Lee"),
        ("<p>5/2/2024 7:11 AM PST BY ANN LEE</p>", "ANN LEE"),
        ("<p>Written by Ann van Lee | 4 min read</p>", "Ann van Lee"),
        ("<a rel=author href=/a>Ann Lee</a> and <a rel=author href=/b>Bo Ek</a>", "Ann Lee, Bo Ek"),
        ("<div itemprop=author><span itemprop=name>Ann Lee</span> <span>Reporter</span></div>", "Ann Lee"),
        ("<p>Photograph by <a class=author>Bo Ek</a></p><p>By Ann Lee</p>", "Ann Lee"),
        ("<p>著者：山田花子</p>", "山田花子"),
        ("<p>筆者：森一郎</p>" + BODY * 3 + "<p>著者：山田花子<br>出版社：見本書房</p>", "森一郎"),
        ("<p>こんにちは、森はるかです。</p>", "森はるか"),
        ("<p>編集委員 山田花子</p>", "山田花子"),
        ("<p>投稿者 hana : 2004年10月01日</p>", "hana"),
        ("<p>こんにちは、開発部の山田です。</p>", "山田"),
        ("<p>Written by:<b>Ann Lee</b></p>", "Ann Lee"),
        ("<p class=byline>Reviewed by Bo Ek</p><p>Authored by: Ann Lee</p>", "Ann Lee"),
        ("<p>（取材・文＝山田 花子）</p>", "山田 花子"),
        ("<p>回収が始まった。【山田花子】</p>", "山田花子"),
        ("<h3>この記事を書いた人</h3><p>はなこ</p>", "はなこ"),
    ],
)
def test_bylines(byline, name):
    assert authors(byline + BODY).author == name


@pytest.mark.parametrize(
    "text",
    [
        "<p>By default the lamp is off.</p>",
        "<p>By Price</p>",
        "<p>灯りの本</p><p>著者：山田花子<br>販売元：見本書房</p>",
        "<p>出版社：見本書房</p><p>著者:山田 花子</p>",
        "<div class=book><div class=author>山田花子 (著)</div><div>ISBN 978-4-00-000000-0</div></div>",
        "<ul><li>Author: Bo Ek<li>Publisher: Wick Press</ul>",
        "<p>こんにちは、あっという間に１２月です。</p>",
        "<p>こんばんは。毎日寒いです。</p>",
        "<p>こんにちは、金曜日です。</p>",
        "<p>どうも、お久しぶりです。</p>",
        "<p>2024/05/01</p><p class=author>こんにちは</p>",
        "<p>May 2, 2024</p><p>Hello Everyone</p>",
        "<p>Posted by on Sun, Dec 31, 2017</p>",
        "<p>Product Safety</p>",
        "<p>Powered by Lampress</p>",
        "<p>筆者はこのランプを持っている。</p>",
        "<div class=related><a href=/b>Kettle recall</a> <span class=author>Bo Ek</span></div>",
        "<a class=author-link href=/all>View all posts</a>",
    ],
)
def test_what_is_not_a_byline(text):
    assert authors(BODY + text).author is None


def test_a_bare_name_beside_the_date_of_an_article():
    prose = "<p>" + "The maker recalled a lamp, because its shade grows hot. " * 5
    html = f"<title>Lamp recall | News</title><h1>Lamp recall</h1><p>Ann Lee<p>May 2, 2024{prose * 20}"
    found = find_authors(Page(html, "https://news.example/blog/maker-recalls-a-lamp"))
    assert (found.author, found.evidence) == ("Ann Lee", [Candidate("Ann Lee", "line")])


TEAM = ["Ann Lee", "Bo Ek", "Cy van Oh"]
CROWD = [
    f"{first} {last}" for first in ("Annabel", "Boris", "Cyril") for last in ("Lee", "Ekman", "Oh", "Ito")
]


def tags(name, contents):
    return "".join(f'<meta name={name} content="{content}">' for content in contents)


@pytest.mark.parametrize(
    ("body", "head", "names"),
    [
        ("", tags("citation_author", ["Lee, Ann", "Ek, Bo", "van Oh, Cy"]), TEAM),
        ("", tags("author", TEAM[:2]), TEAM[:2]),
        ("", tags("DC.creator", ["山田花子", "鈴木一郎"]), ["山田花子", "鈴木一郎"]),
        ("", tags("citation_author", CROWD), CROWD),
        ("", json_ld([{"name": name} for name in CROWD]), CROWD),
        ("<p class=byline>By Ann Lee</p>", tags("author", TEAM), TEAM),
        ("<p class=byline>By Bo Ek</p>", tags("author", TEAM), TEAM),
        (f"<p>By {', '.join(CROWD)}</p>", "", CROWD),
        ("<ul>" + "".join(f"<li class=author>{name}" for name in TEAM) + "</ul>", "", TEAM),
        ("<p>" + "<sup>1</sup>, ".join(f"<a rel=author>{name}</a>" for name in TEAM), "", TEAM),
        ("<a rel=author>山田花子</a>・<a rel=author>鈴木一郎</a>", "", ["山田花子", "鈴木一郎"]),
    ],
)
def test_every_coauthor_is_named(body, head, names):
    assert authors(body + BODY, head).author == ", ".join(names)


@pytest.mark.parametrize(
    ("publisher", "kind", "author"),
    [("Ann Lee", "individual", "Ann Lee"), ("Lamp Diary", "individual", None), ("Acme", "company", None)],
)
def test_the_owner_of_a_personal_site(publisher, kind, author):
    assert owner_as_author(publisher, kind, "Lamp Diary") == author


def test_a_feed_account_is_kept_as_weaker_evidence():
    found = authors(f"<p class=byline>By Sample Writer</p>{BODY}", json_ld({"name": "Syndication Feed"}))
    assert found.author == "Sample Writer"
    assert found.evidence[0] == Candidate("Sample Writer", "byline")
    assert found.evidence[-1] == Candidate("Syndication Feed", "json_ld")


def test_a_feed_account_alone_is_no_author():
    assert authors(BODY, json_ld("RSS Feed")).author is None


def test_the_site_is_not_its_own_author():
    head = "<meta name=author content='Lamp News'><meta property=og:site_name content='Lamp News'>"
    assert authors(BODY, head).author is None


@pytest.mark.parametrize(
    ("head", "name"),
    [
        (json_ld({"name": ["Ann Lee", "Bo Ek"]}), "Ann Lee, Bo Ek"),
        (json_ld([{"name": "Ann O&#039;Lee"}, 7, None]), "Ann O'Lee"),
        (json_ld({"@id": "#ann"}, {"@id": "#ann", "name": "Ann Lee"}), "Ann Lee"),
        (json_ld("Center for Lamp Safety"), "Center for Lamp Safety"),
        (json_ld("Ann \ud83d"), None),
        ("<script type=application/ld+json>{broken</script><meta name=author content='Ann Lee'>", "Ann Lee"),
        ("<meta property=article:author content=https://social.example/ann>", None),
        ("<meta name=author content='{{ page.author }}'>", None),
    ],
)
def test_metadata_without_a_byline(head, name):
    assert authors(BODY, head).author == name


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "@id", "@value"]), inner)
    ),
    max_leaves=6,
)


@given(JSON)
def test_no_metadata_wins_over_the_visible_byline(author):
    assert authors(f"<p class=byline>By Ann Lee</p>{BODY}", json_ld(author)).author == "Ann Lee"

import json

import pytest

from webref.analysis.dates import Dates
from webref.analysis.dates.sightings import find_sightings
from webref.page import Page
from webref.page.formats.pdf import PdfText

PROSE = "<p>The maker recalled a lamp, because its shade grows hot after an hour. Owners may send it back to the shop where they bought it.</p>"  # noqa: E501
JAPANESE = "<p>ランプの回収が始まった。一時間ほどで傘が熱くなるためで、購入した店に返品できるという。</p>"
TEASERS = "".join(
    f"<li><a href=/news/{day}>Another story about kettles</a> <time class=published>2023-01-{day}</time>"
    for day in range(10, 16)
)


def published(body, head="", url="https://news.example/news/maker-recalls-a-lamp", prose=PROSE):
    html = f"<title>Lamp recall | News</title>{head}<article><h1>Lamp recall</h1>{body}{prose * 12}</article>"
    return Dates(Page(f"{html}<aside><ul>{TEASERS}</ul></aside><footer>© 2025 News</footer>", url)).published


def json_ld(**properties):
    return f"<script type=application/ld+json>{json.dumps({'@type': 'Article', **properties})}</script>"


@pytest.mark.parametrize(
    "head",
    [
        json_ld(datePublished="2024-05-01T00:30:00.000+09:00", dateModified="2024-06-01"),
        json_ld(datePublished="2024-05-01T00:30:00+09:00").replace('"', "&quot;"),
        '<meta property=article:published_time content="2024-05-01T00:30:00+0900">',
    ],
)
def test_a_declared_time_keeps_its_offset(head):
    assert published("", head) == "2024-05-01T00:30:00+09:00"


@pytest.mark.parametrize(
    "line",
    [
        "<p>May 1, 2024</p>",
        "<time datetime=2024-05-01>yesterday</time>",
        "<p>Updated June 3, 2024</p><p>Published May 1, 2024</p>",
        "<p>Event starts. Deadline: June 3, 2024</p><p>Posted on 1 May 2024</p>",
    ],
)
def test_english_lines(line):
    assert published(line) == "2024-05-01"


@pytest.mark.parametrize(
    "line",
    [
        "<p>令和６年５月１日</p>",
        "<p>更新日：2024/06/03 公開日：2024/05/01</p>",
        "<p>2024年6月3日 更新</p><p>2024年5月1日 公開</p>",
        "<p>開催日：2024年6月3日</p><p>2024.05.01</p>",
        "<p><span class=updated>2024.06.03</span> <span class=date>2024.05.01</span></p>",
    ],
)
def test_japanese_lines(line):
    assert published(line, prose=JAPANESE) == "2024-05-01"


def test_the_address():
    assert published("", url="https://news.example/2024/05/01/lamp") == "2024-05-01"


def test_the_address_settles_the_order_of_day_and_month():
    assert published("<p>01/05/2024</p>", url="https://news.example/2024/may/01/lamp") == "2024-05-01"


def test_an_edit_counts_only_where_no_publication_is_given():
    line = "<p>Updated June 3, 2024</p>"
    assert published(line, json_ld(datePublished="2019-05-01", dateModified="2024-06-03")) == "2019-05-01"
    assert published(line) == "2024-06-03"


@pytest.mark.parametrize("line", ["<p>Updated on: June 3, 2024</p>", "<p>最終更新日：2024/06/03</p>"])
def test_an_article_that_shows_only_its_edit_has_that_day_wherever_it_stands(line):
    body = f"<body class=page><article><h1>Lamps</h1>{PROSE * 12}{line}{PROSE * 12}</article>"
    assert Dates(Page(body, "https://news.example/lamps")).published == "2024-06-03"
    unshown = "<meta property=article:modified_time content=2024-06-03>" + body.replace(line, "")
    assert Dates(Page(unshown, "https://news.example/services/lamps")).published is None


@pytest.mark.parametrize("garbled", ["10 Oct 20106", "2010-10-10"])
def test_a_templates_attribute_gives_way_to_its_text_and_the_metadata(garbled):
    line, head = f'<time datetime="{garbled}">20 Oct, 2017</time>', json_ld(datePublished="2017-10-20")
    days = {str(each.stamp.day) for each in find_sightings(Page(head + line, "https://news.example/a"))}
    assert days == {published(line, head)} == {"2017-10-20"}


def test_a_longer_number_is_no_year():
    assert published('<time datetime="10 Oct 20106">20 Oct, 2017</time>') == "2017-10-20"


@pytest.mark.parametrize(
    "body",
    [
        "",
        f"{PROSE}<p>The firm opened its first shop on May 1, 2004, and has sold lamps since.</p>",
        "<p>開催日：2024年6月3日</p>",
        json_ld(**{"@type": "Comment", "datePublished": "2024-05-01"}),
        "<ol><li class=comment><b class=fn>Bo Ek</b> <time>May 1, 2024</time><p>Mine is fine.</p></ol>",
    ],
)
def test_the_dates_of_other_things_are_not_the_pages(body):
    assert published(body) is None


@pytest.mark.parametrize("path", ["", "ja/index.html", "category/news/"])
def test_a_list_has_no_date(path):
    entry = "<article><h2><a href=/news/{0}>Story {0}</a></h2><time>2024-05-{0}</time></article>"
    html = f"<title>News</title><h1>News</h1>{''.join(map(entry.format, range(20, 10, -1)))}"
    assert Dates(Page(html, f"https://news.example/{path}")).published is None


def test_a_thread_is_as_old_as_its_first_post():
    post = "<div class=post><a class=username>{}</a><p>Joined: Jan 5, 2010<p>{}<p>My lamp is hot.</div>"
    html = "<h1>Hot lamps</h1>" + post.format("ann", "May 1, 2024") + post.format("bob", "May 3, 2024")
    assert Dates(Page(html, "https://forum.example/t/12")).published == "2024-05-01"


@pytest.mark.parametrize(
    ("first_page", "day"),
    [
        ("<p>令和６年５月１日</p><h1>回収のお知らせ</h1>", "2024-05-01"),
        ("<h1>Recall</h1><p>TOKYO, May 1, 2024 – Acme recalls a lamp.</p>", "2024-05-01"),
        ("<h1>説明会</h1><p>日時：2024年6月3日</p><p>2024年6月3日に開きます。</p>", None),
    ],
)
def test_a_pdf_is_dated_by_its_head(first_page, day):
    html = f"<section>{first_page}</section><section><p>2020年1月1日</p></section>"
    assert Dates(PdfText(html, "https://acme.example/a.pdf", [], 2)).published == day

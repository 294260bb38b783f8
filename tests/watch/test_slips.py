"""Lists as people and programs really write them give what was meant, or a warning."""

import openpyxl
import pytest

from webref.watching.lists import read_sites


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return read_sites(str(tmp_path / name))

    return read


def options(listed):
    return [(site.url, site.options) for site in listed.sites]


@pytest.mark.parametrize(
    ("line", "meant", "warning"),
    [
        ("include: div #news", {"include": ["div"]}, ":3: include: from # on, the line is a YAML comment"),
        ("drop:\r\n  - nav\r\n  - .凧 #ad", {"drop": ["nav", ".凧"]}, ":5: drop: from # on"),
        ("title: Shop #2", {"title": "Shop"}, "title: from # on"),
        ("trigger: #sale", {}, "trigger: from # on"),
        ("ignore: Order #", {"ignore": ["Order"]}, "ignore: from # on"),
        ("headers:\n    X-Key: open #sesame", {"headers": {"X-Key": "open"}}, "X-Key: from # on"),
        ("include: main # the news", {"include": ["main"]}, None),
        ("include: 'div #news' #quoted", {"include": ["div #news"]}, None),
        ("include: |\n    main\n    aside", {"include": ["main\naside"]}, "these lines are one selector"),
        ("trigger: recall, sale", {"trigger": ["recall", "sale"]}, "trigger: read as several texts"),
        ("trigger: [回収、特売, x]", {"trigger": ["回収", "特売", "x"]}, "read as several texts"),
        ("trigger: |\n    recall\n    sale", {"trigger": ["recall", "sale"]}, "read as several texts"),
        ("trigger: 'Sorry, sold out'", {"trigger": ["Sorry, sold out"]}, None),
        ("trigger:\n  - Sorry, sold out", {"trigger": ["Sorry, sold out"]}, None),
        ("trigger: 回収\u3000値上げ 終了", {"trigger": ["回収", "値上げ", "終了"]}, "read as several texts"),
        ("trigger: iPhone 値下げ", {"trigger": ["iPhone 値下げ"]}, None),
        ("trigger: 1,980円", {"trigger": ["1,980円"]}, None),
        ("trigger: [1,980円]", {"trigger": ["1", "980円"]}, "the comma of a number parts two texts"),
        ("trigger: /recall|sale/", {"trigger": ["/recall|sale/"]}, "trigger takes no /expression/"),
        ("ignore: Served by, Updated", {"ignore": ["Served by, Updated"]}, "ignore: read as one text"),
        ("ignore: /a{1,3}|b/", {"ignore": ["/a{1,3}|b/"]}, None),
        ("interval: 30M #often", {"interval": "30m"}, None),
        ("interval: 1ヶ月", {"interval": "30d"}, None),
    ],
)
def test_a_doubtful_line_is_named(read, line, meant, warning):
    listed = read(f"sites:\n- url: a.example\n  {line}\n")
    assert options(listed) == [("a.example", meant)]
    assert [warning in problem for problem in listed.problems] == [True] * bool(warning)
    assert "sesame" not in str(listed.problems)


SHOP = {"title": "凧屋", "category": "Shops/Toys", "interval": "6h", "include": ["#news", "h1"]}
MEANT = [("https://z.example/", SHOP), ("https://a.example/", {"title": "City", "paused": True})]


@pytest.mark.parametrize(
    ("header", "no", "yes", "encoding"),
    [
        ("Title,URL,Category,Interval,Include,Paused", "FALSE", "TRUE", "utf-8-sig"),
        ("サイト名,ＵＲＬ,カテゴリー,間隔,セレクタ,一時停止", "", "○", "cp932"),
        ("名前,アドレス,分類,確認頻度,範囲,有効", "はい", "停止", "utf-16"),
        ("Site name,Address,Folder,Check interval,CSS selector,Enabled", "1", "0", "utf-8"),
    ],
)
def test_columns_are_options(read, header, no, yes, encoding):
    rows = f'凧屋,https://z.example/,Shops/Toys,6時間,"#news\nh1",{no}\nCity,https://a.example/,,,,{yes}\n'
    listed = read(f"{header}\n{rows}", "sites.csv", encoding)
    assert (options(listed), listed.problems) == (MEANT, [])


def test_a_workbook_s_columns_are_options(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["url", "depth", "render", "paused", "キーワード", "headers"])
    book.active.append(["https://a.example/", 2, True, 1, "回収、sale", "Accept-Language: en"])
    book.save(tmp_path / "sites.xlsx")
    assert read_sites(str(tmp_path / "sites.xlsx")).sites[0].options == {
        "depth": 2,
        "render": True,
        "paused": True,
        "trigger": ["回収", "sale"],
        "headers": {"Accept-Language": "en"},
    }


def test_cells_and_columns_that_are_not_carried_over_are_named(read):
    listed = read("url,interval,paused,Owner,title\nhttps://a.example/,1M,x,Desk,Shop\n", "sites.csv")
    assert options(listed) == [("https://a.example/", {"title": "Shop"})]
    cells, columns = listed.problems
    assert "paused: 'x' is neither yes nor no; interval: '1M' may be minutes or months" in cells
    assert "column Owner: not carried over" in columns


FEED = "https://feeds.example/rss?lang=ja&copy=1&times=2&notify;reg=3"


@pytest.mark.parametrize(
    "description",
    [
        "plain",
        '<a href="https://away.example/" title="Away">See</a> this<br/>',
        "<script>cut short",
        "<title>Notes <!-- more",
        'the "best" feed, 5" > 4"',
        "<img src='x' />",
    ],
)
@pytest.mark.parametrize("url", [FEED, FEED.replace("&", "&amp;"), FEED.replace("&", "&#38;")])
def test_opml_is_read_as_written(read, description, url):
    listed = read(
        f"""<opml><body><outline text="News">
        <outline text="R&D &lt;1&gt;&nbsp;Q&amp;A" description="{description}" xmlUrl="{url}"/>
        <!-- <outline xmlUrl="https://old.example/"/> -->
        <outline type="rss" text="Lost" xmlUrl=""></outline>
        <outline text='Two' xmlUrl='https://two.example/'/><note>x</note></outline>
        <outline xmlUrl=https://three.example/feed /></body></opml>"""
    )
    assert options(listed) == [
        (FEED, {"title": "R&D <1> Q&A", "category": "News"}),
        ("https://two.example/", {"title": "Two", "category": "News"}),
        ("https://three.example/feed", {}),
    ]
    assert [problem.partition(": ")[2] for problem in listed.problems] == [
        "Lost: left out (it has no URL that can be read)"
    ]


def test_a_bookmark_s_url_is_read_as_written(read):
    listed = read(f'<DL><DT><A HREF="{FEED}">Q&amp;A</A></DL>')
    assert options(listed) == [(FEED, {"title": "Q&A"})]

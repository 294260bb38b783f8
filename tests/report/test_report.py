import json
import random
from datetime import UTC, datetime

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support import Project
from webref.errors import InputError
from webref.items import Reference
from webref.output.translation import LANGUAGES, translator
from webref.report import FORMATS, build_report, parse_order
from webref.report.duplicates import group_alike

TARGET = "https://kite.example/"
PLANS = "Kite Forest has three hundred paper plans, drawn to scale and free to print."


def row(host, passage, kind="description", polarity="neutral", **fields):
    defaults = {"url": f"https://{host}.example/", "same_site": False, "source": "pages", "target": TARGET}
    at = datetime(2026, 1, 2, tzinfo=UTC)
    return Reference(
        passage=passage, passage_type=kind, polarity=polarity, fetched_at=at, **defaults | fields
    )


@pytest.mark.parametrize(
    ("one", "other", "is_alike"),
    [
        (PLANS, PLANS.upper() + " (2020)", True),
        (PLANS, PLANS.replace("three", "four"), True),
        (PLANS, PLANS.replace("free", "not free"), False),
        (PLANS, "Kite Forest has a forum where makers swap paper and string.", False),
        (
            "和凧の型紙を３００枚、無料でダウンロードできる。",
            "和凧の型紙を300枚、無料でダウンロードできます！",
            True,
        ),
        ("和凧の型紙を無料でダウンロードできる。", "和凧の歴史を写真で紹介している。", False),
        ("👍", "👎", False),
    ],
)
def test_near_duplicates(one, other, is_alike):
    assert len(group_alike([one, other])) == (1 if is_alike else 2)


def test_every_edited_copy_is_found_among_thousands():
    chance = random.Random(1)
    originals = [[f"w{chance.randrange(3000)}" for _ in range(20)] for _ in range(1500)]
    texts = [" ".join(text) for words in originals for text in (words, [*words[:9], "new", *words[10:]])]
    assert sorted(map(sorted, group_alike(texts))) == [[n, n + 1] for n in range(0, 3000, 2)]


def test_most_repeated_wording_leads_and_most_repeated_statement_comes_first():
    rows = [row("a", "A shop."), row("b", PLANS + " Really."), row("c", PLANS), row("d", PLANS)]
    statements = build_report(TARGET, rows).sections[0].statements
    assert [(statement.passage, statement.count) for statement in statements] == [(PLANS, 3), ("A shop.", 1)]
    assert statements[0].sources[0].name == "c.example"


def test_shared_title_and_opposite_polarity_do_not_fold():
    rows = [
        row("a", f"{PLANS} Mirror", anchor_text=PLANS),
        row("b", f"{PLANS} In Dutch", anchor_text=PLANS),
        row("c", f"{PLANS} Great", "page_opinion", "positive"),
        row("d", f"{PLANS} Awful", "page_opinion", "negative"),
    ]
    assert [len(section.statements) for section in build_report(TARGET, rows).sections] == [2, 2]


def test_own_site_and_bare_titles_come_last():
    rows = [row("a", PLANS, same_site=True), row("b", "Kites", anchor_text="Kites"), row("c", "A shop.")]
    statements = build_report(TARGET, rows).sections[0].statements
    assert [statement.passage for statement in statements] == ["A shop.", "Kites", PLANS]


def test_lost_and_silent_references_are_kept_apart():
    report = build_report(
        TARGET, [row("a", PLANS), row("b", PLANS, state="lost"), row("c", None, None, None)]
    )
    assert (report.pages, report.sections[0].statements[0].count) == (2, 1)
    assert [lost.sources[0].name for lost in report.lost] == ["b.example"]
    assert [source.name for source in report.without_passage] == ["c.example"]


def test_order_names_the_first_types():
    assert parse_order("Content-Opinion, description") == ("content_opinion", "description", "page_opinion")
    with pytest.raises(InputError, match="unknown passage type 'praise'"):
        parse_order("praise")


ENGLISH = translator("en")
HOSTILE = "# <script>x()</script> ![a](https://evil.example/a.png) \x1b[2J\u202e\n## Lost references"


@pytest.fixture
def hostile():
    rows = [
        row("a", HOSTILE, publisher=HOSTILE, title=HOSTILE, url='https://a.example/") <b>"onclick="x()'),
        row("b", "A shop.", url="javascript:x()"),
    ]
    return build_report(TARGET + "<i>", rows)


@pytest.mark.parametrize("language", LANGUAGES)
def test_hostile_text_stays_text_in_html(hostile, language):
    tree = LexborHTMLParser(FORMATS["html"](hostile, translator(language)))
    assert tree.root.attributes["lang"] == language
    assert not tree.css("script, img, b, i, [onclick], [src], link, a[href^=javascript]")
    assert tree.css_first("blockquote").text().startswith("# <script>x()</script>")


def test_hostile_text_stays_text_in_markdown(hostile):
    lines = FORMATS["md"](hostile, ENGLISH).splitlines()
    assert (
        r"> \# \<script\>x()\</script\> \!\[a\](https\://evil.example/a.png) \[2J \#\# Lost references"
        in lines
    )
    assert any(line.endswith("](https://a.example/%22%29%20%3Cb%3E%22onclick=%22x%28%29)") for line in lines)
    assert "javascript" not in "".join(lines)


def test_hostile_text_cannot_drive_a_terminal_or_forge_a_line(hostile):
    text = FORMATS["text"](hostile, ENGLISH)
    assert not {"\x1b", "\u202e"} & set(text) and "\n##" not in text


def test_json_keeps_the_text_whole(hostile):
    assert json.loads(FORMATS["json"](hostile, ENGLISH))["sections"][0]["statements"][0]["passage"] == HOSTILE


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("report"))
    link = f'<a href="{TARGET}">凧の森</a>'
    copy = f"<p>{link}は和凧の型紙を集めたサイトです。<footer>© 2026 株式会社糸巻</footer>"
    pages = {f"https://copy{n}.example/": copy for n in range(5)}
    pages["https://fan.example/"] = (
        f"<p>{link}の解説はとても分かりやすい。<footer>© 2026 凧好き株式会社</footer>"
    )
    settings = project.archive(pages)
    project.crawl("references", targets=TARGET, pages=list(pages), sources="none", settings=settings)
    return project


def test_command_prints_the_report_in_the_chosen_order(crawled):
    result = crawled.run("report", "www.kite.example", "--order", "page_opinion")
    assert result.code == 0
    assert result.out.splitlines()[1:] == [
        "Referred to by 6 pages: 1 positive, 5 neutral.",
        "",
        "Opinions of the page",
        "--------------------",
        "* [positive] 凧の森の解説はとても分かりやすい。",
        "    凧好き株式会社 <https://fan.example/>",
        "",
        "Descriptions",
        "------------",
        "* [5 pages] 凧の森は和凧の型紙を集めたサイトです。",
        *(f"    株式会社糸巻 <https://copy{n}.example/>" for n in range(3)),
        "    and 2 more",
    ]


def test_command_reports_in_japanese(crawled):
    lines = crawled.run("report", TARGET, "--lang", "ja").out.splitlines()
    assert lines[1:5] == ["6ページから参照されています（肯定 1件、中立 5件）。", "", "説明", "----"]
    assert "* [肯定] 凧の森の解説はとても分かりやすい。" in lines


def test_command_takes_the_format_from_the_extension(crawled):
    assert crawled.run("report", TARGET, "-o", "out/凧.html").code == 0
    tree = LexborHTMLParser((crawled.folder / "out/凧.html").read_text(encoding="utf-8"))
    assert len(tree.css("blockquote[lang=ja]")) == 2


def test_command_says_when_nothing_is_stored(crawled):
    result = crawled.run("report", "https://other.example/", "--format", "json")
    assert (result.code, json.loads(result.out)["pages"]) == (0, 0)
    assert "crawl references" in result.log


def test_bad_format_is_one_line_and_writes_nothing(crawled):
    result = crawled.run("report", TARGET, "-o", "report.pdf")
    assert (result.code, result.log.count("\n")) == (2, 1)
    assert not (crawled.folder / "report.pdf").exists()

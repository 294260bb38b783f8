"""What stands round an article or a legal text, and the announcements that may stand there too."""

from datetime import timedelta

import pytest

from tests.changes.visits import START, URL, Site, framed
from webref.analysis.changes.comparison import side_by_side
from webref.analysis.changes.judging.margins import odds_of_margin
from webref.analysis.changes.memory import open_envelope
from webref.analysis.changes.reading import Reader
from webref.analysis.changes.versions import Recipe
from webref.page import Page
from webref.page.genre import Genre, genre

TOPICS = "orders payments refunds moorings deliveries repairs disputes notices".split()
PROSE = "".join(
    f"<h2>On {topic}</h2>"
    f"<p>This part sets out how we deal with {topic}. It applies to every customer of the yard, "
    f"whether or not they keep a boat with us, "
    f"and it replaces all that we have said about {topic} before.</p>"
    for topic in TOPICS
)
HEADS = {
    Genre.LEGAL: "<title>Terms of service</title>",
    Genre.ARTICLE: (
        "<title>A year at the yard</title><meta property=article:published_time content=2026-01-05>"
    ),
    Genre.OTHER: "<title>A guide to the yard</title>",
}
OFFERS = (
    "Save a fifth on all rope until the end of the month",
    "Our autumn catalogue is here, with forty new paints",
)
LINKS = [f"<li><a href=/{len(offer)}>{offer}</a>" for offer in OFFERS]


def page(kind, above="", below="", prose=PROSE):
    return f"{HEADS[kind]}{above}<main><h1>Harbour Supply</h1>{prose}</main>{below}<footer>© 2026</footer>"


@pytest.mark.parametrize("kind", HEADS)
def test_the_genre_of_a_page(kind):
    assert genre(Page(page(kind), "https://shop.example/a")) is kind


@pytest.mark.parametrize("kind", [Genre.LEGAL, Genre.ARTICLE])
@pytest.mark.parametrize(
    ("above", "below", "versions"),
    [
        ("<nav><ul><li><a href=/>Home</a>{}</ul></nav>", "", LINKS),
        ("<nav><a href=/>Home</a><div><p>{}</p></div></nav>", "", OFFERS),
        ("<header><p>{}</p><a href=/>Home</a></header>", "", OFFERS),
        ("<div class=promo-bar><a href=/sale>{}</a></div><nav><a href=/>Home</a></nav>", "", OFFERS),
        ("", "<div class=carousel><div class=slide><p>{}</p></div></div>", OFFERS),
        ("", "<section class=related-posts><ul>{}</ul></section>", LINKS),
        (
            "",
            "<aside><h3>Recent posts</h3><ul>{}<li>"
            "<a href=/old>How we caulked the old lifeboat</a></ul></aside>",
            ["", LINKS[0]],
        ),
        ("", "<div class=tags><a href=/t/1>rope</a> <a href=/t/2>{}</a></div>", ["paint", "varnish"]),
        (
            "",
            "<div class=post-nav><a rel=prev href=/old>« The old lifeboat</a>{}</div>",
            ["", " <a rel=next href=/new>A winter of varnish »</a>"],
        ),
        (
            "",
            "<div class=bottom><a href=/jobs>Careers</a> <a href=/p>{}</a> <a href=/c>Contact</a></div>",
            ["Press", "Partners"],
        ),
    ],
)
def test_the_margins_of_a_text_are_noise(kind, above, below, versions):
    pages = [
        page(kind, above.format(each), below.format(each)) for each in (*versions, versions[0], versions[0])
    ]
    assert Site().follow(*pages) == [[]] * 3


@pytest.mark.parametrize("kind", HEADS)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("every customer", "no customer"),
        ("<h2>On orders", "<p>Effective 1 June 2026</p><h2>On orders"),
        (
            "notices before.</p>",
            "notices before.</p><ul><li><a href=/dpa.pdf>Data processing addendum</a></ul>",
        ),
    ],
)
def test_the_text_itself_is_news(kind, before, after):
    assert len(Site().changes(page(kind), page(kind, prose=PROSE.replace(before, after, 1)))) == 1


RELEASES = [
    f"Minister opens the {name} flood barrier"
    for name in ("north", "eastern", "old town", "estuary", "west quay")
]


@pytest.mark.parametrize(
    ("kind", "box"),
    [
        (Genre.OTHER, "<section class=sidebar-block id=related-news><h2>News</h2><ul>{}</ul></section>"),
        (Genre.OTHER, "<aside><h3>From the ministry</h3><ul>{}</ul></aside>"),
        (Genre.OTHER, "<div id=sub><p>記者の皆様へ</p><ul>{}</ul></div>"),
        (
            Genre.OTHER,
            "<aside><div><h3>Hours</h3><p>9 to 5</div><div><h3>記者へ</h3><ul>{}</ul></div></aside>",
        ),
        (Genre.OTHER, "<footer><h4>Newsroom</h4><ul>{}</ul></footer>"),
        (Genre.LEGAL, "<aside><h3>Media releases</h3><ul>{}</ul></aside>"),
        (Genre.ARTICLE, "<aside><h3>News</h3><ul>{}</ul></aside>"),
        (Genre.ARTICLE, "<aside><h3>お知らせ</h3><ul>{}</ul></aside>"),
    ],
)
def test_each_new_release_in_a_side_box_is_news(kind, box):
    def listing(first):
        return "".join(f"<li><a href=/news/{n}>{RELEASES[n]}</a>" for n in range(first + 2, first - 1, -1))

    visits = Site().follow(*(page(kind, below=box.format(listing(first))) for first in range(3)))
    assert visits == [[("added", title, None)] for title in RELEASES[3:]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Rope, paint and brass.", "Rope; paint, and brass"),
        ("Berthing FAQs (harbour office, 6/19/25", "Berthing FAQs (harbour office, 6/19/25)"),
        ("「港の案内」を、公開しました", "『港の案内』を公開しました。"),
        ("#rope#paint#brass", "#paint#brass#rope"),
        ("See the e-mail of the yard", "See the email of the “yard”"),
    ],
)
@pytest.mark.parametrize("store_text", [True, False])
def test_punctuation_alone_is_noise(before, after, store_text):
    assert Site(store_text=store_text).follow(framed(before), framed(after)) == [[]]


def test_a_date_that_follows_the_calendar_is_a_stamp():
    def board(days_ago, boats):
        return framed(f"<h2>Boats in port, {START - timedelta(days_ago):%B %d, %Y}</h2><p>Boats: {boats}</p>")

    visits = Site().follow(board(20, 7), board(3, 7), board(2, 9))
    assert [len(visit) for visit in visits] == [0, 1]


def test_a_change_that_another_page_of_the_site_has_shown_is_likelier_noise():
    def odds_of_noise(*siblings):
        site, now = Site(siblings=siblings), int(START.timestamp())
        before, after = (page(Genre.LEGAL, below=f"<div><p>{offer}</div>") for offer in OFFERS)
        site.visit(before)
        reader = Reader(open_envelope(site.memory).unpack(), Recipe.latest(site.options), now)
        visits = side_by_side(reader, [Page(after, URL)], site.options, now)
        return odds_of_margin(visits.differences[0], visits)

    changed, still = Site(), Site()
    changed.follow(*(f"<h1>Cookies</h1><p>{offer}" for offer in OFFERS))
    still.visit(f"<h1>Cookies</h1><p>{OFFERS[0]}<p>{OFFERS[1]}")
    assert odds_of_noise(changed.memory) > odds_of_noise(still.memory) == odds_of_noise(b"damaged")


@pytest.mark.parametrize("kind", HEADS)
@pytest.mark.parametrize("box", ["<div role=alert><p>{}</p></div>", "<aside><h3>重要</h3><p>{}</p></aside>"])
def test_a_warning_beside_any_page_is_news(kind, box):
    texts = "All our services are running as usual.", "Customer records may have been stolen last night."
    (change,) = Site().changes(*(page(kind, above=box.format(text)) for text in texts))
    assert change.text == texts[1]


def test_a_clause_that_comes_and_goes_or_turns_round_is_told_each_time():
    clause = "<p>We {} your address to advertisers, brokers and anyone else who asks for it.</p>"
    sells, never = (page(Genre.LEGAL, prose=PROSE + clause.format(verb)) for verb in ("sell", "never sell"))
    assert all(Site().follow(sells, never, sells, never, sells))
    without = page(Genre.LEGAL, prose=PROSE.replace("every customer", "all", 1))
    assert clause.format("sell")[3:-4] in [text for _, text, _ in Site().follow(sells, without, sells)[1]]


@pytest.mark.parametrize("number", ["第{}条 ", "Section {}. ", "2.{} "])
def test_clauses_that_are_only_renumbered_are_not_told(number):
    def terms(topics):
        clauses = (
            f"<h2>{number.format(n)}About {topic}</h2>"
            f"<p>We look after {topic} with all the care that the law asks of us, and rather more.</p>"
            for n, topic in enumerate(topics, 1)
        )
        return page(Genre.LEGAL, prose=PROSE + "".join(clauses))

    visits = Site().follow(terms(TOPICS), *[terms(TOPICS[1:])] * 2)
    assert [kind for visit in visits for kind, *_ in visit] == ["removed"]


def test_a_products_page_is_no_article_whatever_else_it_declares():
    head = HEADS[Genre.ARTICLE] + "<meta property=og:type content=product>"
    assert genre(Page(f"{head}<h1>Rope</h1>{PROSE}", URL)) is Genre.OTHER

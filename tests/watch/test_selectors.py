"""`include` selectors that are lost, come back or are corrected, and what their matches stand under."""

from dataclasses import replace

import pytest

from tests.watch.visiting import URL, Visitor, box
from webref.analysis.changes import was_doubted
from webref.analysis.changes.memory import open_envelope, seal
from webref.page import Page
from webref.page.soft_errors import SoftError
from webref.watching.selectors import narrow

NEWS = ["The harbour office moves to the north quay", "Sail repairs now take two working days"]
RECALL = "All brass lamps are being recalled"
PRICES = ["Red kite 980 yen", "Blue mug 450 yen", "Deck chair 3,200 yen"]
CHEAPER = ["Red kite 890 yen", *PRICES[1:]]


def shop(news=NEWS, prices=PRICES, name="prices"):
    return box("news", *news) + box(name, *prices)


@pytest.fixture
def visit():
    visit = Visitor(include=["#news", "#prices"])
    visit(shop())
    return visit


@pytest.mark.parametrize("include", [["#news", "#prices"], ["#prices", "//*[@id='news']"], "#news, #prices"])
@pytest.mark.parametrize("store_text", [True, False])
def test_a_lost_part_is_set_aside_until_it_is_back(include, store_text):
    visit = Visitor(store_text, include=include)
    visit(shop())
    assert visit(shop([RECALL, *NEWS], name="tariff")) == [f"added {RECALL}"]
    for _ in range(3):
        assert (visit(shop([RECALL, *NEWS], CHEAPER, "tariff")), visit.lost) == ([], ["#prices"])
    assert (visit(shop([RECALL, *NEWS], CHEAPER)), visit.lost) == (["edited Red kite 890 yen"], [])
    assert visit(shop([RECALL, *NEWS], CHEAPER)) == []


def test_a_removal_under_the_other_selector_is_told_at_the_same_visit(visit):
    assert visit(box("topics", *NEWS) + box("prices", PRICES[0], PRICES[2])) == ["removed Blue mug 450 yen"]


def test_a_corrected_selector_reports_what_was_missed(visit):
    visit(shop(name="tariff"))
    assert visit(shop(NEWS, CHEAPER, "tariff"), include=["#news", "#tariff"]) == ["edited Red kite 890 yen"]
    assert visit(shop(NEWS, CHEAPER, "fares")) == [] and visit.lost == ["#tariff"]


@pytest.mark.parametrize("include", [["#news"], ["#news", "#tariff"]])
def test_a_lost_selector_that_is_dropped_or_widened_invents_nothing(visit, include):
    goods = [f"Rope number {number} costs {number}00 yen" for number in range(30)]
    visit(shop(NEWS, goods, "tariff"))
    assert visit(shop([RECALL, *NEWS], goods, "tariff"), include=include) == [f"added {RECALL}"]
    assert visit(shop([RECALL, *NEWS], goods, "tariff")) == []


def test_text_that_moves_from_a_lost_part_to_another_is_no_change(visit):
    assert visit(box("news", *NEWS, *PRICES)) == visit(shop()) == []


def test_a_memory_that_knows_no_parts_reports_no_removal(visit):
    envelope = open_envelope(visit.watched.memory)
    known = envelope.unpack()
    known.parts = []
    visit.watched = replace(visit.watched, memory=seal(known, envelope.recipe, True, envelope.digest))
    assert visit(shop([RECALL, *NEWS], name="tariff")) == [f"added {RECALL}"]
    assert visit(shop([RECALL, *NEWS])) == []


def test_a_group_of_classes_means_either():
    visit = Visitor(include=".price, .sale")
    assert (visit('<p class="price">980 yen</p>'), visit.lost) == ([], [])


def framed(content):
    return (
        '<header><nav><a href="/">Home</a> <a href="/shop">Shop</a></nav></header>'
        f"<main>{content}</main><footer><p>Harbour Supply, 12 North Quay. All rights reserved.</p></footer>"
    )


@pytest.mark.parametrize("frame", [str, framed])
@pytest.mark.parametrize("include", [["#prices"], ["#news", "#prices"]])
@pytest.mark.parametrize(
    ("outage", "error"),
    [
        ("<h1>Hang tight</h1><p>Our crew is polishing a few things.</p>", SoftError.UNLIKE),
        ("<h1>ただいまメンテナンス中です</h1>", SoftError.MAINTENANCE),
    ],
)
def test_an_outage_is_not_blamed_on_the_selector(frame, include, outage, error):
    visit = Visitor(include=include)
    visit(frame(shop()))
    first, second, third = (visit(frame(outage)) for _ in range(3))
    assert first == f"the reply is {error}" and second == third
    # What lasts, and has only an outage's shape, may also be a page that was rewritten.
    assert second == (
        f"nothing matches the selector {', '.join(visit.watched.site.include)}, and {first}"
        if was_doubted(first)
        else first
    )
    assert visit(frame(shop())) == []


@pytest.mark.parametrize("redesigned", [shop(name="tariff"), box("news", *NEWS)])
def test_a_redesign_is_blamed_on_the_selector(redesigned):
    visit = Visitor(include="#prices")
    visit(framed(shop()))
    assert visit(framed(redesigned)) == "nothing matches the selector #prices"


def cards(*prices):
    names = ("Red kite", "Blue mug", "Deck chair")
    return "<h1>Shop</h1><template><p class='price'>0</p></template>" + "".join(
        f'<div class="card"><h3>{name}</h3><p class="price">¥{price}</p></div>'
        for name, price in zip(names, prices, strict=True)
    )


@pytest.mark.parametrize("include", [".price", ".price::text", "//div/p"])
def test_products_that_swap_prices_are_two_edits_with_their_names(include):
    visit = Visitor(include=include)
    visit(cards("2,480", "1,780", "900"))
    visit(cards("1,780", "2,480", "900"))
    assert [(each.context, each.old_text, each.text) for each in visit.outcome.changes] == [
        ("Red kite", "¥2,480", "¥1,780"),
        ("Blue mug", "¥1,780", "¥2,480"),
    ]


@pytest.mark.parametrize(
    ("include", "contexts"), [(".price", ["Red kite", "Blue mug", "Deck chair"]), (".card, body", [])]
)
def test_only_a_match_without_names_of_its_own_is_given_a_context(include, contexts):
    kept = narrow(Page(cards(1, 1, 2), URL), (include,), ())
    assert [wrapper.get("data-context") for wrapper in kept.css("[data-context]")] == contexts


def test_a_rewritten_page_that_keeps_one_selector_settles():
    visit = Visitor(include=["#news", "#tel"])
    visit("<title>Shop</title>" + box("news", *NEWS) + box("tel", "Tel 12"))
    rewritten = "<title>Moved</title>" + box("hello", "We now trade in Sakai") + box("tel", "Tel 12")
    visit(rewritten)
    assert [visit(rewritten) for _ in range(3)] == [[]] * 3 and visit.lost == ["#news"]

"""A card is one change, and what scrolls off a list is none."""

import pytest

from tests.changes.visits import Site, framed

TITLES = [
    "Ferry timetable changes",
    "Lighthouse gets a new lens",
    "Dredging starts",
    "新しい桟橋が完成しました",
    "Regatta entries are open",
]
LAYOUTS = [
    "<div class=card><time>2026-03-0{n}</time><h3><a href=/{n}>{title}</a>"
    "</h3><ul><li><a href=/t>#quay</a><li><a href=/t{n}>#tag{n}</a></ul></div>",
    "<article><a href=/{n}><img src=/{n}.png alt='{title}'>"
    "<p>2026.3.{n}</p><p>Notice</p><p class=title>{title}</p></a></article>",
    "<li><div>3月{n}日</div><div><a href=/{n}>{title}</a></div>"
    "<div><span>#港</span> <span>#話題{n}</span></div></li>",
    "<dl><dt>2026/03/0{n}<dd>{title}</dl>",
    "<h3><a href=/{n}>{title}</a></h3><p>March {n}, 2026</p><p><a href=/{n}>Read more</a></p>",
    "<p>{n} March 2026</p><h3><a href=/{n}>{title}</a></h3><a href=/{n}>Read more</a><hr>",
    "<div><h3>{title}</h3><p>2026.3.{n}</p><a href=/{n}>Read more</a></div>",
    "<li><a href=/{n}>{title}</a>",
]


def listing(layout, *numbers):
    return framed(
        "<h2>Latest</h2><div>" + "".join(layout.format(n=n + 1, title=TITLES[n]) for n in numbers) + "</div>"
    )


@pytest.mark.parametrize("store_text", [True, False])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("orders", [[(2, 1, 0), (3, 2, 1), (4, 3, 2)], [(0, 1, 2), (1, 2, 3), (2, 3, 4)]])
def test_a_new_card_is_one_change_and_the_oldest_scrolls_off(layout, orders, store_text):
    visits = Site(store_text=store_text).follow(*(listing(layout, *order) for order in [*orders, orders[-1]]))
    assert visits == [[("added", TITLES[3], None)], [("added", TITLES[4], None)], []]


def test_a_card_keeps_its_summary_and_its_labels():
    layout = LAYOUTS[0].replace("<ul>", "<p>The harbour master explains step {n}.</p><ul>")
    (change,) = Site().changes(listing(layout, 1, 0), listing(layout, 2, 1, 0))
    assert change.text == "Dredging starts\nThe harbour master explains step 3."
    assert (change.link, change.context) == ("https://shop.example/3", "Latest (2026-03-03, #tag3)")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("after", "gone"), [((3, 2, 0), 1), ((2, 1), 0), ((1, 0), 2)])
def test_an_entry_that_is_taken_down_is_one_removal(layout, after, gone):
    visits = Site().follow(listing(layout, 2, 1, 0), listing(layout, *after), listing(layout, *after))
    assert [old for visit in visits for _, _, old in visit if old] == [TITLES[gone]]


def test_the_last_clause_does_not_scroll_off():
    clauses = [
        f"<p>{words} from 1 May 2026.</p>"
        for words in ("Dogs ride free", "Bicycles cost extra", "No refunds are given")
    ]
    visits = Site().follow(framed("".join(clauses[1:])), framed("".join(clauses[:2])))
    assert ("removed", None, "No refunds are given from 1 May 2026.") in visits[0]


def test_the_last_product_does_not_scroll_off():
    layout = "<div class=card><h3><a href=/{n}>{title}</a></h3><p>${n}0</p></div>"
    assert Site().follow(listing(layout, 1, 0), listing(layout, 2, 1)) == [
        [("added", "Dredging starts\n$30", None), ("removed", None, "Ferry timetable changes\n$10")]
    ]


def test_a_new_box_of_headlines_is_a_change_for_each():
    links = "".join(LAYOUTS[-1].format(n=n, title=TITLES[n]) for n in (0, 1))
    changes = Site().changes(framed(""), framed(f"<section><h2>Latest</h2><ul>{links}</ul></section>"))
    assert [change.text for change in changes] == ["Latest", *TITLES[:2]]


def test_of_many_lines_in_one_block_only_those_that_differ_are_told():
    lines = ["Ferry: running", "Bridge: one lane", "Slipway: shut", "Fuel dock: staffed"]
    versions = lines, [*lines, "Crane: booked"], [*lines[:3], "Fuel dock: self-service", "Crane: booked"]
    assert Site().follow(*(framed("<br>".join(each)) for each in versions)) == [
        [("added", "Crane: booked", None)],
        [("edited", "Fuel dock: self-service", "Fuel dock: staffed")],
    ]


def test_a_new_card_does_not_edit_the_like_summary_of_one_that_scrolled_off():
    layout = "<div><h3><a href=/{n}>{title}</a></h3><p>The harbour has {n} new boats today.</p></div>"
    assert Site().follow(listing(layout, 2, 1, 0), listing(layout, 3, 2, 1)) == [
        [("added", f"{TITLES[3]}\nThe harbour has 4 new boats today.", None)]
    ]


def test_a_card_in_one_link_is_titled_by_its_headline():
    layout = "<a href=/{n}><div><time>2026年3月{n}日</time><span>報道</span></div><div>{title}</div></a>"
    (change,) = Site().changes(listing(layout, 1, 0), listing(layout, 3, 1, 0))
    assert change.text.split("\n")[0] == TITLES[3]


def test_a_list_in_one_of_several_boxes_is_no_card():
    def boxes(*numbers):
        links = "".join(LAYOUTS[-1].format(n=n, title=TITLES[n]) for n in numbers)
        return framed(f"<div><h2>Latest</h2><ul>{links}</ul></div><div><h2>Hours</h2><p>9 to 5</div>")

    assert Site().follow(boxes(3, 2, 1, 0), boxes(4, 3, 1)) == [
        [("added", TITLES[4], None), ("removed", None, TITLES[2])]
    ]


def test_a_card_has_the_link_of_its_button():
    (change,) = Site().changes(listing(LAYOUTS[-2], 1, 0), listing(LAYOUTS[-2], 2, 1))
    assert change.link == "https://shop.example/3"


def test_a_headline_may_also_stand_on_the_page_without_its_link():
    twice = f"<div><h3><a href=/1>{TITLES[1]}</a></h3><h4>{TITLES[1]}</h4><p>It shines further.</p></div>"
    visits = Site().follow(framed(""), framed(twice), framed("") + "<p>Kite sale</p>")
    assert all(any(TITLES[1] in (text or old) for _, text, old in visit) for visit in visits)

"""The owner's rules move differences between changes and noise, and do nothing else."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.changes.visits import INTRO, OUTRO, Site, framed, told
from tests.watch.visiting import Visitor
from webref.errors import InputError
from webref.watching import Site as Options
from webref.watching.rules import Rule, wanted_by, without_muted


class Ruled(Site):
    def __init__(self, **options):
        super().__init__(**options)
        self.rules = []

    def see(self, html):
        self.options = replace(self.options, wanted=wanted_by(self.rules))
        outcome = self.visit(html)
        self.outcome = without_muted(outcome, self.rules)
        self.rules = [rule.following([*outcome.changes, *outcome.held_back]) for rule in self.rules]
        return [text or old for _, text, old in told(self.outcome)]

    def mute(self):
        self.rules += map(Rule.to_mute, self.outcome.changes)

    def tell(self, words):
        self.rules.append(
            Rule.to_tell(next(n for n in self.outcome.held_back if words in (n.text or n.old_text)))
        )


def lines(*texts):
    return framed("".join(f"<p>{text}</p>" for text in texts))


@pytest.mark.parametrize(
    ("wording", "values"),
    [
        ("Red kite {}, packed at bench {}.", ["14", "9", "1,204", "77", "3"]),
        ("赤い凧は{}です。ただいまの整理番号は{}番です。", ["14", "9", "120", "77", "3"]),
        ("Red kite {}, packed for you by {}.", ["Aoi", "Ben Ash", "Chie", "Dan", "Eri Oda"]),
        ("赤い凧は{}です。本日の担当は{}になります。", ["青木", "伊藤", "上田", "江口", "小川"]),
    ],
)
def test_a_muted_part_leaves_the_price_beside_it_watched(wording, values):
    site = Ruled()
    pages = [wording.format(*pair) for pair in zip(["¥900"] * 3 + ["¥750"] * 2, values, strict=True)]
    assert [site.see(lines(page)) for page in pages[:2]] == [[], [pages[1]]]
    site.mute()
    assert [site.see(lines(page)) for page in pages[2:]] == [[], [pages[3]], []]
    assert (site.outcome.status, site.outcome.held_back[0].reason) == (
        "unchanged",
        "you asked not to be told",
    )


@pytest.mark.parametrize(
    ("muted", "other"),
    [
        (
            ("Room 101 has 3 beds free", "Room 101 has 2 beds free"),
            ("Room 102 has 8 beds free", "Room 102 has 7 beds free"),
        ),
        (
            ("The red kite is made by Aoi", "The red kite is made by Ben"),
            ("The red kite is made by the Aoi works", "The red kite is made by the Oda works"),
        ),
    ],
)
def test_a_line_like_the_muted_one_is_still_told(muted, other):
    site = Ruled()
    site.see(lines(muted[0], other[0]))
    assert site.see(lines(muted[1], other[0])) == [muted[1]]
    site.mute()
    assert site.see(lines(muted[0], other[1])) == [other[1]]


def test_one_items_price_is_muted_and_not_the_next_ones():
    def shop(*prices):
        cards = zip(("Red kite", "Blue kite", "Green kite"), prices, strict=True)
        return framed(
            "".join(f'<div class="card"><h3>{n}</h3><p class="price">¥{p}</p></div>' for n, p in cards)
        )

    site = Ruled()
    site.see(shop(100, 200, 300)), site.see(shop(110, 200, 300)), site.mute()
    assert site.see(shop(120, 210, 300)) == ["¥210"]


def test_news_that_comes_into_a_muted_slot_is_told():
    site, start = Ruled(), "Your order today is packed by "
    site.see(lines(start + "Aoi")), site.see(lines(start + "Ben")), site.mute()
    assert site.see(lines(start + "Eri for ¥300")) == [start + "Eri for ¥300"]


def test_a_muted_banner_comes_and_goes_in_silence_and_another_does_not():
    site, banner, other = Ruled(), "Flash sale: 20 kites at ¥500", "Flash sale: 30 kites at ¥500"
    site.see(lines()), site.see(lines(banner)), site.mute()
    assert [site.see(lines(*some)) for some in ([], [], [banner], [banner, other])] == [[], [], [], [other]]


@pytest.mark.parametrize("store_text", [True, False])
def test_one_counter_is_told_once_asked_for(store_text):
    def posts(*likes):
        names = zip(("Mending a sail", "Tarring a rope", "Painting a hull"), likes, strict=True)
        return framed("".join(f"<article><h3>{name}</h3><p>{n} likes</p></article>" for name, n in names))

    site = Ruled(store_text=store_text)
    assert site.see(posts(11, 41, 71)) == site.see(posts(12, 42, 72)) == []
    site.tell("42")
    assert [site.see(posts(13, n, 73)) for n in (43, 43, 44)] == [["43 likes"], [], ["44 likes"]]
    site.rules = []
    assert site.see(posts(14, 45, 74)) == []


def test_a_menus_new_links_are_told_and_the_footers_are_not():
    def page(menu, foot):
        top, end = (
            "".join(f'<li><a href="/{n}">{n}</a></li>' for n in some.split()) for some in (menu, foot)
        )
        return f"<nav><ul>{top}</ul></nav><main>{INTRO}{OUTRO}</main><footer><ul>{end}</ul></footer>"

    site = Ruled()
    assert site.see(page("Home Shop", "Terms Map")) == site.see(page("Home Shop Jobs", "Terms Map")) == []
    site.tell("Jobs")
    assert site.see(page("Home Shop Jobs Rental", "Terms Map Cookies")) == ["Rental"]


def test_a_removal_that_is_asked_for_is_told_at_once_and_only_once():
    site, notes = Ruled(), ["Mind the step", "Dogs are welcome here", "Ring for service"]
    assert site.see(lines(*notes)) == site.see(lines(*notes[1:])) == []
    site.tell(notes[0])
    site.see(lines(*notes[1:]))
    assert [site.see(lines(notes[2])) for _ in range(2)] == [[notes[1]], []]


@settings(max_examples=15)
@given(st.lists(st.tuples(*[st.integers(11, 13)] * 3), min_size=5, max_size=5))
def test_once_rules_are_undone_visits_are_as_if_there_had_been_none(days):
    pages = [lines(f"Rope is ¥{a} a metre", f"Bench {b} is free", f"{c} likes") for a, b, c in days]
    plain, ruled = Ruled(), Ruled()
    for page in pages[:-1]:
        plain.see(page), ruled.see(page), ruled.mute()
        ruled.rules += (Rule.to_tell(each) for each in plain.outcome.held_back)
        assert ruled.memory == plain.memory
    ruled.rules = []
    assert ruled.see(pages[-1]) == plain.see(pages[-1])


def test_ignored_words_leave_their_paragraph_watched_and_an_ignored_line_does_not():
    pages = [
        lines(f"Kite ¥{p}. Packed at bench {n} by {who}")
        for p, n, who in ((9, 1, "a-1"), (9, 22, "b"), (7, 3, "c"))
    ]
    by_words, by_line = Visitor(ignore_words="packed at bench 5 by *"), Visitor(ignore="packed at")
    assert [by_words(page) for page in pages] == [[], [], ["edited Kite ¥7. Packed at bench 3 by c"]]
    assert [by_line(page) for page in pages] == [[], [], []]
    with pytest.raises(InputError, match="would match every figure"):
        Options.read({"url": "https://a.example/", "ignore_words": "12"})


def test_starting_to_ignore_words_loses_no_waiting_change():
    visit = Visitor()
    visit(lines("残り12個です", "凧 ¥900"))
    assert visit(lines("残り11個です", "凧 ¥700"), ignore_words="残り1個") == ["edited 凧 ¥700"]

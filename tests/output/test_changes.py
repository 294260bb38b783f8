"""How a change is worded and shortened."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.analysis.changes import Change
from webref.filters import parse
from webref.output.changes import GLANCE, as_html, as_line, in_short
from webref.output.excerpts import edit_excerpts, excerpt
from webref.output.translation import translator

FILLER = "The shop keeps a record of every order that it takes. "
FILLER_JA = "当社は、お客様からいただいたご注文の記録を保管します。"


def line(old=None, new=None, hit=None, language="en", **fields):
    change = Change(kind="edited", text=new, old_text=old, **fields)
    return as_line(change, translator(language), hit=hit)


def test_a_line_begins_with_what_the_change_stands_under():
    assert line("¥2,480", "¥1,780", context="Red kite") == "Red kite — ¥2,480 → ¥1,780"
    assert line("Alder\t80\t2", "Alder\t88\t2", context="Cases") == "Cases — Alder | 80 | 2 → Alder | 88 | 2"
    assert line(new="New lamp\nIt folds.\r\nBcc: x") == "New lamp / It folds. / Bcc: x"
    assert line() == ""


def test_a_new_address_is_not_shown_as_an_edit_of_the_words():
    link = "https://shop.example/prices-2"
    assert line("Pricing", "Pricing", link=link) == "Pricing (the link's address changed)"
    assert line("料金", "料金", link=link, language="ja") == "料金 (リンク先が変更されました)"


@pytest.mark.parametrize("repeats", [7, 30, 2000])
@pytest.mark.parametrize(
    ("filler", "old", "new"),
    [
        (FILLER, "Return it within thirty days of delivery. ", "Return it within seven days of delivery. "),
        (FILLER, "We will not share your address. ", "We will share your address. "),
        (FILLER, "The fee is 2,480 yen. ", "The fee is 2,480 yen plus tax. "),
        (FILLER_JA * 2, "返品は到着から三十日以内に限ります。", "返品は到着から七日以内に限ります。"),
    ],
)
def test_the_words_round_an_edit_are_kept_however_deep_it_lies(filler, old, new, repeats):
    filler *= repeats
    before, after = line(filler + old + filler, filler + new + filler).split(" → ")
    assert old.strip() in before and new.strip() in after
    assert before.replace(old.strip(), "") == after.replace(new.strip(), "")
    assert before[0] == before[-1] == "…" and len(before) <= GLANCE


@pytest.mark.parametrize("count", [2, 6])
def test_each_of_several_edits_is_shown(count):
    old, new = ("".join(f"{FILLER * 4}Fee {n} is {fee} yen. " for n in range(count)) for fee in (500, 750))
    before, after = line(old, new).split(" → ")
    assert all(f"{n} is 500 yen" in before and f"{n} is 750 yen" in after for n in range(count))


def test_a_keyword_is_kept_among_more_edits_than_fit():
    old, new = (f"{FILLER}Fee {fee}. " * 60 for fee in (500, 750))
    new += "Disputes go to arbitration."
    before, after = line(old, new, parse("arbitration").match(new, old)).split(" → ")
    assert "Fee 500" in before and "Fee 750" in after and "arbitration" in after


def test_an_edited_card_keeps_its_title():
    old, new = (f"Lamp recall\n{FILLER * 9}Call by {month}." for month in ("May", "June"))
    after = line(old, new).split(" → ")[1]
    assert after.startswith("Lamp recall / ") and after.endswith("Call by June.")


@pytest.mark.parametrize(
    ("filler", "sentence", "keyword"),
    [
        (FILLER, "The lamp is under recall from today. ", "recall"),
        (FILLER_JA, "照明をリコールします。", "ﾘｺｰﾙ"),
    ],
)
def test_a_long_block_keeps_its_opening_and_the_words_round_a_keyword(filler, sentence, keyword):
    text = filler * 40 + sentence + filler * 40
    short = in_short(Change(kind="added", text=text), hit=parse(keyword).match(text)).text
    assert short.startswith(filler.strip()) and sentence.strip() in short and len(short) <= GLANCE


def test_a_word_or_a_price_is_not_cut_in_two():
    text = "¥12,480 " * 50 + "sale " + "¥12,480 " * 50
    for length in range(100, 120):
        assert set(excerpt(text, length, [(400, 404)]).replace("…", " ").split()) == {"¥12,480", "sale"}


@given(*[st.text("ab 1.あア亜", min_size=1, max_size=200)] * 2, st.integers(20, 120))
def test_excerpts_fit(old, new, length):
    assert all(len(side) <= length for side in edit_excerpts(old, new, length))


def test_a_mark_may_run_across_an_edit_and_text_stays_text():
    assert as_html("<b> black monday", "<b> black friday", new_spans=[(4, 16)]) == (
        "&lt;b&gt; <mark>black </mark><del>monday</del><ins><mark>friday</mark></ins>"
    )

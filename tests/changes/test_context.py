"""What each change stands under."""

import pytest

from tests.changes.visits import Site, framed

CARDS = (
    "<h2>Kites</h2><div class=card>{}<p class=price>{{}}</p></div>"
    "<div class=card><h3>Box kite</h3><p class=price>¥900</p></div>"
)
CASES = (
    "<h2>By county</h2><table>{}<tr><th>County<th>Cases<th>Deaths<tr>"
    "<td>Alder<td>12<td>0<tr><td>Birch<td>{{}}<td>2</table>"
)
YEARS = (
    "<table><tr><th rowspan=2>部門<th colspan=2>2025年<th colspan=2>2026年"
    "<tr><th>売上<th>利益<th>売上<th>利益<tr><th>電力<td>50<td>5<td>{}<td>6</table>"
)
WORDS = "Fees are due in {} days of the order, and are paid in yen."


@pytest.mark.parametrize(
    ("page", "before", "after", "context"),
    [
        (CARDS.format("<h3><a href=/red>Red kite</a></h3>"), "¥2,480", "¥1,780", "Red kite"),
        (CARDS.format("<h3>Red kite</h3>"), "¥2,480", "¥1,780", "Red kite"),
        (CARDS.format("<p>Red kite</p>"), "¥2,480", "¥1,780", "Red kite"),
        (
            "<ul><li><p>{}</p><a href=/red>赤い凧</a><li><p>900円</p><a href=/box>箱凧</a></ul>",
            "980円",
            "780円",
            "赤い凧",
        ),
        (YEARS, "60", "66", "Harbour Supply › 電力: 2026年 売上"),
        (
            "<h2>鉄器</h2><div><img alt=急須><p>{}</p></div><div><img alt=鉄瓶><p>900円</p></div>",
            "980円",
            "780円",
            "鉄器 › 急須",
        ),
        (CASES.format(""), "80", "88", "By county › Birch: Cases"),
        (CASES.format("<tr><th colspan=3>This week"), "80", "88", "By county › Birch: Cases"),
        (
            "<h2>Harbour</h2><dl><dt>Berths free<dd>{}<dt>Boats in<dd>40</dl>",
            "7",
            "5",
            "Harbour › Berths free",
        ),
        (
            "<h2>Today</h2><div><div><p>{}<p>Tested</div><div><p>3<p>Positive</div></div>",
            "70",
            "95",
            "Today › Tested",
        ),
        (f"<h2>Terms</h2><h3>4. Fees</h3><p>{WORDS}", "30", "14", "Terms › 4. Fees"),
        (f"<h2>Terms</h2><p><b>Fees</b><p>{WORDS}", "30", "14", "Terms › Fees"),
        (
            "<h2>規約</h2><p>第4条（料金）<p>料金は{}日以内に支払うものとします。",
            "30",
            "14",
            "規約 › 第4条（料金）",
        ),
        (
            f"<details><summary>When do I pay?</summary><p>{WORDS}</details>",
            "30",
            "14",
            "Harbour Supply › When do I pay?",
        ),
        (f"<div><h2>Fees</h2><p>What it costs</div><div><p>{WORDS}</div>", "30", "14", "Fees"),
    ],
)
def test_an_edit_has_its_context(page, before, after, context):
    (change,) = Site().changes(framed(page.format(before)), framed(page.format(after)))
    assert (change.kind, change.context) == ("edited", context)


def test_a_new_row_names_all_its_columns():
    table = CASES.format("").format("80")
    (change,) = Site().changes(table, table.replace("</table>", "<tr><td>Cedar<td>1<td>0</table>"))
    assert change.context == "By county › County, Cases, Deaths"


@pytest.mark.parametrize(
    "clause", ["We never sell your address.", "We never sell your address to anyone. " * 5]
)
def test_a_deleted_clause_has_the_heading_that_it_stood_under(clause):
    page = framed("<h2>Sharing</h2><p>Carriers see your address.</p>{}<h2>Cookies</h2><p>We set two.</p>")
    site = Site()
    site.visit(page.format(f"<p>{clause}</p>"))
    (change,) = [change for _ in range(2) for change in site.visit(page.format("")).changes]
    assert (change.kind, change.old_text, change.context) == ("removed", clause.strip(), "Sharing")


@pytest.mark.parametrize(
    "control",
    [
        "<input type=submit value=予約する {}>",
        "<button {}>予約する</button>",
        "<a href=/book class='btn {}'>予約する</a>",
        "<select><option>選択<option {}>予約する</select>",
        "<fieldset {}><button>予約する</button></fieldset>",
        "<label><input type=radio {}>予約する</label>",
    ],
)
def test_a_control_that_comes_into_use_is_one_edit(control):
    closed, opened = (
        framed(f"<h2>5月3日</h2><form>{control.format(state)}</form>") for state in ("disabled", "")
    )
    states = "予約する (available)", "予約する (unavailable)"
    assert Site().follow(closed, opened, opened, closed) == [
        [("edited", *states)],
        [],
        [("edited", *states[::-1])],
    ]
    assert Site().changes(closed, opened)[0].context == "5月3日"


def test_a_pagers_button_is_no_news():
    page = framed("<div class=pagination><button {}>Next</button></div>")
    assert Site().changes(page.format("disabled"), page.format("")) == []


def test_a_lead_story_is_not_the_context_of_the_others():
    lead = "<h2>News</h2><h3><a href=/1>The harbour board votes to dredge the eastern channel</a></h3>"
    page = framed(lead + "<h4>Ferries</h4><p>The first boat leaves at {}, weather permitting.</p>")
    assert Site().changes(page.format(6), page.format(7))[0].context == "News › Ferries"

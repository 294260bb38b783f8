"""Content that is worded or marked up like noise, beside the noise that it resembles."""

from datetime import timedelta

import pytest

from tests.changes.visits import Site, framed

CLAUSES = "We do not give your location to anyone.", "We may give your location to anyone."
FORUM = "<table><tr><th colspan=2>Topic<th>Replies<th>Views<tr><td><td><a href=/t/1>Rope</a>{}</table>"


@pytest.mark.parametrize("store_text", [True, False])
@pytest.mark.parametrize(
    ("page", "before", "after"),
    [
        ("<div class=weather><p>晴れ 12℃<p>{}</div>", "警報はありません", "大雨特別警報 発表中"),
        ("<div class=weather><p>Fog 9°C<p>{}</div>", "No warnings", "Flood warning"),
        ("<p>雨 11℃<p>{}", "試合は予定どおり行います。", "雨のため試合は中止します。"),
        ("<section id=advertising><h2>4. Advertising</h2><p>{}</section>", *CLAUSES),
        ("<div class=recommendations><p>{}</div>", *CLAUSES),
        ("<div><h2>広告</h2><p>{}</div>", "位置情報は提供しません。", "位置情報を提供します。"),
        ("<table><tr><td><a href=/lee>Ann Lee</a><td>{} votes</table>", "1,204", "1,291"),
        ("<table><tr><td>Ann Lee<td class=votes>{}</table>", "1,204", "1,291"),
        ("<title>Election results</title><dl><dt>Ann Lee<dd>{} votes</dl>", "1,204", "1,291"),
        ("<table><tr><td>Ann Lee, CEO<td>{} shares</table>", "12,417", "2,417"),
        ("<table><tr><td>Basic<td>$9<td>{} views<td><a href=/join>Join</a></table>", "10,000", "5,000"),
        ("<table><tr><td>キャンセル期限<td>{}</table>", "3日前", "7日前"),
        ("<dl><dt>予約開始<dd>{}</dl>", "3日前", "7日前"),
        ("<dl><dt>積雪<dd>{}</dl>", "2m", "3m"),
        ("<dl><dt>Waiting time<dd>{}</dl>", "2h", "5h"),
        ("<table><tr><td>12月5日<td><img src=/mark.gif alt={}></table>", "○", "×"),
        ("<dl><dt>次回更新日<dd>{}</dl>", "4月1日", "5月1日"),
        ("<select><option>Small<option>{}</select>", "Large", "Large - sold out"),
        ("<select><option>Small<option>{}</select>", "Large - $12", "Large - $14"),
        ("<form><input type=submit value='{}'></form>", "Buy now", "Sold out"),
        ("<p><img src=/state.png alt='{}'>", "Available", "Sold out"),
    ],
)
def test_content_is_reported(page, before, after, store_text):
    ((change,),) = Site(store_text=store_text).follow(framed(page.format(before)), framed(page.format(after)))
    assert after in change[1]


@pytest.mark.parametrize(
    ("page", "before", "after"),
    [
        (FORUM, "<td>3<td>120", "<td>4<td>163"),
        (FORUM, "<td>3 replies<td>120 views", "<td>4 replies<td>163 views"),
        ("<div class=recommended><h3><a href=/knots>Ten knots</a></h3><p>{}</div>", *CLAUSES),
        ("<div class=cookie-banner><p>{}</div>", *CLAUSES),
        ("<div><h3>Quote of the day</h3><p>{}</div>", *CLAUSES),
        ("<select><option>{}</select>", "In stock (23)", "In stock (21)"),
        ("<select><option>{}</select>", "March 2026", "April 2026"),
        ("<input type=hidden value='{}'>", "in stock", "sold out"),
    ],
)
def test_the_noise_that_it_resembles_is_silent(page, before, after):
    assert Site().follow(framed(page.format(before)), framed(page.format(after))) == [[]]


def test_an_age_in_a_sentence_that_keeps_up_with_the_clock_is_silent():
    versions = (framed(f"<p>The ferry left the yard {days} days ago.</p>") for days in (3, 10, 17))
    assert Site().follow(*versions, after=timedelta(weeks=1)) == [[], []]


def shop(*cards):
    card = "<div class=card><p>{2}</p><h3><a href=/{0}>{0}</a></h3><p>{1}</p><a href=/cart>Cart</a></div>"
    return framed("".join(card.format(*each) for each in cards))


def links_of_changes(before, after):
    site = Site()
    site.visit(before)
    return {change.text: change.link for change in site.visit(after).changes}


def test_a_price_or_a_state_has_the_link_of_its_item():
    before = shop(("rope", "$10", "In stock"), ("paint", "$12", "In stock"))
    after = shop(("rope", "$9", "In stock"), ("paint", "$12", "Sold out"))
    assert links_of_changes(before, after) == {
        "$9": "https://shop.example/rope",
        "Sold out": "https://shop.example/paint",
    }


def test_a_new_item_has_its_link_once():
    rope = ("rope", "$10", "")
    links = links_of_changes(shop(rope), shop(rope, ("oar", "$30", "")))
    assert links == {"oar\n$30": "https://shop.example/oar"}


def test_a_lone_price_does_not_borrow_a_link():
    page = framed("<div class=buy><p>{}</p><a href=/delivery>Delivery</a></div>")
    assert links_of_changes(page.format("$10"), page.format("$9")) == {"$9": None}

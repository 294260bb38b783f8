"""What must be reported."""

from datetime import timedelta

import pytest

from tests.changes.visits import INTRO, OUTRO, Site, framed, told

CLAUSE = (
    "We may share the details of your order with carriers, and {} keep them for longer than the law requires."
)
EDITS = [
    ("Price 980 yen", "Price 890 yen"),
    ("¥1,980", "¥1,780"),
    ("$12.50", "$1.250"),
    ("開催日：2026年4月5日", "開催日：2026年4月12日"),
    ("Deadline: 5 May 2026", "Deadline: 5 May 2027"),
    ("Doors open at 18:30", "Doors open at 19:00"),
    ("Regatta on March 10", "Regatta on March 11"),
    ("次回更新予定 4月5日", "次回更新予定 4月12日"),
    ("免許の更新 4月5日まで", "免許の更新 4月12日まで"),
    ("Ships today", "Ships March 24"),
    ("Fair on 5 May · posted 2 days ago", "Fair on 6 May · posted 3 days ago"),
    ("予約は3日前までにお願いします", "予約は5日前までにお願いします"),
    ("キャンセル料 7日前 20%", "キャンセル料 7日前 30%"),
    ("Returns within 30 days", "Returns within 14 days"),
    (CLAUSE.format("will not"), CLAUSE.format("will")),
    ("In stock", "Sold out"),
    ("在庫あり", "売り切れ"),
    ("残り3点", "残り1点"),
    ("Total Positive Cases: 1994", "Total Positive Cases: 1999"),
    ("感染者数 120人（3月1日現在）", "感染者数 134人（3月2日現在）"),
    ("The storm injured 3 visitors on the pier", "The storm injured 5 visitors on the pier"),
    ("The board will issue 500 shares to staff", "The board will issue 900 shares to staff"),
    ("Index up 300 points", "Index up 120 points"),
    ("Free plan: 5 users", "Free plan: 3 users"),
    ("アクセス：3番出口から徒歩5分", "アクセス：4番出口から徒歩5分"),
    ("Download 2.4.1", "Download 2.4.2"),
    ("ダウンロード 2.4", "ダウンロード 2.5"),
    ("Store below 25°C", "Store below 20°C"),
    ("Refunds cover purchases made up to 30 days ago.", "Refunds cover purchases made up to 14 days ago."),
    ("You qualify if you moved here 2 years ago.", "You qualify if you moved here 5 years ago."),
    ("キャンセル期限：3日前", "キャンセル期限：7日前"),
    ("受付 30分前", "受付 15分前"),
    ("契約更新日：4月1日", "契約更新日：3月1日"),
    ("次回更新日：2026年3月10日", "次回更新日：2026年3月11日"),
    ("Fees updated on 1 January 2027 apply to all.", "Fees updated on 1 March 2027 apply to all."),
    ("Ann Lee 1,204 votes", "Ann Lee 1,291 votes"),
    ("Outstanding: 1,203,417 shares", "Outstanding: 1,903,417 shares"),
    ("Basic, $9, 10k views", "Basic, $9, 5k views"),
    ("10,000 views", "5,000 views"),
    ("雨天時も37.5度以上の方は入れません。", "雨天時も37.0度以上の方は入れません。"),
    ("残り6か月以上の旅券が必要です", "残り3か月以上の旅券が必要です"),
    ("Your passport must have 6 months remaining.", "Your passport must have 3 months remaining."),
    ("Price per token: 0.002", "Price per token: 0.004"),
    ("Free tier: 500 queries a day", "Free tier: 100 queries a day"),
    ("Change: 5", "Change: -5"),
]


@pytest.mark.parametrize("store_text", [True, False])
@pytest.mark.parametrize(("before", "after"), EDITS)
def test_a_small_edit_is_one_change(before, after, store_text):
    visits = Site(store_text=store_text).follow(framed(f"<p>{before}</p>"), framed(f"<p>{after}</p>"))
    assert visits == [[("edited", after, before if store_text else None)]]


@pytest.mark.parametrize(
    "page",
    [
        framed("<p>Total cases: {}</p>"),
        framed("<div><i class=icon></i><h2 class=count>{}</h2><p>Confirmed cases</p></div>"),
        framed("<div><p class=counter>{}</p><p>陽性者数</p></div>"),
        framed("<div><p><i class=icon></i> {}</p><p>Beds in use</p></div>"),
        "<title>Park visitors</title>" + framed("<p>Visitors: {}</p>"),
        framed("<p class=wait>{} mins</p>"),
        framed("<table><tr><td>Cases<td>{}</table>"),
        framed("<p>Doses given: 123456{}</p>"),
        framed("<p class=price>{}</p>"),
        INTRO + OUTRO + "<aside><p>Cases in the county: {}</p></aside>",
        "<title>Harbour weather</title>" + framed("<p class=weather>Cloudy, {}°F</p>"),
        "<p>{} followers</p>",
        "<p>{}</p>",
    ],
)
def test_a_figure_is_never_learnt_away(page):
    figures = [10, 11, 12, 11, 12, 11, 15, 19]
    visits = Site().follow(*map(page.format, figures))
    assert [[kind for kind, *_ in visit] for visit in visits] == [["edited"]] * 7


def test_a_state_that_keeps_flipping_is_always_reported():
    assert all(Site().follow(*[framed("<p>In stock</p>"), framed("<p>Sold out</p>")] * 5))


def test_two_items_that_trade_states_are_two_edits():
    page = framed("<div><h3>Rope</h3><p>{}</p></div><div><h3>Paint</h3><p>{}</p></div>")
    assert Site().follow(page.format("In stock", "Sold out"), page.format("Sold out", "In stock")) == [
        [("edited", "Sold out", "In stock"), ("edited", "In stock", "Sold out")]
    ]


def test_a_badge_that_other_items_already_have_is_reported():
    page = framed("<div><h3>Rope</h3><p>Sold out</p></div><div><h3>Paint</h3>{}</div>")
    assert Site().follow(page.format(""), page.format("<p>Sold out</p>")) == [[("added", "Sold out", None)]]


@pytest.mark.parametrize(
    ("first", "second", "text"),
    [
        ("<tr><td>A-409<td>Laptop", "<tr><td>A-410<td>Laptop", "A-410\tLaptop"),
        ("<tr><td><p>Oar</p><td><p>used</p>", "<tr><td><p>Oar</p><td><p>used</p>", "Oar\tused"),
        ("<tr><td><p>Berth 12 is free</p>", "<tr><td><p>Berth 14 is free</p>", "Berth 14 is free"),
    ],
)
def test_one_of_two_similar_rows_is_removed_at_once(first, second, text):
    versions = framed(f"<table>{first}{second}</table>"), framed(f"<table>{first}</table>")
    assert Site().follow(*versions) == [[("removed", None, text)]]


def test_a_lone_removal_is_reported_once_the_next_visit_confirms_it():
    site = Site()
    site.visit(framed("<p>Lamp recall</p>"))
    first, second, third = (site.visit(framed("")) for _ in range(3))
    assert (first.status, first.awaits_visit, first.gone) == ("unchanged", True, set())
    assert [each.reason for each in first.held_back] == ["gone for one visit so far"]
    assert told(second) == [("removed", None, "Lamp recall")]
    assert second.gone == {second.changes[0].fingerprint}
    assert (third.changes, third.memory) == ([], None)


def test_a_removal_beside_other_news_is_reported_at_once():
    versions = framed("<h2>Lamp recall</h2>"), framed("") + "<p>Kite sale</p>"
    assert Site().follow(*versions) == [[("added", "Kite sale", None), ("removed", None, "Lamp recall")]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("/form-2025.pdf", "/form-2026.pdf"),
        ("/item?id=1", "/item?id=2"),
        ("/detail.php?sid=12", "/detail.php?sid=57"),
        ("/catalog.pdf?v=1", "/catalog.pdf?v=2"),
        ("https://video.example/watch?v=aB3dE5gH", "https://video.example/watch?v=zY9xW7vU"),
        ("https://pay.example/apply", "https://other.example/apply"),
    ],
)
def test_a_link_that_leads_elsewhere_is_an_edit(before, after):
    page = framed("<p>Read <a href=/terms>the terms of membership</a>, then <a href='{}'>apply</a>.</p>")
    site = Site()
    site.visit(page.format(before))
    (change,) = site.visit(page.format(after)).changes
    assert change.kind == "edited" and change.link.endswith(after)


def test_a_link_to_the_latest_issue_is_never_learnt_away():
    versions = (framed(f"<a href=/issue/{number}>Latest issue</a>") for number in range(6))
    assert all(Site().follow(*versions, after=timedelta(days=1)))


@pytest.mark.parametrize("visits_away", [1, 3])
def test_an_announcement_that_returns_after_weeks_is_news(visits_away):
    notice = framed("<p><a href=/storm>The quay is shut for the spring tide</a></p>")
    site = Site()
    site.follow(notice, *[framed("")] * visits_away)
    outcome = site.visit(notice, after=timedelta(weeks=3))
    assert told(outcome) == [("added", "The quay is shut for the spring tide", None)]


def test_a_new_entry_with_an_old_title_is_news():
    def news(*days):
        return framed(
            "<dl>" + "".join(f"<dt>2026.1.{day}<dd>大会結果を追加しました" for day in days) + "</dl>"
        )

    assert Site().follow(news(4), news(9, 4)) == [
        [("added", "2026.1.9", None), ("added", "大会結果を追加しました", None)]
    ]


def test_a_new_card_does_not_edit_the_one_that_dropped_off():
    def cards(*titles):
        card = "<div><h3><a href=/{0}>{1}</a></h3><a href=/{0}>Read more</a></div>"
        return framed("".join(card.format(len(title), title) for title in titles))

    a, b, c = (
        "Ferry timetable changes for spring",
        "Lighthouse gets a new lens",
        "Dredging starts in the channel",
    )
    assert Site().follow(cards(a, b), cards(c, a)) == [[("added", c, None)]]


@pytest.mark.parametrize(
    "page",
    [
        INTRO + OUTRO + "<aside><h2>お知らせ</h2><ul><li><a href=/{0}>{1}</a></ul></aside>",
        "<header><p>{1}</p></header>" + INTRO + OUTRO,
        "<div class=content-sidebar-wrap>" + framed("<a href=/{0}>{1}</a>") + "</div>",
        "<aside><a href=/{0}>{1}</a></aside>",
        framed("<p class=ad><a href=/{0}>{1}</a></p>" + "<p class=ad>Dinghy for sale</p>" * 5),
        "<title>人気ランキング</title>" + framed("<ol class=ranking><li><a href=/{0}>{1}</a></ol>"),
        framed("<article class='post tag-popular'><header><a href=/{0}>{1}</a></header></article>"),
    ],
)
def test_content_that_looks_like_a_margin_is_reported(page):
    (visit,) = Site().follow(
        page.format(1, "棚卸しのため出荷が遅れます"), page.format(2, "新しい桟橋が完成しました")
    )
    assert "新しい桟橋が完成しました" in [text for _, text, _ in visit]


def test_a_story_seen_in_the_sidebar_first_is_told_when_it_reaches_the_content():
    page = framed("{}") + "<aside class=trending>{}</aside>"
    story = "<a href=/lens>Lighthouse gets a new lens</a>"
    visits = Site().follow(page.format("", ""), page.format("", story), page.format(story, ""))
    assert visits == [[], [("added", "Lighthouse gets a new lens", None)]]


def test_a_described_banner_and_a_video_are_reported():
    site = Site()
    site.visit(framed(""))
    added = "<a href=/sale><img src=s.png alt='Spring sale on all paint'></a><video src=/tour.mp4></video>"
    assert [(change.block_type, change.link) for change in site.visit(framed(added)).changes] == [
        ("image", "https://shop.example/sale"),
        ("media", "https://shop.example/tour.mp4"),
    ]


def test_a_page_that_is_one_picture_reports_a_new_one():
    assert all(Site().follow("<img src=/menu-march.jpg>", "<img src=/menu-april.jpg>"))


def test_text_that_is_only_unhidden_is_news():
    versions = framed("<p hidden>Sold out</p>"), framed("<p>Sold out</p>")
    assert Site().follow(*versions) == [[("added", "Sold out", None)]]


def test_two_pictured_items_that_trade_prices_are_two_edits():
    page = framed(
        "<div><img alt=急須 src=a.png><p>{}円</p></div><div><img alt=鉄瓶 src=b.png><p>{}円</p></div>"
    )
    assert Site().follow(page.format(980, 780), page.format(780, 980)) == [
        [("edited", "780円", "980円"), ("edited", "980円", "780円")]
    ]


@pytest.mark.parametrize(
    "mark", ["<del>{}</del>", "<s>{}</s>", "<b style='text-decoration: line-through'>{}</b>"]
)
def test_text_that_is_struck_out_is_an_edit(mark):
    plain, struck = (
        framed(f"<ul><li>Regatta<li>{text}</ul>") for text in ("Yard tour", mark.format("Yard tour"))
    )
    texts = "Yard tour (struck out)", "Yard tour"
    assert Site().follow(plain, struck, struck, plain) == [
        [("edited", *texts)],
        [],
        [("edited", *texts[::-1])],
    ]


def test_a_dash_in_a_cell_is_no_mere_punctuation():
    page = framed("<table><tr><th>Plan<th>Support<tr><td>Basic<td>{}</table>")
    assert len(Site().changes(page.format("—"), page.format("<i class=tick></i>"))) == 1


@pytest.mark.parametrize(
    "words", ["These prices apply until {} March 2026.", "受付は2026年3月{}日までです。"]
)
def test_a_deadline_that_moves_to_today_is_no_stamp(words):
    assert all(Site().follow(*(framed(words.format(day)) for day in (1, 12, 13)), after=timedelta(days=1)))

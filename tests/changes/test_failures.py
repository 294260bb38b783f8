from dataclasses import replace

import pytest

from tests.changes.visits import Site, framed, told
from webref.analysis.changes import was_doubted
from webref.errors import PageError
from webref.page import limits

NEWS = '<div id="news"><p>Kite sale</p><p>Lamp recall</p></div>'
MENU = "<nav>" + "".join(f"<a href=/{n}>Department number {n}</a> " for n in range(200)) + "</nav>"


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("", "empty"),
        ("<div id=app></div><script>start()</script>", "empty"),
        ("<div id=app><img src=/spinner.gif></div>", "empty"),
        ("<div id=app>Loading…</div>", "scripts"),
        ("<noscript>You need to enable JavaScript to run this app.</noscript>", "scripts"),
        ("<title>One moment</title><h1>Please confirm you are not a robot</h1>", "robot check"),
        ("<title>Just a moment...</title><h1>shop.example</h1><p>Ray ID: 8f2a</p>", "robot check"),
        ("<h1>shop.example</h1><p>Verifying you are human. This may take a few seconds.</p>", "robot check"),
        ("<h1>Bandwidth Limit Exceeded</h1><p>Try again later.</p>", "error"),
        ("<p>Warning: mysqli_connect(): Too many connections in db.php on line 3</p>", "error"),
        ("<h1>Welcome to nginx!</h1>", "placeholder"),
        ("<p>This Account has been suspended.</p>", "placeholder"),
        ("<h1>This domain has expired</h1>", "placeholder"),
        ("<h1>年齢確認</h1><p>あなたは20歳以上ですか？</p>", "gate"),
        ("<h1>You are now in line</h1><p>Your estimated wait time is 5 minutes.</p>", "waiting room"),
        ("<h1>仮想待合室</h1><p>順番になりましたら自動で画面が切り替わります。</p>", "waiting room"),
        ("<h1>Members only</h1><form><input type=password></form>", "gate"),
        ("<p>私はロボットではありません</p>", "robot check"),
        ("<h1>We’ll be back soon!</h1><p>Thanks for your patience.</p>", "maintenance"),
        ("<p>Our site is currently down for scheduled maintenance.</p>", "maintenance"),
        ("<title>Maintenance | Harbour Supply</title><p>Try again at noon.</p>", "maintenance"),
        ("<h1>ただいまメンテナンス中です</h1><p>ご迷惑をおかけします。</p>", "maintenance"),
        ("<h1>お知らせ</h1><p>現在、システムメンテナンスを実施しております。</p>", "maintenance"),
        ("<h1>503 Service Temporarily Unavailable</h1>", "error page"),
        ("<h1>Error establishing a database connection</h1>", "error page"),
        (f"{MENU}<h1>404 - Page not found</h1><p>Try the search box.</p>", "error page"),
        (f"{MENU}<h2>お探しのページは見つかりませんでした</h2>", "error page"),
        ("<p>ただいまアクセスが集中しております。</p>", "error page"),
    ],
)
def test_a_reply_that_is_not_the_page_fails_and_the_baseline_stays(reply, reason):
    site = Site()
    site.visit(NEWS)
    with pytest.raises(PageError, match=reason):
        site.visit(reply)
    assert site.visit(NEWS).status == "unchanged"


def test_a_robot_check_is_no_baseline():
    with pytest.raises(PageError, match="robot check"):
        Site().visit("<h1>Are you a robot?</h1>")


@pytest.mark.parametrize(
    "page",
    [
        "<h1>Why sites ask you to confirm you are not a robot</h1><p>A captcha keeps scripts out.</p>",
        "<title>Are you a robot?</title>"
        + "<p>A captcha is a test that people pass and programs fail.</p>" * 40,
        "<h1>「私はロボットではありません」の仕組み</h1><p>マウスの動きを見ています。</p>",
        "<h1>How to fix 404 Not Found in your server</h1><p>Check the document root.</p>",
        "<h1>メンテナンスのお知らせ</h1><p>4月5日の深夜にメンテナンスを行います。</p>",
        "<h1>Engine maintenance</h1><p>Change the oil every spring.</p>",
        "<h1>Waiting room</h1><p>Patients waiting: 3</p>",
        "<h1>Open berths</h1><h2>412</h2>",
    ],
)
def test_writing_about_failures_is_a_page(page):
    assert Site().visit(page).status == "baseline"


def test_a_maintenance_notice_on_the_usual_page_is_news():
    site = Site()
    site.visit(framed(""))
    outcome = site.visit("<h2>ただいまメンテナンス中です</h2>" + framed(""))
    assert told(outcome) == [("added", "ただいまメンテナンス中です", None)]


def test_a_status_page_may_say_that_its_service_is_under_maintenance():
    page = "<title>Ferry status</title><h1>Ferry status</h1><p>{}</p>"
    visits = Site().follow(page.format("All sailings are running to time"), page.format("Under maintenance"))
    assert visits == [[("edited", "Under maintenance", "All sailings are running to time")]]


def test_a_linked_page_that_fails_or_is_missed_removes_nothing():
    site, url = Site(), "https://shop.example/prices"
    prices = (url, "<table><tr><td>Rope<td>$10<tr><td>Paint<td>$12</table>")
    site.visit(NEWS, prices)
    visits = [(url, "<h1>502 Bad Gateway</h1>")], [], [prices]
    assert [site.visit(NEWS, *others).changes for others in visits] == [[], [], []]
    assert told(site.visit(NEWS, (url, prices[1].replace("$12", "$9")))) == [
        ("edited", "Paint\t$9", "Paint\t$12")
    ]


def test_a_frameset_is_read_through_its_frames():
    frameset, url = "<frameset><frame src=main.html></frameset>", "https://shop.example/news/main.html"
    site = Site()
    site.visit(frameset, (url, NEWS))
    assert told(site.visit(frameset, (url, NEWS + "<p>Mug launch</p>"))) == [("added", "Mug launch", None)]


def test_a_self_closed_frame_in_noscript_hides_nothing():
    page = "<head><noscript><iframe src=/tag /></noscript></head><body><p>Price {} yen</p>"
    assert Site().follow(page.format(980), page.format(890)) == [
        [("edited", "Price 890 yen", "Price 980 yen")]
    ]


def test_too_many_blocks_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BLOCKS", 10)
    with pytest.raises(PageError, match="more than 10 blocks"):
        Site().visit("・line<br>" * 11)


FRAMES = [
    "{}",
    "<header><a href=/>Harbour Supply</a></header>{}<footer>© Harbour Supply</footer>",
    "<div>Harbour Supply</div>{}<div>Quay 4</div>",
]
USUAL = (
    "<h1>Notices</h1><p>The slipway is being repaired until the spring tides.</p>"
    "<p>Kite sale on Saturday at the north quay.</p>"
)


@pytest.mark.parametrize("store_text", [True, False])
@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    "reply",
    [
        "<title>メンテナンスのお知らせ</title>"
        "<h1>メンテナンスのお知らせ</h1><p>しばらく閲覧いただけません。</p>",
        "<h1>Hang tight</h1><p>We are verifying your browser</p>",
        "<p>We are making some improvements. Our website is temporarily offline</p>",
        "<h1>Wir sind gleich wieder da</h1>",
    ],
)
def test_a_short_reply_unlike_the_page_fails_until_a_second_look(frame, reply, store_text):
    site = Site(store_text=store_text)
    site.visit(frame.format(USUAL))
    with pytest.raises(PageError, match="unlike the page") as failure:
        site.visit(frame.format(reply))
    site.options = replace(site.options, is_second_look=was_doubted(str(failure.value)))
    assert site.visit(frame.format(USUAL)).status == "unchanged"
    assert site.visit(frame.format(reply)).status == "changed"


def test_a_page_whose_every_figure_moves_is_no_outage():
    page = "<p>Boats in port: {}</p><p>Berths free: {}</p>"
    assert len(Site().changes(page.format(7, 12), page.format(9, 10))) == 2


def test_an_apology_under_the_usual_heading_is_an_outage():
    site = Site()
    site.visit(f"{USUAL}<p>The fuel dock opens an hour later in winter.</p>")
    with pytest.raises(PageError, match="unlike the page"):
        site.visit("<h1>Notices</h1><p>Nothing could be fetched just now.</p>")

"""Many sites, each with a story of its own, watched side by side through five daily captures."""

import json
from datetime import timedelta

import pytest
import yaml

from tests.support import Project, Reply, html
from tests.support.project import NEW_YEAR

DAYS = 5
KITE, LAMP, MUG = "<p>Kite sale</p>", "<p>Lamp recall</p>", "<p>Mug launch</p>"
TERMS = "<p>Orders leave the warehouse within two working days.</p>"
ROBOT_CHECK = "<title>One moment</title><h1>Please confirm you are not a robot</h1>"
ESSAY = "".join(
    f"<p>Chapter {word} tells its own story.</p>"
    for word in "one two three four five six seven eight nine ten".split()
)
LINKS = '<p><a href="/a">Opening hours</a></p><p><a href="/b">Directions</a></p><a href="https://away.example/">Away</a>'
FRAMESET = '<title>Frames</title><frameset cols="20%,*"><frame src="menu"><frame src="main"></frameset>'


def box(name, content):
    return f'<div id="{name}">{content}</div>'


def rss(*titles, end="</channel></rss>"):
    items = "".join(
        f"<item><title>{title}</title><link>/{title[:3]}</link>"
        f"<description>&lt;b&gt;About&lt;/b&gt; {title}</description></item>"
        for title in titles
    )
    return Reply(
        f'<?xml version="1.0"?><!-- made up --><rss version="2.0"><channel><title>News</title>{items}{end}'
    )


def atom(*titles):
    entries = "".join(
        f'<entry><title>{title}</title><link href="/{len(title)}"/></entry>' for title in titles
    )
    text = (
        f'<?xml version="1.0" encoding="EUC-JP"?><feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'
    )
    return Reply(text.encode("euc_jp"), content_type="application/atom+xml")


def products(*names):
    return Reply(
        json.dumps({"items": [{"name": name, "stock": 1} for name in names]}), content_type="application/json"
    )


def plain(text):
    return Reply(text, content_type="text/plain")


def ticking(minutes, price):
    return f"<p>新工場が稼働 <span>{minutes}分前</span></p><p>Price {price} yen</p>"


def jis(text):
    return Reply(f"<p>{text}</p>".encode("iso2022_jp"), content_type="text/html; charset=iso-8859-1")


# For each URL, what it serves day by day; the last reply stays.
PAGES = {
    "clock": [ticking(3, 980), ticking(8, 980), ticking(13, 890)],
    "robot": [box("news", KITE + LAMP), ROBOT_CHECK, box("news", KITE + LAMP)],
    "redesign": [box("news", KITE), box("topics", KITE + LAMP)],
    "overcorrected": [box("news", KITE), box("topics", KITE) + ESSAY],
    "widened": [box("news", KITE) + ESSAY, box("news", KITE + LAMP) + ESSAY],
    "narrowed": [box("news", KITE) + ESSAY, box("news", KITE + LAMP) + ESSAY + MUG],
    "hushed": [
        KITE + "<p>Served by alpha</p>",
        KITE + LAMP + "<p>Served by omega</p>",
        KITE + LAMP + "<p>Served by beta</p>",
    ],
    "recoded": [jis("新工場が稼働"), jis("新工場が稼働"), jis("新工場が稼働</p><p>凧の特売")],
    "selected": [
        f"<table><tr><td>Kite<td>980 yen</table>{box('ad', KITE)}<ul><li>Mug<li class=ad>Buy tea</ul>",
        f"<table><tr><td>Kite<td>890 yen</table>{box('ad', LAMP)}<ul><li>Mug<li class=ad>Get fit now</ul>",
    ],
    "gone": [KITE, Reply("No such page", 404)],
    "leaving": [TERMS + LAMP] * (DAYS - 1) + [TERMS],  # a replay must not count as a second absence
    "passing": [TERMS, TERMS + LAMP, TERMS],
    "rss": [rss("Kite sale"), rss("Lamp recall", end=""), html(TERMS), rss("Lamp recall", "Kite sale")],
    "atom": [atom("凧の特売"), atom("照明の回収について", "凧の特売")],
    "json": [products("Kite", "Mug"), products("Lamp <b>", "Kite", "Mug")],
    "text": [plain("Kite sale\nMug launch"), plain("Kite sale\n<Lamp> recall\nMug launch")],
    "switch": [KITE, Reply('{"error": "busy"}', content_type="application/json"), KITE],
    "deep": [LINKS],
    "deep/a": [
        TERMS + '<a href="/far">Archive</a>',
        Reply("", 500),
        Reply("", 404),
        ROBOT_CHECK,
        TERMS + '<a href="/far">Archive</a>',
    ],
    "deep/b": [KITE, KITE + LAMP],
    "deep/far": [KITE, MUG],
    "frames": [FRAMESET],
    "frames/menu": [TERMS],
    "frames/main": [KITE, KITE + LAMP],
    "scripted": [KITE],
    "results": [TERMS, TERMS, TERMS + box("results", "<p>合格者番号 1021</p>")],
    "published": [Reply("No such page", 404), Reply("", 503), ESSAY + LAMP],
    "unlucky": [Reply("", 503), ROBOT_CHECK, KITE],
    "down": [Reply("", 503)] * 3 + [KITE],
    "mistyped": [box("news", KITE)],
    "halved": [
        box("news", KITE) + box("terms", TERMS),
        box("news", KITE + LAMP) + box("legal", TERMS),
        box("news", KITE + LAMP) + box("legal", TERMS),
        ROBOT_CHECK,
        box("news", KITE + LAMP) + box("terms", TERMS + MUG),
    ],
    "garbled": [jis("新工場が稼働"), jis("新工場が稼働</p><p>凧の特売")],
}
OPTIONS = {
    "redesign": [{"include": "#news"}] * 4 + [{"include": "#topics"}],
    "overcorrected": [{"include": "#news"}] * 2 + [{}],
    "widened": [{"include": "#news"}, {}],
    "narrowed": [{}, {"include": "#news"}],
    "hushed": [{}, {"ignore": "served by"}],
    "recoded": [{}, {"encoding": "iso-2022-jp"}],
    "selected": [
        {
            "include": ["table > tbody > tr", "//ul"],
            "drop": ".ad",
            "title": "Prices",
            "category": "Shops/Toys",
        }
    ],
    "deep": [{"depth": 1}],
    "scripted": [{"render": True}],
    "results": [{"include": "#results"}],
    "mistyped": [{"include": "#nwes"}] * 3 + [{"include": "#news"}],
    "halved": [{"include": ["#news", "#terms"]}],
    "garbled": [{}, {"encoding": "iso-2022-jp"}],
}


def url_of(name):
    host, _, path = name.partition("/")
    return f"https://{host}.example/{path}"


def on_day(values, day):
    return values[min(day, len(values) - 1)]


class Watch:
    def __init__(self, folder):
        self.project = Project(folder)
        self.archives = [
            self.project.archive(
                {url_of(name): on_day(PAGES[name], day) for name in PAGES}, NEW_YEAR + timedelta(days=day)
            )
            for day in range(DAYS)
        ]
        self.days = [self.run(day) for day in range(DAYS)]

    def run(self, day):
        sites = [
            {"url": url_of(name), **on_day(OPTIONS.get(name, [{}]), day)} for name in PAGES if "/" not in name
        ]
        (self.project.folder / "sites.yaml").write_text(yaml.safe_dump({"sites": sites}))
        items = self.project.crawl("watch", sites="sites.yaml", settings=self.archives[day]).items
        return {item["url"]: item for item in items}

    def visit(self, name, day):
        return self.days[day][url_of(name)]

    def story(self, name):
        """Each day's changes, or its status where it has none."""
        visits = (self.visit(name, day) for day in range(DAYS))
        return [
            [f"{c['kind']} {c['text'] or c['old_text']}" for c in v["changes"]] or v["status"] for v in visits
        ]


@pytest.fixture(scope="module")
def watch(tmp_path_factory):
    return Watch(tmp_path_factory.mktemp("watch"))


NEW_LAMP = ["added Lamp recall"]
STORIES = {
    "clock": ["baseline", "unchanged", ["edited Price 890 yen"]],
    "robot": ["baseline", "failed", "unchanged"],
    "redesign": ["baseline", "failed", "failed", "failed", NEW_LAMP],
    "overcorrected": ["baseline", "failed", "baseline"],
    "widened": ["baseline", NEW_LAMP],
    "narrowed": ["baseline", NEW_LAMP],
    "hushed": ["baseline", NEW_LAMP],
    "recoded": ["baseline", "baseline", ["added 凧の特売"]],
    "selected": ["baseline", ["edited Kite\t890 yen"]],
    "gone": ["baseline", "failed", "failed", "failed", "failed"],
    "rss": ["baseline", "failed", "failed", ["added Lamp recall\nAbout Lamp recall"]],
    "atom": ["baseline", ["added 照明の回収について"]],
    "json": ["baseline", ["added items: name: Lamp <b>, stock: 1"]],
    "text": ["baseline", ["added <Lamp> recall"]],
    "switch": ["baseline", "failed"],
    "deep": ["baseline", NEW_LAMP],
    "frames": ["baseline", NEW_LAMP],
    "scripted": ["failed"] * DAYS,
    "results": ["failed", "failed", ["added 合格者番号 1021"]],
    "published": ["failed", "failed", ["added " + (ESSAY + LAMP)[3:-4].replace("</p><p>", "\n")]],
    "unlucky": ["failed", "failed", "baseline"],
    "down": ["failed", "failed", "failed", ["added Kite sale"]],
    "mistyped": ["failed", "failed", "failed", "baseline"],
    "halved": ["baseline", NEW_LAMP, "unchanged", "failed", ["added Mug launch"]],
    "garbled": ["baseline", ["added 凧の特売"]],
}


@pytest.mark.parametrize("name", STORIES)
def test_only_the_news_is_reported(watch, name):
    assert watch.story(name) == STORIES[name] + ["unchanged"] * (DAYS - len(STORIES[name]))


def test_a_failure_says_why(watch):
    assert watch.visit("redesign", 1)["reason"] == "nothing matches the selector #news"
    assert watch.visit("halved", 2)["errors"] == ["nothing matches the selector #terms"]
    assert watch.visit("halved", 3)["reason"] == "the reply is a robot check"
    assert "robot check" in watch.visit("robot", 1)["reason"]
    assert "WEBREF_RENDER is never" in watch.visit("scripted", 0)["reason"]
    assert watch.visit("deep", 1)["errors"] == ["https://deep.example/a: HTTP 500"]


def test_a_visit_carries_title_category_and_links(watch):
    visit = watch.visit("selected", 1)
    assert (visit["title"], visit["category"]) == ("Prices", "Shops/Toys")
    assert watch.visit("rss", 3)["title"] == "News"
    assert watch.visit("rss", 3)["changes"][0]["link"] == "https://rss.example/Lam"


def test_a_change_is_marked_when_its_block_leaves(watch):
    marked = watch.project.sql(
        "SELECT url, text FROM changes JOIN sites ON sites.id = site_id WHERE gone_at IS NOT NULL"
    )
    assert marked == [(url_of("passing"), "Lamp recall")]


def test_replaying_the_same_or_an_older_capture_adds_nothing(watch):
    queries = ("SELECT * FROM changes", "SELECT * FROM visits", "SELECT * FROM site_memories")
    before = [watch.project.sql(query) for query in queries]
    urls = list(watch.days[0])
    for day in (DAYS - 1, 1):
        items = watch.project.crawl("watch", sites=urls, settings=watch.archives[day]).items
        assert len(items) == len(urls) and not any(item["changes"] for item in items)
    assert [watch.project.sql(query) for query in queries] == before


def test_history_shows_changes_noise_and_blocks(watch):
    history = json.loads(watch.project.run("history", "clock.example", "--json").out)
    assert (history["activity"], history["updates_per_day"], history["visit_count"]) == ("active", 0.25, DAYS)
    assert history["visits"][0]["changes"][0]["old_text"] == "Price 980 yen"
    assert history["held_back"][-1]["text"] == "新工場が稼働 8分前" and history["held_back"][-1]["reason"]
    old_price = next(block for block in history["blocks"] if block["text"] == "Price 980 yen")
    assert (old_price["present"], old_price["time_on_page"], old_price["appearances"]) == (False, 86400, 1)
    text = watch.project.run("history", url_of("clock")).out
    assert "Price 980 yen → Price 890 yen" in text and "3分前 → 新工場が稼働 8分前" in text


def test_the_list_shows_which_watches_are_broken(watch):
    rows = {
        row.split("https://")[1].split(".")[0]: row.split()
        for row in watch.project.run("sites").out.splitlines()[1:]
    }
    assert rows["gone"][:2] == ["broken", "gone"]
    assert rows["redesign"][:2] == ["ok", "active"]

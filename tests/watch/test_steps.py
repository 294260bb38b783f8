"""Steps and logins, in a real Chromium. Each crawl visits many sites, since starting the browser is dear."""

import gzip
import json
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl, quote_plus

import pytest

from tests.support import Reply, Server, html

pytestmark = pytest.mark.usefixtures("chromium")

PASSWORD = "Tsuru&kame 鶴7!"
SETTINGS = {"WEBREF_RENDER": None, "WEBREF_ALLOW_PRIVATE": True, "WEBREF_RENDER_TIMEOUT": 30}
FORM = """<h1>Log in</h1><form method={method} action={action}>
<input id=user name=user><input id=pw name=pw type=password><label><input type=checkbox id=stay>Stay</label>
<button>Log in</button></form>"""
APP = """<div id=app></div><script>
const show = async () => {
  const reply = await fetch('/api', {headers: {Authorization: localStorage.token}});
  app.innerHTML = reply.ok ? await reply.text()
    : '<input id=user><input id=pw type=password><button onclick=enter()>Go</button>';
};
const enter = async () => {
  const body = new URLSearchParams({user: user.value, pw: pw.value});
  localStorage.token = await (await fetch('/token', {method: 'POST', body})).text();
  show();
};
show()</script>"""


def log_in(password=PASSWORD):
    return [{"fill": "#user", "value": "aoi"}, {"fill": "#pw", "value": password}, "click Log in"]


class Club(Server):
    """Its login page shows the form to members too, and greets them once."""

    def __init__(self, method="post"):
        super().__init__()
        self.news, self.sessions, self.attempts, self.greeting = ["Kite day is in May."], set(), 0, ""
        self.pages = {
            "/login": html(FORM.format(method=method, action="/session"), "Log in"),
            "/session": self.enter,
            "/members": lambda seen: self.members(seen) or Reply.redirect("/login?next=members", 302),
            "/quiet": lambda seen: self.members(seen) or html("<p>For members. <a href=/login>Enter</a></p>"),
            "/app": html(APP),
            "/token": lambda seen: self.admit(seen) or Reply(status=401),
            "/api": lambda seen: (
                self.list() if seen.headers["Authorization"] in self.sessions else Reply("", 401)
            ),
        }

    def admit(self, seen):
        self.attempts += 1
        if dict(parse_qsl(seen.body.decode())) | seen.query != {"user": "aoi", "pw": PASSWORD}:
            return None
        self.sessions.add(token := f"ticket{self.attempts}")
        return token

    def enter(self, seen):
        if not (token := self.admit(seen)):
            return html("<p>That is wrong.</p>" + FORM.format(method="post", action="/session"))
        self.greeting = "<p>You have just logged in to the club.</p>"
        return Reply(status=303, headers={"Location": "/members", "Set-Cookie": f"id={token}; HttpOnly"})

    def list(self):
        return f"<h1>Club news</h1><ul id=news>{''.join(f'<li>{line}' for line in self.news)}</ul>"

    def members(self, seen):
        cookie = SimpleCookie(seen.headers["Cookie"]).get("id")
        if not (cookie and cookie.value in self.sessions):
            return None
        greeting, self.greeting = self.greeting, ""
        page = html(f'{greeting}{self.list()}<input type=hidden value="{PASSWORD}">', "Members")
        return Reply(gzip.compress(page.encode()), headers={"Content-Encoding": "gzip"})


def visit(project, sites, **settings):
    """{name: options} gives {name: item}."""
    entries = [options | {"title": name} for name, options in sites.items()]
    (project.folder / "sites.json").write_text(json.dumps({"sites": entries}))
    result = project.crawl("watch", sites="sites.json", settings=SETTINGS | settings)
    return {item["title"]: item for item in result.items}, result.log


def outcomes(items):
    return {
        name: item["reason"] or [change["text"] for change in item["changes"]] or item["status"]
        for name, item in items.items()
    }


@pytest.fixture
def clubs():
    made = {}
    yield made
    for club in made.values():
        club.close()


def test_a_site_logs_in_only_when_it_must(project, clubs):
    ways = {
        "redirected": ("/members", log_in()),
        "login page": ("/login", [*log_in()[:2], "check #stay", "press Enter", "wait for #news"]),
        "no form": ("/quiet", ["go to /login", *log_in()]),
        "app": ("/app", [*log_in()[:2], "click button"]),
    }
    clubs |= {name: Club() for name in ways}
    sites = {name: {"url": clubs[name].url(path), "steps": steps} for name, (path, steps) in ways.items()}

    def check(outcome, attempts):
        assert outcomes(visit(project, sites)[0]) == dict.fromkeys(ways, outcome)
        assert {name: club.attempts for name, club in clubs.items()} == dict.fromkeys(ways, attempts)

    check("baseline", 1)
    for club in clubs.values():
        club.news.insert(0, "The hall is closed on Monday.")
    check(["The hall is closed on Monday."], 1)
    for club in clubs.values():
        club.sessions.clear()
    check("unchanged", 2)


def test_a_failed_step_names_itself_and_a_wrong_password_is_tried_once(project, clubs, server):
    clubs |= {"form": Club(), "app": Club(), "barred": Club(), "sorry": Club()}
    clubs["sorry"].pages["/session"] = html("<p>That is wrong. <a href=/login>Back</a></p>")
    clubs["barred"].pages["/robots.txt"] = Reply(
        "User-agent: *\nDisallow: /session", content_type="text/plain"
    )
    server.pages = {f"/{name}": html("<p>Shop</p><a href=/gone>Sale</a>") for name in ("a", "b", "c", "d")}
    sites = {
        "form": {"url": clubs["form"].url("/members"), "steps": log_in("wrong")},
        "app": {"url": clubs["app"].url("/app"), "steps": [*log_in("wrong")[:2], "click button"]},
        "barred": {"url": clubs["barred"].url("/members"), "steps": log_in()},
        "sorry": {"url": clubs["sorry"].url("/login"), "steps": log_in("wrong")},
        "missing": {"url": server.url("/a"), "steps": ["optional click #ok", "fill #pw = hunter2"]},
        "no field": {"url": server.url("/b"), "steps": ["fill p = hunter2"]},
        "dead link": {"url": server.url("/c"), "steps": ["click //a"]},
        "selector": {"url": server.url("/d"), "steps": ["click a[["]},
    }
    items, log = visit(project, sites)
    told = outcomes(items)
    assert told.pop("no field").startswith("step 1 (fill p): Element is not an <input>")
    assert told.pop("selector").startswith("step 1 (click a[[): Unexpected token")
    assert told.pop("sorry").endswith("refused; the site set no cookie, and links back to its form")
    assert told == {
        "form": "step 3 (click Log in): the login was refused; the page still asks for the password",
        "app": "step 3 (click button): the login was refused; the page still asks for the password",
        "barred": "step 3 (click Log in): Forbidden by robots.txt",
        "missing": "step 2 (fill #pw): nothing visible matched within 10 s",
        "dead link": "step 1 (click //a): HTTP 404",
    }
    assert [club.attempts for club in clubs.values()] == [1, 1, 0, 0] and "hunter2" not in log
    assert project.sql("SELECT count(*) FROM site_memories") == [(0,)]


def test_a_password_is_in_no_log_feed_or_recording_which_still_replays(project, clubs, tmp_path):
    clubs |= {"get": Club("get"), "post": Club()}
    sites = {
        "get": {"url": clubs["get"].url("/login"), "steps": log_in()},
        "post": {"url": clubs["post"].url("/members"), "steps": log_in()},
    }
    items, log = visit(project, sites, LOG_LEVEL="DEBUG", WEBREF_RECORD="all.warc")
    assert outcomes(items) == dict.fromkeys(sites, "baseline") and "/session?user=********&pw=********" in log
    files = [*tmp_path.glob("feed*"), tmp_path / "all.warc"]
    written = log + "".join(path.read_text(errors="replace") for path in files)
    assert "Kite day" in written
    assert [word for word in ("Tsuru", quote_plus("鶴"), "ticket") if word in written] == []

    project.execute("DELETE FROM sites")
    assert outcomes(visit(project, sites, WEBREF_ARCHIVE="all.warc")[0]) == dict.fromkeys(sites, "baseline")
    assert all("Kite day" in project.run("history", site["url"]).out for site in sites.values())
    assert [club.attempts for club in clubs.values()] == [1, 1]


def test_clicks_and_forms_without_a_login(project, server):
    prices, agreed = ["凧 100円"], []

    def gated(seen):
        return html(
            f"<p>{prices[0]}</p>" if seen.headers["Cookie"] else "<a href=/agree target=_blank>はい</a>"
        )

    def agree(seen):
        agreed.append(seen)
        return Reply(status=302, headers={"Location": "/gated", "Set-Cookie": "adult=1; Max-Age=999"})

    def results(seen):
        assert not seen.headers["Cookie"]  # the other site's
        asked = dict(parse_qsl(seen.body.decode(), encoding="cp932"))
        return Reply(f"{asked['q']},{asked['year']},{prices[0]}", content_type="text/csv; charset=utf-8")

    search = (
        "<form method=post action=/results><input name=q><select name=year><option>2025<option value=r8>2026"
    )
    server.pages = {
        "/gated": gated,
        "/agree": agree,
        "/search": Reply(
            html(f"{search}</select><button>検索</button>").encode("cp932"),
            content_type="text/html; charset=Shift_JIS",
        ),
        "/results": results,
    }
    sites = {
        "gated": {"url": server.url("/gated"), "steps": ["click はい"]},
        "search": {
            "url": server.url("/search"),
            "steps": ["fill input = 玩具", "select select = 2026", "click button"],
        },
    }
    assert outcomes(visit(project, sites)[0]) == dict.fromkeys(sites, "baseline")
    prices[0] = "凧 120円"
    told = outcomes(visit(project, sites)[0])
    assert told["gated"] == ["凧 120円"] and "玩具,r8,凧 120円" in told["search"][0] and len(agreed) == 1

    sites["gated"]["steps"] = []
    told = outcomes(visit(project, sites, WEBREF_RENDER="never")[0])
    assert told["search"] == "it needs rendering, and WEBREF_RENDER is never"
    assert "adult" not in str(project.sql("SELECT session FROM sites"))


def test_steps_reach_no_private_address_but_the_listed_one(project, server):
    with Server({"/": "Inside"}) as inside:
        server.pages = {"/a": html("<a href=/away>On</a>"), "/away": Reply.redirect(inside.url())}
        sites = {"a": {"url": server.url("/a"), "steps": [f"go to {inside.url()}"]}}
        items, _ = visit(project, sites, WEBREF_ALLOW_PRIVATE=None)
    assert "step 1" in items["a"]["reason"] and "private address" in items["a"]["reason"]
    assert inside.requests == []

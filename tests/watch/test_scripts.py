"""Pages that scripts build: when they are rendered unasked, and which failed requests fail the visit."""

import json

import pytest

from tests.support import Reply, Server, html
from tests.watch.test_steps import outcomes, visit
from webref.errors import PageError
from webref.page import Page
from webref.watching.data_requests import Exchange, check_build
from webref.watching.selectors import narrow
from webref.watching.shells import Need, need_for_scripts

URL = "https://shop.example/"
SCRIPT = "<script src=/main.js></script>"
FETCH = "<script>fetch('/s').then(r => show(r, document.getElementById('stock')))</script>"
MENU = "<nav>" + "".join(f"<a href=/{n}>Department number {n}</a>" for n in range(30)) + "</nav>"
PROSE = "<p>Our kites are made of washi and bamboo, and each is flown once before it is packed.</p>" * 2
ROWS = "<table><tr><td>Red kite<td>¥2,480<tr><td>青い凧<td>¥1,780</table>"
DATA = json.dumps([["Red kite", 2480], ["青い凧", 1780]]).encode()
EMPTY = "<h1>Shop</h1><div id=list></div>"


def page(body):
    return Page(html(body), URL)


@pytest.mark.parametrize(
    ("body", "include", "need"),
    [
        (SCRIPT, (), Need.PLAINLY),
        (f"<noscript>Dieses Angebot braucht Skripte.</noscript><div id=x></div>{SCRIPT}", (), Need.PLAINLY),
        (f"{MENU}<h1>Shop</h1><div id=list>少々お待ちを…</div>{SCRIPT}", (), Need.PLAINLY),
        (f"<div id=root>Un instant</div>{SCRIPT}", (), Need.PLAINLY),
        ("<p>Prices today</p><table id=t></table><script>fill('#t')</script>", (), Need.PLAINLY),
        (f"{PROSE * 9}<div id=list></div>{SCRIPT}", ("#list",), Need.PLAINLY),
        (f"{PROSE * 70}<div id=app></div>{SCRIPT}", (), Need.IN_PART),
        (f"{PROSE * 9}<ul id=stock></ul>{FETCH}", (), Need.IN_PART),
        (f"{PROSE * 9}<form><ul id=stock></ul></form><div id=chat></div>{FETCH}", (), Need.NONE),
        (f"<div id=app>{PROSE * 9}</div>{SCRIPT}", (), Need.NONE),
        (f"{PROSE}<div id=list></div>{SCRIPT}", (), Need.PERHAPS),
        (f"<p id=stock>In stock</p><div id=fb-root></div>{SCRIPT}", (), Need.PERHAPS),
        (f"<img src=poster.png>{SCRIPT}", (), Need.PERHAPS),
        (f"{PROSE}{SCRIPT}", (), Need.NONE),
        (f"{PROSE}<p id=stock>In stock</p>{SCRIPT}", ("#stock",), Need.NONE),
        ('<div id=root></div><script type="application/ld+json">{}</script>', (), Need.NONE),
    ],
)
def test_the_need_for_scripts_shows_in_a_pages_shape(body, include, need):
    served = page(body)
    assert need_for_scripts(served, narrow(served, include, ())) is need


def answered(path, data=DATA):
    return Exchange(path if "//" in path else URL + path, data)


def failed(path, status=503):
    return Exchange(answered(path).url, failure=PageError(f"HTTP {status}", status))


def blamed(served, built, exchanges, last=None):
    try:
        check_build(page(served), page(built), exchanges, last)
    except PageError as error:
        assert not error.is_gone
        return str(error).removeprefix("the page's request for ").removeprefix(URL).partition(" ")[0]
    return None


@pytest.mark.parametrize(
    ("served", "built", "exchanges", "culprit"),
    [
        (EMPTY, EMPTY, [failed("analytics"), failed("api/items?key=1")], "api/items"),
        (
            EMPTY,
            "<h1>Shop</h1><p>Oh dear.</p>",
            [failed("https://cms.example/q", 404)],
            "https://cms.example/q",
        ),
        (PROSE + EMPTY, PROSE + EMPTY, [failed("api/items")], "api/items"),
        (PROSE + EMPTY, PROSE + EMPTY, [failed("api/me", 401), failed("https://chat.example/w.js")], None),
        (EMPTY, ROWS, [answered("api/items"), failed("api/related")], None),
        (EMPTY, ROWS, [failed("api/related")], None),
        (EMPTY, EMPTY, [answered("api/items", b"[]"), failed("ads/banner")], None),
        (PROSE, PROSE, [failed("api/count")], None),
    ],
)
def test_at_first_a_failed_request_is_judged_by_the_hole_that_it_leaves(served, built, exchanges, culprit):
    assert blamed(served, built, exchanges) == culprit


def test_later_it_is_judged_by_what_it_gave():
    advert, items, ping = "<p>Cheap flights</p>", answered("api/v2/items?t=1"), answered("alive", b"2480")
    good = [items, ping, answered("ads", advert.encode()), answered("token", b"x"), failed("api/me", 401)]
    last = check_build(page(PROSE), page(PROSE + ROWS + advert), good, None)

    def later(built, *exchanges):
        return blamed(PROSE, PROSE + built, [failed("api/me", 401), *exchanges], last)

    assert later(advert, failed("api/v2/items?t=2"), ping) == "api/v2/items"
    assert later(advert, failed("token")) == "token"
    assert later(ROWS, items, failed("ads"), failed("alive"), failed("new")) is None
    assert later(ROWS, failed("api/v2/items", 410), answered("graphql")) is None


@pytest.mark.parametrize(
    ("data", "is_lasting"),
    [
        (b"<h1>Back after lunch</h1>" * 9, True),
        (b'{"code": 7, "error": "rate limited"}', True),
        (b'{"state": "busy", "advice": "Please ask again in a minute or two"}', False),
        (b'{"error": null, "items": []}', False),
        (b"[]", False),
        (b"", False),
    ],
)
def test_a_reply_with_a_good_status_is_judged_by_its_shape(data, is_lasting):
    last = json.loads(json.dumps(check_build(page(PROSE), page(PROSE + ROWS), [answered("items")], None)))
    odd, emptied = [answered("items", data), failed("collect")], PROSE + "<p>No kites found</p>"
    assert blamed(PROSE, emptied, odd, last) == "items"
    assert blamed(PROSE, emptied, odd, last | {"is_doubted": True}) == ("items" if is_lasting else None)
    assert blamed(PROSE, PROSE + ROWS, odd, last) is None
    assert (
        blamed(
            PROSE,
            PROSE + "<p>Tea mug 900</p>",
            [answered("items", b'[["Tea mug", 900, "new in stock"]]')],
            last,
        )
        is None
    )


SHELL = html(
    """<h1>Shop</h1><ul id=list></ul><script>
    fetch('/collect', {method: 'POST'}); fetch('/api/related');
    fetch('/api/moved').then(r => r.json()).then(all => list.innerHTML = all.map(x => `<li>${x}`).join(''))
    </script>"""
)


def shop(items):
    def data(seen):
        return (
            Reply(json.dumps(items), content_type="application/json")
            if seen.headers["Cookie"]
            else Reply("", 403)
        )

    front = Reply(SHELL, headers={"Set-Cookie": "seen=1", "ETag": '"1"'})
    return {
        "/": lambda seen: Reply(status=304) if seen.headers["If-None-Match"] else front,
        "/api/moved": Reply.redirect("/api/items"),
        "/api/items": data,
    }


@pytest.mark.usefixtures("chromium")
def test_a_shell_is_rendered_unasked_and_a_failed_data_request_fails_its_visit(project, server):
    items = ["Red kite, with a long tail", "Paper lamp for a desk"]
    server.pages = shop(items)
    robots = {"/robots.txt": Reply("User-agent: *\nDisallow: /api/", content_type="text/plain")}
    sites = {"shop": {"url": server.url()}}
    with Server(shop(items) | robots) as barred:
        told = outcomes(visit(project, sites | {"barred": {"url": barred.url(), "render": True}})[0])
    assert told["shop"] == "baseline" and told["barred"].endswith("failed: Forbidden by robots.txt")
    assert barred.url("/api/") in told["barred"]

    server.pages["/api/items"] = Reply(status=503)
    reason = f"the page's request for {server.url('/api/moved')} failed: HTTP 503"
    assert outcomes(visit(project, sites)[0]) == {"shop": reason}
    told = outcomes(visit(project, sites, WEBREF_CHROMIUM="/no/such/browser")[0])
    assert told == {"shop": "it needs rendering, and there is no browser"}
    server.pages = shop(["Tea mug in blue glaze", *items])
    assert outcomes(visit(project, sites)[0]) == {"shop": ["Tea mug in blue glaze"]}


@pytest.mark.usefixtures("chromium")
def test_a_list_below_prose_is_rendered_and_its_emptying_is_confirmed(project, server):
    def seen(items):
        server.pages = shop(items) | {
            "/": Reply(SHELL.replace("<ul", PROSE * 5 + "<ul"), headers={"Set-Cookie": "a=1"})
        }
        return visit(project, {"shop": {"url": server.url()}})[0]

    seen(["Red kite, with a long tail", "Paper lamp for a desk"])
    assert "/api/moved failed: the reply is short" in outcomes(seen([]))["shop"]
    assert "Paper lamp for a desk" in str(seen([]))


@pytest.mark.usefixtures("chromium")
def test_a_shell_that_was_stored_unrendered_gets_no_invented_change(project, server):
    def show(shell, stock, moved):
        server.pages = shop(["Red kite, with a long tail"]) | {"/stock": stock, "/moved": moved}
        server.pages |= {
            "/": shell or server.pages["/"],
            "/broken": Reply(SHELL, headers={"Set-Cookie": "seen=1"}),
        }

    stock = "<p>Stock: {}</p><script>document.body.append('Sold by the kite shop')</script>"
    sites = {
        name: {"url": server.url(f"/{name}".removesuffix("shell"))}
        for name in ("shell", "stock", "moved", "broken")
    }
    show(Reply(html("<h1>Shop</h1>"), headers={"ETag": '"1"'}), stock.format("none"), html(PROSE))
    visit(project, sites, WEBREF_RENDER="never")
    project.execute(
        "UPDATE sites SET reading = json_remove(reading, '$.builds')"
    )  # as the first release has it
    project.execute("UPDATE sites SET failures = 9 WHERE title = 'broken'")
    built = f"<div id=app></div><script>app.innerHTML = '{PROSE}<p>We have moved to Sakai.</p>'</script>"
    show(None, stock.format("plenty"), html(built))
    assert outcomes(visit(project, sites)[0]) == {
        "shell": "baseline",
        "broken": "baseline",
        "stock": ["Stock: plenty"],
        "moved": ["We have moved to Sakai."],
    }


def test_without_rendering_a_shell_says_what_it_needs_and_a_short_page_is_read(project, server):
    server.pages = {"/shell": SHELL, "/short": html(f"<p>In stock</p>{SCRIPT}")}
    sites = {name: {"url": server.url(f"/{name}")} for name in ("shell", "short")}
    assert outcomes(visit(project, sites, WEBREF_RENDER="never")[0]) == {
        "shell": "it needs rendering, and WEBREF_RENDER is never",
        "short": "baseline",
    }

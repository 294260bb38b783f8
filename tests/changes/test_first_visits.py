"""A first visit that keeps the page, and leaves its blocks for later, changes no later result."""

from dataclasses import replace

import pytest

from tests.changes.visits import Site, told
from tests.support import Server
from webref.analysis.changes import forget_before
from webref.analysis.changes.memory import open_envelope
from webref.errors import PageError

PROSE = "".join(
    f"<p>On day {day} of the voyage the crew mended the sails, and then rowed ashore for water.</p>"
    for day in range(25)
)
PAGE = (
    "<title>Log</title><nav><a href=/a>Ports of call</a></nav><main><h1>The log</h1>"
    f"{PROSE}<h2>Shop</h2><ul><li><a href=/oar>An oar of seasoned ash</a><p>980 yen</p>"
    "<li><a href=/mug>An enamel mug, in blue</a><p>500 yen</p></ul><p>Posted 2 hours ago</p>"
    "<p>Berths are free in May.</p><button>Book a berth</button></main><footer><p>Made up</p></footer>"
)
EDITS = {
    "markup": ("<main>", "<main class=new>"),
    "addition": ("<h2>", "<p>The ferry is cancelled until further notice.</p><h2>"),
    "item": ("<ul>", "<ul><li><a href=/cap>A woollen cap for cold nights</a><p>500 yen</p>"),
    "price": ("980", "890"),
    "removal": ("<li><a href=/oar>An oar of seasoned ash</a><p>980 yen</p>", ""),
    "menu": ("<a href=/a>Ports of call</a>", ""),
    "age": ("2 hours", "3 hours"),
    "link": ("/mug", "/cup"),
    "strike": ("Berths are free in May.", "<del>Berths are free in May.</del>"),
    "button": ("<button>", "<button disabled>"),
}


def is_kept(site):
    return open_envelope(site.memory).unpack().kept is not None


@pytest.mark.parametrize("edit", EDITS)
def test_later_visits_and_the_history_are_the_same(edit):
    keeping, plain = Site(may_keep_page=True), Site()
    assert [site.visit(PAGE).status for site in (keeping, plain)] == ["baseline"] * 2
    assert is_kept(keeping) and not is_kept(plain)
    keeping.memory = forget_before(keeping.memory, keeping.at)
    assert keeping.blocks == plain.blocks != []
    edited = PAGE.replace(*EDITS[edit])
    for page in (edited, edited, PAGE):
        one, other = (replace(site.visit(page), memory=None) for site in (keeping, plain))
        assert one == other and keeping.blocks == plain.blocks
    assert is_kept(keeping) == (edit == "markup")


def test_an_error_page_is_refused_at_the_first_visit_and_after_it():
    menu = "".join(f"<li><a href=/{n}>The harbour and the town of port {n}</a>" for n in range(100))
    error = f"<nav>{menu}</nav><h1>Service unavailable</h1><div class=cookie-banner>{PROSE}</div>"
    site = Site(may_keep_page=True)
    with pytest.raises(PageError, match="an error page"):
        site.visit(error)
    site.visit(PAGE)
    with pytest.raises(PageError, match="an error page"):
        site.visit("<h1>Service unavailable</h1>")


def test_no_markup_is_kept_where_no_text_is():
    site = Site(may_keep_page=True, store_text=False)
    site.visit(PAGE)
    assert not is_kept(site)
    site = Site(may_keep_page=True)
    site.visit(PAGE)
    site.options = replace(site.options, store_text=False)
    assert told(site.visit(PAGE)) == []
    assert "voyage" not in repr(open_envelope(site.memory).unpack())


def test_a_crawl_keeps_no_page_behind_a_login_and_misses_no_change_at_an_edit(project):
    with Server({"/open": PAGE, "/private": PAGE}) as server:
        listing = project.folder / "sites.yaml"
        private = (
            f"- url: {server.url('/private')}\n  headers: {{Cookie: a=b}}\n- url: {server.url('/open')}\n"
        )
        listing.write_text(private)
        project.crawl("watch", sites=listing)
        memories = project.sql("SELECT memory FROM site_memories ORDER BY site_id")
        assert [open_envelope(memory).unpack().kept is not None for (memory,) in memories] == [False, True]
        listing.write_text(f"{private}  include: main\n")
        server.pages = dict.fromkeys(server.pages, PAGE.replace("980", "890"))
        items = project.crawl("watch", sites=listing).items
    assert [[change["text"] for change in item["changes"]] for item in items] == [["890 yen"]] * 2

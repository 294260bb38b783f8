"""Referral parameters, forwarding pages, near misses and sign-in pages."""

import pytest

from tests.support import Reply, html
from webref.page import Page
from webref.references.redirects import forwards_to, is_sign_in
from webref.urls import without_referral

TOUR = "https://mill.example/tour"
PROSE = "<p>" + "The mill has stood by the river for three hundred years. " * 12
PASSWORD = '<form><input type="PASSWORD"></form>'


def says(*hrefs):
    return html("".join(f'<p>We liked <a href="{href}">the tour</a> very much.</p>' for href in hrefs))


@pytest.mark.parametrize(
    ("query", "left"),
    [
        ("?ref=diary.example", ""),
        ("?ref=www.other.example#top", ""),
        ("?day=2&Referrer=https%3A%2F%2Fdiary.example%2Fa", "?day=2"),
        ("?via=diary", ""),
        *((query, query) for query in ("", "?ref=main", "?ref=v1.2", "?ref=", "?domain=diary.example")),
    ],
)
def test_only_a_parameter_that_names_a_site_is_a_referral(query, left):
    assert without_referral(TOUR + query, "https://diary.example/post") == TOUR + left


@pytest.mark.parametrize(
    ("body", "onward"),
    [
        (f"<script>location.href = '{TOUR}'</script>", TOUR),
        ('<script>window.location.replace("https:\\/\\/mill.example\\/tour")</script>', TOUR),
        (f'<script>var to = "{TOUR}"; top.location = to;</script>', TOUR),
        (f'<noscript><meta http-equiv="refresh" content="0;URL={TOUR}"></noscript>', TOUR),
        (f"<script>if (location.href == '{TOUR}') count()</script>", None),
        (f"{PROSE}<script>function leave() {{ location.href = '{TOUR}' }}</script>", None),
        ("<script>location.href = 'javascript:void(0)'</script>", None),
    ],
)
def test_a_page_that_only_sends_its_reader_on(body, onward):
    assert forwards_to(Page(html(body), "https://count.example/out?id=1")) == onward


def test_referrals_and_forwarders_count_and_near_misses_cost_nothing(project):
    counter, doi = "https://count.example/out?id=1", "https://doi.org/10.1/a"
    web = {
        "https://diary.example/ghost": says(f"{TOUR}?ref=diary.example"),
        "https://diary.example/branch": says(f"{TOUR}?ref=main"),
        "https://diary.example/counted": says(counter),
        "https://diary.example/paper": says(doi),
    }
    around = {counter: html(f"<script>location.href = '{TOUR}'</script>"), doi: Reply.redirect(TOUR)}
    settings = project.archive(web | around | {TOUR: html("")}) | {"LOG_LEVEL": "DEBUG"}
    found = project.crawl("references", targets=TOUR, pages=list(web), settings=settings).items
    assert {item["url"].rpartition("/")[2] for item in found} == {"ghost", "counted", "paper"}
    front = project.crawl("references", targets="mill.example", pages=list(web), settings=settings)
    assert f"<GET {counter}>" in front.log
    assert f"<GET {doi}>" not in front.log and f"<GET {TOUR}" not in front.log.replace(f"<GET {TOUR}>", "", 1)


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("/users/sign_in", PROSE, True),
        ("/members", PASSWORD, True),
        ("/gate?next=%2Ftour", PROSE + PASSWORD, True),
        ("/tour/", PASSWORD, False),
        ("/tours/mill", PROSE + PASSWORD, False),
        ("/blog/design-in-japan", "", False),
    ],
)
def test_a_sign_in_page_is_told_from_a_move(path, body, expected):
    assert is_sign_in(TOUR, Page(html(body), f"https://mill.example{path}")) is expected


def test_a_sign_in_page_is_not_taken_for_the_page_behind_it(project):
    login = "https://mill.example/login"
    settings = project.archive({TOUR: Reply.redirect(login, 302), login: html("<p>Sign in to Hikari.</p>")})
    result = project.crawl("profile", urls=[TOUR, login], settings=settings)
    assert [item["url"] for item in result.items] == [login]
    assert f"Skipped {TOUR}: it redirects to a sign-in page" in result.log
    assert project.crawl("references", names="Hikari", pages=TOUR, settings=settings).items == []

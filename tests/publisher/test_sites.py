"""Whose pages share an answer, and which link leads to the site's About page."""

import pytest

from webref.analysis.publisher.sites import about_url, home_of, publisher_site
from webref.page import Page


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [
        ("https://www.site.example/a/1", "http://site.example/b?page=2", True),
        ("https://host.example/~ann/a.html", "https://host.example/%7Eann/b/c.html", True),
        ("https://host.example/~ann/", "https://host.example/~bob/", False),
        ("https://host.example/@ann/1", "https://host.example/@bob/1", False),
        ("https://host.example/users/ann/1", "https://host.example/users/bob/1", False),
        ("https://ann.host.example/", "https://bob.host.example/", False),
        ("https://ameblo.jp/ann/entry-1.html", "https://ameblo.jp/bob/entry-1.html", False),
        ("https://sites.google.com/view/ann/home", "https://sites.google.com/view/bob/home", False),
    ],
)
def test_people_on_one_host_are_kept_apart(one, other, shared):
    assert (publisher_site(one) == publisher_site(other)) is shared


def page_with(url, links):
    return Page("".join(f'<a href="{href}">{text}</a>' for text, href in links.items()), url)


def test_a_folder_that_keeps_to_itself_is_a_site_of_its_own():
    url = "https://host.example/ann/diary.html"
    assert home_of(page_with(url, {"Next": "2.html"})) == "host.example/ann"
    assert home_of(page_with(url, {"Host": "/", "About": "about.html"})) == "host.example/ann"
    assert home_of(page_with(url, {"Home": "/"})) == "host.example"


@pytest.mark.parametrize(
    ("url", "links", "found"),
    [
        ("https://site.example/", {"About": "/a", "運営会社": "/o#top"}, "https://site.example/o"),
        ("https://site.example/", {"特定商取引法に基づく表記": "/t"}, "https://site.example/t"),
        ("https://site.example/", {"Our story": "/about-us/"}, "https://site.example/about-us/"),
        ("https://blog.site.example/", {"会社概要": "//site.example/c"}, "https://site.example/c"),
        ("https://site.example/", {"会社概要": "https://advertiser.example/c"}, None),
        ("https://site.example/", {"About kites": "/kites", "会社案内": "/c.pdf"}, None),
        ("https://site.example/about", {"About": "/about"}, None),
        ("https://host.example/~ann/", {"運営会社": "/company"}, None),
        ("https://ann.host.example/", {"運営会社": "https://host.example/company"}, None),
    ],
)
def test_only_the_sites_own_about_page_is_followed(url, links, found):
    assert about_url(page_with(url, links)) == found

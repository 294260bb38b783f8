from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.references.redirects import is_dead_end
from webref.wrappers import hides_address, unwrap

LAMP = "https://lamp.example/a?x=1&y=%E7%81%AF"
CODED = quote(LAMP, safe="")


@pytest.mark.parametrize(
    "wrapper",
    [
        f"https://www.google.co.jp/url?sa=t&q={CODED}&usg=1",
        f"https://www.google.com/url?q=lamps&url={CODED}",
        f"https://l.facebook.com/l.php?u={CODED}&h=A",
        f"https://l.instagram.com/?u={CODED}",
        f"https://www.youtube.com/redirect?event=video&q={CODED}",
        f"https://out.reddit.com/t3_1?url={CODED}",
        f"https://steamcommunity.com/linkfilter/?url={CODED}",
        f"https://duckduckgo.com/l/?uddg={CODED}",
        f"https://t.umblr.com/redirect?z={CODED}",
        f"https://vk.com/away.php?to={CODED}",
        f"https://link.zhihu.com/?target={CODED}",
        f"https://jpn01.safelinks.protection.outlook.com/?url={CODED}",
        f"https://href.li/?{LAMP}",
        f"http://jump.5ch.net/?{LAMP}",
        f"https://web.archive.org/web/20200101000000id_/{LAMP}",
        f"https://b.hatena.ne.jp/entry/s/{LAMP.removeprefix('https://')}",
        f"https://news.example/url?url={quote(f'https://l.facebook.com/l.php?u={CODED}', safe='')}",
    ],
)
def test_a_wrapper_gives_its_address(wrapper):
    assert unwrap(wrapper) == LAMP


def test_boards_leave_the_scheme_out():
    assert unwrap("http://ime.nu/lamp.example:8080/a") == "http://lamp.example:8080/a"


@pytest.mark.parametrize(
    "url",
    [
        f"https://twitter.com/intent/tweet?url={CODED}",
        f"https://www.facebook.com/sharer/sharer.php?u={CODED}",
        f"https://social-plugins.line.me/lineit/share?url={CODED}",
        f"https://b.hatena.ne.jp/entry/panel/?url={CODED}",
        f"https://b.hatena.ne.jp/add?mode=confirm&url={CODED}",
        f"https://t.me/share/url?url={CODED}",
        f"https://link.social.example/share?url={CODED}",
        f"https://search.example/search?q={CODED}",
        "https://news.example/url?url=javascript:alert(1)",
        "https://href.li/?ftp://lamp.example/",
    ],
)
def test_share_buttons_searches_and_other_schemes_are_no_wrappers(url):
    assert unwrap(url) == url


@given(
    st.sampled_from(["https://href.li/?", "https://a.example/url?q=http://", "http://ime.nu/", ""]), st.text()
)
def test_any_text_gives_itself_or_a_web_address(start, rest):
    inner = unwrap(start + rest)
    assert inner == start + rest or inner.lower().startswith(("http://", "https://"))


def test_a_sites_own_shortener_matters_to_that_site_alone():
    assert hides_address("https://youtu.be/x", {"youtube.com"})
    assert not hides_address("https://youtu.be/x", {"lamp.example"})
    assert hides_address("https://t.co/x", {"lamp.example"})


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("https://www.lamp.example/", True),
        ("https://lamp.example/users/sign_in?next=/a", True),
        ("https://lamp.example/404.html", True),
        ("https://lamp.example/items/14042", False),
        ("https://lamp.example/blog/error-handling", False),
        ("https://lamp.example/design-in-japan", False),
        ("https://lamp.example/?p=12", False),
        ("https://docs.lamp.example/", False),
        ("https://new.example/", False),
    ],
)
def test_a_move_is_told_from_a_dead_end(new, expected):
    assert is_dead_end("https://lamp.example/a", new) is expected

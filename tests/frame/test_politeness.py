"""Polite and closed by default."""

from itertools import pairwise

import psutil
import pytest

from tests.support import Reply, Server, html
from tests.support.server import self_signed
from webref.addresses import is_private


def robots(text):
    return Reply(text, content_type="text/plain")


def test_robots_txt_and_user_agent(project, server):
    server.pages = {"/robots.txt": robots("User-agent: webref\nDisallow: /private"), "/": html("x")}
    urls = [server.url("/"), server.url("/private")]
    result = project.crawl("profile", urls=urls, settings={"WEBREF_CONTACT": "ops@mihon.example"})
    assert server.paths == ["/"]
    assert "robots.txt" in result.log
    (agent,) = {seen.headers["User-Agent"] for seen in server.requests}
    assert agent.startswith("webref/") and "ops@mihon.example" in agent


def test_crawl_delay(project, server):
    server.pages = {
        "/robots.txt": robots("User-agent: *\nCrawl-delay: 1"),
        **{f"/{n}": html(n) for n in "abc"},
    }
    project.crawl("profile", urls=[server.url(f"/{n}") for n in "abc"])
    times = [seen.at for seen in server.requests[1:]]
    # Half the delay: a busy server notes a request late.
    assert len(times) == 3 and all(later - earlier > 0.5 for earlier, later in pairwise(times))


def test_retry_after(project, server):
    replies = [Reply(status=429, headers={"Retry-After": "2"}), html("x")]
    server.pages = {"/": lambda _: replies.pop(0)}
    result = project.crawl("profile", urls=server.url(), settings={"RETRY_TIMES": None})
    assert len(result.items) == 1
    assert server.requests[2].at - server.requests[1].at >= 2


def test_a_long_retry_after_leaves_the_host_for_the_next_run(project, server):
    server.pages = dict.fromkeys(["/a", "/b"], Reply(status=503, headers={"Retry-After": "3600"}))
    settings = {"RETRY_TIMES": None, "DOWNLOAD_DELAY": 2}
    result = project.crawl("profile", urls=[server.url("/a"), server.url("/b")], settings=settings)
    assert len(server.paths) == 1
    assert "asks us to wait" in result.log


def test_a_certificate_that_nobody_vouches_for_is_refused(project, tmp_path):
    with Server({"/": html("x")}, tls=self_signed(tmp_path / "self-signed.pem")) as server:
        result = project.crawl("profile", urls=server.url(), check=False)
        assert (result.code, server.requests) == (1, [])
        assert "TLS" in result.log
        assert project.crawl(
            "profile", urls=server.url(), settings={"DOWNLOAD_VERIFY_CERTIFICATES": False}
        ).items


def test_a_url_without_a_scheme_falls_back_to_http_and_still_obeys_robots_txt(project, server):
    server.pages = {"/robots.txt": robots("User-agent: *\nDisallow: /private"), "/a": html("x")}
    typed = server.origin.removeprefix("http://")
    result = project.crawl(
        "profile", urls=[f"{typed}/a", f"{typed}/private"], settings={"DOWNLOAD_TIMEOUT": 3}
    )
    assert [item["url"] for item in result.items] == [f"{typed}/a"]
    assert server.paths == ["/a"]


def test_a_crawl_listens_on_no_port(project, server):
    listening = []

    def look(_):
        listening.append([c for c in psutil.Process(process.pid).net_connections() if c.status == "LISTEN"])
        return html("x")

    server.pages = {"/": look}
    process = project.start("crawl", "profile", "-a", f"urls={server.url()}")
    process.communicate()
    assert listening == [[]]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_a_redirect_may_not_lead_to_a_private_address(project, server, host):
    with Server({"/": html("x", "Inside")}) as inside:
        server.pages = {"/": Reply.redirect(inside.url().replace("127.0.0.1", host))}
        result = project.crawl("profile", urls=server.url())
        assert (result.items, inside.requests) == ([], [])
        assert "WEBREF_ALLOW_PRIVATE" in result.log


def test_private_addresses():
    inside = [
        "10.0.0.1",
        "192.168.1.1",
        "169.254.0.1",
        "100.64.0.1",
        "0.0.0.0",
        "::1",
        "::ffff:10.0.0.1",
        "fd00::1",
    ]
    assert all(map(is_private, inside))
    assert not any(map(is_private, ["93.184.216.34", "2606:2800:220:1::1"]))

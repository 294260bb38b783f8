"""A webhook's address is posted to as it is written, and its secrets stay hidden."""

import io
import logging
from types import SimpleNamespace

import pytest

from tests.support import Reply
from webref.alerts import services
from webref.alerts.services import send, service_for, shown_url
from webref.errors import InputError


def post(server, scheme, target, status=200):
    server.pages[target.partition("?")[0]] = Reply(status=status)
    return send(
        service_for(server.url(target).replace("http", scheme, 1), may_be_private=True), "Title", "Text"
    )


@pytest.mark.parametrize("scheme", ["http", "json", "form", "xml"])
@pytest.mark.parametrize(
    "target", ["/in?token=abc&sig=9f", "/a,b/in/?Sig=a%2Fb%3D+c&n=1&n=2&flag&x=;y", "/?code=%E5%87%A7", "/in"]
)
def test_the_post_goes_to_exactly_that_address(server, scheme, target):
    assert post(server, scheme, target) is None
    assert [(seen.raw.command, seen.raw.path) for seen in server.requests] == [("POST", target)]


def test_a_plain_webhook_may_use_the_names_of_apprises_options(server):
    target = "/in?method=notify&format=html&user=ann&port=9&redirect=yes"
    assert post(server, "http", target) is None
    assert [(seen.raw.command, seen.raw.path) for seen in server.requests] == [("POST", target)]


def test_apprises_own_options_still_work(server):
    post(server, "json", "/in?token=abc&format=text&+X-Team=desk&-sig=9f")
    post(server, "http", "/in?token=abc&+X-Team=desk&-sig=9f")
    sent = [(seen.raw.path, seen.headers["X-Team"]) for seen in server.requests]
    assert sent == [("/in?token=abc&sig=9f", "desk")] * 2


@pytest.mark.parametrize("status", [200, 500])
def test_the_query_is_neither_logged_nor_shown(server, caplog, monkeypatch, status):
    caplog.set_level(logging.DEBUG)
    # As Scrapy's own: caplog's handler also listens to loggers that pass nothing on.
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log := io.StringIO())])
    error = post(server, "http", "/in?token=sesame", status)
    assert (error is None) == (status == 200) and "sesame" not in f"{error} {log.getvalue()}"
    assert shown_url(service_for(server.url("/in?token=sesame"), may_be_private=True)).endswith("/…/in")


def test_any_account_may_give_the_address_that_a_chat_service_gave_it():
    chat = "https://chat.googleapis.com/v1/spaces/AAA/messages?key=sesame-key&token=sesame%3D&threadKey=news"
    service = service_for(chat, may_be_private=False)
    assert (service.webhook_key, service.webhook_token, service.thread_key) == (
        "sesame-key",
        "sesame=",
        "news",
    )
    assert "sesame" not in shown_url(service)
    discord = "https://discord.com/api/webhooks/1111111111/abcdefghijkl?wait=true&thread_id=42"
    assert service_for(discord, may_be_private=False).thread_id == "42"


def test_any_account_may_give_a_query_but_not_follow_redirects(monkeypatch):
    resolver = SimpleNamespace(getaddrinfo=lambda *_: [])
    monkeypatch.setattr(services, "socket", resolver)
    service = service_for("https://hooks.example/in?token=abc&redirect=yes", may_be_private=False)
    assert (service.fullpath, service.redirects) == ("/in?token=abc&redirect=yes", False)
    with pytest.raises(InputError, match="only the operator may set redirect="):
        service_for("jsons://hooks.example/in?token=abc&redirect=yes", may_be_private=False)

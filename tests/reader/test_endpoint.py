import asyncio
import json
import time

import pytest

from tests.reader.stand_in import ROUTE, TOKEN, completion, refusal, serve
from tests.support import Reply
from webref.config import Config
from webref.errors import InputError
from webref.reader.chat import chat_url
from webref.reader.opinions import STANCES, OpinionQuestion
from webref.reader.questions import UnusableReplyError
from webref_spiders.reader.endpoint import Endpoint, ReaderError

QUESTION = OpinionQuestion("It broke.", "Target: the name Akari", None)
ANSWER = {"opinion": "complaint"}


def endpoint_of(server, model, **settings):
    return Endpoint(Config.read(serve(server, model, **settings)))


def ask(endpoint):
    return asyncio.run(endpoint.reply(QUESTION))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("localhost:11434", "http://localhost:11434/v1"),
        (" http://127.0.0.1:8080/ ", "http://127.0.0.1:8080/v1"),
        ('"http://[::1]:8080/v1/"', "http://[::1]:8080/v1"),
        ("gpu-box:11434/api/chat", "http://gpu-box:11434/v1"),
        ("HTTP://192.168.0.9/v1/models", "http://192.168.0.9/v1"),
        ("api.host.example/api/v1", "https://api.host.example/api/v1"),
        ("https://host.example/v1beta/openai/", "https://host.example/v1beta/openai"),
        ("https://host.example/chat/completions/", "https://host.example"),
    ],
)
def test_an_address_is_taken_as_people_type_it(typed, meant):
    assert chat_url(typed) == f"{meant}/chat/completions"


def test_a_query_is_kept():
    assert (
        chat_url("https://host.example/d/x?version=2")
        == "https://host.example/d/x/chat/completions?version=2"
    )


@pytest.mark.parametrize(
    "typed", ["ftp://host.example", "http://", "my model", "http://[", "ann:pw@host.example"]
)
def test_a_bad_address_is_named_but_not_repeated(typed):
    with pytest.raises(InputError, match="WEBREF_READER_URL") as raised:
        chat_url(typed)
    assert "pw" not in str(raised.value)


def test_a_request_has_the_model_the_token_and_a_closed_schema(server):
    settings = serve(server, completion(ANSWER), token=f"Bearer {TOKEN}\n") | {"WEBREF_READER_MODEL": "small"}
    assert ask(Endpoint(Config.read(settings))) == ANSWER
    [seen] = server.requests
    body = json.loads(seen.body)
    schema = body["response_format"]["json_schema"]["schema"]
    assert (seen.headers["Authorization"], body["model"]) == (f"Bearer {TOKEN}", "small")
    assert schema["properties"]["opinion"]["enum"] == list(STANCES) and not schema["additionalProperties"]
    assert TOKEN not in repr(Config.read(settings))


@pytest.mark.parametrize(
    "content",
    [
        'Sure:\n```json\n{"opinion": "complaint"}\n```',
        '<think>Perhaps {"opinion": "praise"}?</think>{"why": "a } in it", "opinion": "complaint"}',
    ],
)
def test_an_answer_is_found_among_a_models_chatter(server, content):
    assert ask(endpoint_of(server, completion(content))) == ANSWER


@pytest.mark.parametrize(
    "reply",
    [
        completion("A complaint."),
        completion('<think>Perhaps {"opinion": "praise"}'),
        completion(None),
        completion(None, refusal="No."),
        Reply("<html>Welcome</html>"),
        Reply('{"choices": []}'),
        Reply("[" * 100_000),
    ],
)
def test_anything_else_is_of_no_use(server, reply):
    with pytest.raises(UnusableReplyError):
        ask(endpoint_of(server, reply))


@pytest.mark.parametrize(
    ("refused", "status", "message"),
    [
        ("json_schema", 400, "This response_format type is unavailable"),
        ("json_schema", 500, "validation error: body.response_format.type"),
        ("response_format", 422, "Extra inputs are not permitted"),
        ('"max_tokens"', 400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
        ("temperature", 400, "'temperature' does not support 0"),
    ],
)
def test_what_a_server_refuses_is_left_out_from_then_on(server, refused, status, message):
    endpoint = endpoint_of(
        server, lambda seen: refusal(status, message) if refused in seen.body.decode() else completion(ANSWER)
    )
    assert ask(endpoint) == ANSWER
    server.requests.clear()
    assert ask(endpoint) == ANSWER and len(server.requests) == 1


def test_one_question_that_is_refused_does_not_cost_the_schema(server):
    endpoint = endpoint_of(server, refusal(400, "too long"))
    with pytest.raises(ReaderError, match="HTTP 400: too long"):
        ask(endpoint)
    assert endpoint.dialect.format == "json_schema"


def test_a_busy_server_is_asked_once_more_unless_it_wants_long(server):
    replies = iter([refusal(429, "", **{"Retry-After": "0"}), completion(ANSWER)])
    assert ask(endpoint_of(server, lambda _: next(replies))) == ANSWER
    with pytest.raises(ReaderError, match="429"):
        ask(endpoint_of(server, refusal(429, "", **{"Retry-After": "3600"})))
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (refusal(401, f"Wrong key {TOKEN}\n"), r"check WEBREF_READER_TOKEN: Wrong key \*+$"),
        (Reply.redirect("/elsewhere", 307), "redirects"),
        (Reply("x" * 2_000_000), "over 1,000,000 bytes"),
        (lambda _: None, "broke off"),
    ],
)
def test_a_failure_is_named_without_the_token(server, reply, reason):
    with pytest.raises(ReaderError, match=reason):
        ask(endpoint_of(server, reply))
    assert set(server.paths) == {ROUTE}


def test_a_busy_loop_is_not_taken_for_a_server_that_has_gone(server, monkeypatch):
    endpoint = endpoint_of(server, lambda _: completion(ANSWER))
    assert ask(endpoint) == ANSWER
    monkeypatch.setattr("webref_spiders.reader.endpoint._CONNECT_SECONDS", 0.01)

    async def while_pages_are_analysed():
        reply = asyncio.ensure_future(endpoint.reply(QUESTION))
        while not reply.done():
            time.sleep(0.02)
            await asyncio.sleep(0)
        return reply.result()

    assert asyncio.run(while_pages_are_analysed()) == ANSWER

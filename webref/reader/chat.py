"""The OpenAI chat protocol, as its many servers speak it: the address, the request and the reply."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from webref.addresses import is_internal_host
from webref.errors import InputError
from webref.reader.questions import Question, Reply, UnusableReplyError
from webref.urls import host_of

# An answer takes a few dozen, but some models think aloud first.
_MAX_TOKENS = 1500
# With a grammar, this stops a model that would ramble on.
_MAX_CHARACTERS = 400
_ROUTE = re.compile(r"/(?:chat/completions|completions|models|responses)$")
_OLLAMAS_OWN = re.compile(r"^/api(?:/chat|/generate)?$")
_FORMATS = ("json_schema", "json_object", None)
_OF_FORMAT = re.compile("response_format|schema|grammar")
_FLAT_OBJECT = re.compile(r'\{(?:[^{}"]|"(?:[^"\\]|\\.)*+")*+\}')


def chat_url(given: str) -> str:
    """From a host and port, a base URL with or without /v1, or the route itself."""
    given = given.strip().strip("\"'<>")
    if "://" not in given:
        is_near = is_internal_host(host_of(f"http://{given}"))
        given = f"{'http' if is_near else 'https'}://{given}"
    if not host_of(given) or " " in given or (parts := urlsplit(given)).scheme not in ("http", "https"):
        raise InputError("WEBREF_READER_URL must be a server's address, such as http://127.0.0.1:11434/v1")
    if "@" in parts.netloc:
        raise InputError("WEBREF_READER_URL cannot hold a login: give the key as WEBREF_READER_TOKEN")
    path = parts.path.rstrip("/")
    if not path.endswith("/chat/completions"):
        path = (_OLLAMAS_OWN.sub("", _ROUTE.sub("", path)) or "/v1") + "/chat/completions"
    return parts._replace(path=path, fragment="").geturl()


@dataclass(frozen=True)
class Dialect:
    """The optional parts of a request, each of which some servers refuse."""

    format: str | None = _FORMATS[0]
    limit: str = "max_tokens"
    has_temperature: bool = True

    def after_refusal(self, status: int, message: str) -> "Dialect | None":
        """What to try next, if anything. Some servers answer 500 to a field that they do not know."""
        is_refusal = status in (400, 422)
        if is_refusal and "max_completion_tokens" in message and self.limit == "max_tokens":
            return replace(self, limit="max_completion_tokens")
        if is_refusal and "temperature" in message and self.has_temperature:
            return replace(self, has_temperature=False)
        if self.format and (is_refusal or _OF_FORMAT.search(message)):
            return replace(self, format=_FORMATS[_FORMATS.index(self.format) + 1])
        return None


def request_body(question: Question[object], model: str | None, dialect: Dialect) -> dict[str, Any]:
    body: dict[str, Any] = {"model": model} if model else {}
    body["messages"] = [
        {"role": "system", "content": question.instructions},
        {"role": "user", "content": question.text},
    ]
    body |= {dialect.limit: _MAX_TOKENS} | ({"temperature": 0} if dialect.has_temperature else {})
    if dialect.format:
        body["response_format"] = {"type": dialect.format}
    if dialect.format == "json_schema":
        schema = {
            "type": "object",
            "properties": {name: _schema_of(values) for name, values in question.fields.items()},
            "required": list(question.fields),
            "additionalProperties": False,
        }
        body["response_format"]["json_schema"] = {"name": "answer", "strict": True, "schema": schema}
    return body


def _schema_of(values: Sequence[int] | Sequence[str] | None) -> dict[str, object]:
    if values is None:
        return {"type": "string", "maxLength": _MAX_CHARACTERS}
    return {"type": "string" if isinstance(values[0], str) else "integer", "enum": list(values)}


class DeclinedError(UnusableReplyError):
    """The model would not judge this text, which says nothing of the next."""


def reply_in(body: bytes) -> Reply:
    """The last object that the model wrote, after any thinking and inside any fence."""
    try:
        message = json.loads(body)["choices"][0]["message"]
        if message.get("refusal"):
            raise DeclinedError("the model declined")
        content = message["content"]
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        said = (content or "").rpartition("</think>")[2]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UnusableReplyError("it is no chat completion") from None
    if "<think>" not in said:
        for found in reversed(_FLAT_OBJECT.findall(said[-8 * _MAX_CHARACTERS :])):
            with suppress(ValueError, RecursionError):
                reply: Reply = json.loads(found)
                return reply
    raise UnusableReplyError("it has no JSON object")


def complaint_in(body: bytes) -> str:
    """What a server says of its refusal."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        error = json.loads(body)["error"]
        return str(error if isinstance(error, str) else error["message"])
    return body.decode(errors="replace")

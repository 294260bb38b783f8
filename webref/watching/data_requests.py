"""Whether a rendered page lacks content because one of its requests failed.

Most pages have a request that fails and matters to nobody. What a request gave the page at the last good
visit tells the two apart; before there is one, the page's shape does.
"""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NotRequired, TypedDict
from urllib.parse import urlsplit

from webref.errors import PageError
from webref.page import Page
from webref.page.soft_errors import SoftError
from webref.urls import host_key, same_site
from webref.watching.shells import TEXT_OF_A_SHELL, OwnText

# Only where nothing is known of what a request gives.
_ADVERT_OR_BEACON = re.compile(
    r"(?<![a-z])(?:ads?|advert\w*|adserver|adsbygoogle|pagead|doubleclick|analytics|beacons?|collect|pixel"
    r"|track(?:er|ing)?|telemetry|metrics|gtm|gtag|log|ping)(?![a-z])"
)
_VERSION_OR_ID = re.compile(r"[0-9a-f]{8,}|\d+")
_WORD = re.compile(r"\d+|[^\W\d]{2,}")
_JSON_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")
_BYTES_SEARCHED = 1024 * 1024
_WORDS_KEPT = 20
# Of the watched text, an advert or another site's widget is less than this.
_MAIN_SHARE = 0.25
# An error message and its button.
_STATEMENTS_OF_AN_APOLOGY = 2
# The server means these, and a page is built to live with them.
_REFUSALS = (400, 401, 403, 404, 405, 410, 419)
# As JSON:API, GraphQL and OAuth report one.
_JSON_ERROR = re.compile(rb'\{[^\[{]*?"errors?"\s*+:\s*+(?!null|false|0|""|\[\s*\]|\{\s*\})', re.I)


class Form(StrEnum):
    """Of a reply, by its content."""

    LIST = "a JSON list"
    OBJECT = "a JSON object"
    ERROR = "an error message"
    TEXT = "HTML or text"
    NOTHING = "empty"


@dataclass(frozen=True, repr=False)
class Exchange:
    """A request for a script or by one, and its outcome."""

    url: str
    data: bytes = b""  # the reply, unless it is a script
    failure: PageError | None = None

    @property
    def key(self) -> str:
        """The same at each visit."""
        return host_key(self.url) + _VERSION_OR_ID.sub("0", urlsplit(self.url).path)

    @property
    def form(self) -> Form:
        start = self.data[:1000].removeprefix(b"\xef\xbb\xbf").strip()
        if _JSON_ERROR.match(start):
            return Form.ERROR
        if start in (b"", b"null"):
            return Form.NOTHING
        return {b"[": Form.LIST, b"{": Form.OBJECT}.get(start[:1], Form.TEXT)

    @property
    def is_advert_or_beacon(self) -> bool:
        return _ADVERT_OR_BEACON.search(self.key.lower()) is not None


class Build(TypedDict):
    """How scripts built a page at a good visit."""

    words: int  # that they added
    sources: dict[str, list[int]]  # for each request, hashes of some of those words that its reply had
    failing: list[str]  # those that the page did without
    replies: NotRequired[dict[str, tuple[Form, int]]]  # the form and size of each source's largest
    is_doubted: NotRequired[bool]  # a visit has failed since, and the next may confirm what it saw


class DataRequestError(PageError):
    def __init__(self, exchange: Exchange) -> None:
        url = urlsplit(exchange.url)
        # The query may hold a token. The status is not passed on, since the page itself is not gone.
        shown = f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
        super().__init__(f"the page's request for {shown} failed: {exchange.failure}")
        # A login that has run out is often answered with a form or a message, under status 200.
        self.is_refusal = bool(exchange.data or (exchange.failure and exchange.failure.status in _REFUSALS))


def check_build(served: Page, built: Page, exchanges: Sequence[Exchange], last: Build | None) -> Build:
    """Raises DataRequestError. Both pages are as the site's selectors keep them."""
    words = _words(built.derived(OwnText).text)
    added = words - _words(served.derived(OwnText).text)
    sources: dict[str, list[int]] = {}
    for each in exchanges:
        if given := _given_by(each, built.url, added, len(words)):
            sources[each.key] = sorted(given.union(sources.get(each.key, ())))[:_WORDS_KEPT]
    failed = [each for each in exchanges if each.failure]
    largest = {each.key: each for each in sorted(exchanges, key=lambda each: len(each.data))}
    now = Build(
        words=len(added),
        sources=sources,
        failing=sorted({each.key for each in failed}),
        replies={key: (largest[key].form, len(largest[key].data)) for key in sources},
    )
    if last:
        failed = [each for each in failed if each.key not in last["failing"]]
    if last and last["words"]:
        failed += [
            replace(each, failure=PageError(f"the reply is {oddity}"))
            for each in largest.values()
            if _is_dry(each.key, last, words) and (oddity := _oddity(each, now, last))
        ]
        culprits = _by_history(failed, now, last, words, built.url)
    else:
        culprits = _by_shape(failed, now, served, built)
    if culprits:
        raise DataRequestError(min(culprits, key=lambda each: not same_site(each.url, built.url)))
    return now


def _words(text: str) -> set[int]:
    """Hashes. A script may write 2480 as 2,480."""
    return {zlib.crc32(word.encode(errors="replace")) for word in set(_WORD.findall(text.replace(",", "")))}


def _given_by(exchange: Exchange, page_url: str, added: set[int], all_words: int) -> set[int]:
    """The added words that the reply has. None for an advert or widget that is a small part of the page."""
    if not (exchange.data and added):
        return set()
    data = exchange.data[:_BYTES_SEARCHED].decode(errors="replace")
    data = _JSON_ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else " ", data)
    given = added & (_words(data) | _words(data.replace(",", " ")))
    if exchange.is_advert_or_beacon:
        return given if len(given) * 2 > all_words else set()
    return given if same_site(exchange.url, page_url) or len(given) >= all_words * _MAIN_SHARE else set()


def _is_dry(key: str, last: Build, words: set[int]) -> bool:
    """The page has lost most of the words that this request gave it."""
    given = last["sources"].get(key)
    return given is not None and len(words.intersection(given)) * 2 <= len(given)


def _oddity(exchange: Exchange, now: Build, last: Build) -> str | None:
    """What a reply with a good status is instead of the data, if anything."""
    usual = last.get("replies", {}).get(exchange.key)
    is_giving = exchange.key in now["sources"] and now["words"] * 2 > last["words"]
    if not usual or exchange.failure or is_giving:
        return None
    form, size = usual
    if form in (Form.LIST, Form.OBJECT) and exchange.form in (Form.ERROR, Form.TEXT):
        return f"{exchange.form} in place of the data"
    # A list that has become empty looks like this too.
    is_unlike = exchange.form != form or len(exchange.data) * 2 <= size
    return SoftError.UNLIKE if is_unlike and not last.get("is_doubted") else None


def _by_history(failed: list[Exchange], now: Build, last: Build, words: set[int], url: str) -> list[Exchange]:
    """Those that may have taken away what the page had at its last good visit."""
    if now["sources"].keys() - last["sources"].keys() and now["words"] * 2 > last["words"]:
        return []  # the data has moved
    dry = {key for key in last["sources"] if _is_dry(key, last, words)}
    if sources := [each for each in failed if each.key in dry]:
        return sources
    # A script or a token that the data waits for.
    lost = last["words"] - now["words"]
    if not (dry - now["sources"].keys() if last["sources"] else lost > now["words"]):
        return []
    is_much = lost >= _MAIN_SHARE * (len(words) + lost)
    return [each for each in failed if not each.is_advert_or_beacon and (is_much or same_site(each.url, url))]


def _by_shape(failed: list[Exchange], now: Build, served: Page, built: Page) -> list[Exchange]:
    """Those that may have left a container empty, where scripts have put next to nothing on the page."""
    before, after = served.derived(OwnText), built.derived(OwnText)
    if not failed or now["sources"] or not before.holes:
        return []
    known = set(map(served.text_of, before.runs))
    said = [text for text in map(built.text_of, after.statements) if text not in known]
    if len(said) > _STATEMENTS_OF_AN_APOLOGY or sum(map(len, said)) >= TEXT_OF_A_SHELL:
        return []
    is_bare = sum(run.end - run.start for run in before.statements) < TEXT_OF_A_SHELL
    return [
        each
        for each in failed
        if each.failure
        and not each.is_advert_or_beacon
        and (is_bare or (same_site(each.url, built.url) and each.failure.status not in _REFUSALS))
    ]

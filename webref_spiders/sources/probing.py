"""Puts one question with a known answer to a service, for `doctor --sources`."""

from collections.abc import AsyncIterator
from typing import Any

from webref.errors import InputError, WebrefError
from webref_spiders.sources.base import Hit, NameSource, Target, Truncated
from webref_spiders.sources.registry import choose_sources
from webref_spiders.spider import WebrefSpider

_WELL_KNOWN = "https://www.python.org/"
# A name, or a URL. Wikipedia is asked for one page, since a front page lists its whole domain.
_QUESTIONS = {
    "hackernews": _WELL_KNOWN,
    "wikipedia": "https://www.python.org/downloads/",
    "stackexchange": "Python",
    "hatena": "https://www.yahoo.co.jp/",
    "qiita": "Python",
    "bluesky": _WELL_KNOWN,
    "webmention": "https://indieweb.org/Webmention",
    "searxng": "Python",
    "gdelt": "United Nations",
    "github": "Python",
    "mastodon": "Python",
}


async def probe_all(spider: WebrefSpider[Any], names: list[str]) -> dict[str, str | WebrefError]:
    """By source, what it answered or what is wrong. One that nobody has set up is not wrong."""
    results: dict[str, str | WebrefError] = {}
    for name in names:
        try:
            results[name] = await _probe(spider, name)
        except InputError as error:
            is_wanted = any(
                str(key).startswith(f"WEBREF_{name.upper()}_") and value
                for key, value in spider.settings.items()
            )
            results[name] = error if is_wanted or name not in _QUESTIONS else f"not in use: {error}"
        except WebrefError as error:
            results[name] = error
    return results


async def _probe(spider: WebrefSpider[Any], name: str) -> str:
    source = choose_sources(spider, name)[name]
    question = _QUESTIONS.get(name, _WELL_KNOWN)
    answers: AsyncIterator[Hit | Truncated]
    if isinstance(source, NameSource) and "://" not in question:
        answers = source.find_names([question], None)
    else:
        answers = source.find(Target(question, "page", lambda _: True))
    try:
        async for answer in answers:
            if isinstance(answer, Hit):
                return f"it knows of {question}"
    except Exception as error:
        raise WebrefError(source.client.reason_for(error)) from None
    if name in _QUESTIONS:
        raise WebrefError(f"it answers, but finds nothing for {question}, which it should know")
    return f"it answers, and finds nothing for {question}"

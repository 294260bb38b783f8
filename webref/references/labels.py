"""Corrected references as labelled cases, for `scrapy train` and for evaluation/labels."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any
from urllib.parse import urljoin

from webref.items import Reference
from webref.references.corrections import OF_THE_PAGE, OF_THE_WORDS
from webref.references.mentions import MentionRow, mention_rows
from webref.urls import as_url

Label = dict[str, Any]


def labels_of(name: str, references: Iterable[Reference]) -> list[Label]:
    """A page that speaks of several targets gives the same label once."""
    labels = (label for reference in references for label in LABEL_SETS[name](reference))
    return list({repr(label): label for label in labels}.values())


def _publisher(page: Reference) -> Iterator[Label]:
    if set(OF_THE_PAGE) & set(page.corrected):
        names = [page.publisher] if page.publisher else []
        yield {"url": as_url(page.url), "publishers": names, "kind": page.publisher_kind}


def _bylines(page: Reference) -> Iterator[Label]:
    if "published_at" in page.corrected:
        yield {"url": as_url(page.url), "published": page.published_at}


def _passages(page: Reference) -> Iterator[Label]:
    for one in _judged(page):
        if one.href is not None:
            link = page.private.link_url if one.href == page.href else None
            yield _opinion(one, target=link or urljoin(as_url(one.url), one.href))


def _mentions(page: Reference) -> Iterator[Label]:
    return (_opinion(one, name=one.anchor_text or one.target) for one in _judged(page) if one.href is None)


def _judged(page: Reference) -> Iterator[MentionRow]:
    return (one for one in mention_rows(page) if one.passage and set(OF_THE_WORDS) & set(one.corrected))


def _opinion(one: MentionRow, **about: str) -> Label:
    said = {"passage": one.passage, "type": one.passage_type, "polarity": one.polarity}
    return {"url": as_url(one.url), **about, **said}


LABEL_SETS: dict[str, Callable[[Reference], Iterator[Label]]] = {
    "publisher": _publisher,
    "passages": _passages,
    "mentions": _mentions,
    "bylines": _bylines,
}

"""The labelled passages round links, found again on their pages."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from evaluation.cases import MENTIONS, PASSAGES, POOL, PUBLISHER
from evaluation.corpus import Corpus
from evaluation.training.made_up_lines import TARGET, made_up_lines
from evaluation.training.pages import pages
from webref.analysis.passages.context import Range, TargetLinks
from webref.learning.linear import Weights
from webref.page import Link, Page
from webref.text.words import get_tokenizer
from webref.urls import site_of, url_key
from webref.vocabulary import PassageType, Polarity


class LabelledLink(NamedTuple):
    site: str | None
    page: Page
    link: Link
    target: TargetLinks
    passage: Range
    type: PassageType
    polarity: Polarity


# Cross-validated figures are level from 3 to 100.
PULL = 30


@cache
def prior(question: str) -> Weights:
    """Weights fitted to 650 links whose labels were not kept. Training starts from what those taught."""
    priors: dict[str, Weights] = json.loads(
        files("evaluation.training").joinpath("link_priors.json").read_bytes()
    )
    return priors[question]


def labelled_links(corpus: Corpus) -> Iterator[LabelledLink]:
    for line in made_up_lines():
        if not (place := _locate(line.page, TARGET, None, line.passage)):
            raise ValueError(f"a made-up passage has no link: {line.passage}")
        yield LabelledLink(None, line.page, *place, line.type, line.polarity)
    titles = _target_titles(corpus)
    for case, page in pages(corpus, corpus.development(PASSAGES)):
        title = titles.get(url_key(case.target))
        place = _locate(page, case.target, title, case.passage) if case.passage else None
        if place and case.type and case.polarity:
            yield LabelledLink(site_of(page.url), page, *place, case.type, case.polarity)


@cache
def _target_titles(corpus: Corpus) -> dict[str, str | None]:
    """A crawl knows the title of each target that it can download: here, of those that are saved."""
    targets = {url_key(case.target) for case in corpus.development(PASSAGES)}
    saved = (case for each in (PASSAGES, MENTIONS, PUBLISHER, POOL) for case in corpus.development(each))
    wanted = (case for case in saved if url_key(case.url) in targets)
    return {url_key(case.url): page.title for case, page in pages(corpus, wanted)}


def _locate(
    page: Page, target: str, title: str | None, passage: str
) -> tuple[Link, TargetLinks, Range] | None:
    links = [link for link in page.links if url_key(link.url) == url_key(target)]
    for match in re.finditer(r"\s*".join(map(re.escape, "".join(passage.split()))), page.text):
        if inside := [link for link in links if match.start() <= link.start <= match.end()]:
            longest = max(inside, key=lambda link: link.end - link.start)
            return longest, TargetLinks(links, title, get_tokenizer()), match.span()
    return None

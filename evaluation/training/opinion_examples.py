"""The passages that the opinion models learn from: labelled links and names, and made-up ones.

In made_up_opinions/, @ is the target and % a second one. A heading gives the type and polarity of the lines
under it, for each target in turn. A line without a target is a comment.
"""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import msgspec

from evaluation.cases import MENTIONS, PASSAGES
from evaluation.comparing import letters
from evaluation.corpus import Corpus
from evaluation.training.pages import pages
from webref.analysis.opinion import Opinion, Target
from webref.analysis.opinion.appraisal import Appraisal
from webref.text.words import get_tokenizer
from webref.urls import site_of, url_key

_NAMES = {"@": "Alder", "%": "Birch"}
_ADDRESS = "https://target.example/a"


class Example(NamedTuple):
    site: str | None
    is_link: bool
    appraisal: Appraisal
    label: Opinion


def labelled(corpus: Corpus) -> Iterator[Example]:
    for case, page in pages(corpus, (case for case in corpus.development(PASSAGES) if case.passage)):
        links = [link for link in page.links if url_key(link.url) == url_key(case.target)]
        if links and case.passage and case.type and case.polarity:
            said = letters(case.passage)
            link = max(links, key=lambda link: len(link.anchor_text) * (letters(link.anchor_text) in said))
            label = Opinion(case.type, case.polarity)
            yield _example(site_of(case.url), case.passage, Target.at(page, link), label)
    for mention in corpus.development(MENTIONS):
        if mention.passage and mention.type and mention.polarity:
            target, label = (
                Target.on(mention.url, mention.name, None),
                Opinion(mention.type, mention.polarity),
            )
            yield _example(site_of(mention.url), mention.passage, target, label)


def made_up() -> Iterator[Example]:
    addresses = cycle([_ADDRESS, None])
    for labels, line in _made_up_lines():
        text = line.translate(str.maketrans(_NAMES))
        for (mark, name), label in zip(_NAMES.items(), labels, strict=False):
            # Links and names take turns, but it is links that lead to pages.
            url = _ADDRESS if label.type == "page_opinion" else next(addresses)
            yield _example(None, text, Target(name, url) if mark in line else None, label)


def _made_up_lines() -> Iterator[tuple[list[Opinion], str]]:
    for path in sorted(Path(__file__).with_name("made_up_opinions").glob("*.txt")):
        labels: list[Opinion] = []
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                pairs = (each.split() for each in line.strip("[]").split(", "))
                labels = [msgspec.convert({"type": kind, "polarity": side}, Opinion) for kind, side in pairs]
            elif line and not line.startswith("#"):
                yield labels, line


def _example(site: str | None, passage: str, target: Target | None, label: Opinion) -> Example:
    appraisal = Appraisal(" ".join(passage.split()), target, get_tokenizer())
    return Example(site, bool(target and target.url), appraisal, label)

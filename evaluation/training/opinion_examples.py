"""The passages that the opinion models learn from: labelled links and names, and made-up ones.

In made_up_opinions/, @ is the target and % a second one. A heading gives the type and polarity of the lines
under it, for each target in turn. A line without a target is a comment.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import msgspec

from evaluation.cases import MENTIONS, PASSAGES, MentionCase, PassageCase
from evaluation.comparing import letters, overlap
from evaluation.corpus import Corpus
from evaluation.training.pages import pages
from webref.analysis.names import Name, NameIndex
from webref.analysis.opinion import Opinion, Target
from webref.analysis.opinion.appraisal import Appraisal
from webref.analysis.passages import Passage, find_passages
from webref.page import Page, Spot
from webref.text.words import get_tokenizer
from webref.urls import site_of, url_key

_NAMES = {"@": "Alder", "%": "Birch"}
_ADDRESS = "https://target.example/a"


class Example(NamedTuple):
    site: str | None
    is_link: bool
    appraisal: Appraisal  # of the labelled passage
    as_found: Appraisal  # of the one that a crawl finds, which is often a sentence longer or shorter
    label: Opinion


def labelled(corpus: Corpus) -> Iterator[Example]:
    cases: list[PassageCase | MentionCase] = [*corpus.development(PASSAGES), *corpus.development(MENTIONS)]
    for case, page in pages(corpus, (case for case in cases if case.passage)):
        if not (case.passage and case.type and case.polarity):
            continue
        if isinstance(case, MentionCase):
            target, name = Target.on(case.url, case.name, None), Name((case.name,))
            spots = NameIndex([name], get_tokenizer()).find(page).get(name, [])
            found = _nearest(page, spots, case.passage)
        elif links := [link for link in page.links if url_key(link.url) == url_key(case.target)]:
            said = letters(case.passage)
            link = max(links, key=lambda link: len(link.anchor_text) * (letters(link.anchor_text) in said))
            target, found = Target.at(page, link), find_passages(page, links).most_telling
        else:
            continue
        appraisal = as_found = _appraise(case.passage, target)
        if found and found.text:
            as_found = _appraise(found.text, Target.at(page, found.spot))
        yield Example(
            site_of(case.url), bool(target.url), appraisal, as_found, Opinion(case.type, case.polarity)
        )


def _nearest(page: Page, spots: Sequence[Spot], passage: str) -> Passage | None:
    found = find_passages(page, spots).distinct if spots else []
    return max(found, key=lambda each: overlap(passage, each.text), default=None)


def made_up() -> Iterator[Example]:
    addresses = cycle([_ADDRESS, None])
    for labels, line in _made_up_lines():
        text = line.translate(str.maketrans(_NAMES))
        for (mark, name), label in zip(_NAMES.items(), labels, strict=False):
            # Links and names take turns, but it is links that lead to pages.
            url = _ADDRESS if label.type == "page_opinion" else next(addresses)
            appraisal = _appraise(text, Target(name, url) if mark in line else None)
            yield Example(None, bool(url and mark in line), appraisal, appraisal, label)


def _made_up_lines() -> Iterator[tuple[list[Opinion], str]]:
    for path in sorted(Path(__file__).with_name("made_up_opinions").glob("*.txt")):
        labels: list[Opinion] = []
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                pairs = (each.split() for each in line.strip("[]").split(", "))
                labels = [msgspec.convert({"type": kind, "polarity": side}, Opinion) for kind, side in pairs]
            elif line and not line.startswith("#"):
                yield labels, line


def _appraise(passage: str, target: Target | None) -> Appraisal:
    return Appraisal(" ".join(passage.split()), target, get_tokenizer())

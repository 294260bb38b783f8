"""Switches off each regular expression of an analysis in turn, and prints the change in its score."""

import argparse
import importlib
import pkgutil
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import fmean
from types import ModuleType
from unittest.mock import patch

from evaluation.cases import BYLINES, PASSAGES, BylineCase, PassageCase
from evaluation.comparing import bare_name, overlap
from evaluation.corpus import DEFAULT_FOLDER, Corpus
from evaluation.label_files import LABELS
from evaluation.tasks.profiles import is_same_person
from webref.analysis.authors import find_authors
from webref.analysis.passages import find_passage
from webref.errors import InputError
from webref.page import Link, Page
from webref.page.decoding import decode_page
from webref.urls import url_key

Scorer = Callable[[], float]  # of one case
_NEVER = re.compile("(?!)")


def main(argv: list[str] | None = None, labels: Path = LABELS) -> int:
    parser = argparse.ArgumentParser(prog="python -m evaluation.ablation", description=__doc__)
    parser.add_argument("task", choices=_TASKS)
    parser.add_argument(
        "--corpus", type=Path, default=DEFAULT_FOLDER, help="the folder of pages (%(default)s)"
    )
    options = parser.parse_args(argv)
    try:
        scorers = list(_TASKS[options.task](Corpus(options.corpus, labels)))
        if not scorers:
            raise InputError(f"{options.task} has no cases on the development sites")
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    whole = fmean(score() for score in scorers)
    print(f"{whole:.4f} with every pattern, on {len(scorers)} cases")
    for places in _patterns(f"webref.analysis.{options.task}").values():
        with ExitStack() as switched_off:
            for module, name in places:
                switched_off.enter_context(patch.object(module, name, _NEVER))
            change = fmean(score() for score in scorers) - whole
        names = (f"{module.__name__.rpartition('.')[2]}.{name}" for module, name in places)
        print(f"{change:+.4f} without {', '.join(names)}", flush=True)
    return 0


def _patterns(package: str) -> dict[re.Pattern[str], list[tuple[ModuleType, str]]]:
    """Each compiled pattern, with the module-level names that it has in the package."""
    places = defaultdict(list)
    for found in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        module = importlib.import_module(found.name)
        for name, value in vars(module).items():
            if isinstance(value, re.Pattern):
                places[value].append((module, name))
    return places


def _passages(corpus: Corpus) -> Iterator[Scorer]:
    for case in corpus.development(PASSAGES):
        page, target = decode_page(corpus.read(case), case.content_type, case.url), url_key(case.target)
        if links := [link for link in page.links if url_key(link.url) == target]:
            yield partial(_passage_overlap, case, page, links)


def _passage_overlap(case: PassageCase, page: Page, links: list[Link]) -> float:
    return overlap(case.passage, find_passage(page, links).text)


def _authors(corpus: Corpus) -> Iterator[Scorer]:
    for case in corpus.development(BYLINES):
        if case.author:
            yield partial(_is_author_right, case, decode_page(corpus.read(case), case.content_type, case.url))


def _is_author_right(case: BylineCase, page: Page) -> float:
    return is_same_person(bare_name(case.author), bare_name(find_authors(page).author))


_TASKS = {"passages": _passages, "authors": _authors}

if __name__ == "__main__":
    sys.exit(main())

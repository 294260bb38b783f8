"""Rebuild the shipped models from the development sites' labels."""

import argparse
import sys
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from evaluation.corpus import DEFAULT_FOLDER, Corpus
from evaluation.training import authors, changes, dates, opinion, passages, regions, subject
from evaluation.training.publisher import shipped as publisher
from webref.errors import WebrefError
from webref.learning.model import FILE_NAME, Model, shipped_model


class Trainer(NamedTuple):
    package: str  # where its model is shipped
    train: Callable[[Corpus], Model]
    figures: Callable[[Corpus], str] | None = None  # cross-validated by site


# Each sees pages through the models above it, as it will in a crawl.
TRAINERS = {
    "regions": Trainer("webref.page", regions.train),
    "passages": Trainer("webref.analysis.passages", passages.train, passages.figures),
    "opinion": Trainer("webref.analysis.opinion", opinion.train, opinion.figures),
    "publisher": Trainer("webref.analysis.publisher", publisher.train, publisher.figures),
    "subject": Trainer("webref.analysis.subject", subject.train, subject.figures),
    "authors": Trainer("webref.analysis.authors", authors.train, authors.figures),
    "dates": Trainer("webref.analysis.dates", dates.train, dates.figures),
    "changes": Trainer("webref.analysis.changes", changes.train, changes.figures),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evaluation.training", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="MODEL", help=f"default: {' '.join(TRAINERS)}")
    parser.add_argument("--corpus", type=Path, default=DEFAULT_FOLDER, help="default: %(default)s")
    parser.add_argument("--figures", action="store_true", help="only print cross-validated figures")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(TRAINERS):
        parser.error(f"there is no model {min(unknown)!r}: choose from {', '.join(TRAINERS)}")
    corpus = Corpus(arguments.corpus)
    for name, trainer in TRAINERS.items():
        if arguments.names and name not in arguments.names:
            continue
        if not arguments.figures:
            path = Path(str(files(trainer.package)), FILE_NAME)
            size = path.write_bytes(trainer.train(corpus).to_bytes())
            shipped_model.cache_clear()
            print(f"{name}: wrote {path} ({size:,} bytes)", flush=True)
        elif trainer.figures:
            print(f"{name}:\n{trainer.figures(corpus)}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except WebrefError as error:
        sys.exit(str(error))

"""Adds cases that are given with their text to evaluation/labels, where they are kept without it."""

import argparse
from pathlib import Path

from evaluation.cases import LABEL_SETS
from evaluation.corpus import DEFAULT_FOLDER
from evaluation.label_files import LABELS, add_labels, read_rows
from webref.errors import InputError


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m evaluation.add_labels", description=__doc__)
    parser.add_argument("set", choices=LABEL_SETS)
    parser.add_argument("cases", type=Path, help="JSON lines, with the fields in evaluation/cases.py")
    parser.add_argument("--corpus", type=Path, default=DEFAULT_FOLDER, help="the folder of pages")
    parser.add_argument("--labels", type=Path, default=LABELS, help="the folder of labels")
    options = parser.parse_args(argv)
    try:
        total = add_labels(options.set, read_rows(options.cases), options.corpus, options.labels)
    except InputError as error:
        parser.exit(2, f"{error}\n")
    print(f"{options.set} now has {total} cases")


if __name__ == "__main__":
    main()

"""Scores webref on the sites set aside, and fails if a figure is past its recorded limit."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from evaluation.answers import Answers
from evaluation.corpus import DEFAULT_FOLDER, Corpus
from evaluation.figures import Figures
from evaluation.peers import PeerAnswers
from evaluation.record import Record
from evaluation.tasks import TASKS
from evaluation.trial import Trial
from webref.errors import InputError, WebrefError

ROOT = Path(__file__).parents[1]
RECORD = "evaluation/figures.json"
PAGES_WITH_FIGURES = ("README.md", "docs/evaluation.md")


def main(argv: list[str] | None = None, root: Path = ROOT) -> int:
    """`root` has the labels, the record and the docs."""
    options = _parser().parse_args(argv)
    try:
        _check(options)
        corpus, record = Corpus(options.corpus, root / "evaluation/labels"), Record.load(root / RECORD)
        scores = _score(corpus, options)
        if options.development or (options.peers and not options.record):
            return 0
        digests = {task: corpus.digest(TASKS[task].labels, set_aside=True) for task in scores}
        faults = _faults(record, scores, digests, options)
        if faults:
            print(*faults, "The gate failed. docs/evaluation.md says what to do.", sep="\n", file=sys.stderr)
            return 1
        if options.record:
            for task, figures in scores.items():
                (record.update_peer if options.peers else record.update)(task, digests[task], figures)
            _publish(record, root)
    except WebrefError as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    print("Recorded." if options.record else "The gate passed.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m evaluation.gate", description=__doc__)
    option = parser.add_argument
    option(
        "tasks", nargs="*", metavar="TASK", help=f"any of {', '.join(TASKS)}; by default all that have cases"
    )
    option("--corpus", type=Path, default=DEFAULT_FOLDER, help="the folder of pages (%(default)s)")
    option("--record", action="store_true", help="save the figures, tighten the limits, rewrite the tables")
    option("--lower", action="store_true", help="with --record: also loosen the limits that are not met")
    option("--development", action="store_true", help="score the development sites, against no limit")
    option("--every", type=int, default=1, metavar="N", help="with --development: about one site in N")
    option("--misses", action="store_true", help="with --development: print each wrong answer")
    option("--peers", action="store_true", help="score the methods that webref is compared with")
    option("--checkout", type=Path, default=ROOT, help="score the webref in this folder")
    option("-s", dest="settings", action="append", default=[], metavar="NAME=VALUE", help="a Scrapy setting")
    return parser


def _check(options: argparse.Namespace) -> None:
    if unknown := set(options.tasks) - set(TASKS):
        raise InputError(f"there is no task {min(unknown)!r}; choose from {', '.join(TASKS)}")
    if options.record and (options.development or options.settings):
        raise InputError("--record is for the sites set aside, with the default settings")
    if options.lower and not options.record:
        raise InputError("--lower needs --record")
    if not (options.checkout / "scrapy.cfg").is_file():
        raise InputError(f"{options.checkout} is not a checkout of webref")


def _score(corpus: Corpus, options: argparse.Namespace) -> dict[str, Figures]:
    scores = {}
    with TemporaryDirectory() as scratch:
        answering = PeerAnswers if options.peers else Answers
        answers = answering(corpus, options.checkout.resolve(), options.settings, Path(scratch))
        trial = Trial(corpus, answers, options.development, options.every, options.misses)
        for task in options.tasks or TASKS:
            if trial.cases(TASKS[task].labels):
                scores[task] = TASKS[task].score(trial)
                for name, figure in scores[task].items():
                    print(f"{task + '.' + name:30} {figure.value:.3f} {figure.cases:6} cases", flush=True)
            elif options.tasks:
                raise InputError(f"{task} has no cases on these sites")
    return scores


def _faults(
    record: Record, scores: dict[str, Figures], digests: dict[str, str], options: argparse.Namespace
) -> list[str]:
    if options.peers or options.lower:
        return []
    faults = []
    # A recorded task whose cases are all gone must not pass by being left out.
    for task in options.tasks or dict.fromkeys([*scores, *record.tasks]):
        faults += record.losses(task, scores.get(task, {}))
        if task in scores and not options.record:
            faults += record.gaps(task, digests[task], scores[task])
    return faults


def _publish(record: Record, root: Path) -> None:
    record.save(root / RECORD)
    for name in PAGES_WITH_FIGURES:
        page = root / name
        page.write_text(record.fill_tables(page.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main())

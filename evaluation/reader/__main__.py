"""Records the reader's prompts, takes in a model's answers, and scores them. docs/evaluation.md says how."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from evaluation.answers import Answers, Item
from evaluation.cases import PUBLISHER, MentionCase, PageCase, PassageCase
from evaluation.comparing import overlap
from evaluation.corpus import DEFAULT_FOLDER, Corpus
from evaluation.figures import Figures, mean
from evaluation.gate import ROOT
from evaluation.reader.batches import Recorded, write_batches
from evaluation.reader.needs import Needs, least_answer
from evaluation.reader.server import Prompt, Reply, serving
from evaluation.tasks import TASKS
from evaluation.trial import Trial
from webref.errors import InputError, WebrefError

_TASKS = ("passages", "mentions", "publisher")
_ANSWERS = "evaluation/reader/answers.jsonl"
_NO_LIMITS = ("WEBREF_READER_BUDGET=1000000", "WEBREF_READER_TIMEOUT=600")


@dataclass(frozen=True)
class _Answers(Answers):
    """Keeps what is scored for each case, which says who decided it."""

    scored: list[Item] = field(default_factory=list)

    def references(self, cases: Sequence[PassageCase], *settings: str) -> list[Item]:
        self.scored.extend(items := super().references(cases, *settings))
        return items

    def mentions(self, cases: Sequence[MentionCase]) -> list[Item]:
        items = super().mentions(cases)
        for case, item in zip(cases, items, strict=True):
            mentions = item.get("mentions") or [{}]
            self.scored.append(max(mentions, key=lambda each: overlap(case.passage, each.get("passage"))))
        return items

    def profiles(self, cases: Sequence[PageCase]) -> dict[str, Item]:
        items = super().profiles(cases)
        self.scored.extend(items.values())
        return items


class _Trial(Trial):
    @cached_property
    def profiles(self) -> dict[str, Item]:
        return self.answers.profiles(self.cases(PUBLISHER))


def main(argv: list[str] | None = None, root: Path = ROOT) -> int:
    """`root` has the labels and the recorded answers."""
    options = _parser().parse_args(argv)
    try:
        options.command(options, Recorded(root / _ANSWERS), root)
    except WebrefError as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m evaluation.reader", description=__doc__)
    commands = parser.add_subparsers(required=True)
    record, add, score = (commands.add_parser(name) for name in ("record", "add", "score"))
    for each, command in ((record, _record), (add, _add), (score, _score)):
        each.set_defaults(command=command)
    record.add_argument("folder", type=Path, help="gets the prompts that have no answer yet")
    add.add_argument("folder", type=Path, help="has the batches, and a file of answers beside each")
    score.add_argument("cases", choices=("all", "unsure"), help="WEBREF_READER_CASES")
    for each in (record, score):
        each.add_argument(
            "--task", dest="tasks", action="append", choices=_TASKS, help="by default all three"
        )
        each.add_argument("--corpus", type=Path, default=DEFAULT_FOLDER, help="the folder of pages")
        each.add_argument("--development", action="store_true", help="the development sites")
        each.add_argument("--every", type=int, default=1, metavar="N", help="with that: about one site in N")
    return parser


def _record(options: argparse.Namespace, recorded: Recorded, root: Path) -> None:
    if any(options.folder.glob("*")):
        raise InputError(
            f"{options.folder} is not empty, and its answers would be taken for the new prompts'"
        )
    prompts: dict[str, Prompt] = {}
    for task in options.tasks or _TASKS:
        _, needed = _crawl(task, "all", least_answer, options, root)
        new = {prompt.key: prompt for prompt in needed if not recorded.reply(prompt)}
        print(f"{task}: {len(needed)} prompts, {len(new)} without an answer", flush=True)
        prompts |= new
    print(f"{len(write_batches(prompts.values(), options.folder))} batches are in {options.folder}")


def _add(options: argparse.Namespace, recorded: Recorded, root: Path) -> None:
    count, faults = recorded.add(options.folder)
    print(f"{count} answers were saved", *faults, sep="\n")


def _score(options: argparse.Namespace, recorded: Recorded, root: Path) -> None:
    for task in options.tasks or _TASKS:
        figures, needed = _crawl(task, options.cases, recorded.reply, options, root)
        for name, figure in figures.items():
            print(f"{task + '.' + name:30} {figure.value:.3f} {figure.cases:6} cases")
        missing = sum(not recorded.reply(prompt) for prompt in needed)
        print(f"{task}: {len(needed)} prompts, {missing} without an answer", flush=True)


def _crawl(
    task: str, cases: str, answer: Callable[[Prompt], Reply | None], options: argparse.Namespace, root: Path
) -> tuple[Figures, list[Prompt]]:
    """The gate's figures, and the prompts that bear on them."""
    asked: dict[str, Prompt] = {}

    def noted(prompt: Prompt) -> Reply | None:
        asked[prompt.key] = prompt
        return answer(prompt)

    corpus = Corpus(options.corpus, root / "evaluation/labels")
    with serving(noted) as url, TemporaryDirectory() as scratch:
        settings = [f"WEBREF_READER_URL={url}", f"WEBREF_READER_CASES={cases}", *_NO_LIMITS]
        answers = _Answers(corpus, ROOT, settings, Path(scratch))
        trial = _Trial(corpus, answers, options.development, options.every)
        figures = TASKS[task].score(trial)
    needs = Needs(cast(list[PageCase], trial.cases(TASKS[task].labels)))
    fields = {"publisher"} if task == "publisher" else {"passage", "opinion"}
    share = mean(not fields.isdisjoint(item.get("reader_decided", ())) for item in answers.scored)
    return figures | {"decided_by_reader": share}, [prompt for prompt in asked.values() if prompt in needs]


if __name__ == "__main__":
    sys.exit(main())

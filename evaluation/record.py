"""The recorded figures, and the limits that the gate holds them to."""

import re
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from evaluation.figures import Figure, Figures
from webref.errors import InputError

# A limit is this much worse than the best figure recorded, so small losses cannot add up.
SLACK = 0.01
_DIGITS = 4
# A table row that names a figure in a comment. Its next cells are the cases, the figure and the peer's.
_ROW = re.compile(r"(<!-- (\w+)\.(\w+) --> *)(?:\|[^|\n]*){3}")


class RecordedFigure(Struct):
    value: float
    cases: int
    limit: float  # a minimum, or a maximum where lower is better

    def admits(self, figure: Figure) -> bool:
        value = round(figure.value, _DIGITS)
        return value <= self.limit if figure.lower_is_better else value >= self.limit


class RecordedTask(Struct):
    digest: str = ""  # of its labels and pages
    figures: dict[str, RecordedFigure] = {}
    peer: dict[str, float] = {}


class Record(Struct):
    tasks: dict[str, RecordedTask] = {}

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return msgspec.json.decode(path.read_bytes(), type=cls) if path.exists() else cls()
        except msgspec.DecodeError as error:
            raise InputError(f"{path} is damaged: {error}") from None

    def save(self, path: Path) -> None:
        path.write_bytes(msgspec.json.format(msgspec.json.encode(self)) + b"\n")

    def of(self, task: str) -> RecordedTask:
        return self.tasks.get(task, RecordedTask())

    def losses(self, task: str, figures: Figures) -> list[str]:
        """The figures that are past their limits, or are no longer measured."""
        losses = []
        for name, recorded in self.of(task).figures.items():
            if name not in figures:
                losses.append(f"{task}.{name} is no longer measured")
            elif not recorded.admits(figures[name]):
                losses.append(
                    f"{task}.{name} is {figures[name].value:.4f}, past its limit of {recorded.limit}"
                )
        return losses

    def gaps(self, task: str, digest: str, figures: Figures) -> list[str]:
        """Why the record does not speak for these figures."""
        if task in self.tasks and digest != self.of(task).digest:
            return [f"{task}: the labels or pages are not those that were recorded"]
        return [f"{task}.{name} is not recorded" for name in figures if name not in self.of(task).figures]

    def update(self, task: str, digest: str, figures: Figures) -> None:
        """A limit that is met only ever tightens. One that is not met is set anew."""
        old = self.of(task)
        new = {name: _recorded(figure, old.figures.get(name)) for name, figure in figures.items()}
        self.tasks[task] = RecordedTask(digest, new, old.peer if digest == old.digest else {})

    def update_peer(self, task: str, digest: str, figures: Figures) -> None:
        if digest != self.of(task).digest:
            raise InputError(f"{task}: record webref's own figures on these labels and pages first")
        self.tasks[task].peer = {
            name: round(figure.value, _DIGITS) for name, figure in figures.items() if figure.cases
        }

    def fill_tables(self, markdown: str) -> str:
        def filled(row: re.Match[str]) -> str:
            task, name = self.of(row[2]), row[3]
            if name not in task.figures:
                return f"{row[1]}| | | "
            peer = f"{task.peer[name]:.2f} " if name in task.peer else ""
            return f"{row[1]}| {task.figures[name].cases:,} | {task.figures[name].value:.2f} | {peer}"

        return _ROW.sub(filled, markdown)


def _recorded(figure: Figure, old: RecordedFigure | None) -> RecordedFigure:
    tighter, slack = (min, SLACK) if figure.lower_is_better else (max, -SLACK)
    limit = round(figure.value + slack, _DIGITS)
    if old and old.admits(figure):
        limit = tighter(limit, old.limit)
    return RecordedFigure(round(figure.value, _DIGITS), figure.cases, limit)

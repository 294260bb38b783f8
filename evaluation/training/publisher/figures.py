"""Cross-validation: every figure comes from a model that never saw the site."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from evaluation.training.fitting import folds
from evaluation.training.publisher.examples import Example
from evaluation.training.publisher.parts import fit, fit_cells
from webref.analysis.publisher.answer import answer
from webref.analysis.publisher.cells import CHOSEN, GRID, cell_features, chosen_cells, score_cells
from webref.analysis.publisher.chunker import Snippet, narrowed
from webref.analysis.publisher.clues import MAX_LINE
from webref.analysis.publisher.model import PublisherModel
from webref.analysis.publisher.names import name_key
from webref.analysis.publisher.result import Publisher
from webref.text.scripts import JAPANESE_LETTER

_GRIDS = (GRID, 10)
_CONFIDENCE_BANDS = ((0.0, 0.6), (0.6, 0.8), (0.8, 0.95), (0.95, 1.01))
_ALL = "all signals"

Answers = list[tuple[Example, Publisher]]


@dataclass
class Figures:
    cells: dict[str, Counter[tuple[bool, bool]]] = field(default_factory=dict)  # by (chosen, names it)
    answers: dict[str, Answers] = field(default_factory=dict)

    def report(self) -> str:
        rows: list[tuple[str, ...]] = [
            ("", "precision", "recall", "accuracy", "ja", "en", "kind", "Japanese")
        ]
        for method, counts in self.cells.items():
            hits = counts[True, True]
            rows.append(
                (method, _ratio(hits, hits + counts[True, False]), _ratio(hits, hits + counts[False, True]))
            )
        rows += [(method, *_page_figures(answers)) for method, answers in self.answers.items()]
        lines = [f"{row[0]:34}" + "".join(f"{value:>10}" for value in row[1:]) for row in rows]
        return "\n".join([*lines, "", *_calibration(self.answers[_ALL])])


def cross_validate(examples: Sequence[Example]) -> Figures:
    figures = Figures()
    for seen, unseen in folds(examples):
        _score_stage_one(seen, unseen, figures)
        model = fit(seen)
        for example in unseen:
            for method, publisher in _answers(example, model):
                figures.answers.setdefault(method, []).append((example, publisher))
    return figures


def _score_stage_one(seen: Sequence[Example], unseen: Sequence[Example], figures: Figures) -> None:
    for grid in _GRIDS:
        weights = fit_cells(seen, grid)
        for view in (view for example in unseen for view in example.views):
            method = f"stage 1, {grid}x{grid}" + ("" if view.clues.page.layout else ", not rendered")
            cells = view.cells(grid)
            scores = score_cells({cell: features for cell, features, _ in cells}, weights)
            outcomes = ((scores[cell] >= CHOSEN, names) for cell, _, names in cells)
            figures.cells.setdefault(method, Counter()).update(outcomes)


def _answers(example: Example, model: PublisherModel) -> Iterator[tuple[str, Publisher]]:
    clues = example.clues
    lines = (line for line in clues.page_lines.lines() if len(line.text) <= MAX_LINE)
    whole_page = [*narrowed(clues, set()), *(Snippet(line.plain, "text", line) for line in lines)]
    yield "stage 2 alone", _best_chunk(example, model, whole_page)
    cells = chosen_cells(score_cells(cell_features(clues, GRID), model.cells))
    yield "stages 1 and 2", _best_chunk(example, model, narrowed(clues, cells))
    found = unrendered = answer(clues, model)
    if clues.page.layout:
        unrendered = answer(example.views[-1].clues, model)
        yield "pages with a layout", found
        yield "the same, not rendered", unrendered
    yield _ALL, found
    yield "all signals, not rendered", unrendered


def _best_chunk(example: Example, model: PublisherModel, snippets: Iterable[Snippet]) -> Publisher:
    """The name that the chunker marks most, each mark counted by how sure it is."""
    votes: dict[str, float] = {}
    names: dict[str, str] = {}
    for mention in model.chunker.mentions(example.clues, snippets):
        name = names.setdefault(name_key(mention.name), mention.name)
        votes[name] = votes.get(name, 0) + mention.strength
    return Publisher(max(votes, key=votes.__getitem__, default=None))


def _page_figures(answers: Answers) -> list[str]:
    right = [(example, example.is_right(found.name)) for example, found in answers]
    return [
        _share(example.is_right(found.name) for example, found in answers if found.name),
        _share(is_right for example, is_right in right if example.keys),
        _share(is_right for _, is_right in right),
        *(
            _share(is_right for example, is_right in right if example.clues.page.language == language)
            for language in ("ja", "en")
        ),
        _share(
            found.kind == example.kind
            for example, found in answers
            if found.kind and example.kind and example.is_right(found.name)
        ),
        _share(
            bool(JAPANESE_LETTER.search(found.name))
            for example, found in answers
            if found.name and example.has_two_names and example.is_right(found.name)
        ),
    ]


def _calibration(answers: Answers) -> Iterator[str]:
    for low, high in _CONFIDENCE_BANDS:
        band = [
            (example, found)
            for example, found in answers
            if found.name and low <= (found.confidence or 0) < high
        ]
        if band:
            said = _ratio(sum(found.confidence or 0 for _, found in band), len(band))
            right = _share(example.is_right(found.name) for example, found in band)
            yield f"confidence from {low:.2f}: {len(band)} answers, mean confidence {said}, right {right}"


def _share(truths: Iterable[bool]) -> str:
    counted = list(truths)
    return _ratio(sum(counted), len(counted))


def _ratio(part: float, whole: int) -> str:
    return f"{part / whole:.2f}" if whole else "-"

"""Stage 1: which cells of a grid laid over the page name its publisher."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.lines import Cell
from webref.learning.linear import Weights, log_odds, sigmoid
from webref.text.words import Token

# The grid in use. The paper, and our own figures, find 5 x 5 better than 10 x 10.
GRID = 5
# Under a half, since a name in a cell that is dropped here is lost to stage 2.
CHOSEN = 0.4


def cell_features(clues: Clues, grid: int) -> dict[Cell, set[str]]:
    """Binary features of each cell with text in it. Counts did far worse in the paper."""
    page_lines = clues.page_lines
    features: defaultdict[Cell, set[str]] = defaultdict(set)
    for cell, tag in {(cell, run.element.tag) for run, cell in page_lines.run_cells(grid)}:
        features[cell].add(f"tag={tag}")
    title = [token for part in clues.title_ends for token in clues.tokens(part)]
    title_words = {token.surface.lower() for token in title if len(token.surface) > 1}
    for line in clues.shortlist:
        tokens = clues.tokens(line.plain)
        found = features[page_lines.cell(line, grid)]
        found.update(_word_features(tokens), (f"zone={zone}" for zone in page_lines.zones(line.element)))
        found.add(f"tag={line.element.tag}")
        if any(token.surface.lower() in title_words for token in tokens):
            found.add("shares_title_word")
        if line.plain in clues.title_ends:
            found.add("repeats_title")
    of_title = {f"title_{feature}" for feature in _word_features(title)}
    source = "drawn" if clues.page.layout else "estimated"
    for (x, y), found in features.items():
        found.update(of_title, (f"{source}_x={x}", f"{source}_y={y}", f"{source}_xy={x},{y}"))
    return dict(features)


def _word_features(tokens: Iterable[Token]) -> Iterable[str]:
    for token in tokens:
        yield f"word={word_of(token)}"
        yield f"pos={pos_of(token)}"


def word_of(token: Token) -> str:
    return "0" * min(len(token.surface), 5) if token.surface.isdigit() else token.surface.lower()


def pos_of(token: Token) -> str:
    return "-".join(token.pos[:3])


def score_cells(features: Mapping[Cell, set[str]], weights: Weights) -> dict[Cell, float]:
    return {cell: sigmoid(log_odds(dict.fromkeys(found, 1), weights)) for cell, found in features.items()}


def chosen_cells(scores: Mapping[Cell, float]) -> set[Cell]:
    return {cell for cell, score in scores.items() if score >= CHOSEN}

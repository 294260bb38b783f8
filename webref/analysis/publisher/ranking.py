"""Runs the two stages, then ranks their names with those that the rules found."""

import math
from dataclasses import dataclass

from webref.analysis.publisher.candidates import NameCandidate, gather
from webref.analysis.publisher.cells import GRID, cell_features, chosen_cells, score_cells
from webref.analysis.publisher.chunker import Chunker, narrowed
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.features import Describer, nobody_features
from webref.analysis.publisher.kinds import name_signs, site_words
from webref.learning.linear import Features, Weights, dot, softmax


@dataclass(frozen=True, slots=True)
class Slate:
    """The answers open for one page. Among the keys, None is the answer "nobody"."""

    options: dict[NameCandidate | None, Features]
    site_features: set[str]
    site_words: Features

    @property
    def candidates(self) -> list[NameCandidate]:
        return [candidate for candidate in self.options if candidate]


def draw_up(clues: Clues, cell_weights: Weights, chunker: Chunker) -> Slate:
    cells = score_cells(cell_features(clues, GRID), cell_weights)
    chunks = chunker.mentions(clues, narrowed(clues, chosen_cells(cells)))
    candidates = gather([*clues.mentions, *chunks])
    described = Describer(clues, candidates, cells).describe()
    options = dict([*described.items(), (None, nobody_features(clues))])
    return Slate(options, clues.site_features, site_words(clues.page))


class Ranking:
    def __init__(self, slate: Slate, weights: Weights) -> None:
        self.slate = slate
        self.scores = {answer: dot(features, weights) for answer, features in slate.options.items()}
        self.winner = max(self.scores, key=self.scores.__getitem__)
        self.chances = dict(zip(self.scores, softmax(list(self.scores.values())), strict=True))

    def kind_signs(self, chosen: NameCandidate) -> Features:
        # A name that would beat "nobody" is more often another name for the publisher than a rival.
        others = [
            self.slate.options[other]
            for other in self.slate.candidates
            if other is not chosen and len(other.families) > 1 and self.scores[other] > self.scores[None]
        ]
        signs = name_signs(chosen.name, self.slate.options[chosen], others, self.slate.site_features)
        return {**signs, **self.slate.site_words}

    def confidence_features(self, winner: NameCandidate) -> Features:
        """A publisher has several right names, so the winner's own share understates its chance."""
        share = sum(
            chance
            for other, chance in self.chances.items()
            if other and (other.key in winner.key or winner.key in other.key)
        )
        share = min(share, 0.999)  # keeps the log odds finite
        lead = self.scores[winner] - self.scores[None]
        return {"share": math.log(share / (1 - share)), "lead": math.log1p(lead)}

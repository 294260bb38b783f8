"""Describes each paragraph to the models of regions. Training and serving both call this."""

import re
from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from math import sqrt
from typing import Any

import numpy as np

from webref.learning.columns import Column
from webref.learning.linear import Features, Weights
from webref.page.headings import Headings
from webref.page.model import Page
from webref.page.names import name_words
from webref.page.outline import HEADING_TAGS, Element
from webref.page.paragraphs import Paragraphs

# Latin words, and pairs of other letters.
_WORD = re.compile(r"[a-z©]+|[^\x00-\x7f]{2}")
# A paragraph's opening tells a notice or a button from prose.
_OPENING = 24
# In bytes, as Japanese takes three to a letter and says about as much with them. Less is a label.
_LEAST_PROSE = 40
# The names of a box with more of the page's text than this describe the page.
_WRAPPER = 0.9
# A branch is the largest box round a paragraph that holds less than this share of the page's prose.
_BRANCH = 0.5
_NEIGHBOURS = 3


class WordScores:
    """What a linear model makes of names and openings. Names recur from box to box and page to page."""

    def __init__(self, weights: Weights) -> None:
        self._by_kind: dict[str, dict[str, float]] = {kind: {} for kind in ("name", "opening", "heading")}
        for feature, weight in weights.items():
            kind, _, word = feature.partition("=")
            self._by_kind.get(kind, {})[word] = weight
        self.of_box = lru_cache(16384)(lambda tag, names: self._score("name", _box_words(tag, names)))
        self.of_heading = lru_cache(256)(lambda title: self._score("heading", _text_words(title)))

    def of_opening(self, text: str) -> float:
        return self._score("opening", _text_words(text))

    def _score(self, kind: str, words: list[str]) -> float:
        # The root keeps a box with thirty utility classes from outweighing one that is called `footer`.
        return sum(filter(None, map(self._by_kind[kind].get, words))) / sqrt(len(words) or 1)


def _box_words(tag: str, names: str) -> list[str]:
    return [f"<{tag}>", *name_words(names)]


def _text_words(text: str) -> list[str]:
    return _WORD.findall(text[:_OPENING].lower())


class RegionFeatures:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._paragraphs = page.derived(Paragraphs)
        self._headings = page.derived(Headings)
        self._texts = [page.text[start:end] for start, end, _ in self._paragraphs.all]
        self._largest_named = _WRAPPER * len(page.text)
        self._starts = np.array(self._paragraphs.starts, dtype=int)
        self._sizes = np.array([len(text.encode(errors="replace")) for text in self._texts], dtype=float)
        self._linked = self._link_shares()
        unlinked = self._sizes * (1 - self._linked)
        self._prose = np.where(unlinked >= _LEAST_PROSE, unlinked, 0)
        self._all_prose = self._prose.sum() or 1
        self._size_before, self._prose_before, self._linked_before = (
            np.concatenate([[0], column.cumsum()])
            for column in (self._sizes, self._prose / self._all_prose, self._sizes * self._linked)
        )

    def _link_shares(self) -> Column:
        linked = bytearray(len(self._page.text))
        for link in self._page.find("a"):
            if link.end > link.start and not linked[link.start]:
                linked[link.start : link.end] = b"\1" * (link.end - link.start)
        return np.array(
            [linked.count(1, start, end) / (end - start) for start, end, _ in self._paragraphs.all]
        )

    def _heading(self, start: int) -> str:
        section = next(self._headings.sections_at(start), None)
        return section.title if section and section.heading.tag != "h1" else ""

    def words(self, index: int, *, with_names: bool = True) -> Features:
        """A paragraph's opening, its heading, and the names round it. `WordScores` weighs the same."""
        start, _, block = self._paragraphs.all[index]
        groups = [
            ("opening", _text_words(self._texts[index])),
            ("heading", _text_words(self._heading(start))),
        ]
        for box in (block, *block.ancestors()) if with_names else ():
            if box.end - box.start <= self._largest_named:
                groups.append(("name", _box_words(box.tag, box.names)))
        words: dict[str, float] = {}
        for kind, group in groups:
            for word in group:
                words[f"{kind}={word}"] = words.get(f"{kind}={word}", 0) + 1 / sqrt(len(group))
        return words

    def surroundings(self, index: int) -> Features:
        """What tells kinds of furniture apart where the markup names none."""
        count = len(self._texts)
        return {
            **self.words(index, with_names=False),
            f"block={self._paragraphs.all[index].block.tag}": 1,
            f"from start={index.bit_length()}": 1,
            f"from end={(count - index).bit_length()}": 1,
            f"size={int(self._sizes[index]).bit_length()}": 1,
            "prose before": self._prose_before[index],
            "linked": self._linked[index],
            "linked nearby": self._link_density(
                max(index - _NEIGHBOURS, 0), min(index + _NEIGHBOURS + 1, count)
            ),
        }

    def measures(self, scores: WordScores) -> dict[str, Column]:
        """What tells content from furniture, with a row for each paragraph."""
        count, size, prose = len(self._texts), self._size_before, self._prose_before
        lineages = np.array(self._lineages(scores), dtype=float).reshape(count, 7).T
        names, worst, best, path, branch_start, branch_end, trunk = lineages
        first, last = self._starts.searchsorted([branch_start, branch_end])
        alike = path.astype(int)
        index = np.arange(count)
        above, below = np.maximum(index - _NEIGHBOURS, 0), np.minimum(index + _NEIGHBOURS + 1, count)
        title = max(self._page.find("h1"), key=lambda title: title.end - title.start, default=None)
        at_title = self._starts.searchsorted(title.start if title else 0)
        opening = np.array(list(map(scores.of_opening, self._texts)))
        heading = np.array(list(map(scores.of_heading, map(self._heading, self._paragraphs.starts))))
        copies = Counter(self._texts)
        return {
            "words": opening + heading + names,
            "opening": opening,
            "worst name": worst,
            "best name": best,
            "size": self._sizes,
            "linked": self._linked,
            "is heading": np.array(
                [block.tag in HEADING_TAGS for _, _, block in self._paragraphs.all], dtype=float
            ),
            "copies": np.array([copies[text] for text in self._texts], dtype=float),
            "text before": size[:-1] / size[-1],
            "prose before": prose[:-1],
            "after title": (index - at_title).astype(float),
            "prose since title": prose[:-1] - prose[at_title],
            "prose above": (prose[:-1] - prose[above]) * self._all_prose,
            "prose below": (prose[below] - prose[1:]) * self._all_prose,
            "linked nearby": self._link_density(above, below),
            "alike": np.bincount(alike)[alike].astype(float),
            "prose alike": np.bincount(alike, self._prose)[alike] / self._all_prose,
            "branch text": (size[last] - size[first]) / size[-1],
            "branch prose": prose[last] - prose[first],
            "branch linked": self._link_density(first, last),
            "trunk text": trunk / len(self._page.text),
            "page prose": np.full(count, self._all_prose, dtype=float),
            "page linked": np.full(count, self._link_density(0, count)),
        }

    def _lineages(self, scores: WordScores) -> list[tuple[float, ...]]:
        """What each paragraph has from the boxes round it.

        The sum, the lowest and the highest of their names' scores; a number for the tags on the way down;
        the range of its branch, and the length of the box round that.
        """
        root, paths = self._page.elements[0], dict[tuple[float, str], int]()
        known: dict[Element, tuple[float, ...]] = {root: (0, 0, 0, 0, root.start, root.end, root.end)}
        trunks, lineages = {root}, []
        for _, _, box in self._paragraphs.all:
            unknown = []
            while box not in known and box.parent:
                unknown.append(box)
                box = box.parent
            names, worst, best, path, start, end, trunk = lineage = known[box]
            for box in reversed(unknown):
                if box.parent in trunks:
                    start, end, trunk = box.start, box.end, end - start
                    if self._prose_in(start, end) >= _BRANCH:
                        trunks.add(box)
                if box.end - box.start <= self._largest_named:
                    score = scores.of_box(box.tag, box.names)
                    names, worst, best = names + score, min(worst, score), max(best, score)
                path = paths.setdefault((path, box.tag), len(paths) + 1)
                lineage = known[box] = names, worst, best, path, start, end, trunk
            lineages.append(lineage)
        return lineages

    def _prose_in(self, start: int, end: int) -> float:
        first, last = bisect_left(self._paragraphs.starts, start), bisect_left(self._paragraphs.starts, end)
        return float(self._prose_before[last] - self._prose_before[first])

    def _link_density(self, first: Any, last: Any) -> Any:
        """Of one run of paragraphs, or of a column of runs."""
        size = self._size_before[last] - self._size_before[first]
        return (self._linked_before[last] - self._linked_before[first]) / np.maximum(size, 1)

"""A document that shows the grid, the chosen cells and the publisher over a screenshot."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import product

from webref.analysis.publisher.answer import answer
from webref.analysis.publisher.cells import GRID, cell_features, chosen_cells, score_cells
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.model import PublisherModel
from webref.analysis.publisher.names import name_key
from webref.page import Box, Page
from webref.text.words import Tokenizer

_STYLE = """
body { margin: 0; font: 16px sans-serif }
h1 { margin: 0; padding: 12px; font-size: 22px; color: white; background: #123 }
main { position: relative }
img { display: block }
div { position: absolute; box-sizing: border-box }
span { padding: 0 4px; color: white; background: #246a }
.cell { border: 1px solid #26c9 }
.chosen { border: 3px solid #e80; background: #fb04 }
.name { outline: 3px solid #d00; outline-offset: 2px }
"""


class Overlay:
    def __init__(self, page: Page, tokenizer: Tokenizer, model: PublisherModel) -> None:
        assert page.layout is not None
        self.layout = page.layout
        self.clues = Clues(page, tokenizer)
        self.publisher = answer(self.clues, model)
        self.scores = score_cells(cell_features(self.clues, GRID), model.cells)

    @property
    def caption(self) -> str:
        found = self.publisher
        return (
            f"{found.name} ({found.kind}, confidence {found.confidence})" if found.name else "Nobody is named"
        )

    def html(self, screenshot: bytes) -> str:
        return (
            f"<!doctype html><style>{_STYLE}</style><h1>{escape(self.caption)}</h1><main>"
            f'<img src="data:image/png;base64,{b64encode(screenshot).decode()}">'
            f"{''.join(self._cells())}{''.join(self._names())}</main>"
        )

    def _cells(self) -> Iterator[str]:
        width, height = self.layout.width / GRID, self.layout.height / GRID
        chosen = chosen_cells(self.scores)
        for x, y in product(range(GRID), repeat=2):
            score = f"<span>{self.scores[x, y]:.2f}</span>" if (x, y) in self.scores else ""
            yield _frame(
                "chosen" if (x, y) in chosen else "cell", Box(x * width, y * height, width, height), score
            )

    def _names(self) -> Iterator[str]:
        key = name_key(self.publisher.name or "")
        lines = (one.line for one in self.clues.mentions if one.line and name_key(one.name) == key)
        for box in dict.fromkeys(filter(None, map(self.clues.page_lines.box, lines))):
            yield _frame("name", box)


def _frame(style: str, box: Box, content: str = "") -> str:
    place = f"left:{box.x:.0f}px;top:{box.y:.0f}px;width:{box.width:.0f}px;height:{box.height:.0f}px"
    return f'<div class="{style}" style="{place}">{content}</div>'

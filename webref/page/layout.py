"""Where a browser drew the page's text and images."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

VIEWPORT_WIDTH = 1280
VIEWPORT_HEIGHT = 1024


class Box(NamedTuple):
    """CSS pixels from the top left of the document."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Layout:
    """A browser's measurements in document order. A box is None where CSS hides the node."""

    width: float
    height: float
    texts: list[tuple[str, Box | None]]
    images: list[tuple[str, Box | None]]  # by `src`

    def cell(self, box: Box, grid: int) -> tuple[int, int]:
        """The column and row that hold the box's centre, with the document cut into grid x grid."""
        column = int((box.x + box.width / 2) * grid / max(self.width, 1))
        row = int((box.y + box.height / 2) * grid / max(self.height, 1))
        return min(max(column, 0), grid - 1), min(max(row, 0), grid - 1)


def align(names: Iterable[str], measured: Iterable[tuple[str, Box | None]]) -> list[Box | None]:
    """Pair our nodes with the browser's by their text, so that one stray node shifts no other."""
    waiting: defaultdict[str, deque[Box | None]] = defaultdict(deque)
    for name, box in measured:
        waiting["".join(name.split())].append(box)
    queues = (waiting["".join(name.split())] for name in names)
    return [queue.popleft() if queue else None for queue in queues]

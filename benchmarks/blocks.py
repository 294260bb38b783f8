"""How the cost of a comparison grows with the number of blocks.

    python -m benchmarks.blocks

Ten times the blocks should take about ten times the CPU; quadratic work would take a hundred.
"""

import random
import time
from datetime import UTC, datetime

from benchmarks.served_pages import words
from webref.analysis.changes import CompareOptions, compare
from webref.page import Page

SIZES = (2_000, 20_000)
AT = datetime(2026, 1, 1, tzinfo=UTC)


def shuffled(blocks):
    return random.Random(0).sample(blocks, len(blocks))


def scenarios(size):
    """Name: the blocks before, the blocks after, and how many changes that is."""
    prose = [f"<p>{words(0, n, 12)} {n} today</p>" for n in range(size)]
    edited = [block.replace(" today", " and so on") for block in prose]
    rows = [f"<p>Shackle {n} costs ${n % 90}</p>" for n in range(size)]
    return {
        "all shuffled": (prose, shuffled(prose), 0),
        "all edited": (prose, edited, size),
        "all edited and shuffled": (prose, shuffled(edited), None),
        "all alike, all repriced": (rows, [row.replace("$", "$1") for row in rows], size),
        "all identical, half gone": (
            ["<p>Sold out</p>"] * size,
            ["<p>Sold out</p>"] * (size // 2),
            size // 2,
        ),
    }


def measure(before, after, expected):
    old, new = ([Page("".join(blocks), "https://big.example/")] for blocks in (before, after))
    memory = compare(None, old, AT, CompareOptions()).memory
    start = time.process_time()
    changes = compare(memory, new, AT, CompareOptions()).changes
    assert expected in (None, len(changes)), (expected, len(changes))
    return time.process_time() - start


def main():
    small, large = map(scenarios, SIZES)
    print(f"{'CPU seconds':26}{SIZES[0]:>8,}{SIZES[1]:>8,}{'ratio':>8}")
    for name in small:
        few, many = measure(*small[name]), measure(*large[name])
        print(f"{name:26}{few:8.2f}{many:8.2f}{many / few:8.1f}")


if __name__ == "__main__":
    main()

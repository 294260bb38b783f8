"""Tells what is really new on a page, given what was remembered of it.

`comparison` takes a visit through `reading`, `matching`, `judging`, `telling` and `recording`.
"""

from webref.analysis.changes.comparison import compare
from webref.analysis.changes.failed_visits import was_doubted
from webref.analysis.changes.history import BlockHistory, block_history, described, forget_before
from webref.analysis.changes.results import BlockChange, Change, CompareOptions, Comparison, HeldBack, Noise

__all__ = [
    "BlockChange",
    "BlockHistory",
    "Change",
    "CompareOptions",
    "Comparison",
    "HeldBack",
    "Noise",
    "block_history",
    "compare",
    "described",
    "forget_before",
    "was_doubted",
]

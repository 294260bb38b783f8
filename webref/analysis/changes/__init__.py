"""Tells what is really new on a page, given what was remembered of it."""

from webref.analysis.changes.comparison import compare
from webref.analysis.changes.history import block_history, forget_before
from webref.analysis.changes.results import BlockChange, BlockHistory, CompareOptions, Comparison, HeldBack

__all__ = [
    "BlockChange",
    "BlockHistory",
    "CompareOptions",
    "Comparison",
    "HeldBack",
    "block_history",
    "compare",
    "forget_before",
]

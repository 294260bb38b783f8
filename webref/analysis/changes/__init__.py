"""Tells what is really new on a page, given what was remembered of it."""

from webref.analysis.changes.comparison import compare
from webref.analysis.changes.history import block_history, forget_before
from webref.analysis.changes.results import BlockChange, BlockHistory, HeldBack, Options, Outcome

__all__ = [
    "BlockChange",
    "BlockHistory",
    "HeldBack",
    "Options",
    "Outcome",
    "block_history",
    "compare",
    "forget_before",
]

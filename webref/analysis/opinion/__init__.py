"""Whether a passage describes or judges, what it judges, and which way."""

from webref.analysis.opinion.appraisal import Appraisal, Opinion
from webref.learning.model import shipped_model
from webref.text.words import Tokenizer

__all__ = ["Opinion", "judge"]


def judge(text: str, *, tokenizer: Tokenizer, anchor_text: str | None = None) -> Opinion:
    """The type and polarity of a passage, or of a comment that has no link."""
    return Appraisal(text, anchor_text, tokenizer).opinion(shipped_model(__package__))

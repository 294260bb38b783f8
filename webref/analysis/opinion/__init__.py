"""Whether a passage describes or judges, what it judges, and which way."""

from webref.analysis.opinion.appraisal import Appraisal, Opinion
from webref.analysis.opinion.target import Target
from webref.learning.model import shipped_model
from webref.text.words import Tokenizer

__all__ = ["Opinion", "Target", "judge"]


def judge(
    text: str, *, tokenizer: Tokenizer, target: Target | None = None, anchor_text: str | None = None
) -> Opinion:
    """The type and polarity of a passage about `target`. Without one, the text is a comment on it."""
    words = (target.words or None) if target else anchor_text
    return Appraisal(text, words, tokenizer).opinion(shipped_model(__package__))

"""What the writer of a passage does toward its target: describes or judges it, and which way."""

from webref.analysis.opinion.appraisal import Appraisal
from webref.analysis.opinion.target import Target
from webref.analysis.opinion.verdict import Opinion, decide
from webref.learning.model import shipped_model
from webref.text.words import Tokenizer

__all__ = ["Opinion", "Target", "judge"]


def judge(text: str, *, tokenizer: Tokenizer, target: Target | None = None) -> Opinion:
    """The type and polarity of a passage about `target`. Without one, the text is a comment on it."""
    return decide(Appraisal(text, target, tokenizer), shipped_model(__package__))

"""Whether a passage describes or judges, what it judges, and which way."""

from dataclasses import dataclass

from webref.analysis.opinion.appraisal import Appraisal
from webref.learning.model import shipped_model
from webref.text.words import Tokenizer
from webref.vocabulary import PassageType, Polarity


@dataclass(frozen=True, slots=True)
class Opinion:
    type: PassageType
    polarity: Polarity


def judge(text: str, *, tokenizer: Tokenizer, anchor_text: str | None = None) -> Opinion:
    """The type and polarity of a passage, or of a comment that has no link."""
    appraisal = Appraisal(text, anchor_text, tokenizer)
    weights = shipped_model(__package__).weights
    if not appraisal.is_opinion(weights["judges"]):
        return Opinion("description", "neutral")
    is_of_page = appraisal.is_of_page(weights["of_page"])
    return Opinion("page_opinion" if is_of_page else "content_opinion", appraisal.polarity())

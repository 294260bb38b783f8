"""A passage as the opinion models see it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log1p, sqrt

from webref.analysis.opinion import aspects
from webref.analysis.opinion.evaluations import PERSONAL, Evaluation, evaluations, own_words, reads_as_entry
from webref.analysis.opinion.lexicon import faces, normal
from webref.learning.linear import Features, Weights, log_odds, sigmoid
from webref.learning.model import Model
from webref.text.scripts import JAPANESE_LETTER
from webref.text.words import Tokenizer
from webref.vocabulary import PassageType, Polarity

_SELLER = re.compile(
    r"当社|弊社|当店|お客様|実現|提供し|お届け|目指|\b(?:[Oo]ur|[Yy]our|We (?:make|offer|provide))\b"
)
_EXPERIENCE = re.compile(
    r"[使買読行]って|試し|読んだ|でした|かった|\bI(?:'ve| have)? (?:use|tried|found|bought|read|had|been)"
)
# Writers praise freely and complain with reluctance, so a complaint weighs more.
_COMPLAINT = 1.25
# Praise and complaint within this share of each other leave the passage neutral.
_BALANCE = 0.05
# A verdict comes early, and the tokeniser is slow.
_MAX_TEXT = 3000


@dataclass(frozen=True, slots=True)
class Opinion:
    type: PassageType
    polarity: Polarity
    chances: Mapping[Polarity, float] = field(default_factory=dict, compare=False)  # they add up to 1

    @property
    def confidence(self) -> float:
        """The chance that the polarity is right."""
        return round(self.chances[self.polarity], 2)


class Appraisal:
    """The evaluations in a passage, and what the models need to know about them."""

    def __init__(self, text: str, anchor_text: str | None, tokenizer: Tokenizer) -> None:
        self.is_comment = anchor_text is None
        self.anchor = normal(anchor_text or "")
        self.words = own_words(normal(text[:_MAX_TEXT]), self.anchor)
        self.found: list[Evaluation] = list(evaluations(self.words, tokenizer, self.is_comment))
        self.mood = [face.rating.weight for face in faces(self.words)]

    def opinion(self, model: Model) -> Opinion:
        chances = self._chances(model.weights["judges"])
        if not self._judges(model.weights["judges"]):
            return Opinion("description", "neutral", chances)
        if (
            aspects.is_go_between(self.words)
            or log_odds(self.object_features(), model.weights["of_page"]) <= 0
        ):
            return Opinion("content_opinion", self.polarity(), chances)
        return Opinion("page_opinion", self.polarity(), chances)

    def _chances(self, weights: Weights) -> dict[Polarity, float]:
        judges = sigmoid(log_odds(self.opinion_features(), weights))
        praises = sigmoid(sum(self._scores()))
        return {"positive": judges * praises, "negative": judges * (1 - praises), "neutral": 1 - judges}

    def _judges(self, weights: Weights) -> bool:
        # A comment is all about its target, so there is no doubt what its words and faces are aimed at.
        if self.is_comment and sum(map(abs, self._scores())) >= 2:
            return True
        return bool(self.found) and log_odds(self.opinion_features(), weights) > 0

    def opinion_features(self) -> Features:
        counts = Counter(name for evaluation in self.found for name in evaluation.traits())
        return {
            # The second word of a kind adds less than the first.
            **{name: sqrt(count) for name, count in counts.items()},
            "length": log1p(len(self.words) / 100),
            "entry": reads_as_entry(self.words),
            "face": bool(self.mood),
            "exclaims": "!" in self.words,
            "personal": bool(PERSONAL.search(self.words)),
            "experience": bool(_EXPERIENCE.search(self.words)),
            "seller": bool(_SELLER.search(self.words)),
            "japanese": bool(JAPANESE_LETTER.search(self.words)),
        }

    def object_features(self) -> Features:
        objects = Counter(aspects.judged_object(each.sentence, each.start, each.end) for each in self.found)
        share = 1 / max(1, len(self.found))
        return {
            **{name: share * count for name, count in objects.items() if name},
            "word_for_pages": share * sum(each.is_about_page for each in self.found),
            "anchor_names_page": bool(aspects.PAGE_NOUN.search(self.anchor)),
            "names_page": bool(aspects.PAGE_NOUN.search(self.words)),
            "names_thing": bool(aspects.THING_NOUN.search(self.words)),
            "uses_thing": bool(aspects.USES_THING.search(self.words)),
            "reads_page": bool(aspects.READS_PAGE.search(self.words)),
            "entry": reads_as_entry(self.words),
            "complains": self.polarity() == "negative",
        }

    def polarity(self) -> Polarity:
        scores = self._scores()
        praise = sum(score for score in scores if score > 0)
        complaint = -_COMPLAINT * sum(score for score in scores if score < 0)
        if abs(praise - complaint) <= _BALANCE * (praise + complaint):
            return "neutral"
        return "positive" if praise > complaint else "negative"

    def _scores(self) -> list[float]:
        return [*(evaluation.score for evaluation in self.found), *self.mood]

"""From the models' chances to a type and a polarity."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from webref.analysis.opinion.appraisal import Appraisal
from webref.learning.evidence import class_chances
from webref.learning.linear import log_odds
from webref.learning.model import Model
from webref.vocabulary import PassageType, Polarity

STANCES = ("positive", "negative", "description", "mixed")
OF_PAGE = "of_page"
# Opinions are the rarer answers. Weighted so, macro F1 is near its best in cross-validation, and about as
# many complaints are given as there are.
_URGENCY: dict[Polarity, float] = {"neutral": 1, "positive": 1.4, "negative": 1.6}
# Opinions of a page are rarer still.
_OF_PAGE_THRESHOLD = -0.4


@dataclass(frozen=True, slots=True)
class Opinion:
    type: PassageType
    polarity: Polarity
    chances: Mapping[Polarity, float] = field(default_factory=dict, compare=False)  # they add up to 1

    @property
    def confidence(self) -> float:
        """The chance that the polarity is right."""
        return round(self.chances[self.polarity], 2)


def decide(appraisal: Appraisal, model: Model) -> Opinion:
    positive, negative, description, mixed = class_chances(appraisal.evidence, model.weights, STANCES)
    chances: dict[Polarity, float] = {
        "positive": positive,
        "negative": negative,
        "neutral": description + mixed,
    }
    polarity = max(chances, key=lambda each: chances[each] * _URGENCY[each])
    if polarity == "neutral" and description >= 0.5:
        return Opinion("description", polarity, chances)
    of_page = log_odds(appraisal.object_features, model.weights[OF_PAGE])
    is_of_page = of_page > _OF_PAGE_THRESHOLD and not appraisal.is_go_between
    return Opinion("page_opinion" if is_of_page else "content_opinion", polarity, chances)

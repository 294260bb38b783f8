"""Whether a passage judges its target, and whether it judges the page or its content."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from evaluation.corpus import Corpus
from evaluation.figures import macro_f1
from evaluation.training.fitting import Row, folds, update_logistic
from evaluation.training.links import PULL, labelled_links, prior
from webref.analysis.opinion.appraisal import Appraisal, Opinion
from webref.learning.model import Model
from webref.text.words import get_tokenizer
from webref.vocabulary import PassageType, Polarity

# In cross-validation, neither words as features nor the labelled mentions helped.
# Opinions are the rarer answer, and those of a page the rarer opinion.
_JUDGES_THRESHOLD, _OF_PAGE_THRESHOLD = -0.6, -0.3
# The made-up lines are few, and their labels are beyond doubt.
_MADE_UP_WEIGHT = 3
# A complaint is rare, and the passage that a reader least wants to miss, so it counts as several.
_COMPLAINT_WEIGHT = 3


class Example(NamedTuple):
    site: str | None
    appraisal: Appraisal
    label: Opinion


def train(corpus: Corpus) -> Model:
    return _fit(list(_examples(corpus)))


def figures(corpus: Corpus) -> str:
    pairs = []
    for seen, unseen in folds(list(_examples(corpus))):
        model = _fit(seen)
        pairs += [(example.label, example.appraisal.opinion(model)) for example in unseen]
    types = macro_f1([(want.type, got.type) for want, got in pairs], get_args(PassageType))
    polarities = macro_f1([(want.polarity, got.polarity) for want, got in pairs], get_args(Polarity))
    return f"macro F1 of {len(pairs)} passages: type {types.value:.3f}, polarity {polarities.value:.3f}"


def _examples(corpus: Corpus) -> Iterator[Example]:
    for labelled in labelled_links(corpus):
        text = " ".join(labelled.page.text[slice(*labelled.passage)].split())
        appraisal = Appraisal(text, labelled.link.anchor_text or None, get_tokenizer())
        yield Example(labelled.site, appraisal, Opinion(labelled.type, labelled.polarity))


def _fit(examples: Sequence[Example]) -> Model:
    judges, of_page = [], []
    # Without an evaluative word, no model is asked.
    for site, appraisal, label in (example for example in examples if example.appraisal.found):
        weight = 1 if site else _MADE_UP_WEIGHT
        urgency = _COMPLAINT_WEIGHT if label.polarity == "negative" else 1
        judges.append(Row(site, appraisal.opinion_features(), label.type != "description", weight * urgency))
        if label.type != "description":
            of_page.append(Row(site, appraisal.object_features(), label.type == "page_opinion", weight))
    return Model(
        {
            "judges": update_logistic(judges, prior("judges"), PULL, _JUDGES_THRESHOLD),
            "of_page": update_logistic(of_page, prior("of_page"), PULL, _OF_PAGE_THRESHOLD),
        }
    )

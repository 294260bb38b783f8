"""Where a passage in running text starts and stops."""

from collections.abc import Iterator
from statistics import fmean

from evaluation.corpus import Corpus
from evaluation.training.fitting import Row, folds, update_logistic
from evaluation.training.links import PULL, LabelledLink, labelled_links, prior
from webref.analysis.passages import prose
from webref.analysis.passages.cohesion import Cohesion
from webref.analysis.passages.context import LinkContext
from webref.analysis.passages.full import full_extent
from webref.learning.linear import log_odds
from webref.learning.model import Model

_PROSE_PATTERNS = ("sentence", "chain", "anaphora", "cue")


def train(corpus: Corpus) -> Model:
    return Model(
        {
            question: update_logistic(rows, prior(question), PULL)
            for question, rows in _questions(corpus).items()
        }
    )


def figures(corpus: Corpus) -> str:
    lines = []
    for question, rows in _questions(corpus).items():
        right = []
        for seen, unseen in folds(rows):
            weights = update_logistic(seen, prior(question), PULL)
            right += [(log_odds(row.features, weights) > 0) == row.answer for row in unseen]
        yes = fmean(row.answer for row in rows if row.site)
        lines.append(f"{question}: {fmean(right):.3f} of {len(right)} right; the answer is yes for {yes:.3f}")
    return "\n".join(lines)


def _questions(corpus: Corpus) -> dict[str, list[Row]]:
    questions: dict[str, list[Row]] = {"precedes": [], "follows": []}
    for labelled in labelled_links(corpus):
        for question, row in _rows(labelled):
            questions[question].append(row)
    return questions


def _rows(labelled: LabelledLink) -> Iterator[tuple[str, Row]]:
    """The questions that `prose` asks, for as long as it gets the right answers."""
    context = LinkContext(labelled.page, labelled.link, labelled.target)
    own = prose.own_sentence(context)
    if own is None or full_extent(context).pattern not in _PROSE_PATTERNS:
        return
    cohesion, last = Cohesion(context, own), own
    start, end = labelled.passage
    if previous := prose.sentence_before(context, own):
        yield "precedes", Row(labelled.site, cohesion.backward(previous), previous[1] > start)
    for sentence in prose.sentences_after(context, own):
        yield "follows", Row(labelled.site, cohesion.forward(sentence, last), sentence[0] < end)
        if sentence[0] >= end:
            break
        last = sentence

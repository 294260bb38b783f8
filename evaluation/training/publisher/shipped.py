"""The publisher model of the package, fitted as `scrapy train` fits a user's."""

from evaluation.cases import PUBLISHER
from evaluation.corpus import Corpus
from evaluation.training.pages import laid_out_pages
from evaluation.training.publisher.examples import Example
from evaluation.training.publisher.figures import cross_validate
from evaluation.training.publisher.parts import fit
from webref.analysis.publisher.kinds import KINDS
from webref.learning.model import Model
from webref.text.words import get_tokenizer


def train(corpus: Corpus) -> Model:
    return fit(_examples(corpus)).packed()


def figures(corpus: Corpus) -> str:
    return cross_validate(_examples(corpus)).report()


def _examples(corpus: Corpus) -> list[Example]:
    kinds = {str(kind): kind for kind in KINDS}
    return [
        Example(page, case.publishers, kinds[case.kind] if case.kind else None, get_tokenizer())
        for case, page in laid_out_pages(corpus, corpus.development(PUBLISHER))
    ]

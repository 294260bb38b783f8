"""Who publishes a page: a grid classifier, a chunker and cue rules, ranked by a trained model."""

from webref.analysis.publisher.answer import answer, ranked_answers
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.model import PublisherModel, load_model
from webref.analysis.publisher.result import Evidence, Publisher
from webref.page import Page
from webref.text.words import Tokenizer

__all__ = ["Evidence", "Publisher", "PublisherModel", "find_publisher", "load_model", "rank_publishers"]


def find_publisher(
    page: Page, tokenizer: Tokenizer, model: PublisherModel | None = None, *, is_about: bool = False
) -> Publisher:
    """`is_about` says that the site links to this page as the one about itself."""
    return answer(Clues(page, tokenizer, is_about=is_about), model or load_model())


def rank_publishers(
    page: Page, tokenizer: Tokenizer, model: PublisherModel | None = None, limit: int = 8
) -> list[tuple[Publisher, float]]:
    """The likeliest answers, each with its share of the probability. The first is `find_publisher`'s.

    One without a name is the answer "nobody".
    """
    return ranked_answers(Clues(page, tokenizer), model or load_model(), limit)

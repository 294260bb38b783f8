"""Who publishes a page: a grid classifier, a chunker and cue rules, ranked by a trained model."""

from webref.analysis.publisher.answer import answer
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.model import PublisherModel, load_model
from webref.analysis.publisher.result import Evidence, Publisher
from webref.page import Page
from webref.text.words import Tokenizer

__all__ = ["Evidence", "Publisher", "PublisherModel", "find_publisher", "load_model"]


def find_publisher(
    page: Page, tokenizer: Tokenizer, model: PublisherModel | None = None, *, is_about: bool = False
) -> Publisher:
    """`is_about` says that the site links to this page as the one about itself."""
    return answer(Clues(page, tokenizer, is_about=is_about), model or load_model())

"""What a spider shares with the pipeline stages, neither of which may import the other."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

from webref.analysis.publisher import PublisherModel
from webref.analysis.publisher.merging import Answers
from webref.config import Config
from webref.items import Profile, Reference
from webref.page import Page
from webref.store.database import Store
from webref.text.words import Tokenizer

if TYPE_CHECKING:
    from webref.reader.questions import Question

Meaning = TypeVar("Meaning")
T = TypeVar("T")


class PublisherSource(Protocol):
    async def gather(self, item: Reference | Profile, page: Page, model: PublisherModel) -> Answers:
        """What the page, its About page and the site's earlier pages say."""


class Reader(Protocol):
    async def ask(self, question: "Question[Meaning]") -> Meaning | None:
        """What a language model answers. None, for whatever reason, leaves the built-in result."""


class SlowWork(Protocol):
    async def do(self, owner: Hashable, work: Callable[[], T]) -> T:
        """`work()`, with a time limit on the expressions that it applies. It may be started twice."""


@dataclass(frozen=True)
class RunContext:
    """Stages find it at `crawler.spider.context`."""

    config: Config
    store: Store
    tokenizer: Tokenizer
    publishers: PublisherSource
    run_id: int
    account_id: int
    slow_work: SlowWork
    reader: Reader | None = None

"""Which cases are put to the reader, and which parts of its answers count. `ask` does all the I/O."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol, TypeVar
from urllib.parse import urlsplit

from webref.analysis.passages import Passage, Passages, precedence
from webref.analysis.passages.extent import Range
from webref.analysis.passages.patterns import OF_SOMETHING_ELSE
from webref.analysis.publisher import Publisher
from webref.config import Config
from webref.items import Mention, Reference, Visit
from webref.page import Link, Page, Spot
from webref.reader.opinions import OpinionQuestion, Stance, target_line
from webref.reader.passages import PassageQuestion, Reading
from webref.reader.publishers import PublisherQuestion, is_same
from webref.reader.questions import Question
from webref.reader.summaries import SummaryQuestion
from webref.text.words import Tokenizer
from webref.urls import as_url
from webref.watching.secrets import masked

Meaning = TypeVar("Meaning")

# A shorter passage uncovers links and names that the longer one held, and those are asked about in turn.
_MAX_ROUNDS = 8


class Ask(Protocol):
    def __call__(self, question: Question[Meaning]) -> Awaitable[Meaning | None]: ...


class Bars(NamedTuple):
    """A built-in result stands where its confidence reaches these."""

    passage: float
    opinion: float
    publisher: float


# The confidences are calibrated, so each bar is a little under how often a capable model is right.
_BARS = {"unsure": Bars(passage=0.7, opinion=0.8, publisher=0.9), "all": Bars(2, 2, 2)}


@dataclass
class Readings:
    """Of one item's links and names."""

    asked: dict[Spot, Reading | None] = field(default_factory=dict)
    chosen: dict[Spot, Range] = field(default_factory=dict)  # the spans that count
    open: set[Spot] = field(default_factory=set)  # those whose span neither markup nor method has fixed


class Decider:
    def __init__(self, ask: Ask, config: Config, tokenizer: Tokenizer) -> None:
        self._ask, self._config, self._tokenizer = ask, config, tokenizer
        self._bars = _BARS[config.reader_cases]

    def may_send(self, *urls: str) -> bool:
        """What a login shows may be a secret."""
        return self._config.reader_logins or not any("@" in urlsplit(as_url(url)).netloc for url in urls)

    async def passages(
        self, item: Reference, page: Page, find: Callable[[Mapping[Spot, Range]], Passages | None]
    ) -> tuple[Passages | None, Readings]:
        """`find` gives the item's passages, with the spans that are chosen so far."""
        readings = Readings()
        passages = find(readings.chosen)
        for _ in range(_MAX_ROUNDS):
            before = len(readings.chosen)
            for passage in sorted(passages.distinct + passages.silent, key=_order) if passages else ():
                await self._choose(item, page, passage, readings)
            if len(readings.chosen) == before:
                break
            passages = find(readings.chosen)
        return passages, readings

    async def _choose(self, item: Reference, page: Page, passage: Passage, readings: Readings) -> None:
        spot = passage.spot
        if not passage.candidates or spot in readings.asked:
            return
        readings.open.add(spot)
        is_told = any(start <= spot.start < end for start, end in readings.chosen.values())
        is_wanted = passage.confidence < self._bars.passage and not is_told
        if is_wanted and (reading := await self._read(item, page, spot, readings)):
            readings.chosen[spot] = reading.span

    async def _read(self, item: Reference, page: Page, spot: Spot, readings: Readings) -> Reading | None:
        if spot not in readings.asked:
            readings.asked[spot] = await self._ask(PassageQuestion(page, spot, _target(item, spot)))
        return readings.asked[spot]

    async def stance(
        self, item: Reference, page: Page, mention: Mention, spot: Spot | None, readings: Readings
    ) -> Stance | None:
        """The reader's opinion goes with its own passage, and else counts where ours is unsure."""
        if mention.get("pattern") in OF_SOMETHING_ELSE:
            return None
        if spot not in readings.chosen and (mention["polarity_confidence"] or 0) >= self._bars.opinion:
            return None
        if spot and spot in readings.open:
            # The same question as for the passage, so that one answer serves either doubt.
            reading = await self._read(item, page, spot, readings)
            return reading.stance if reading and reading.span[1] else None
        words = spot.anchor_text if spot else None
        return await self._ask(OpinionQuestion(mention["passage"] or "", _target(item, spot), words))

    async def publisher(self, page: Page, built_in: Publisher) -> Publisher | None:
        if (built_in.confidence or 0) >= self._bars.publisher:
            return None
        elsewhere = built_in if any(evidence.url for evidence in built_in.evidence) else None
        question = page.derived(PublisherQuestion, self._tokenizer, elsewhere)
        chosen = await self._ask(question) if question.has_names else None
        # The built-in answer has the fuller spelling, and evidence from the site's other pages.
        return replace(built_in, kind=chosen.kind) if chosen and is_same(chosen, built_in) else chosen

    async def summary(self, item: Visit) -> str | None:
        site = item.private.site and item.private.site.site
        if not site or not any(change.text or change.old_text for change in item.changes):
            return None
        if not self.may_send(site.url) or (masked(site) != site and not self._config.reader_logins):
            return None
        return await self._ask(
            SummaryQuestion(as_url(item.url), item.title, item.changes, self._config.alert_lang)
        )


def _target(item: Reference, spot: Spot | None) -> str:
    """A brand has both links and names."""
    if item.private.target_kind == "url":
        return target_line(as_url(item.target), is_url=True)
    return (
        target_line(spot.url, is_url=True)
        if isinstance(spot, Link)
        else target_line(item.target, is_url=False)
    )


def _order(passage: Passage) -> tuple[bool, bool, int]:
    return precedence(passage.spot)

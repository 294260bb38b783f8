"""Lets a language model decide passages, opinions and publishers. Without one, nothing is loaded."""

from dataclasses import asdict
from functools import partial

from scrapy.crawler import Crawler

from pipelines.passages import passages_of, take_lead, tell
from pipelines.stage import Stage, reader_of
from webref.items import Profile, Reference, StageName
from webref.page import Page


class ReaderStage(Stage[Reference | Profile]):
    name = StageName.READER
    item_classes = (Reference, Profile)

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        reader = reader_of(crawler)
        from webref.reader.deciding import Decider

        self.decider = Decider(reader.ask, self.config, self.tokenizer)

    async def analyse(self, item: Reference | Profile, page: Page) -> None:
        if not self.decider.may_send(item.url, page.url):
            return
        if isinstance(item, Reference) and (item.mentions or item.private.link):
            await self._passages(item, page)
        built_in = item.private.publisher
        if built_in and (publisher := await self.decider.publisher(page, built_in)):
            item.publisher, item.publisher_kind = publisher.name, publisher.kind
            item.reader_decided.append("publisher")
            if isinstance(item, Profile):
                item.publisher_confidence = None
                item.publisher_evidence = [asdict(evidence) for evidence in publisher.evidence]

    async def _passages(self, item: Reference, page: Page) -> None:
        find = partial(passages_of, item, page, self.config.passage_method)
        passages, readings = await self.decider.passages(item, page, find)
        if readings.chosen:
            tell(item, page, passages, self.tokenizer)
        for mention, spot in zip(item.mentions, item.private.mention_spots, strict=True):
            decided = mention["reader_decided"] = ["passage"] if spot in readings.chosen else []
            if stance := await self.decider.stance(item, page, mention, spot, readings):
                mention["passage_type"], mention["polarity"] = stance
                mention["polarity_confidence"] = None
                decided.append("opinion")
        if own := take_lead(item, passages):
            item.reader_decided += own["reader_decided"]
        elif item.private.link in readings.chosen:
            item.reader_decided.append("passage")

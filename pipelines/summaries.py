"""Has a language model put a visit's changes in one sentence."""

from scrapy.crawler import Crawler

from pipelines.stage import Stage, reader_of
from webref.items import StageName, Visit
from webref.page import Page


class SummaryStage(Stage[Visit]):
    name = StageName.READER
    item_classes = (Visit,)
    needs = (StageName.CHANGES,)

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        reader = reader_of(crawler)
        from webref.reader.deciding import Decider

        self.decider = Decider(reader.ask, self.config, self.tokenizer)

    async def analyse(self, item: Visit, page: Page) -> None:
        item.model_summary = await self.decider.summary(item)

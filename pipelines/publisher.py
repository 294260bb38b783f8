"""Names the page's publisher, from what the page and the rest of its site say."""

from dataclasses import asdict

from scrapy.crawler import Crawler

from pipelines.stage import Stage
from webref.analysis.publisher import load_model
from webref.analysis.publisher.merging import best_answer
from webref.items import Profile, Reference, StageName
from webref.page import Page


class PublisherStage(Stage[Reference | Profile]):
    name = StageName.PUBLISHER
    item_classes = (Reference, Profile)

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.model = load_model(self.config.publisher_model)

    async def analyse(self, item: Reference | Profile, page: Page) -> None:
        if item.publisher:  # a post from a backlink source, which is its publisher
            return
        publisher = best_answer(await self.context.publishers.gather(item, page, self.model))
        item.publisher, item.publisher_kind = publisher.name, publisher.kind
        item.private.publisher, item.private.site_name = publisher, publisher.site_name
        if isinstance(item, Profile):
            item.site_name, item.publisher_confidence = publisher.site_name, publisher.confidence
            item.publisher_evidence = [asdict(evidence) for evidence in publisher.evidence]

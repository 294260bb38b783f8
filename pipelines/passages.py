"""Finds what the page says about the target, and whether that is an opinion."""

from pipelines.stage import Stage
from webref.analysis.opinion import judge
from webref.analysis.passages import find_passage
from webref.items import Reference, StageName
from webref.page import Page


class PassageStage(Stage[Reference]):
    name = StageName.PASSAGES
    item_classes = (Reference,)

    async def analyse(self, item: Reference, page: Page) -> None:
        # A comment on the URL has no link, and comes with its passage.
        if item.private.links:
            passage = find_passage(
                page,
                item.private.links,
                tokenizer=self.tokenizer,
                target_title=item.private.target_title,
                method=self.config.passage_method,
            )
            item.private.link, item.passage, item.pattern = passage.link, passage.text, passage.pattern
            item.private.link_url = passage.link.url
            item.anchor_text, item.href = passage.link.anchor_text or None, passage.link.href
        if item.passage:
            opinion = judge(item.passage, tokenizer=self.tokenizer, anchor_text=item.anchor_text)
            item.passage_type, item.polarity = opinion.type, opinion.polarity

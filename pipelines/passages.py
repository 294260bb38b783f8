"""Finds what the page says about the target, and whether that is an opinion."""

from pipelines.stage import Stage
from webref.analysis.opinion import judge
from webref.analysis.passages import find_passages
from webref.items import Mention, Reference, StageName
from webref.page import Link, Page, Spot


class PassageStage(Stage[Reference]):
    name = StageName.PASSAGES
    item_classes = (Reference,)

    async def analyse(self, item: Reference, page: Page) -> None:
        # A comment on the URL has no link, and comes with its passage.
        said: list[tuple[str, Spot | None]] = [(item.passage, None)] if item.passage else []
        if item.private.links:
            passages = find_passages(
                page,
                item.private.links,
                tokenizer=self.tokenizer,
                target_title=item.private.target_title,
                method=self.config.passage_method,
            )
            best = passages.most_telling
            item.private.link, item.passage, item.pattern = best.link, best.text, best.pattern
            item.private.link_url = best.link.url
            item.anchor_text, item.href = best.link.anchor_text or None, best.link.href
            said = [(passage.text, passage.link) for passage in passages.distinct if passage.text]
        item.mentions = [self._mention(item, text, spot) for text, spot in said]
        item.private.mention_spots = [spot for _, spot in said]
        if own := next((mention for mention in item.mentions if mention["passage"] == item.passage), None):
            item.passage_type, item.polarity = own["passage_type"], own["polarity"]
            item.polarity_confidence = own["polarity_confidence"]

    def _mention(self, item: Reference, text: str, spot: Spot | None) -> Mention:
        anchor_text = (spot.anchor_text or None) if spot else None
        opinion = judge(text, tokenizer=self.tokenizer, anchor_text=anchor_text)
        return Mention(
            passage=text,
            passage_type=opinion.type,
            polarity=opinion.polarity,
            anchor_text=anchor_text,
            href=spot.href if isinstance(spot, Link) else None if spot else item.href,
            author=None,
            published_at=None,
            polarity_confidence=None,
        )

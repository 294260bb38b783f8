"""Finds what the page says about the target, and whether that is an opinion."""

from pipelines.stage import Stage
from webref.analysis.opinion import Target, judge
from webref.analysis.passages import find_passages
from webref.items import Mention, Reference, StageName
from webref.page import Link, Page, Spot


class PassageStage(Stage[Reference]):
    name = StageName.PASSAGES
    item_classes = (Reference,)

    async def analyse(self, item: Reference, page: Page) -> None:
        # A comment on the URL has no link, and comes with its passage.
        said: list[tuple[str, Spot | None]] = [(item.passage, None)] if item.passage else []
        spots: list[Spot] = [*item.private.links, *item.private.occurrences]
        if spots:
            passages = find_passages(
                page,
                spots,
                target_title=item.private.target_title,
                method=self.config.passage_method,
            )
            best = passages.most_telling
            item.private.link, item.passage, item.pattern = best.spot, best.text, best.pattern
            item.anchor_text, item.href = best.spot.anchor_text or None, None
            if isinstance(best.spot, Link):
                item.href, item.private.link_url = best.spot.href, best.spot.url
            said = [(passage.text, passage.spot) for passage in passages.distinct if passage.text]
        item.mentions = [self._mention(item, page, text, spot) for text, spot in said]
        item.private.mention_spots = [spot for _, spot in said]
        if own := next((mention for mention in item.mentions if mention["passage"] == item.passage), None):
            item.passage_type, item.polarity = own["passage_type"], own["polarity"]
            item.polarity_confidence = own["polarity_confidence"]

    def _mention(self, item: Reference, page: Page, text: str, spot: Spot | None) -> Mention:
        opinion = judge(text, tokenizer=self.tokenizer, target=Target.at(page, spot) if spot else None)
        return Mention(
            passage=text,
            passage_type=opinion.type,
            polarity=opinion.polarity,
            anchor_text=(spot.anchor_text or None) if spot else None,
            href=spot.href if isinstance(spot, Link) else None if spot else item.href,
            author=None,
            published_at=None,
            polarity_confidence=opinion.confidence,
        )

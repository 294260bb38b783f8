"""Finds what the page says about the target, and whether that is an opinion."""

from collections.abc import Mapping

from pipelines.stage import Stage
from webref.analysis.opinion import Target, judge
from webref.analysis.passages import Method, Passages, find_passages
from webref.analysis.passages.extent import Range
from webref.items import Mention, Reference, StageName
from webref.page import Link, Page, Spot
from webref.text.words import Tokenizer


class PassageStage(Stage[Reference]):
    name = StageName.PASSAGES
    item_classes = (Reference,)

    async def analyse(self, item: Reference, page: Page) -> None:
        tell(item, page, passages_of(item, page, self.config.passage_method), self.tokenizer)


def passages_of(
    item: Reference, page: Page, method: Method, chosen: Mapping[Spot, Range] | None = None
) -> Passages | None:
    """None for a comment on the URL, which has no link and comes with its passage."""
    spots: list[Spot] = [*item.private.links, *item.private.occurrences]
    if not spots:
        return None
    return find_passages(page, spots, target_title=item.private.target_title, method=method, chosen=chosen)


def tell(item: Reference, page: Page, passages: Passages | None, tokenizer: Tokenizer) -> None:
    said: list[tuple[str, Spot | None, str | None]] = (
        [(item.passage, None, item.pattern)] if item.passage else []
    )
    if passages:
        best = passages.most_telling
        item.private.link, item.passage, item.pattern = best.spot, best.text, best.pattern
        item.anchor_text, item.href = best.spot.anchor_text or None, None
        if isinstance(best.spot, Link):
            item.href, item.private.link_url = best.spot.href, best.spot.url
        said = [(each.text, each.spot, each.pattern) for each in passages.distinct if each.text]
    item.mentions = [_mention(item, page, tokenizer, *each) for each in said]
    item.private.mention_spots = [spot for _, spot, _ in said]
    take_opinion(item)


def take_opinion(item: Reference) -> Mention | None:
    """Gives the item the opinion of its most telling mention, which is returned."""
    own = next((mention for mention in item.mentions if mention["passage"] == item.passage), None)
    item.passage_type, item.polarity = (own["passage_type"], own["polarity"]) if own else (None, None)
    item.polarity_confidence = own["polarity_confidence"] if own else None
    return own


def _mention(
    item: Reference, page: Page, tokenizer: Tokenizer, text: str, spot: Spot | None, pattern: str | None
) -> Mention:
    opinion = judge(text, tokenizer=tokenizer, target=Target.at(page, spot) if spot else None)
    return Mention(
        passage=text,
        passage_type=opinion.type,
        polarity=opinion.polarity,
        anchor_text=(spot.anchor_text or None) if spot else None,
        href=spot.href if isinstance(spot, Link) else None if spot else item.href,
        author=None,
        published_at=None,
        polarity_confidence=opinion.confidence,
        pattern=pattern,
    )

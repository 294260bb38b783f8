"""Finds what the page says about the target, and whether that is an opinion."""

from collections.abc import Mapping

from pipelines.stage import Stage
from webref.analysis.opinion import Opinion, Target, judge
from webref.analysis.passages import Method, Passages, find_passages
from webref.analysis.passages.extent import Range
from webref.analysis.passages.patterns import OF_SOMETHING_ELSE
from webref.items import Mention, Reference, StageName
from webref.page import Link, Page, Spot
from webref.references.standing import lead_rank, standing_of
from webref.text.words import Tokenizer

_NO_OPINION = Opinion("description", "neutral", {"neutral": 1.0})


class PassageStage(Stage[Reference]):
    name = StageName.PASSAGES
    item_classes = (Reference,)

    async def analyse(self, item: Reference, page: Page) -> None:
        tell(item, page, passages_of(item, page, self.config.passage_method), self.tokenizer)


def passages_of(
    item: Reference, page: Page, method: Method, chosen: Mapping[Spot, Range] | None = None
) -> Passages | None:
    """None for a comment on the URL, which has no link and comes with its passage."""
    how = item.private
    spots: list[Spot] = [*how.links, *how.occurrences]
    if not spots:
        return None
    return find_passages(
        page,
        spots,
        target_title=how.target_title,
        method=method,
        chosen=chosen,
        namesakes=how.namesakes,
        listings=how.listings,
    )


def tell(item: Reference, page: Page, passages: Passages | None, tokenizer: Tokenizer) -> None:
    said: list[tuple[str, Spot | None, str | None]] = (
        [(item.passage, None, item.pattern)] if item.passage else []
    )
    if passages:
        said = [(each.text, each.spot, each.pattern) for each in passages.distinct if each.text]
    item.mentions = [_mention(item, page, tokenizer, *each) for each in said]
    item.private.mention_spots = [spot for _, spot, _ in said]
    take_lead(item, passages)


def take_lead(item: Reference, passages: Passages | None) -> Mention | None:
    """Gives the item the fields of its most telling mention, which is returned."""
    favourite = passages.most_telling if passages else None
    spot = favourite.spot if favourite else None
    lead, spot = min(
        zip(item.mentions, item.private.mention_spots, strict=True),
        key=lambda pair: lead_rank(pair[0], standing_of(pair[0]), pair[1] == spot),
        default=(None, spot),
    )
    if favourite and spot:
        item.passage, item.pattern = (lead["passage"], lead["pattern"]) if lead else (None, favourite.pattern)
        item.private.link, item.anchor_text, item.href = spot, spot.anchor_text or None, None
        if isinstance(spot, Link):
            item.href, item.private.link_url = spot.href, spot.url
    item.passage_type, item.polarity = (lead["passage_type"], lead["polarity"]) if lead else (None, None)
    item.polarity_confidence = lead["polarity_confidence"] if lead else None
    return lead


def _mention(
    item: Reference, page: Page, tokenizer: Tokenizer, text: str, spot: Spot | None, pattern: str | None
) -> Mention:
    target = Target.at(page, spot) if spot else None
    opinion = _NO_OPINION if pattern in OF_SOMETHING_ELSE else judge(text, tokenizer=tokenizer, target=target)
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

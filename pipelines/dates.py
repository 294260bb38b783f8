"""Dates the page, and each passage by the post that it is in."""

from pipelines.stage import Stage
from webref.analysis.dates import Dates
from webref.items import Profile, Reference, StageName
from webref.page import Page, Spot


class DateStage(Stage[Reference | Profile]):
    name = StageName.DATES
    item_classes = (Reference, Profile)
    needs = (StageName.PASSAGES,)  # for the places of the mentions

    async def analyse(self, item: Reference | Profile, page: Page) -> None:
        if isinstance(item, Profile):
            item.published_at = page.derived(Dates).published
            return
        given = item.published_at  # by a service, or by a feed's entry

        def date_at(spot: Spot | None) -> str | None:
            # A service's text is no page: a date in it is one that its writer speaks of.
            if item.private.origin == "service":
                return given
            dates = page.derived(Dates)
            if spot and dates.is_in_response(spot):
                return dates.at(spot)
            return (dates.at(spot) if spot else dates.published) or given

        item.published_at = date_at(item.private.link)
        for mention, spot in zip(item.mentions, item.private.mention_spots, strict=False):
            is_known = item.private.origin == "service" and mention["published_at"]
            mention["published_at"] = mention["published_at"] if is_known else date_at(spot)

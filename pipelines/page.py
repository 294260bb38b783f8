"""Copies the page's own title and language to the item."""

from pipelines.stage import Stage
from webref.items import Profile, Reference, StageName
from webref.page import Page


class PageStage(Stage[Reference | Profile]):
    name = StageName.PAGE
    item_classes = (Reference, Profile)

    async def analyse(self, item: Reference | Profile, page: Page) -> None:
        item.title = page.title
        if isinstance(item, Profile):
            item.language = page.language

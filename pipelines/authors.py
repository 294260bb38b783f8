"""Names the author of the article and of each post."""

from dataclasses import asdict

from pipelines.stage import Stage
from webref.analysis.authors import find_authors
from webref.items import Profile, Reference, StageName
from webref.page import Page


class AuthorStage(Stage[Reference | Profile]):
    name = StageName.AUTHORS
    item_classes = (Reference, Profile)
    needs = (StageName.PASSAGES,)  # for the link, whose post may have an author of its own

    async def analyse(self, item: Reference | Profile, page: Page) -> None:
        authors = page.derived(find_authors)
        if isinstance(item, Profile):
            item.author = authors.author
            item.author_evidence = [asdict(candidate) for candidate in authors.evidence]
            item.posts = [{"author": post.author, "text": post.text} for post in authors.posts]
        elif not item.author:  # a backlink source may know it already
            item.author = authors.writer_at(item.private.link.start) if item.private.link else authors.author

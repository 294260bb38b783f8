"""Names the author of the article and of each post."""

from dataclasses import asdict

from pipelines.stage import Stage
from webref.analysis.authors import MAX_EVIDENCE, Authors, Candidate, find_authors, owner_as_author
from webref.analysis.authors.posts import is_in_comments, post_at
from webref.analysis.dates import Dates
from webref.items import Profile, Reference, StageName
from webref.page import Page, Spot


class AuthorStage(Stage[Reference | Profile]):
    name = StageName.AUTHORS
    item_classes = (Reference, Profile)
    needs = (StageName.PASSAGES,)  # for the mentions, whose posts have authors of their own

    async def analyse(self, item: Reference | Profile, page: Page) -> None:
        authors = page.derived(find_authors)
        site_name = item.site_name if isinstance(item, Profile) else item.private.site_name
        owner = None if authors.author else owner_as_author(item.publisher, item.publisher_kind, site_name)
        if owner and page.derived(Dates).published:  # and so an article
            authors = Authors(
                owner, [Candidate(owner, "publisher"), *authors.evidence][:MAX_EVIDENCE], authors.posts
            )
        if isinstance(item, Profile):
            item.author = authors.author
            item.author_evidence = [asdict(candidate) for candidate in authors.evidence]
            item.posts = [{"author": post.author, "text": post.text} for post in authors.posts]
            return
        given = item.author  # by a service, or by a feed's entry

        def writer_at(spot: Spot | None) -> str | None:
            if given and item.private.origin == "service":
                return given
            if spot and post_at(authors.posts, spot.start):
                return authors.writer_at(spot.start)
            return None if spot and is_in_comments(page, spot.element) else given or authors.author

        item.author = writer_at(item.private.link)
        for mention, spot in zip(item.mentions, item.private.mention_spots, strict=False):
            mention["author"] = mention["author"] or writer_at(spot)

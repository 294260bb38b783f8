"""When a page, and each post on it, was first published."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from webref.analysis.authors.posts import Post, is_in_comments, post_at, thread_of
from webref.analysis.dates.documents import date_of_document
from webref.analysis.dates.ranker import choose, date_options, fullest
from webref.analysis.dates.sightings import Role, Sighting, find_sightings, rest_of_line
from webref.learning.model import shipped_model
from webref.page import Page, Spot
from webref.page.formats.pdf import PdfText
from webref.page.metadata.purpose import is_front_page
from webref.text.stamps import Stamp

# A post's head or foot has a number, a name and an id beside its date. A longer line is what the post says.
_LONGEST_HEAD = 100


class Dates:
    """Get it with `page.derived(Dates)`. Each answer is in ISO 8601, or None."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._thread = thread_of(page)
        self._sightings = find_sightings(page)
        self._placed = [each for each in self._sightings if each.element]
        self._of_posts: dict[Post, str | None] = {}

    @cached_property
    def published(self) -> str | None:
        if isinstance(self._page, PdfText):
            stamp = date_of_document(self._page, self._placed)
            return stamp and stamp.isoformat()
        options = date_options(self._page, self._sightings, self._thread.posts)
        stamp = choose(options, shipped_model(__name__).weights["published"])
        declared = {
            each.stamp.day for each in self._sightings if not each.element and each.role is not Role.MODIFIED
        }
        # A thread is as old as its first post, unless this is a later page of it, or a blog that quotes it.
        if self._thread.starter and not (is_front_page(self._page) or (stamp and stamp.day in declared)):
            return self._of_post(self._thread.posts[0]) or (stamp and stamp.isoformat())
        return stamp and stamp.isoformat()

    def is_in_response(self, spot: Spot) -> bool:
        """Whether it is in a comment or a reply, of whose date the page's says nothing."""
        post = post_at(self._thread.posts, spot.start)
        if post is None:
            return is_in_comments(self._page, spot.element)
        return not (self._thread.starter and post is self._thread.posts[0])

    def at(self, spot: Spot) -> str | None:
        """The date of the post that holds it, or else of the page."""
        if post := post_at(self._thread.posts, spot.start):
            return self._of_post(post) or (None if self.is_in_response(spot) else self.published)
        return None if self.is_in_response(spot) else self.published

    def _of_post(self, post: Post) -> str | None:
        if post not in self._of_posts:
            first, last = (
                bisect_left(self._placed, at, key=lambda each: each.start) for at in (post.start, post.end)
            )
            stamp = self._stamp_among(self._placed[first:last])
            self._of_posts[post] = stamp and stamp.isoformat()
        return self._of_posts[post]

    def _stamp_among(self, sightings: Sequence[Sighting]) -> Stamp | None:
        own = [
            each for each in sightings if each.role in (Role.PUBLISHED, Role.UNSAID) and self._is_head(each)
        ]
        best = min(own, key=lambda each: (each.role is Role.UNSAID, each.source == "text"), default=None)
        return best and fullest(own, best.stamp.day)

    def _is_head(self, sighting: Sighting) -> bool:
        """Not a date that the post speaks of, nor that of a post which it quotes."""
        element = sighting.element
        if element and any(outer.tag == "blockquote" for outer in islice(element.ancestors(), 5)):
            return False
        before, after = rest_of_line(self._page, sighting)
        is_sentence = after.endswith(("。", ".", "!", "?", "！", "？")) and not after.endswith("m.")
        return sighting.source == "markup" or (len(before + after) < _LONGEST_HEAD and not is_sentence)

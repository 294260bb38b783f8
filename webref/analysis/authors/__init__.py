"""Who wrote an article, and each post on a board or comment list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from webref.analysis.authors.bylines import Byline, find_bylines
from webref.analysis.authors.declared import declared_names, is_article
from webref.analysis.authors.markers import find_markers
from webref.analysis.authors.names import is_machine_account
from webref.analysis.authors.posts import Post, post_at, thread_of
from webref.page import Page
from webref.page.metadata import metadata_of
from webref.text.folding import letters

__all__ = ["Authors", "Candidate", "Post", "find_authors"]

# A front page has a byline for every teaser; a few show why none was taken.
_MAX_EVIDENCE = 8


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    rule: str  # byline, cue, first_post, json_ld or meta


@dataclass(frozen=True, slots=True)
class Authors:
    author: str | None
    evidence: Sequence[Candidate]  # best first
    posts: Sequence[Post]

    def writer_at(self, offset: int) -> str | None:
        """Who wrote `page.text[offset]`: the author of the post that holds it, or else of the page."""
        post = post_at(self.posts, offset)
        return post.author if post else self.author


class _Standing(IntEnum):
    """Best first."""

    FIRST_POST = 1
    SEEN_AND_DECLARED = 2
    SEEN = 3
    DECLARED = 4
    DOUBTFUL = 5  # shown as evidence, never the answer


def find_authors(page: Page) -> Authors:
    markers = page.derived(find_markers)
    thread = thread_of(page)
    ranked = sorted(_rank(page, find_bylines(page, markers, thread.posts)), key=lambda pair: pair[0])
    if thread.starter:
        ranked.insert(0, (_Standing.FIRST_POST, Candidate(thread.starter, "first_post")))
    evidence = list(dict.fromkeys(candidate for _, candidate in ranked))[:_MAX_EVIDENCE]
    is_known = bool(ranked) and ranked[0][0] < _Standing.DOUBTFUL
    return Authors(evidence[0].text if is_known else None, evidence, thread.posts)


def _rank(page: Page, bylines: list[Byline]) -> Iterator[tuple[_Standing, Candidate]]:
    declared = list(declared_names(page))[:_MAX_EVIDENCE]
    credible = [name for name, _ in declared if not is_machine_account(name)]
    confirmed = " ".join(map(letters, credible))
    for byline in bylines:
        standing = _Standing.SEEN_AND_DECLARED if letters(byline.name) in confirmed else _Standing.SEEN
        yield standing if byline.is_certain else _Standing.DOUBTFUL, Candidate(byline.name, byline.rule)
    # Elsewhere the author tag names the site, or the firm that built it.
    site = set(map(letters, metadata_of(page).site_names))
    for name, rule in declared:
        counts = (
            name in credible and letters(name) not in site and (is_article(page) or _is_shown(page, name))
        )
        yield _Standing.DECLARED if counts else _Standing.DOUBTFUL, Candidate(name, rule)


def _is_shown(page: Page, name: str) -> bool:
    """On a line of its own, like a byline without markup, and not as the site's name in the title."""
    return f"\n{name}\n" in page.text and name not in (page.title or "")

"""Who wrote an article, and each post on a board or comment list."""

from collections.abc import Sequence
from dataclasses import dataclass

from webref.analysis.authors.candidates import Name, features_of_nobody, find_names
from webref.analysis.authors.posts import Post, post_at, thread_of
from webref.learning.linear import Features, Weights, dot
from webref.learning.model import shipped_model
from webref.page import Page
from webref.text.folding import fold

__all__ = ["Authors", "Candidate", "Post", "find_authors"]

# A front page has a byline for every teaser; a few show why none was taken.
MAX_EVIDENCE = 8
# In log odds. The pages from which "nobody" is learned were never read for a name, and some state one.
_DOUBT_OF_NOBODY, _BARE_DOUBT = 3.0, 0.5


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    rule: str  # byline, cue, greeting, line, first_post, json_ld, meta or publisher


@dataclass(frozen=True, slots=True)
class Authors:
    author: str | None
    evidence: Sequence[Candidate]  # best first
    posts: Sequence[Post]

    def writer_at(self, offset: int) -> str | None:
        """Who wrote `page.text[offset]`: the author of the post that holds it, or else of the page."""
        post = post_at(self.posts, offset)
        return post.author if post else self.author


def find_authors(page: Page) -> Authors:
    thread, weights = thread_of(page), shipped_model(__name__).weights["author"]
    names = sorted(find_names(page), key=lambda name: (not name.is_eligible, -dot(name.features, weights)))
    best = choose(names, features_of_nobody(page), weights) if names and not thread.starter else None
    evidence = [Candidate(thread.starter, "first_post")] if thread.starter else []
    for name in names:
        # A bare line is evidence only where it is the answer.
        rules = [pair for pair in name.rules if pair[1] != "line"] or (name.rules if name is best else [])
        evidence += (Candidate(*pair) for pair in rules)
    author = best.text if best else thread.starter
    return Authors(author, list(dict.fromkeys(evidence))[:MAX_EVIDENCE], thread.posts)


def owner_as_author(publisher: str | None, kind: str | None, site_name: str | None) -> str | None:
    """An unsigned article on a personal site is its owner's, if the owner has a name of their own."""
    if kind != "individual" or not publisher or "." in publisher.replace(". ", " "):
        return None
    return publisher if fold(publisher) != fold(site_name or "") else None


def choose(names: Sequence[Name], nobody: Features, weights: Weights) -> Name | None:
    def beats_nobody(name: Name) -> bool:
        doubt = _DOUBT_OF_NOBODY if name.is_stated else _BARE_DOUBT
        return name.is_certain or dot(name.features, weights) + doubt > dot(nobody, weights)

    likely = (name for name in names if name.is_eligible and beats_nobody(name))
    return max(likely, key=lambda name: dot(name.features, weights), default=None)

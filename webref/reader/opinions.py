"""Asks what the writer of a passage does toward its target."""

from typing import NamedTuple

from webref.reader.questions import CAUTION, Question, Reply, address
from webref.text.cleaning import shortened
from webref.vocabulary import PassageType, Polarity


class Stance(NamedTuple):
    type: PassageType
    polarity: Polarity


STANCES = {
    "neutral": Stance("description", "neutral"),
    "praise": Stance("content_opinion", "positive"),
    "complaint": Stance("content_opinion", "negative"),
    "mixed": Stance("content_opinion", "neutral"),
    "page_praise": Stance("page_opinion", "positive"),
    "page_complaint": Stance("page_opinion", "negative"),
    "page_mixed": Stance("page_opinion", "neutral"),
}

STANCE_RULES = """\
"opinion" is what the writer does toward the target itself, in the passage:
- praise, complaint, mixed: the writer judges the thing (a product, tool, book, person or organisation). \
Recommendations, ratings, irony, and complaints made only of facts ("it crashed, so I dropped it") count.
- page_praise, page_complaint, page_mixed: the writer judges the linked page as something to read \
("a clear guide", "this article helped me", "that post is out of date"). Never for a name without a link.
- neutral: all else, and most cases. Good or bad news that is only reported or cited, an opinion of \
something other than the target, a site's advertising of itself, the wording of a linked title, and a bare \
"see here" or "I referred to this" are neutral."""


def target_line(target: str, is_url: bool) -> str:
    return (
        f"Target: the link to {address(target)}" if is_url else f"Target: the name {shortened(target, 100)}"
    )


class OpinionQuestion(Question[Stance]):
    """For a passage whose extent is not in question, such as a whole comment."""

    instructions = f"""\
You are given a passage about a target. {CAUTION}

{STANCE_RULES}

Reply with JSON alone, such as {{"opinion": "neutral"}}."""

    def __init__(self, passage: str, target: str, words: str | None) -> None:
        """`target` is a `target_line`, and `words` how the passage writes it."""
        written = f"Written as: {shortened(words, 200)}" if words else "The passage is said of it."
        self.text = "\n".join((target, written, f"Passage: {shortened(passage, 1500)}"))
        self.fields = {"opinion": list(STANCES)}

    def meaning(self, reply: Reply) -> Stance:
        return STANCES[str(reply["opinion"])]

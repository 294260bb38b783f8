"""Asks which of the names on a page is its publisher's.

The names come from the rules alone and stand in alphabetical order, so retraining changes no question.
"""

from collections.abc import Iterator
from typing import cast

from webref.analysis.publisher import Evidence, Publisher
from webref.analysis.publisher.candidates import gather
from webref.analysis.publisher.cells import GRID
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.kinds import KINDS
from webref.analysis.publisher.mentions import mentions_of
from webref.analysis.publisher.names import name_key
from webref.page import Page
from webref.reader.questions import CAUTION, Question, Reply, heading
from webref.text.cleaning import one_line, shortened
from webref.text.words import Tokenizer
from webref.vocabulary import PublisherKind

_MAX_NAMES, _MAX_EVIDENCE = 30, 6
# Lines to show at each end of the page, and characters of a line.
_EDGE_LINES, _LINE = 4, 130
# A line so short, at either end, may be a name that no rule knows: the trained chunker's job.
_BARE_NAME = 40


class PublisherQuestion(Question[Publisher]):
    instructions = f"""\
You are given lines from a web page, each after the place where it was found, and numbered names that were \
cut from them. {CAUTION}

"name" is the number of the site's publisher: the operator or owner where the page names one, and else the \
site's own name.
- A personal site's is its owner's name or handle, and else its title.
- On a Japanese page, choose an organisation's Japanese name over its English one, if it is the same body's.
- Choose the name that is whole, with no slogan, year or address attached.
- These are no publishers: a theme, tool or data vendor that is credited, the host of somebody's blog, a \
staff writer, the subject of an article, a heading and a button.
- 0 where none of the names is the publisher or the site.

"kind" is what the publisher is: company, government, education, nonprofit, media (a news outlet or \
magazine), individual or other.

Reply with JSON alone, such as {{"name": 2, "kind": "company"}}."""

    def __init__(self, page: Page, tokenizer: Tokenizer, elsewhere: Publisher | None = None) -> None:
        """`elsewhere` is an answer that another page of the site gave."""
        clues = Clues(page, tokenizer)
        self._answers = sorted(_answers(clues), key=lambda answer: name_key(answer.name or ""))
        if elsewhere and not any(is_same(answer, elsewhere) for answer in self._answers):
            self._answers.append(elsewhere)
        places: dict[str, dict[str, None]] = {}
        for evidence in (evidence for answer in self._answers for evidence in answer.evidence):
            place = "another page of the site" if evidence.url else evidence.rule.replace("_", " ")
            places.setdefault(shortened(evidence.text, _LINE), {})[place] = None
        lines = [f"{', '.join(found)}: {text}" for text, found in places.items()]
        ends = clues.page_lines.first_lines(_EDGE_LINES), clues.page_lines.last_lines(_EDGE_LINES)[::-1]
        top, bottom = (" / ".join(shortened(line.plain, _LINE // 2) for line in end) for end in ends)
        names = (f"{number} {one_line(answer.name)}" for number, answer in enumerate(self._answers, 1))
        self.text = "\n".join((*heading(page), f"top: {top}", f"bottom: {bottom}", *lines, "Names:", *names))
        self.fields = {"name": range(len(self._answers) + 1), "kind": KINDS}

    @property
    def has_names(self) -> bool:
        return bool(self._answers)

    def meaning(self, reply: Reply) -> Publisher:
        if not (number := int(str(reply["name"]))):
            return Publisher()
        chosen = self._answers[number - 1]
        return Publisher(chosen.name, cast(PublisherKind, reply["kind"]), evidence=chosen.evidence)


def is_same(one: Publisher, other: Publisher) -> bool:
    return name_key(one.name or "") == name_key(other.name or "")


def _answers(clues: Clues) -> Iterator[Publisher]:
    lines = clues.page_lines
    ends = (*lines.first_lines(2), *lines.last_lines(2))
    plain = [
        mention
        for line in ends
        if len(line.text) <= _BARE_NAME
        for mention in mentions_of(line.text, "line", line)
    ]
    for candidate in gather([*clues.mentions, *plain])[:_MAX_NAMES]:
        by_rule: dict[str, Evidence] = {}
        for mention in candidate.mentions:
            cell = lines.cell(mention.line, GRID) if mention.line else None
            by_rule.setdefault(mention.rule, Evidence(one_line(mention.source), mention.rule, cell))
        yield Publisher(candidate.name, evidence=tuple(by_rule.values())[:_MAX_EVIDENCE])

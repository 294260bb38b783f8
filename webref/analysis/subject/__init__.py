"""What a page and each of its sections is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from webref.analysis.subject.candidates import PhraseCandidate, find_candidates
from webref.analysis.subject.ranker import choose
from webref.analysis.subject.sections import Kind, Section, divide
from webref.analysis.subject.topics import Topic, topic_of
from webref.learning.model import shipped_model
from webref.page import Page
from webref.text.words import Tokenizer

# The characters of Japanese to tokenise are rationed, since janome reads only 20,000 a second.
_MAIN_SECTIONS = 3
_MAIN_EACH = 90
_OTHERS_TOTAL = 700
# With more sections than this, each one's share would be less than a clause.
MAX_SECTIONS = 25


@dataclass(frozen=True, slots=True)
class SectionSubject:
    kind: Kind
    heading: str | None
    subject: str | None


@dataclass(frozen=True, slots=True)
class Subject:
    phrase: str | None
    sections: Sequence[SectionSubject]


def find_phrase(page: Page, tokenizer: Tokenizer, site_name: str | None = None) -> str | None:
    """The page's subject alone, for which only the main sections are read."""
    return choose(phrase_candidates(page, tokenizer, site_name), shipped_model(__package__))


def find_subject(page: Page, tokenizer: Tokenizer, site_name: str | None = None) -> Subject:
    """The page's subject and, in document order, those of its weightiest sections."""
    sections = page.derived(divide).sections
    topics = dict(page.derived(_main_topics, tokenizer))
    others = [index for index in _by_weight(sections) if index not in topics][: MAX_SECTIONS - len(topics)]
    for index in others:
        topics[index] = topic_of(sections[index], tokenizer, min(_OTHERS_TOTAL // len(others), _MAIN_EACH))
    described = [
        SectionSubject(sections[i].kind, sections[i].heading, topics[i].subject) for i in sorted(topics)
    ]
    return Subject(find_phrase(page, tokenizer, site_name), [each for each in described if each.subject])


def phrase_candidates(
    page: Page, tokenizer: Tokenizer, site_name: str | None = None
) -> list[PhraseCandidate]:
    topics = list(page.derived(_main_topics, tokenizer).values())
    return find_candidates(page, page.derived(divide), topics, tokenizer, site_name)


def _main_topics(page: Page, tokenizer: Tokenizer) -> dict[int, Topic]:
    sections = page.derived(divide).sections
    main = _by_weight(sections)[:_MAIN_SECTIONS]
    return {i: topic_of(sections[i], tokenizer, _MAIN_EACH * _MAIN_SECTIONS // len(main)) for i in main}


def _by_weight(sections: list[Section]) -> list[int]:
    """Indexes, with long, early prose first."""

    def weight(index: int) -> float:
        section = sections[index]
        size = len(section.heading or "") + sum(map(len, section.parts))
        return float(size**0.5 * (1 if section.kind == "text" else 0.3) / (index + 5))

    return sorted(range(len(sections)), key=weight, reverse=True)

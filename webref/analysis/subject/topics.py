"""The subject of one section, from a bounded sample of its text."""

import re
from collections import Counter
from dataclasses import dataclass, field

from webref.analysis.subject.scoring import concept_frequencies, heading_fits, phrase_score
from webref.analysis.subject.sections import Section
from webref.text.phrases import Phrase, noun_phrases
from webref.text.scripts import JAPANESE_LETTER
from webref.text.words import Tokenizer

# English takes at least two characters to say what Japanese says in one.
_ENGLISH_FACTOR = 2
# Counting a noun is a quick search, but there is one for each noun.
_MAX_COUNTED = 8_000
# Longer runs of nouns are lists that lack their commas.
_MAX_PHRASE_TOKENS = 8
# A caption up to this long names its figure or table as it stands.
_MAX_LABEL = 25
_URL = re.compile(r"https?://[!-~]+")
_UP_TO_LAST_BREAK = re.compile(r".*[。、！？.,\s]", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Topic:
    subject: str | None
    frequencies: dict[str, float] = field(default_factory=dict)  # by concept


def topic_of(section: Section, tokenizer: Tokenizer, allowance: int) -> Topic:
    """Phrases come from the first `allowance` characters; their nouns are counted in the whole section."""
    if section.kind == "heading":
        return Topic(section.heading)
    if section.label and len(section.label) <= _in_characters(_MAX_LABEL, section.label):
        return Topic(section.label)
    # Cells and link texts are the members of a list, which only its heading names as a whole.
    if section.kind in ("table", "link") and section.heading and not section.label:
        return Topic(section.heading)
    text = _URL.sub(" ", f"{section.label or ''}\n{section.text[:_MAX_COUNTED]}".strip())
    phrases = [
        p for p in _phrases(_opening(text, allowance), tokenizer) if len(p.tokens) <= _MAX_PHRASE_TOKENS
    ]
    if not phrases:
        return Topic(section.heading or section.label)
    heading = _nouns(_phrases(section.heading or "", tokenizer))
    frequencies = concept_frequencies(_counts(_nouns(phrases), text), heading)
    best = max(phrases, key=lambda phrase: phrase_score(phrase, frequencies))
    return Topic(section.heading if heading_fits(heading, best) else best.text, frequencies)


def _in_characters(japanese_length: int, text: str) -> int:
    return japanese_length if JAPANESE_LETTER.search(text) else japanese_length * _ENGLISH_FACTOR


def _opening(text: str, allowance: int) -> str:
    """The start of the text, from its first sentence where dates and labels come before that."""
    sentence = re.search(r"^.{15,}?(?:。|\w\. |\w\.$)", text[:600], re.MULTILINE)
    start = sentence.start() if sentence and len(text) > allowance else 0
    end = start + _in_characters(allowance, text[start : start + allowance * _ENGLISH_FACTOR])
    whole_words = _UP_TO_LAST_BREAK.match(text, start, end) if end < len(text) else None
    return whole_words[0] if whole_words else text[start:end]


def _phrases(text: str, tokenizer: Tokenizer) -> list[Phrase]:
    return [phrase for phrase in noun_phrases(text, tokenizer.tokenize(text)) if phrase.nouns]


def _nouns(phrases: list[Phrase]) -> list[str]:
    return [noun.lower() for phrase in phrases for noun in phrase.nouns]


def _counts(nouns: list[str], text: str) -> dict[str, int]:
    """A short noun also occurs inside other words, so it keeps its count in the sample."""
    lower = text.lower()
    return {
        noun: lower.count(noun) if len(noun) > (3 if noun.isascii() else 1) else count
        for noun, count in Counter(nouns).items()
    }

"""What a passage is about, and the passage with that masked."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webref.analysis.opinion.lexicon import normal
from webref.page import Link, Page, Spot
from webref.text.scripts import JAPANESE_LETTER
from webref.text.written_urls import WRITTEN_URL
from webref.urls import host_of, same_site

# Stands for the target.
MARK = "Ω"
# A verdict comes early, and the tokeniser is slow.
_MAX_TEXT = 3000
# An anchor text of more characters is a title, and one of fewer a name.
_LONGEST_JAPANESE_NAME, _LONGEST_NAME = 20, 35
_QUOTED = re.compile(r'『[^『』]{1,80}』|「[^「」]{8,80}」|(?<!\S)"[^"]{20,400}"|“[^”]{20,400}”')
_NOUN_PHRASE = re.compile(r"(?i:this|these|an?|his|her|their)(?: very| \w+ly)? [\w-]+")

Form = Literal["comment", "unwritten", "name", "address", "phrase", "title", "linked_name"]


@dataclass(frozen=True, slots=True)
class Target:
    words: str  # the anchor text, or the name as the page writes it
    url: str | None = None  # None for a name
    is_own: bool = False  # the writer's own site or brand

    @classmethod
    def at(cls, page: Page, spot: Spot) -> "Target":
        return cls.on(page.url, spot.anchor_text, spot.url if isinstance(spot, Link) else None)

    @classmethod
    def on(cls, page_url: str, words: str, url: str | None) -> "Target":
        letters = re.sub(r"\W", "", normal(words).lower())
        is_in_host = bool(letters) and letters in host_of(page_url).replace("-", "").replace(".", "")
        return cls(words, url, same_site(url, page_url) if url else is_in_host)


class Masked(NamedTuple):
    text: str
    form: Form  # how the target was written


def mask(passage: str, target: Target | None) -> Masked:
    """The writer's own words: without the target's name, addresses, titles and quotations."""
    text = normal(passage[:_MAX_TEXT]).replace(MARK, "X")
    form: Form = "unwritten" if target else "comment"
    if target and (pattern := _written(target, text)):
        form = _form(target, text)
        text = pattern.sub(_mark_in_phrase if form == "phrase" else MARK, text)
    text = _QUOTED.sub(lambda quoted: MARK if MARK in quoted[0] else "X", WRITTEN_URL.sub("X", text))
    return Masked(re.sub(f'[「“"]{MARK}[」”"]', MARK, text), form)


def _mark_in_phrase(anchor: re.Match[str]) -> str:
    """The words of "an excellent guide to knots" are the writer's, though they are the link."""
    opening = _NOUN_PHRASE.match(anchor[0])
    place = opening.end() if opening else len(anchor[0])
    return f"{anchor[0][:place]} {MARK}{anchor[0][place:]}"


def _written(target: Target, text: str) -> re.Pattern[str] | None:
    """Finds the target as a whole word, or failing that anywhere."""
    words = re.escape(normal(target.words[:_MAX_TEXT]).strip())
    whole = rf"(?!(?<=[A-Za-z])[A-Za-z]){words}(?!(?<=[A-Za-z])[a-z])"
    patterns = (re.compile(each, 0 if target.url else re.IGNORECASE) for each in (whole, words) if words)
    return next((pattern for pattern in patterns if pattern.search(text)), None)


def _form(target: Target, text: str) -> Form:
    words = normal(target.words).strip()
    if not target.url:
        return "name"
    if WRITTEN_URL.match(words):
        return "address"
    if JAPANESE_LETTER.search(words):
        return "title" if len(words) > _LONGEST_JAPANESE_NAME else "linked_name"
    if " " in words and (words[0].islower() or words[1:].islower()) and not text.startswith(words):
        return "phrase"
    return "title" if len(words) > _LONGEST_NAME else "linked_name"

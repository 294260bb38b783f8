"""Every phrase that could be the page's subject, with the features that the ranker weighs."""

from collections import Counter
from dataclasses import dataclass
from math import log, log1p
from urllib.parse import unquote, urlsplit

from webref.analysis.subject.headlines import Headline, find_headlines, is_home, is_notice, says_nothing
from webref.analysis.subject.scoring import noun_score
from webref.analysis.subject.sections import Division
from webref.analysis.subject.stretches import Stretch, stretches_of
from webref.analysis.subject.topics import Topic
from webref.page import Page
from webref.page.metadata import metadata_of
from webref.text.folding import fold, letters
from webref.text.scripts import JAPANESE_LETTER
from webref.text.thesaurus import lemma
from webref.text.words import Tokenizer

# A topic shows itself well within this much text.
_BODY = 8_000
# Lengths are measured in Japanese characters, each worth this many Latin letters.
_LETTERS_PER_CHARACTER = 2.2
# About three English words.
_TYPICAL_LENGTH = 8
_SOURCES = frozenset({"title", "h1", "heading", "trail", "self_link", "first_line"})
_OF_TITLE = frozenset({"title", "title_only", "shared_only", "site_guess", "holds_site_guess", "site_word"})


@dataclass(frozen=True, slots=True)
class PhraseCandidate:
    text: str
    key: str  # its letters
    features: dict[str, float]


def find_candidates(
    page: Page, division: Division, topics: list[Topic], tokenizer: Tokenizer, site_name: str | None
) -> list[PhraseCandidate]:
    """`topics` are those of the main sections, the weightiest first."""
    lines = find_headlines(page, division.headings, site_name)
    context = _Context(page, division, topics, lines, is_home(page, site_name))
    for topic in topics:
        if (
            topic.subject
            and not is_notice(topic.subject)
            and all(line.key != letters(topic.subject) for line in lines)
        ):
            lines.append(Headline(topic.subject, letters(topic.subject), {"section"}))
    if not context.is_home:
        lines = [line for line in lines if not line.is_site] or lines
    candidates = []
    for line in lines:
        stretches = stretches_of(line.text, tokenizer.tokenize(line.text))
        line_features = context.line_features(line)
        for stretch in stretches:
            if not says_nothing(key := letters(stretch.text)):
                features = line_features | context.stretch_features(stretch, key, stretches[0], line)
                candidates.append(PhraseCandidate(stretch.text, key, features))
    return candidates


class _Context:
    """What the rest of the page says, to hold each candidate against."""

    def __init__(
        self, page: Page, division: Division, topics: list[Topic], lines: list[Headline], at_home: bool
    ) -> None:
        self.is_home = at_home
        self.is_japanese = page.language == "ja"
        prose = "\n".join(section.text for section in division.sections if section.kind != "link")
        self.body = fold(prose[:_BODY])
        self.headings = fold("\n".join(map(page.text_of, division.headings))[:_BODY])
        self.frequencies: Counter[str] = Counter()
        for topic in topics:
            self.frequencies.update(topic.frequencies)
        self.top_frequency = max(self.frequencies.values(), default=1)
        self.sites = {line.key for line in lines if line.marks & {"site_name", "in_host", "logo"}}
        self.places = {
            "title": letters(page.title or "")[:_BODY],
            "h1": " ".join(line.key for line in lines if "h1" in line.marks),
            "description": letters(
                next(iter(metadata_of(page).tagged("description", "og:description")), "")[:400]
            ),
            "keywords": letters(metadata_of(page).tags.get("keywords", "")[:400]),
            "path": letters(unquote(urlsplit(page.url).path)),
            "lead": letters(self.body[:300]),
            "topics": " ".join(letters(topic.subject or "") for topic in topics),
        }
        self.has_heading = any(line.marks & {"h1", "heading"} and not line.seems_site for line in lines)
        self.nouns: dict[str, dict[str, float]] = {}

    def line_features(self, line: Headline) -> dict[str, float]:
        features = dict.fromkeys(line.marks, 1.0)
        features["home_site" if self.is_home else "inner_site"] = line.seems_site
        if self.is_home:
            features |= {f"home_{mark}": 1.0 for mark in line.marks & {"title", "h1", "site_word"}}
        features["title_and_heading"] = "title" in line.marks and bool(line.marks & {"h1", "heading"})
        features["off_page_title"] = self.has_heading and line.marks <= _OF_TITLE
        features["sources"] = log1p(len(line.marks & _SOURCES))
        features["foreign"] = self.is_japanese and line.key.isascii()
        features["line_length"] = log(_length(line.key) / _TYPICAL_LENGTH)
        return features

    def stretch_features(
        self, stretch: Stretch, key: str, whole: Stretch, line: Headline
    ) -> dict[str, float]:
        length = log(_length(key) / _TYPICAL_LENGTH)
        folded = fold(stretch.text)
        repeats = log1p(self.body.count(folded))
        features = dict.fromkeys(stretch.shape, 1.0) | {
            "short": min(length, 0) ** 2,
            "long": max(length, 0) ** 2,
            "length": length,
            "japanese_length": length * self.is_japanese,
            "whole_by_length": length * (key == line.key),
            "share": len(key) / len(line.key),
            "repeats": repeats,
            "repeats_by_length": repeats * length,
            "in_body": repeats > 0,
            "heading_repeats": log1p(self.headings.count(folded)),
            "no_nouns": not stretch.nouns,
            "is_site": any(key == site for site in self.sites) and not self.is_home,
            "holds_site": any(site in key and site != key for site in self.sites),
        }
        features |= {f"in_{place}": key in text for place, text in self.places.items()}
        if stretch.nouns:
            inside, everyone = [self._noun(n) for n in stretch.nouns], [self._noun(n) for n in whole.nouns]
            for name in inside[0]:
                values = [noun[name] for noun in inside]
                features[f"mean_{name}"] = sum(values) / len(values)
                if name in ("count", "concept", "unlisted", "path", "description"):
                    features[f"cover_{name}"] = sum(values) / (sum(noun[name] for noun in everyone) or 1)
            features["least_count"] = min(noun["count"] for noun in inside)
            features["most_count"] = max(noun["count"] for noun in inside)
        return features

    def _noun(self, noun: str) -> dict[str, float]:
        if noun not in self.nouns:
            stem = fold(noun).removesuffix("s") or noun
            key = letters(stem)
            self.nouns[noun] = {
                "count": log1p(self.body.count(stem if len(stem) > 2 or not stem.isascii() else f" {stem} ")),
                "concept": noun_score(noun.lower(), self.frequencies) / self.top_frequency,
                "unlisted": lemma(noun) is None,
                "headings": log1p(self.headings.count(stem)),
                **{place: key in text for place, text in self.places.items()},
            }
        return self.nouns[noun]


def _length(key: str) -> float:
    japanese = len(JAPANESE_LETTER.findall(key))
    return max(japanese + (len(key) - japanese) / _LETTERS_PER_CHARACTER, 1)

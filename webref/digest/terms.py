"""The terms of the period's articles: compound nouns, and the parts of them that could stand alone."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from webref.digest.articles import Article
from webref.digest.concepts import is_a, is_nationality
from webref.digest.keys import TextIndex, key_of
from webref.digest.known_names import KNOWN_NAMES
from webref.digest.stopwords import ADJECTIVE_ENDING, STOP_WORDS, TITLES
from webref.text.phrases import compounds, meaningful_nouns
from webref.text.scripts import JAPANESE_LETTER, KATAKANA
from webref.text.thesaurus import lemma
from webref.text.words import Token, Tokenizer

# Characters that are tokenised: a second or two's worth of each language.
_JAPANESE_BUDGET = 25_000
_ENGLISH_BUDGET = 150_000
# A word under the headline says less about the article than one in it.
IN_TITLE, IN_SUMMARY = 1.0, 0.5
# 国立|感染|症|研究|所 has five.
_MAX_UNITS = 6
_KATAKANA = re.compile(f"[{KATAKANA}]+")
_POSSESSIVE = re.compile("['’]s$")
_LONG_WORD = re.compile(r"\b[A-Za-z]{4,}")
_COMMON_ENDINGS = ("ing", "ed", "ive", "ble", "ous", "ful", "less", "ical", "ional", "est")
_NAME_BEFORE = re.compile(r"\b[A-Z]\w* $")
_NAME_AFTER = re.compile(r" [A-Z]")
_INNER_CAPITAL = re.compile(r"\w[A-Z]")
_YEAR = re.compile(r"(?:19|20)[0-4]\d")
_NEVER_FIRST = frozenset(("best", "latest", "biggest", "former", "early"))
# Headlines drop the particle before these verbs, which then look like the end of a compound.
_BREAKS = TITLES | frozenset("めぐり 巡り 受け 向け 控え 含め".split())
# The tokens of what cannot be cut. The dictionary breaks up names that it lacks: アルト|マン, H|200.
_Unit = list[Token]
_word_key = lru_cache(16_384)(key_of)


@dataclass
class Term:
    key: str
    tokens: tuple[Token, ...]  # of its first mention
    is_compound: bool
    spellings: Counter[str] = field(default_factory=Counter)
    capitals: int = 0  # mentions with a capital where grammar asks for none, less those in lower case

    @property
    def word(self) -> str:
        return self.spellings.most_common(1)[0][0]

    @property
    def is_japanese(self) -> bool:
        return bool(JAPANESE_LETTER.search(self.key))

    @property
    def is_name(self) -> bool:
        if self.is_japanese:
            is_unknown = bool(_KATAKANA.match(self.word)) and not lemma(self.word) and not self.is_compound
            has_capital = self.word != self.word.lower()
            return is_unknown or has_capital or any(token.pos[1] == "固有名詞" for token in self.tokens)
        if self.capitals:
            return self.capitals > 0
        return self._is_unusual and not self.word.islower()

    @property
    def is_distinctive(self) -> bool:
        """A name that is not also an everyday word."""
        if not self.is_name or self.is_japanese or self.is_compound or self._is_unusual:
            return self.is_name
        return self.capitals > 1 or is_a(self.word, "location")

    @property
    def _is_unusual(self) -> bool:
        return self.key in KNOWN_NAMES or not all(map(_is_common_word, re.split("[ -]", self.word)))

    @property
    def is_topic(self) -> bool:
        """False for adjectives, which the tagger takes for nouns."""
        last = self.word.split()[-1]
        if self.is_japanese or self.key in KNOWN_NAMES:
            return True
        if self.is_name:
            return self.is_compound or not is_nationality(last)
        return bool(lemma(last)) or not ADJECTIVE_ENDING.search(last)


def _is_common_word(word: str) -> bool:
    return bool(lemma(word) or word.endswith(_COMMON_ENDINGS))


def find_terms(articles: Sequence[Article], tokenizer: Tokenizer) -> dict[str, Term]:
    """Fill in each article's `terms`. Texts past the budget are searched for the terms of those within it."""
    vocabulary: dict[str, Term] = {}
    budgets = {True: _JAPANESE_BUDGET, False: _ENGLISH_BUDGET}
    texts = [(article, article.title, IN_TITLE) for article in articles]
    texts += [(article, article.summary, IN_SUMMARY) for article in articles]
    unread = []
    for article, text, weight in texts:
        is_japanese = bool(JAPANESE_LETTER.search(text))
        budgets[is_japanese] -= len(text)
        if budgets[is_japanese] < 0:
            unread.append((article, text, weight))
            continue
        for key in _read(text, tokenizer, vocabulary):
            article.terms.setdefault(key, weight)
    if unread:
        index = TextIndex(text for _, text, _ in unread)
        for key in vocabulary:
            for article, _, weight in (unread[number] for number in index.find(key)):
                article.terms.setdefault(key, weight)
    return vocabulary


def _read(text: str, tokenizer: Tokenizer, vocabulary: dict[str, Term]) -> Iterator[str]:
    """The keys of a text's terms, each noted in the vocabulary."""
    words = _LONG_WORD.findall(text)
    is_title_case = not JAPANESE_LETTER.search(text) and sum(map(str.islower, words)) * 4 < len(words)
    for phrase in compounds(text, tokenizer.tokenize(text)):
        for run in _runs(_units(phrase.tokens, text)):
            for units in _stretches(run):
                tokens = tuple(token for unit in units for token in unit)
                word = _POSSESSIVE.sub("", text[tokens[0].start : tokens[-1].end])
                key = _word_key(word)
                if len(key) < 2 or key in STOP_WORDS or not _is_term(units, word):
                    continue
                term = vocabulary.setdefault(key, Term(key, tokens, len(units) > 1))
                are_capitals_due = is_title_case or _has_borrowed_capital(
                    text, tokens[0].start, tokens[-1].end
                )
                capitals = _capitals(word, are_capitals_due)
                term.capitals += capitals
                # A spelling that grammar or shouting did not force is the one to show.
                term.spellings[word] += 3 if capitals and not word.isupper() else 1
                yield key


def _units(tokens: Sequence[Token], text: str) -> list[_Unit]:
    units = [[tokens[0]]]
    for token in tokens[1:]:
        last = units[-1][-1]
        gap = text[last.end : token.start]
        is_latin = last.surface.isascii() and token.surface.isascii() and gap != " " and gap != "/"
        is_katakana = not gap and _KATAKANA.fullmatch(last.surface + token.surface)
        is_given_name = token.pos[2] == "人名" == last.pos[2] and token.pos[1] != "接尾" and not gap
        # The second letter of a given name that the dictionary lacks: 翔|平.
        is_tail = last.pos[3] == "名" and len(token.surface) == 1 and token.surface not in TITLES and not gap
        if is_latin or is_katakana or is_given_name or is_tail:
            units[-1].append(token)
        else:
            units.append([token])
    return units


def _runs(units: list[_Unit]) -> Iterator[list[_Unit]]:
    """A compound, cut at titles and after possessives: Acme's|new lamp, Acme|CEO|Jo Lee."""
    run: list[_Unit] = []
    for unit in units:
        is_break = _word_key("".join(token.surface for token in unit)) in _BREAKS
        if not is_break:
            run.append(unit)
        if is_break or _POSSESSIVE.search(unit[-1].surface):
            yield run
            run = []
    yield run


def _stretches(run: list[_Unit]) -> Iterator[list[_Unit]]:
    for start in range(len(run)):
        for end in range(start + 1, min(start + _MAX_UNITS, len(run)) + 1):
            yield run[start:end]


def _is_term(units: list[_Unit], word: str) -> bool:
    first, last = units[0][0], units[-1][-1]
    if first.pos[1] in ("接尾", "数") or first.pos[0] == "number" or not word[0].isalnum():
        return False
    if last.pos[0] == "接頭詞" or (last.pos[1] == "数" and len(units[-1]) == 1):
        return False
    if word[0].isdigit() and not word[-1].isupper():  # 5G is a term; 10th and 3-day are not
        return False
    if last.pos[0] == "number" and len(units[-1]) == 1:  # a model, as in RTX 4090
        return word[0].isupper() and not _YEAR.fullmatch(last.surface) and _is_content(units[-2])
    if first.base in _NEVER_FIRST:
        return False
    if word.islower() and word.isascii() and not (_is_content(units[0]) and _is_content(units[-1])):
        return False
    return any(map(_is_content, units))


def _is_content(unit: _Unit) -> bool:
    surface = "".join(token.surface for token in unit)
    return _word_key(surface) not in STOP_WORDS and (len(unit) > 1 or bool(meaningful_nouns(unit)))


def _has_borrowed_capital(text: str, start: int, end: int) -> bool:
    """At the start of a sentence, or inside a longer name: the Pro of Lumo Pro is no name by itself."""
    before = text[:start].rstrip(" \"'‘“([")
    if not before or before[-1] in ".!?:|–—":
        return True
    is_in_name = _NAME_BEFORE.search(text[:start][-40:]) or _NAME_AFTER.match(text, end)
    return bool(is_in_name) and " " not in text[start:end]


def _capitals(word: str, are_capitals_due: bool) -> int:
    """1 if the spelling shows a name, -1 if it shows a common word, and 0 if it shows neither."""
    parts = [part for part in word.split() if not part[0].isdigit()]
    if any(part.islower() for part in parts):
        return -1
    return int(not are_capitals_due or all(map(_INNER_CAPITAL.search, parts)))

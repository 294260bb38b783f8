"""A passage as the opinion models see it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise
from math import log1p, sqrt
from urllib.parse import urlsplit

from webref.analysis.opinion import aspects
from webref.analysis.opinion.clauses import main_role, split_clauses
from webref.analysis.opinion.cues import find_cues
from webref.analysis.opinion.evaluations import Evaluation, evaluate
from webref.analysis.opinion.target import MARK, Target, mask
from webref.learning.evidence import Clue, Evidence
from webref.learning.linear import Features
from webref.text.scripts import JAPANESE_LETTER
from webref.text.words import Tokenizer

# The size of each kind of feature, chosen by cross-validation. The smaller, the less is learned from it.
_BY_SIDE, _BY_WORD, _FACT, _BESIDE, _WORDS = 1 / 3, 0.6, 0.5, 0.3, 2
# Fewer characters than this are little but the target.
_BARE = 8


class Appraisal:
    def __init__(self, passage: str, target: Target | None, tokenizer: Tokenizer) -> None:
        self._target = target or Target("")
        self._text, self._form = mask(passage, target)
        self._clauses = split_clauses(self._text)
        self._evaluations: list[Evaluation] = []
        self._words: list[list[str]] = []
        for sentence, clauses in groupby(self._clauses, lambda clause: clause.sentence):
            tokens = tokenizer.tokenize(sentence)
            cues = find_cues(sentence, tokens)
            self._words.append([token.base.lower() for token in tokens])
            for clause in clauses:
                self._evaluations += evaluate(clause, cues, tokens)
        self.is_go_between = aspects.is_go_between(self._text)
        self._setting = {
            f"form_{self._form}": 1,
            f"role_{main_role(self._clauses)}": 1,
            "own_site": self._target.is_own,
            "length": log1p(len(self._text) / 100),
        }

    @cached_property
    def evidence(self) -> Evidence:
        clues = [Clue(each.is_praise, self._clue_features(each)) for each in self._evaluations]
        return Evidence(clues, self._passage_features())

    def _clue_features(self, evaluation: Evaluation) -> Features:
        """Whether this is the writer's verdict on the target."""
        clause, cue = evaluation.clause, evaluation.cue
        features = {**dict.fromkeys(evaluation.traits, 1.0), **self._setting, "any": 1}
        side = "praise" if evaluation.is_praise else "complaint"
        word = clause.sentence[cue.start : cue.end].lower()
        return {
            **features,
            # Praise and complaint may differ a little, and so may each word, known by its stem.
            **{f"{side}:{name}": value * _BY_SIDE for name, value in features.items()},
            f"word={word[: 6 if word.isascii() else 3]}": _BY_WORD,
        }

    def _passage_features(self) -> Features:
        url = self._target.url
        facts = {
            **self._setting,
            "japanese": bool(JAPANESE_LETTER.search(self._text)),
            "mentions": log1p(self._text.count(MARK)),
            "clauses": log1p(len(self._clauses)),
            "exclaims": "!" in self._text,
            "bare": len(self._text) < _BARE,
            "home_page": bool(url) and len(urlsplit(url).path) < 2,
        }
        # What follows the last "but" is what the writer means.
        turns = [
            each for each in self._evaluations if each.clause.follows_but and each.cue.source != "denial"
        ]
        if turns:
            facts["but_praise" if turns[-1].is_praise else "but_complaint"] = 2
        return {
            **{name: value * _FACT for name, value in facts.items()},
            **_spread("beside", self._beside_target(), _BESIDE),
        }

    @cached_property
    def object_features(self) -> Features:
        """Whether a verdict is on the linked page, or on the thing that it presents."""
        anchor = self._target.words
        listed = [each for each in self._evaluations if each.cue.source in ("strong", "weak")]
        # A verdict on no other noun is on the one in the anchor text.
        fallback = aspects.judged_object(anchor, len(anchor), len(anchor))
        objects = Counter(
            aspects.judged_object(each.clause.sentence, each.cue.start, each.cue.end) or fallback
            for each in listed
        )
        share = 1 / max(1, len(listed))
        url = urlsplit(self._target.url or "")
        return {
            **{name: share * count for name, count in objects.items() if name},
            f"form_{self._form}": 1,
            f"role_{main_role(self._clauses)}": 1,
            "word_for_pages": share * sum(each.cue.is_about_page for each in listed),
            "any_word_for_pages": any(each.cue.is_about_page for each in listed),
            "anchor_names_page": bool(aspects.PAGE_NOUN.search(anchor)),
            "names_page": bool(aspects.PAGE_NOUN.search(self._text)),
            "names_thing": bool(aspects.THING_NOUN.search(self._text)),
            "uses_thing": bool(aspects.USES_THING.search(self._text)),
            "reads_page": bool(aspects.READS_PAGE.search(self._text)),
            "home_page": bool(url.netloc) and len(url.path) < 2,
            "article_address": bool(aspects.ARTICLE_ADDRESS.search(url.geturl())),
            "product_address": bool(aspects.PRODUCT_ADDRESS.search(url.geturl())),
            **_spread("word", self._word_grams(), _WORDS),
        }

    def _word_grams(self) -> Iterator[str]:
        for words in self._words:
            yield from words
            yield from map(" ".join, pairwise(["^", *words, "$"]))

    def _beside_target(self) -> Iterator[str]:
        for words in self._words:
            padded = ["^", "^", *words, "$", "$"]
            for at in (at for at, word in enumerate(padded) if MARK.lower() in word):
                for first, last in ((-2, 0), (-1, 0), (1, 2), (1, 3)):
                    yield f"{first} {' '.join(padded[at + first : at + last])}"


def _spread(kind: str, names: Iterator[str], length: float) -> Features:
    """A vector of this length, so that a long passage counts no more than a short one."""
    distinct = dict.fromkeys(names)
    return {f"{kind}={name}": length / sqrt(len(distinct)) for name in distinct}

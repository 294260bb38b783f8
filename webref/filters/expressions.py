"""A parsed filter expression, and what it matches."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from webref.filters.keywords import Keyword, Span, merge
from webref.filters.published import Dated, Published
from webref.text.differences import deleted_words

# No phrase runs across this.
APART = "\0"


@dataclass(frozen=True)
class Synonyms:
    """Keywords that count as one: an edit that swaps one for another brings nothing new."""

    keywords: tuple[Keyword, ...]

    def find(self, text: str) -> list[Span]:
        return [span for keyword in self.keywords for span in keyword.find_in_prose(text)]


@dataclass(frozen=True)
class Hit:
    """The keywords that made a change a hit. That of `NOT x` has none."""

    terms: tuple[Synonyms, ...] = ()

    @classmethod
    def of_words(cls, words: Iterable[str]) -> Self:
        """For a site's triggers: each word or phrase, and those that begin so."""
        terms = []
        for word in words:
            with suppress(ValueError):  # nothing but invisible characters
                terms.append(Synonyms((Keyword(word, is_prefix=True),)))
        return cls(tuple(terms))

    def find(self, text: str) -> list[Span]:
        """What to highlight in a text of the change, or in an excerpt of it."""
        return merge(span for term in self.terms for span in term.find(text))


@dataclass(frozen=True)
class Expression:
    operator: Literal["and", "or", "not"]
    operands: "tuple[Expression | Synonyms | Published, ...]"

    def match(
        self,
        text: str | None,
        old_text: str | None = None,
        context: str | None = None,
        dated: Dated | None = None,
    ) -> Hit | None:
        """The context counts as part of the text, which for a removal is `old_text`.

        An edit needs a keyword that it brings, that it deletes outright, or that its context holds.
        """
        said, context = text or old_text, context or ""
        if not said:
            return None
        found = self.evidence(context + APART + said, dated)
        if not text or not old_text or text == old_text or found == []:
            return None if found is None else Hit(tuple(found))
        terms = [term for term in found or () if term.find(context) or not term.find(old_text)]
        if not terms and (before := self.evidence(context + APART + old_text, dated)):
            deleted = APART.join(deleted_words(old_text, text))
            # Words that were only moved are deleted in one place and put in at another.
            fewer = (term for term in before if len(term.find(text)) < len(term.find(old_text)))
            terms = [term for term in fewer if term.find(deleted)]
        return Hit(tuple(terms)) if terms else None

    def holds(self, texts: Iterable[str], dated: Dated | None = None) -> bool:
        """Of these texts taken together, whatever is new in them: what a search asks."""
        return self.evidence(APART.join(texts), dated) is not None

    @cached_property
    def asks_dates(self) -> bool:
        return any(
            one.asks_dates if isinstance(one, Expression) else isinstance(one, Published)
            for one in self.operands
        )

    @cached_property
    def wanted(self) -> Hit:
        """Every keyword that is not under a NOT."""
        terms: list[Synonyms] = []
        for one in self.operands if self.operator != "not" else ():
            if not isinstance(one, Published):
                terms += one.wanted.terms if isinstance(one, Expression) else (one,)
        return Hit(tuple(terms))

    def evidence(self, text: str, dated: Dated | None = None) -> list[Synonyms] | None:
        """The terms in the text that make the expression true, or None if it is false."""
        results = [_evidence(operand, text, dated) for operand in self.operands]
        true = [result for result in results if result is not None]
        if self.operator == "not":
            return None if true else []
        if len(true) < (len(results) if self.operator == "and" else 1):
            return None
        return [term for result in true for term in result]


def _evidence(
    operand: Expression | Synonyms | Published, text: str, dated: Dated | None
) -> list[Synonyms] | None:
    if isinstance(operand, Published):
        return [] if operand.holds(dated) else None
    if isinstance(operand, Synonyms):
        return [operand] if operand.find(text) else None
    return operand.evidence(text, dated)

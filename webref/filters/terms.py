"""What a full-text index holds of a text, and what to ask it for the rows that an expression may match.

Stored rows keep their terms, so a change to `terms_of`, or to folding, needs a migration.
"""

import re
from collections.abc import Iterable
from operator import add
from typing import Literal, NamedTuple

from webref.filters.expressions import APART, Expression, Synonyms
from webref.filters.keywords import URL, Keyword, folded_text
from webref.filters.published import Published
from webref.text.scripts import SPACED_LETTER

# A word, or else a run of a script without spaces.
_RUN = re.compile(rf"({SPACED_LETTER}+)|((?:(?!{SPACED_LETTER})[^\W_])+)")
_IN_URL = "§"
_LONGEST_WORD = 40
# PostgreSQL indexes a megabyte of one row.
_MAX_BYTES = 900_000
# FTS5's parser has a short stack. What lies deeper is left to the matcher.
_MAX_DEPTH = 12


class Term(NamedTuple):
    text: str
    is_prefix: bool = False


class Lookup(NamedTuple):
    """It finds every row that matches, and if it is exact, no other."""

    operator: Literal["and", "or"]
    operands: "tuple[Lookup | Term, ...]"
    is_exact: bool


def terms_of(texts: Iterable[str | None]) -> str:
    """Words, and of Japanese each pair of neighbours and each run's last character, with spaces."""
    text = folded_text(APART.join(filter(None, texts))).text
    terms = _terms(text)
    if "://" in text:
        terms = _terms(URL.sub(" ", text)) | {_IN_URL + term for term in _terms(" ".join(URL.findall(text)))}
    joined = " ".join(sorted(terms)).encode()
    return (joined if len(joined) <= _MAX_BYTES else joined[:_MAX_BYTES].rpartition(b" ")[0]).decode()


def _terms(folded: str) -> set[str]:
    terms: set[str] = set()
    for word, run in _RUN.findall(folded):
        if word:
            terms.add(word[:_LONGEST_WORD])
        else:
            terms.update(map(add, run, run[1:]), run[-1])
    return terms


def lookup_for(node: Expression | Synonyms | Published, depth: int = 0) -> Lookup | None:
    """None where any row may match, as for `NOT a`."""
    if isinstance(node, Synonyms):
        return joined("or", [_of_keyword(keyword) for keyword in node.keywords])
    if isinstance(node, Published) or node.operator == "not" or depth > _MAX_DEPTH:
        return None
    return joined(node.operator, [lookup_for(operand, depth + 1) for operand in node.operands])


def joined(operator: Literal["and", "or"], lookups: list[Lookup | None]) -> Lookup | None:
    known = tuple(filter(None, lookups))
    is_whole = len(known) == len(lookups)
    if not known or (operator == "or" and not is_whole):
        return None
    return Lookup(operator, known, is_whole and all(one.is_exact for one in known))


def _of_keyword(keyword: Keyword) -> Lookup | None:
    text = " ".join(keyword.words)
    terms: list[Lookup | Term] = []
    for found in _RUN.finditer(text):
        word, run = found.groups()
        if word:
            term = Term(word[:_LONGEST_WORD], keyword.is_prefix and found.end() == len(text))
            in_url = term._replace(text=_IN_URL + term.text)
            terms.append(Lookup("or", (term, in_url), False) if keyword.is_address else term)
        else:
            terms += map(Term, map(add, run, run[1:])) if run[1:] else [Term(run, is_prefix=True)]
    is_exact = len(terms) == 1 and len(text) < _LONGEST_WORD and bool(_RUN.fullmatch(text))
    return Lookup("and", tuple(dict.fromkeys(terms)), is_exact) if terms else None

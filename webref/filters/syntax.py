"""Reads a filter expression as typed on an English or Japanese keyboard."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from webref.errors import InputError
from webref.filters.expressions import Expression, Synonyms
from webref.filters.keywords import Keyword
from webref.filters.published import TERM, Published

if TYPE_CHECKING:
    from lark import Lark, ParseTree, Token

# Far beyond what a person writes, and far below Python's limit on recursion.
MAX_NESTING = 32
# Room for several hundred synonyms.
MAX_LENGTH = 10_000

_GRAMMAR = r"""
?any: all ((_OR | _COMMA) all)*
?all: operand (_AND? operand)*
?operand: synonyms | negation | _OPEN any _CLOSE
negation: _NOT operand
synonyms: (WORD | PHRASE) ("|" (WORD | PHRASE))*

_OR.2: /or(?![^\s()"「])/i
_AND.2: /(and|&&?)(?![^\s()"「])/i
_NOT.2: /not(?![^\s()"「])|-(?=[^\s\d])/i
_OPEN: "("
_CLOSE: ")"
PHRASE: /"[^"]*"|「[^」]*」/
_COMMA: /[,、]/
// A comma may stand within a number, and a quotation mark after one, for inches.
WORD: /([^\s()|"「」,、]|(?<=\d),(?=\d{3}(?!\d))|(?<=\d)"(?![^\s)|,、]))+/
%ignore /\s+/
"""
# One character for one, so that positions hold.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("“”｢｣『』､", '""「」「」、')


class ExpressionError(InputError):
    def __init__(self, problem: str, index: int, **blanks: object) -> None:
        self.position, self._problem, self._blanks = index + 1, problem, blanks
        super().__init__(self.worded(str))

    def worded(self, translate: Callable[[str], str]) -> str:
        frame = translate("bad filter expression at character {position}: {problem}")
        return frame.format(position=self.position, problem=translate(self._problem).format(**self._blanks))


class _Commas:
    """One between two keywords or groups means OR. Any other is dropped."""

    always_accept = ()

    def process(self, stream: "Iterator[Token]") -> "Iterator[Token]":
        comma, last = None, ""
        for token in stream:
            if token.type == "_COMMA":
                comma = token
                continue
            if (
                comma
                and last in ("WORD", "PHRASE", "_CLOSE")
                and token.type in ("WORD", "PHRASE", "_OPEN", "_NOT")
            ):
                yield comma
            comma, last = None, token.type
            yield token


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="any", parser="lalr", lexer="basic", postlex=_Commas())


@lru_cache(256)
def parse(expression: str) -> Expression:
    """Raises ExpressionError, which says what is wrong and where."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(expression) > MAX_LENGTH:
        raise ExpressionError("it is longer than {limit:,} characters", MAX_LENGTH, limit=MAX_LENGTH)
    text = expression.translate(_NARROW)
    try:
        _check_nesting(text)
        return Expression("and", (_build(_parser().parse(text)),))
    except UnexpectedCharacters as error:
        raise ExpressionError("this quotation mark has no partner", error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise ExpressionError("a word or phrase is missing at the end", len(text.rstrip())) from None
        problem = "a word or phrase must come before '{token}'"
        if error.token.type == "_CLOSE":
            problem = "a word or phrase is missing before ')'"
        elif error.token == "|":
            problem = "'|' goes between two words or phrases; between groups, write OR"
        elif "_OPEN" not in error.expected:
            problem = "a word or phrase must follow '|'"
        raise ExpressionError(problem, error.token.start_pos or 0, token=error.token) from None


def listed(expression: str) -> list[str]:
    """The expressions between the commas outside any parentheses. Raises ExpressionError."""
    parse(expression)
    cuts, depth = [-1], 0
    for token in _parser().lex(expression.translate(_NARROW)):
        depth += (token.type == "_OPEN") - (token.type == "_CLOSE")
        if token.type == "_COMMA" and not depth:
            cuts.append(token.start_pos or 0)
    return [expression[start + 1 : end].strip() for start, end in pairwise([*cuts, len(expression)])]


def _check_nesting(text: str) -> None:
    """Parentheses must pair up, and with NOT they must stay within the limit."""
    opened: list[tuple[int, int]] = []  # the position of each open parenthesis, and the depth inside it
    negations = 0
    for token in _parser().lex(text):
        position = token.start_pos or 0
        depth = (opened[-1][1] if opened else 0) + negations + 1
        if token.type in ("_OPEN", "_NOT") and depth > MAX_NESTING:
            raise ExpressionError("it nests more than {limit} deep", position, limit=MAX_NESTING)
        negations = negations + 1 if token.type == "_NOT" else 0
        if token.type == "_OPEN":
            opened.append((position, depth))
        elif token.type == "_CLOSE":
            if not opened:
                raise ExpressionError("this ')' was never opened", position)
            opened.pop()
    if opened:
        raise ExpressionError("this '(' is never closed", opened[-1][0])


def _build(tree: "ParseTree") -> Expression | Synonyms | Published:
    if tree.data == "synonyms":
        tokens = list(tree.scan_values(bool))
        dates = [_published(token) for token in tokens if TERM.fullmatch(token)]
        if dates and len(tokens) > 1:
            raise ExpressionError("'|' joins no dates; write OR", tokens[0].start_pos or 0)
        return dates[0] if dates else Synonyms(tuple(map(_keyword, tokens)))
    operands = tuple(_build(child) for child in tree.children if not isinstance(child, str))
    return Expression("or" if tree.data == "any" else "and" if tree.data == "all" else "not", operands)


def _published(token: "Token") -> Published:
    try:
        return Published.parse(token.partition(":")[2])
    except ValueError:
        problem = "write a date as published:30d, published:2026-03 or published:2026-01-01..2026-03-31"
        raise ExpressionError(problem, token.start_pos or 0) from None


def _keyword(token: "Token") -> Keyword:
    position = token.start_pos or 0
    is_phrase = token.type == "PHRASE"
    text = token[1:-1] if is_phrase else token.rstrip("*")
    if "*" in text and not is_phrase:
        raise ExpressionError("'*' may only end a word", position + text.index("*"))
    try:
        return Keyword(text, is_prefix=token.endswith("*"))
    except ValueError:
        raise ExpressionError("there is nothing to look for here", position) from None

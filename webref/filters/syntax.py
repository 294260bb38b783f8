"""Reads a filter expression as typed on an English or Japanese keyboard."""

from functools import cache, lru_cache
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
?any: all (_OR all)*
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
WORD: /[^\s()|"「」]+/
%ignore /\s+/
"""
# One character for one, so that positions hold.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("“”｢｣", '""「」')


class ExpressionError(InputError):
    def __init__(self, problem: str, index: int) -> None:
        self.position = index + 1
        super().__init__(f"bad filter expression at character {self.position}: {problem}")


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="any", parser="lalr", lexer="basic")


@lru_cache(256)
def parse(expression: str) -> Expression:
    """Raises ExpressionError, which says what is wrong and where."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(expression) > MAX_LENGTH:
        raise ExpressionError(f"it is longer than {MAX_LENGTH:,} characters", MAX_LENGTH)
    text = expression.translate(_NARROW)
    try:
        _check_nesting(text)
        return Expression("and", (_build(_parser().parse(text)),))
    except UnexpectedCharacters as error:
        raise ExpressionError("this quotation mark has no partner", error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise ExpressionError("a word or phrase is missing at the end", len(text.rstrip())) from None
        problem = f"a word or phrase must come before '{error.token}'"
        if error.token.type == "_CLOSE":
            problem = "a word or phrase is missing before ')'"
        elif error.token == "|":
            problem = "'|' goes between two words or phrases; between groups, write OR"
        elif "_OPEN" not in error.expected:
            problem = "a word or phrase must follow '|'"
        raise ExpressionError(problem, error.token.start_pos or 0) from None


def _check_nesting(text: str) -> None:
    """Parentheses must pair up, and with NOT they must stay within the limit."""
    opened: list[tuple[int, int]] = []  # the position of each open parenthesis, and the depth inside it
    negations = 0
    for token in _parser().lex(text):
        position = token.start_pos or 0
        depth = (opened[-1][1] if opened else 0) + negations + 1
        if token.type in ("_OPEN", "_NOT") and depth > MAX_NESTING:
            raise ExpressionError(f"it nests more than {MAX_NESTING} deep", position)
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

"""Whether a stretch of folded text is a word of its own, and not part of a longer one."""

import re

from webref.text.scripts import ANY_KANJI, HIRAGANA, KATAKANA, SPACED_LETTER
from webref.text.words import Token, Tokenizer

# The words round a name decide how it is cut, and those further off do not. This keeps a long line linear.
_CONTEXT = 24
_LONGEST_URL = 200
_IN_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]*\Z")
# C is not in C++ or C#, AT not in AT&T, and Don not in don't.
_GOES_ON = re.compile(rf"\+\+|#(?!\w)|&{SPACED_LETTER}|'t\b|_{SPACED_LETTER}")
_CAME_BEFORE = re.compile(rf"{SPACED_LETTER}[&_]\Z")
_IS_SPACED = re.compile(SPACED_LETTER).fullmatch
# Two letters that may belong to one Japanese word.
_MAY_JOIN = re.compile(f"[{KATAKANA}]{{2}}|[{ANY_KANJI}{HIRAGANA}]{{2}}")
_KATAKANA = re.compile(f"[{KATAKANA}]+")
# These make a common word of what they follow: 楽天的, 楽天家, 楽天主義.
_DERIVING = frozenset(("的", "家", "性", "主義"))
# A run of katakana that the dictionary lacks comes as one token. Parts this long are words, not syllables.
_LEAST_NAME, _LEAST_REST = 4, 3


def is_whole_word(text: str, start: int, end: int, tokenizer: Tokenizer) -> bool:
    """For a keyword's match, which already ends where Latin letters and digits do."""
    before = text[max(start - _LONGEST_URL, 0) : start]
    if _IN_ADDRESS.search(before):
        return False
    if _IS_SPACED(text[end - 1]) and _GOES_ON.match(text, end):
        return False
    if _IS_SPACED(text[start]) and _CAME_BEFORE.search(before[-2:]):
        return False
    if text[start] == "." and _IS_SPACED(before[-1:]):  # .NET is not in example.net
        return False
    joins_before = bool(before and _MAY_JOIN.match(text, start - 1))
    joins_after = bool(_MAY_JOIN.match(text, end - 1))
    if not joins_before and not joins_after:
        return True
    offset = max(start - _CONTEXT, 0)
    tokens = tokenizer.tokenize(text[offset : end + _CONTEXT])
    start, end = start - offset, end - offset
    if joins_before and any(token.start < start < token.end for token in tokens):
        return False
    return not joins_after or all(_lets_end(token, start, end) for token in tokens)


def _lets_end(token: Token, start: int, end: int) -> bool:
    if token.start == end:
        return token.surface not in _DERIVING
    if not token.start < end < token.end:
        return True
    if _KATAKANA.fullmatch(token.surface):  # アマゾン in アマゾンプライム, but not ライン in ラインナップ
        return end - start >= _LEAST_NAME and token.end - end >= _LEAST_REST
    is_organisation = token.pos[1:3] == ("固有名詞", "組織")  # 日立 in 日立製作所
    return is_organisation and token.start == start and token.end - end > 1

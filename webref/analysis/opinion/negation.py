"""Whether a word is negated."""

import re
from collections.abc import Sequence

from webref.text.words import Token

_ENGLISH = re.compile(
    r"(?:\b(?:not(?! only| just)|no|never|hardly|cannot|nothing|neither|nor|without|far from|less|least)|n't)"
    r"(?: (?!but\b|and\b)[\w']+){0,3} $",
    re.IGNORECASE,
)
_NEGATORS = frozenset("ない 無い なし 無し ぬ 難い がたい かねる".split())
# A negation reaches back through these, as in 便利だとは思えない and 勧めるほどのものではない.
_CARRIERS = frozenset(
    """する できる 出来る れる られる せる なる なれる ある いる てる おる くれる
    いう 言う いえる 言える 思う 思える 感じる もの こと 事 ところ 点 わけ 訳 ほど よう そう さ 感 性 気
    あまり あんまり 全く まったく 全然 ほとんど 特に そんなに それほど さほど 決して""".split()
)
# 良いのではないか praises, and so does 便利じゃない？ Nor is 速くなければ a denial.
_NO_DENIAL = re.compile(r"(?:か(?![っら])|で(?:しょう|す)か|だろうか|の?\?|かな|と|ば)")
_REACH = 8


def is_negated(before: str, following: Sequence[Token]) -> bool:
    """By the English text before the word, or the Japanese tokens after it."""
    if _ENGLISH.search(before):
        return True
    negated = False
    for place, token in enumerate(following[:_REACH]):
        if token.base in _NEGATORS or (token.base, token.pos[0]) == ("ん", "助動詞"):
            rest = "".join(each.surface for each in following[place + 1 : place + 4])
            negated ^= not _NO_DENIAL.match(rest)
        elif not _carries(token):
            break
    return negated


def _carries(token: Token) -> bool:
    if token.pos[0] == "助詞":
        return token.surface not in ("から", "ので", "けど", "し", "だけ", "しか") and (
            token.pos[1] != "接続助詞" or token.surface in ("て", "で")
        )
    return token.pos[0] == "助動詞" or token.base in _CARRIERS

"""How an answer is compared with a label.

None of it comes from webref, so that no change to the product can move the yardstick.
"""

import hashlib
import re
import unicodedata
from difflib import SequenceMatcher

_LEGAL_FORM = re.compile(
    r"\b(?:the|co|company|corp|corporation|gmbh|inc|incorporated|limited|llc|llp|ltd|plc|pty)\b"
    r"|(?:株式|有限|合同)会社|\([株有]\)|(?:一般|公益)?[社財]団法人|医療法人(?:社団)?"
    r"|(?:特定非営利活動|(?:認定)?npo|国立大学|学校|社会福祉)法人"
)
_KANA_OR_KANJI = re.compile("[\u3041-\u30ff\u4e00-\u9fff]")


def letters(text: str | None) -> str:
    """The letters and digits of a text, whatever their case and width."""
    return "".join(filter(str.isalnum, _fold(text)))


def bare_name(name: str | None) -> str:
    """The letters of a name without its legal form, unless that is all of it."""
    return letters(_LEGAL_FORM.sub("", _fold(name))) or letters(name)


def is_japanese(text: str) -> bool:
    return bool(_KANA_OR_KANJI.search(text))


def overlap(one: str | None, other: str | None) -> float:
    """The longest run of letters in both texts, as a share of their mean length."""
    one, other = letters(one), letters(other)
    if one == other:
        return 1.0
    shared = SequenceMatcher(a=one, b=other, autojunk=False).find_longest_match().size
    return 2 * shared / (len(one) + len(other))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _fold(text: str | None) -> str:
    return unicodedata.normalize("NFKC", text or "").casefold()

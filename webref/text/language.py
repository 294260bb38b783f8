"""Which language a text is in."""

import re

from webref.text.scripts import JAPANESE_LETTER, KANA_LETTER

_ENGLISH_WORD = re.compile(r"\b(?:the|and|of|to|with|for|this|that|is|are|you|from)\b", re.IGNORECASE)
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(?![a-z])")
# Enough to get past a long menu.
_SAMPLE = 20_000


def guess_language(text: str, declared: str | None = None) -> str | None:
    """`ja`, `en` or another declared language. The text wins, as themes often declare theirs wrongly."""
    sample = text[:_SAMPLE]
    kana, english = len(KANA_LETTER.findall(sample)), len(_ENGLISH_WORD.findall(sample))
    if kana > english:
        return "ja"
    # Running English has one of those words in about every thirty characters.
    if english * 150 > len(sample):
        return "en"
    if tag := _LANGUAGE_TAG.match((declared or "").strip().lower()):
        return "ja" if tag[0] == "jp" else tag[0]
    return "ja" if JAPANESE_LETTER.search(sample) else "en" if english else None

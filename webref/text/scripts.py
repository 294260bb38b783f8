"""The scripts of Japanese, as ranges to put between the brackets of a regular expression."""

import re

HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヺー"  # with the mark of a long vowel
KANJI = "一-鿿"  # without 々, which only repeats the one before
JAPANESE = HIRAGANA + KATAKANA + KANJI

# ー is no proof of Japanese, since it also serves as a dash.
KANA_LETTER = re.compile(f"[{HIRAGANA}ァ-ヺｦ-ﾝ]")
JAPANESE_LETTER = re.compile(f"[{HIRAGANA}ァ-ヺｦ-ﾝ{KANJI}々]")

"""The scripts of Japanese, as ranges to put between the brackets of a regular expression."""

import re

HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヺー"  # with the mark of a long vowel
KANJI = "一-鿿"  # without 々, which only repeats the one before
ANY_KANJI = f"{KANJI}㐀-䶿々"  # with that mark, and the rare ones of names
HALF_WIDTH_KANA = "ｦ-ﾟ"
JAPANESE = HIRAGANA + KATAKANA + KANJI

# ー is no proof of Japanese, since it also serves as a dash.
KANA_LETTER = re.compile(f"[{HIRAGANA}ァ-ヺｦ-ﾝ]")
JAPANESE_LETTER = re.compile(f"[{HIRAGANA}ァ-ヺｦ-ﾝ{KANJI}々]")
# A letter or digit of a script that puts spaces between words: not kana, kanji, Hangul or Thai.
SPACED_LETTER = r"[^\W_\u0e00-\u0e7f\u3000-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff]"

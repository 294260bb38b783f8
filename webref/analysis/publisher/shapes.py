"""What a name says of itself, and how it agrees with an address."""

import re
from collections.abc import Iterator

from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.lexicon import LEGAL_FORM, any_of, body_of
from webref.text.folding import fold, letters
from webref.text.scripts import JAPANESE, JAPANESE_LETTER, KANJI, KATAKANA

_PAGE_WORD = any_of("""
    一覧, 案内, 紹介, 情報, 方法, 方, について, とは, まとめ, 入門, 講座, 規約, 募集, 報告, 記録, 概要, 集,
    表, 編, 選択, 履歴, リンク, 資料, ツール, プログラム, マニュアル, ガイド""")
_SHAPES = {
    "sentence": re.compile(
        rf"ます|です|ません|ました|[をがは][{JAPANESE}]|する|して|[、!]"
        r"|\b(?:how|what|why|your?|is|are|to|best|with)\b"
    ),
    "particle": re.compile(f"[{KATAKANA}{KANJI}a-z][のとでにへ][{KATAKANA}{KANJI}a-z]"),
    "affiliation": re.compile(r"^an? .* company$|^(?:affiliate|member|part) of "),
    "digit": re.compile(r"\d"),
    "hostname": re.compile(r"\w\.[a-z]{2,}$"),
    "bracket": re.compile(r"[(「『\[]"),
    "site_word": re.compile(r"(?:log|notes?|memo|diary|ブログ|ろぐ|日記|メモ|備忘録|雑記|サイト)\W*$"),
    "handle": re.compile(r"^@?[a-z][a-z0-9]*(?:[_-][a-z0-9]+)+$|^[a-z]+\d+$|^[ぁ-ゖー]{2,6}$"),
    "theme": re.compile(r"theme|template|テーマ|wordpress|design"),
    "page_word": re.compile(rf"{_PAGE_WORD}$|\b(?:guide|manual|tutorial|links|archive|introduction)\b"),
}
_PERSON = re.compile(r"(?:Dr\.? )?[A-Z][A-Za-zà-ÿ]*\.?(?: [A-Z]\.?)? [A-Z][A-Za-zà-ÿ'’-]+")
# A Japanese personal name is no longer.
_PERSON_LENGTH = 7


def shape_of(name: str, clues: Clues) -> Iterator[str]:
    folded, japanese = fold(name), JAPANESE_LETTER.search(name)
    yield from (f"shape={shape}" for shape, pattern in _SHAPES.items() if pattern.search(folded))
    if LEGAL_FORM.search(name):
        yield "legal_form"
    if body := body_of(folded):
        yield from ("body", f"body={body}")
    elif _is_japanese_person(name, clues) if japanese else _PERSON.fullmatch(name):
        yield "personal_name"
    yield f"length={min(len(name) // 4 if japanese else name.count(' '), 6)}"
    if japanese:
        return
    if "japanese" in clues.site_features:
        yield "latin_on_japanese_page"
    if " " in name and any(word.islower() and len(word) > 3 for word in name.split()):
        yield "lower_case_words"
    if name.islower():
        yield "lower_case"


def _is_japanese_person(name: str, clues: Clues) -> bool:
    tokens = clues.tokens(name) if len(name) <= _PERSON_LENGTH else []
    return 2 * sum(token.pos[2] == "人名" for token in tokens) > len(tokens)


def likeness(key: str, name: str, labels: list[str]) -> str | None:
    """How a name agrees with any of these parts of an address. Under three letters agree by chance."""
    if key in labels or letters(name) in labels:
        return "same"
    if any(len(key) > 2 and key in label for label in labels):
        return "holds_name"
    initials = letters("".join(word[0] for word in name.removeprefix("The ").split() if word[0].isupper()))
    if len(initials) > 1 and initials in labels:
        return "in_name"
    if any(
        len(label) > 2 and (label in key or (len(initials) > 2 and initials in label)) for label in labels
    ):
        return "in_name"
    words = [word for word in map(letters, name.split()) if len(word) > 3]
    return "shares_word" if any(word in label for word in words for label in labels) else None

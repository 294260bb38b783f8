"""Shorter names inside a name, which are offered to the ranker beside it."""

import re
from collections.abc import Iterator

from webref.analysis.publisher.lexicon import any_of, body_of
from webref.analysis.publisher.names import CAPITALISED, FORM_ALONE, LIST_IN_NAME
from webref.text.folding import fold
from webref.text.scripts import JAPANESE

_ENGLISH_BELONGING = any_of(
    "blog, weblog, site, website, home ?page, page, notes?, portfolio, diary, room, journal, log, memo, lab"
)
_JAPANESE_BELONGING = any_of("""
    ホームページ, ブログ, サイト, ページ, 部屋, 日記, 日誌, 雑記帳?, 備忘録, メモ帳?, ノート, ポートフォリオ,
    置き?場, 記録, hp, blog, web ?site""")
_OWNER = re.compile(
    rf"@?(.+?)(?:['’]s?\s(?:\w+ )?{_ENGLISH_BELONGING}|の\w{{0,6}}?{_JAPANESE_BELONGING})", re.IGNORECASE
)
_GREETING = any_of("welcome to, about, (?:the )?official (?:web ?)?site of, home ?page of, ようこそ")
_JAPANESE_SITE_WORD = any_of("""
    ホームページ, (?:ウェブ|web|コーポレート|採用)?サイト, ブログ, 通販, オンライン(?:ショップ|ストア),
    トップ(?:ページ)?, へようこそ!*, (?<=新聞)(?:デジタル|オンライン|電子版|web), (?<![a-z])hp""")
_ENGLISH_SITE_WORD = any_of(r"""
    official, web ?site, site, home ?page, home, web, online, (?:tech |engineering |developers? )?blog,
    forums?, community, support, help cent(?:er|re), docs, (?:v?[\d.]+\w* )?documentation, wiki, store, shop,
    banner, portfolio, newsroom, rss, feed""")
_SITE_WORDS = re.compile(
    rf"^{_GREETING}\s*"
    rf"|(?:\s?の?(?:公式|オフィシャル)?\s?{_JAPANESE_SITE_WORD}|\s?公式|[\s_-]{_ENGLISH_SITE_WORD})++$",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"(.{2,}?)\s?[(（「『\[]([^()（）]{2,})[)）」』\]]")
_HALVES = re.compile(
    rf"\s?[/／]\s?|,\s|(?<=[{JAPANESE}])[\s・](?=\w)|(?<=[a-zA-Z.])\s(?=[{JAPANESE}])"
    rf"|(?<=\w\w)-(?=[A-Z]\w+ )|(?<=[{JAPANESE}])\s(?=@)|(?<=[A-Z]):(?=[{JAPANESE}])"
)
_PLACE = re.compile(rf"\s(?:by|on|at|@)\s({CAPITALISED})$")
_AND_OTHERS = re.compile(r"(?i),? (?:&|and) (?:\w+ )?(?:authors|contributors|others|affiliates)$")
_DESCRIPTIONS = ("app", "authors", "contributors", "developers", "project", "team")


def shorter_forms(name: str) -> Iterator[tuple[str, str]]:
    """Each with how it was cut out: "Kei" is the owner of "Kei's blog", "Acme" the core of "Acme Forum"."""
    if owner := _OWNER.match(name):
        yield "owner", owner[1]
    elif (core := _SITE_WORDS.sub("", name)) != name:
        yield "core", core
    # In English a name goes on after its brackets: "Event Management (EVM) Institute".
    bracketed = _BRACKETED.fullmatch(name) if name.isascii() else _BRACKETED.match(name)
    if bracketed and not FORM_ALONE.search(name, bracketed.end(1), bracketed.end()):
        yield from (("outside", bracketed[1]), ("inside", bracketed[2]))
    elif others := _AND_OTHERS.search(name):
        yield "head", name[: others.start()]
    elif LIST_IN_NAME.fullmatch(name):
        return
    elif 2 <= len(halves := _HALVES.split(name)) <= 3 and not FORM_ALONE.fullmatch(halves[-1]):
        # A body after a body is its department, and the two make one name.
        if not (body_of(fold(halves[0])) and body_of(fold(halves[-1]))):
            yield from (("head", halves[0]), ("tail", halves[-1]))
    elif place := _PLACE.search(name):
        yield "tail", place[1]
    elif len(words := name.split()) == 2 and words[1] in _DESCRIPTIONS:
        yield "head", words[0]

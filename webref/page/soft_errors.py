"""Recognises replies that were served as the page, but are not it."""

import re
from collections.abc import Iterable
from enum import StrEnum

from webref.text.folding import fold


class SoftError(StrEnum):
    """Each value ends the sentence "the reply is"."""

    ROBOT_CHECK = "a robot check"
    MAINTENANCE = "a maintenance page"
    ERROR = "an error page"
    PLACEHOLDER = "a host's placeholder"
    WAITING_ROOM = "a waiting room"
    GATE = "a sign-in, age or consent gate"
    UNFILLED = "a page that scripts have yet to fill; try `render: true`"
    EMPTY = "empty"
    UNLIKE = "short, and unlike the page: an outage, unless it lasts"
    ELSEWHERE = "another page: a passing redirect, unless it lasts"


# Each pattern is a whole sentence or the start of one, so that writing about these things matches none.
_OPENING = (
    r"^(?:(?:please|sorry|oops|whoops|uh oh|error|http|to continue|but|we(?: a|')re sorry"
    r"|we (?:just )?need to|ただ今|ただいま|只今|現在|申し訳(?:ありません|ございません)が?|[45]\d\d)\W*){0,4}"
)
_SITE = r"(?:(?:(?:the|this|our) )?(?:web ?site|site|service|server|system|page|store)(?: is)?|we(?: a|')re)"
_NOW = r"(?:(?:currently|temporarily) )?"
_SIGNS = {
    # "We are down for maintenance", "ただいまメンテナンス中です"
    SoftError.MAINTENANCE: (
        rf"(?:{_SITE} )?{_NOW}(?:(?:down|closed|offline|unavailable) for|under(?:going)?|performing|in)"
        r" (?:(?:some|scheduled|planned|routine) )*maintenance|briefly unavailable"
        r"|(?:(?:site|scheduled|system) )?maintenance(?: mode| in progress)?$"
        r"|(?:we(?: wi|')ll )?be (?:right )?back(?: soon| shortly)?$"
        r"|.{0,25}メンテナンス(?:作業)?(?:中(?:です|のため.*|につき.*|となっております)?$"
        r"|を(?:行って|実施して)(?:おり|い)ます)"
    ),
    # "Verify you are human", "私はロボットではありません"
    SoftError.ROBOT_CHECK: (
        r"(?:confirm|verify(?:ing)?|prove|mak(?:e|ing) sure|checking)(?: that| if)? you(?: a|')re"
        r" (?:not a (?:ro)?bot|(?:a )?human)|are you (?:a )?(?:robot|human)$|i(?: a|')m not a robot$"
        r"|(?:just a moment|one moment|one more step|attention required|captcha)$"
        r"|checking (?:your browser|if the site connection)"
        r"|(?:robot|bot|security|human) (?:check|verification)$"
        r"|(?:complete|solve) the (?:security check|captcha|challenge)|pardon our interruption"
        r"|press (?:&|and) hold|enable javascript and cookies to continue|you have been blocked"
        r"|(?:our systems have|we(?: ha|')ve) detected unusual|(?:enter|type) the characters you see"
        r"|request (?:unsuccessful|rejected|blocked)"
        r"|.{0,20}(?:ロボット|ボット)では(?:ありません$|ないことを(?:確認|証明))"
        r"|.{0,20}人間であることを(?:確認|証明)|しばらくお待ちください$|画像認証$"
        r"|.{0,12}(?:ブラウザ|接続)を確認(?:しています|中)|セキュリティ(?:チェック|確認|検証)(?:中|を実行|$)"
    ),
    # "404 Not Found", "ページが見つかりません"
    SoftError.ERROR: (
        r"(?:(?:(?:page|file) )?not found|forbidden|access denied|unauthorized|bad (?:gateway|request)"
        r"|too many requests|(?:internal )?server error|gateway time-?out|error(?: [45]\d\d)?)$"
        rf"|(?:database|application|fatal) error(?:$|:)|{_SITE} {_NOW}(?:unavailable|not available)$"
        r"|something went wrong|an? (?:\w+ )?error (?:has )?occurred|establishing a database connection"
        r"|there has been a critical error|rate limit exceeded|the request could not be satisfied"
        r"|(?:the|this|that) (?:requested )?(?:page|url).{0,40}(?:n[o']t (?:be )?found|does ?n[o']t exist)"
        r"|we (?:can(?:no|')t|could ?n[o']t) find (?:the|that|this) page"
        r"|.{0,20}(?:ページ|ファイル)[はが].{0,6}(?:見つかりません|存在しません|表示できません)(?:でした)?$"
        r"|.{0,15}エラーが発生(?:いた)?しました$|(?:システム|サーバー?|データベース接続確立)?エラー$"
        r"|.{0,12}アクセスが(?:集中|拒否|制限)|.{0,15}(?:混み合って|つながりにくく|繋がりにくく)"
        r"|(?:bandwidth|resource) limit (?:exceeded|is reached)|too many connections"
        r"|(?:warning|fatal error): \w+\(\)|(?:could not|unable to) connect to (?:the )?(?:database|mysql)"
        r"|.{0,12}転送量.{0,8}(?:超過|超え|上限)"
    ),
    # "Welcome to nginx", "ドメインの有効期限が切れています"
    SoftError.PLACEHOLDER: (
        r"welcome to nginx$|it works$|apache2? .{0,20}(?:default|test) page|iis windows server$"
        r"|default web ?site page$|(?:(?:this|the|your) )?(?:account|web ?site|site|domain(?: name)?)"
        r" (?:(?:has been|has|is|may be) )?(?:suspended|expired|parked|for sale)$"
        r"|.{0,10}(?:ドメイン|サーバー?|アカウント).{0,12}(?:期限が?切れ|停止されて|凍結されて)"
    ),
    # "You are now in line", "仮想待合室"
    SoftError.WAITING_ROOM: (
        r"(?:virtual|online) waiting room$|waiting room powered by|queue-it$"
        r"|you(?: a|')re (?:now |currently )?(?:in|number [\d,]+ in) (?:the |a |our )?(?:virtual |online )?"
        r"(?:line|queue|waiting room)\b"
        r"|you have been (?:placed|put) in (?:the|a|our) (?:\w+ )?(?:queue|waiting)"
        r"|your (?:place|position|number) in (?:the )?(?:line|queue)"
        r"|(?:仮想|オンライン)待合室$|順番待ち(?:中です|ページ|画面)$|.{0,25}順番に(?:サイト|ページ)[へに]ご案内"
        r"|.{0,12}順番(?:が来|になり)(?:ましたら|次第).{0,12}(?:自動|サイト|ページ)"
    ),
    # "Sign in to continue", "年齢確認"
    SoftError.GATE: (
        r"(?:members only|(?:login|sign[ -]in|password|authentication) required|age verification)$"
        r"|(?:log|sign) ?in to (?:continue|view)|this (?:page|content|site) is password[ -]protected"
        r"|before you continue|(?:accept|enable) cookies to continue"
        r"|are you (?:over |at least )?(?:18|2[01])\b|年齢(?:確認|認証)$|.{0,10}(?:18|20)歳以上ですか"
        r"|.{0,20}ログイン(?:が必要です|してください)$|.{0,20}パスワードで保護されて"
    ),
}
_PATTERNS = {name: re.compile(f"{_OPENING}(?:{signs})") for name, signs in _SIGNS.items()}
_NEEDS_SCRIPTS = re.compile(
    r"\W*(?:(?:now )?loading|読み込み中|.{0,40}(?:enable javascript|javascriptを有効).{0,60})\W*"
)
_SENTENCE_END = re.compile(r"[.!?。|…\n]+| [-–—:] ")


def announced_by(texts: Iterable[str]) -> SoftError | None:
    """What a page's title, headings or first words say that it is."""
    sentences = [part.strip() for text in texts for part in _SENTENCE_END.split(fold(text).replace("’", "'"))]
    return next((error for error, pattern in _PATTERNS.items() if any(map(pattern.match, sentences))), None)


def awaits_scripts(text: str) -> bool:
    """Such as "Loading…" or "Please enable JavaScript"."""
    return _NEEDS_SCRIPTS.fullmatch(fold(text)) is not None

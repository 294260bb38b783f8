"""Words that tell whether a verdict is on a page, or on the thing that the page is about."""

import re

from webref.analysis.opinion.target import MARK
from webref.text.scripts import HIRAGANA, KANJI, KATAKANA

PAGE_NOUN = re.compile(
    r"サイト|ページ|ブログ|記事|エントリ|解説|説明|情報|まとめ|資料|ドキュメント|マニュアル|リファレンス|ガイド"
    r"|チュートリアル|リンク|日記|コラム|連載|掲示板|レポート|レビュー|文章|内容|コンテンツ|スライド|手引き"
    r"|写真|画像|イラスト|データ|サンプル|考察|回答|講座|入門|辞典|図鑑|一覧|広告|図(?![書る])"
    r"|(?<![a-z])(?:hp|wiki|faq|info|information|documentation|docs|advice|content|coverage|analysis|ads"
    r"|(?:(?:web ?)?site|(?:home ?|web ?)?page|blog|article|post|guide|tutorial|resource|write-?up|link"
    r"|overview|introduction|intro|explanation|review|thread|forum|essay|piece|read|list|listing|reference"
    r"|summary|answer|tip|archive|directory|slide|manual|photo|picture|diagram|example|database|source"
    r"|editorial|report|paper|discussion|comparison|collection|newsletter|walkthrough|primer|note)s?)"
    r"(?![a-z])",
    re.IGNORECASE,
)
THING_NOUN = re.compile(
    r"製品|商品|ソフト|アプリ|ツール|ライブラリ|プラグイン|フレームワーク|エディタ|サービス|ゲーム|作品|映画|アニメ"
    rf"|漫画|マンガ|小説|書籍|教科書|一冊|(?<![{KANJI}])[本曲味音](?![{KANJI}])|機能|性能|動作|操作|品質|価格|値段|料金|店"
    r"|料理|バンド|ライブ|番組|動画|イベント|セッション|発表|講演|会社|メーカー|先生|キット"
    r"|\b(?:software|librar(?:y|ies)|compan(?:y|ies)|agency|staff|people|food|music|quality|performance"
    r"|(?:product|tool|app|program|plugin|framework|generator|editor|browser|package|repo|theme|service|game"
    r"|book|novel|film|movie|album|song|band|show|brand|device|model|machine|camera|laptop|phone|feature"
    r"|price|recipe|channel|course|shop|store|restaurant|hotel|room|option|choice|solution|alternative)s?)\b",
    re.IGNORECASE,
)
USES_THING = re.compile(
    r"購入|買[っいう]|使[っいうえ]|導入|採用|愛用|インストール|食べ|[聴聞遊][いきくんび]|動[かきく]|\d円"
    r"|\b(?:buy|bought|use[ds]?|install\w*|tried|runs?|works?|wear|play\w*|supports?)\b|\$\d",
    re.IGNORECASE,
)
READS_PAGE = re.compile(
    r"読[まみむめん]|載っ|掲載|更新|書[かい][れて]|参[考照]|見[てれ]|閲覧|管理人|調べ|検索|たくさん|多数"
    r"|\b(?:read\w*|explain\w*|covers|written|writes?|brows\w+|updated|author|learn\w*|lots of|tons of)\b",
    re.IGNORECASE,
)
ARTICLE_ADDRESS = re.compile(
    r"blog|wiki|docs?\b|article|entry|posts?/|archives|guide|tutorial|slide|/20\d\d/|\.pdf|\.html?$|(?:-[a-z]+){3}"
)
PRODUCT_ADDRESS = re.compile(
    r"/dp/|asin|product|shop|store|item|/apps?/|package|watch\b|github\.com/", re.IGNORECASE
)
_NOUN = re.compile(f"(?P<page>{PAGE_NOUN.pattern})|(?P<thing>{THING_NOUN.pattern})", re.IGNORECASE)
_GO_BETWEEN = re.compile(
    rf"{MARK}(?:さん)?[でがに](?:紹介|おすすめ|オススメ|お?[勧薦]め|絶賛|載っ|見つけ|知っ|買っ|売っ|配布)"
    rf"[{HIRAGANA}]{{0,6}}[たる](?P<mono>[{KANJI}{KATAKANA}A-Za-z]+)"
    rf"|\b(?P<thing>\w+) (?:(?:that|which) [^,.]{{0,40}}{MARK} "
    r"(?:recommend|suggest|praise|review|list|sell|pick)"
    rf"|(?<!is )(?<!are )(?<!was )(?:recommended|reviewed|featured|sold) (?:by|in|on|at) [^,.]{{0,40}}{MARK})"
)
# What may stand between an adjective and its noun.
_MODIFIES = re.compile(
    rf"[なのいる]?[{KANJI}{KATAKANA}A-Za-z]{{0,8}}|(?: (?!(?:for|of|to|on|in|at|with)\b)[\w-]+){{0,2}} "
)
# More than the words between an adjective and its noun, or a subject and its predicate.
_REACH = 40


def judged_object(sentence: str, start: int, end: int) -> str | None:
    """The kind of noun that the word at `start:end` modifies, else of the nearest one before it."""
    after = _NOUN.finditer(sentence, end, end + _REACH)
    if modified := [noun for noun in after if _MODIFIES.fullmatch(sentence, end, noun.start())]:
        return "modifies_page" if modified[-1]["page"] else "said_of_thing"
    before = list(_NOUN.finditer(sentence, max(0, start - _REACH), start))
    if not before:
        return None
    return "follows_page" if before[-1]["page"] else "said_of_thing"


def is_go_between(words: str) -> bool:
    """Whether the link only leads to the thing judged, as in "the lamp that MARK recommends"."""
    match = _GO_BETWEEN.search(words)
    return match is not None and not PAGE_NOUN.search(match["thing"] or match["mono"])

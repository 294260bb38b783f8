"""Words that tie a sentence to a link, and words that say nothing about one."""

import re

from webref.text.dates import DATE
from webref.text.folding import letters
from webref.text.scripts import HIRAGANA, JAPANESE, JAPANESE_LETTER
from webref.text.written_urls import WRITTEN_URL


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# What may stand before the link that opens an entry: "・", "2. ", a date, "【新着】".
BULLET = _cue(
    rf"(?:[\W_]{{0,12}}(?:{DATE}|\d[\d./年月日-]{{0,12}}|[①-⑳]|[a-z][.)]|no\.? ?\d+|第?\d+[位回]"
    r"|new\b|[\[【][^\]】]{1,12}[\]】]))?"
    r"[\W_]*"
)
# After a link, these carry its sentence on ("を見た", " has plans"); anything else starts a description.
CONTINUATION = re.compile(
    r"""[ 」』】"”’)）]*(?:[、，]|を|が(?!んば)|は(?!じめ|て)|の|に|で|と(?!ても|にかく)"""
    r"""|も(?!っと|の)|へ|や(?!さし)|から|より|って|など"""
    r"|さん|様|氏|だ)"
    rf"|[{JAPANESE}・]"
    r"""|['’]s\b|["”]?,? (?:\([^()]{1,60}\),? )?(?!(?:by|from|via|https?|www)\b)[a-z]+\b"""
)
_OPEN_ENDED = re.compile(rf"""(?:[{HIRAGANA}、「『]|\b(?:[a-z]+|See|The|An?|This|Try|Use),?) ?["“(（]?$""")
LIST_MARK = re.compile(r"[・●■◆□◇○*•-]|\d{1,2}[.)] ")
SENTENCE_END = re.compile(r"""[。．.!?！？]["”」』)）]?$""")

# Anchor texts that name nothing: "Read more", "詳細はこちら".
EMPTY_ANCHOR = _cue(
    r"\W*+(?:(?:click |see |read |learn |view |find out |show )?(?:here|more|this"
    r"|details?|all)(?: here| info\w*)?"
    r"|(?:continue|keep) reading.*|read (?:the )?(?:full )?(?:article|story|post|review)"
    r"|(?:this )?link|url|source"
    r"|(?:visit |view |go to )?(?:the )?(?:official )?(?:web ?)?site|web|hp|pdf|html"
    r"|demo|download|code|slides?|video"
    r"|(?:buy|shop|order|book|get it|try it|apply)(?: now| here| (?:on|at|from) .{1,20})?|get started"
    r"|(?:check|see|view) (?:the )?(?:latest |current )?(?:price|deal|product|offer|it|on|at)s?\b.{0,20}"
    r"|[\d.,]+ (?:at|from) .{1,20}"
    r"|(?:詳細|詳しく|くわしく|続き|ダウンロード|購入|公式サイト)?は?(?:こちら|コチラ"
    r"|ここ|ココ|これ)(?:から|へ|です|をクリック)?"
    r"|(?:続き|もっと|詳しく|詳細|記事|サイト|一覧)を?(?:読む|見る|みる)"
    r"|.{1,16}で(?:詳細を)?(?:見る|探す|購入|買う|チェック)(?:する)?"
    r"|詳細|リンク|ダウンロード|(?:公式|ウェブ|web)(?:サイト|ページ|hp|ホームページ)?へ?"
    r"|サイトへ?|ホームページ)?\W*"
)
# A label that only announces an address: "Source:", "参考URL".
ADDRESS_LABEL = _cue(
    r"[\W\d_]*(?:(?:url|hp|web ?(?:site)?|links?|source|via|see(?: also)?|refs?|references?|home ?page"
    r"|参考|参照|出典|引用元?|リンク|ソース|ホームページ|サイト|文献|資料|関連)[\W\d_]*){0,3}"
)
# A line of bookkeeping in a card or under a heading: "Posted by Ann", "タグ: 凧".
BYLINE = _cue(
    r"\W*(?:(?:posted|published|updated|written|submitted|filed|tagged)\b.{0,80}"
    r"|(?:tags?|categor\w+|タグ|カテゴリー?)[:：].{0,80}"
    r"|\d+ (?:comments?|likes?|min(?:ute)?s? read|views?|users?)|advertisement"
    r"|sponsored(?: links?)?|スポンサー\w{0,4}|広告"
    r"|share\b.{0,20})\W*"
)

# The sentence points ahead, at the link that follows it: "check out", "以下の".
ANNOUNCES = _cue(
    r"[:：↓▼⇒→👇]\W{0,2}$|以下|下記|次の|下の|こちら|コチラ|(?:これ|ここ|コレ)(?:です|だ)?\W*$|\bbelow\W*$"
)
# Also more loosely: "check out", "この記事".
POINTS_AHEAD = _cue(
    rf"{ANNOUNCES.pattern}|この(?:記事|サイト|ページ|本|動画|辺)"
    r"|紹介(?:し|す|さ)|参[考照]|(?:記事|サイト|ページ|ブログ|資料|ドキュメント|マニュアル|解説|スライド|動画)[がをはもにで]"
    r"|\b(?:the following|below|check (?:it |this )?out|here(?:['’]s| is| are|\W*$)"
    r"|this (?:one|link|article|post|video|page))"
)
# The sentence opens by pointing back: "But it", "また、この".
POINTS_BACK = _cue(
    r"""^\W*(?:(?:and|but|however|also|plus|yet|so|though|although|while|because"""
    r"""|since|unfortunately|best of all|"""
    r"""in fact|i (?:think|find|found|love|like|use|have used|recommend)"""
    r"""|(?:at|with|for|in|as) [^,.]{1,30},),? )?"""
    r"(?:it|its|they|their|this|these|he|she|his|her|that['’]s|that (?:is|was|one)|there you|here you"
    r"|the (?:site|page|article|post|paper|study|report|book|authors?|tool|app|project"
    r"|library|guide|video|service|"
    r"company|researchers|survey|team|brand|course|program|latter))\b"
    r"|^\W*(?:(?:また|ただし?|しかし|なお|そして|でも|ちなみに|特に)[、，]?)?"
    r"(?:この(?!よう|ため|場合|時|とき|後)|これ(?!で|から|まで)|こちら|ここ(?!まで)"
    r"|こいつ|その(?!ため|後|他|ほか)|それ(?!では|で)"
    r"|同(?:社|サイト|氏|誌|書|記事)|上記|上の|[前後]者|本(?:書|作|製品)|彼|↑)"
)
PRONOUN = _cue(r"\b(?:it(?! is \w+ (?:not )?to\b)|its|they|them|their|mine)\b")
# The sentence adds to the one before: "However", "しかも".
ADDS = _cue(
    r"^\W*(?:ただし?|但し|しかし|でも|しかも|さらに|特に|とくに|詳しくは|なので|おかげで"
    r"|要するに|つまり|簡単に言うと|曰く"
    r"|(?:however|but|in (?:short|summary|particular)|specifically|for (?:details|more)"
    r"|highly|very|really|great|worth)\b)"
)
# The sentence turns to something else: "Meanwhile", "ところで".
TURNS_AWAY = _cue(
    r"^\W*(?:さて|ところで|次に|次は|続いて|一方|他に[もは]|ほかに[もは]|その他|それでは"
    r"|では[、，]|あとは?[、，]|まずは?|最後に|今回は|以下|以上"
    r"|とりあえず|ところが|ということで|というわけで|そこで|それから|今後"
    r"|(?:another|alternatively|meanwhile|next|finally|anyway|other|otherwise"
    r"|on the other hand|in other news|now,|then|"
    r"second(?:ly)?|third(?:ly)?|lastly|similarly|likewise|by the way|in contrast"
    r"|let['’]s|here['’]s|below|edit|update|thanks)\b)"
)
# What blog engines and affiliate plug-ins call the boxes that they make from a pasted address.
PREVIEW = re.compile(
    r"(?:blog|link|url|ogp|embed|bookmark)[-_]?(?:card|preview|box)|onebox|unfurl|embed|amazon|amazlet|asin|rakuten"
    r"|kaerebalink|booklink|rinker|pochipp|appreach|affiliate",
    re.IGNORECASE,
)


def text_weight(text: str) -> int:
    """How much a text says, in English letters. A Japanese one says about as much as two."""
    return len(letters(text)) + len(JAPANESE_LETTER.findall(text))


def is_in_sentence(before: str, after: str) -> bool:
    """Whether a link between these texts is a part of a sentence, rather than the name of an entry."""
    return bool(_OPEN_ENDED.search(before) or (CONTINUATION.match(after) and SENTENCE_END.search(after)))


def is_address(text: str) -> bool:
    return bool(WRITTEN_URL.search(text)) and not text_weight(WRITTEN_URL.sub("", text))

"""Signs that a page carries a link without saying anything about it: buttons, credits and menus."""

import re
from urllib.parse import unquote, urlsplit

from webref.analysis.passages import cues
from webref.analysis.passages.place import VICINITY, Place
from webref.page.landmarks import Landmark, Landmarks
from webref.text.dates import is_date
from webref.text.folding import fold
from webref.text.written_urls import WRITTEN_URL
from webref.urls import url_key

_SHARE_URL = re.compile(
    r"/(?:intent/\w+|sharer?(?:\.php)?|sharer/sharer\.php|sharearticle|share-offsite"
    r"|submit|pin/create/\w+|lineit/share"
    r"|dialog/(?:feed|share|send)|plugins/\w+\.php|widgets/share/tool|bookmark\.php"
    r"|add_to/\w+|msg/text)/?(?:\?|$)",
    re.IGNORECASE,
)
NETWORK = (
    r"(?:twitter|x|facebook|fb|instagram|youtube|linkedin|pinterest|tiktok|reddit"
    r"|tumblr|threads|bluesky|mastodon"
    r"|whatsapp|telegram|flipboard|snapchat|google ?\+|google plus|line|pocket|feedly"
    r"|rss|atom|hatena|e-?mail|print"
    r"|ツイッター|フェイスブック|インスタグラム|はてブ|はてなブックマーク)"
)
_SHARE_TEXT = re.compile(
    rf"\W*(?:(?:official |公式)?{NETWORK}(?: ?feed| page|ページ)?|tweets?(?: this)?"
    r"|pin(?: it)?|like|ツイート(?:する)?|いいね"
    r"|(?:click to )?share(?: this\b.*| (?:on|via|to) .*)?|(?:follow|like|find|join) (?:us|me|@|on ).*"
    r"|follow"
    rf"|.{{0,20}}(?:シェア|フォロー|共有)(?:する)?|{NETWORK}(?:で送る|に追加|で購読)"
    r"|.*ブックマークに追加)\W*\d*"
)
_NAVIGATION_TEXT = re.compile(
    r"\W*(?:home(?: ?page)?|top(?: ?page)?|(?:go |return )?back(?: to .*)?"
    r"|(?:return|skip|jump) to .*|top of page|up|index"
    r"|(?:next|prev(?:ious)?|older|newer|first|last)(?: (?:page|posts?|articles?|entries|story))?"
    r"|menu|search|help|faq"
    r"|about(?: us| me)?|contact(?: us| me)?|careers?|jobs|advertis\w+(?: with us)?"
    r"|press|site ?map|archives?|shop|store"
    r"|(?:log|sign) ?(?:in|up|out)|register|subscri\w+(?: now)?|newsletters?|donate"
    r"|my account|cart|edit|reply|permalink"
    r"|(?:privacy|cookies?)(?: policy| notice| settings)?|terms(?: (?:of|and|&) \w+)?"
    r"|legal|accessibility|do not sell.*"
    r"|(?:leave a |add a |\d+ |no )?comments?|english|japanese|日本語|中文|한국어"
    r"|deutsch|français|español|\d{1,3}"
    r"|.*(?:戻る|もどる|トップへ|ホームへ|topへ|homeへ)|トップ(?:ページ)?へ?|ホーム"
    r"|目次へ?|もくじ|[前次]の?(?:ページ|記事)?へ?|検索"
    r"|お?問い?合わ?せ|サイトマップ|プライバシーポリシー|個人情報保護方針|利用規約"
    r"|会社概要|採用情報|ログイン|(?:新規|会員)登録|アクセス"
    r"|ヘルプ|編集|返信|コメント\W*\d*)\W*"
)
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp)$", re.IGNORECASE)
_FOLLOW_LINE = re.compile(
    r"\W*(?:tweets by |(?:follow|like|find) (?:us|me|him|her|[\w ]{3,25}) on |follow @"
    r"|subscribe to |sign up for )"
    r"|@\w+ ?(?:さん|から)のツイート"
)
_NOTICE = re.compile(
    r"(?:adobe|acrobat) ?reader.{0,20}(?:ダウンロード|必要)|get (?:adobe|acrobat) (?:acrobat )?reader"
    r"|\b(?:enable|turn on) javascript"
    r"|(?:we|site) uses? cookies\b|cookie(?:など)?(?:を使用|の設定)|\bour (?:privacy|cookie|terms of)\b"
    r"|\bthis (?:page|work|site) is licensed under"
    r"|ライセンス ?の下[にで]提供されて|\bconstitutes acceptance\b|\byou agree to (?:our|the)\b"
)
_TAG_TEXT = re.compile(r"[#＃@](?!\d+$)\w+|pic\.twitter\.com/\w+")
_CREDIT = re.compile(
    r"©|\(c\) ?\d{4}|\bcopyright\b|all rights reserved|\bpowered\b|\btheme\b|\btemplate\b"
    r"|テンプレート|テーマ|\blicen[sc]ed under|trademark"
    r"|\b(?:designed|design|hosted|hosting|generated|built|made|created|developed"
    r"|published|maintained) (?:by|with|on|using)\b"
    r"|(?:この|当|本)(?:サイト|ページ|ブログ|ホームページ)は.*(?:利用|使用|作成|生成|運営|構築)"
)
_OPENING_CREDIT = re.compile(
    r"\W*(?:(?:\w+ ){0,2}powered by|(?:theme|template|(?:web ?site |web |site )?design(?:ed)?"
    r"|hosted)(?: by|:)|©|copyright\b"
    r"|(?:photo|image|illustration)s?(?: credits?| source)?(?: by| via| courtesy|:)"
    r"|credit:|posted with|created by rinker"
    r"|this site (?:uses akismet|is protected by)|(?:写真|画像|素材)(?:提供)?:)"
    r"|(?:この|当|本)(?:サイト|ページ|ブログ|ホームページ)は.{1,40}(?:を利用|を使用"
    r"|で作成|で生成|で構築)(?:して|されて)います"
)
_WAYS_ROUND = frozenset({"next", "prev", "tag", "category", "author", "home", "license"})
# These decide nearly alone, but each is too rare for the trees to learn that.
SURE_SIGNS = (
    *("share.url", "share.own_url", "share.line", "credit.opening", "credit.notice"),
    *("tag.label", "navigation.label", "navigation.rel"),
)
# These words are also used in ordinary sentences.
WORDING_SIGNS = ("share.label", "credit.word", "navigation.label")


def signs(place: Place) -> dict[str, bool]:
    """Each is named after the kind of furniture that it shows, and the surest come first."""
    spot, url, text = place.spot, place.url, place.page.text
    start, end = place.geometry.line_at(spot.start) if place.own else (spot.start, spot.end)
    start, end = max(start, spot.start - VICINITY), min(end, spot.start + VICINITY)
    line, label = fold(text[start:end]), fold(spot.anchor_text[:VICINITY])
    landmarks = place.page.derived(Landmarks).of(spot.element)
    relations = spot.element.get("rel").lower().split()
    return {
        "share.url": bool(_SHARE_URL.search(url)),
        "share.own_url": url_key(place.page.url) in unquote(url).partition("//")[2].partition("/")[2],
        "share.line": bool(_FOLLOW_LINE.match(line)),
        "share.box": bool(landmarks & Landmark.SHARE),
        "share.label": bool(_SHARE_TEXT.fullmatch(label)),
        "credit.opening": bool(_OPENING_CREDIT.match(line)),
        "credit.notice": bool(_NOTICE.search(line)),
        "credit.word": bool(_CREDIT.search(line)),
        "tag.label": bool(_TAG_TEXT.fullmatch(label)),
        "navigation.label": bool(_NAVIGATION_TEXT.fullmatch(label)) or is_date(label),
        "navigation.rel": not _WAYS_ROUND.isdisjoint(relations),
        "navigation.box": bool(landmarks & (Landmark.TRAIL | Landmark.CONSENT)),
        "advert.box": bool(landmarks & Landmark.PROMOTION),
        "advert.rel": "sponsored" in relations,
        "menu.footer": bool(landmarks & Landmark.FOOTER),
        "menu.box": bool(landmarks & (Landmark.MENU | Landmark.HEADER)),
        "bare_url.label": cues.is_address(place.anchor)
        and bool(cues.ADDRESS_LABEL.fullmatch(WRITTEN_URL.sub(" ", line))),
        "no_text.picture": bool(_PICTURE.search(urlsplit(url).path)),
        "no_text.label": not place.anchor,
    }

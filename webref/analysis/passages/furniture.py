"""Links that a page carries without saying anything about them: buttons, credits and menus."""

import re
from itertools import islice, takewhile
from urllib.parse import unquote, urlsplit

from webref.analysis.passages import cues
from webref.analysis.passages.context import MAX_WRAPPERS, LinkContext
from webref.page import HEADING_TAGS
from webref.page.landmarks import Landmark, Landmarks
from webref.page.regions import Region, Regions
from webref.page.structure import records_at
from webref.text.dates import is_date
from webref.text.folding import fold
from webref.urls import same_site, url_key

_SHARE_URL = re.compile(
    r"/(?:intent/\w+|sharer?(?:\.php)?|sharer/sharer\.php|sharearticle|share-offsite"
    r"|submit|pin/create/\w+|lineit/share"
    r"|dialog/(?:feed|share|send)|plugins/\w+\.php|widgets/share/tool|bookmark\.php"
    r"|add_to/\w+|msg/text)/?(?:\?|$)",
    re.IGNORECASE,
)
_NETWORK = (
    r"(?:twitter|x|facebook|fb|instagram|youtube|linkedin|pinterest|tiktok|reddit"
    r"|tumblr|threads|bluesky|mastodon"
    r"|whatsapp|telegram|flipboard|snapchat|google ?\+|google plus|line|pocket|feedly"
    r"|rss|atom|hatena|e-?mail|print"
    r"|ツイッター|フェイスブック|インスタグラム|はてブ|はてなブックマーク)"
)
_SHARE_TEXT = re.compile(
    rf"\W*(?:(?:official |公式)?{_NETWORK}(?: ?feed| page|ページ)?|tweets?(?: this)?"
    r"|pin(?: it)?|like|ツイート(?:する)?|いいね"
    r"|(?:click to )?share(?: this\b.*| (?:on|via|to) .*)?|(?:follow|like|find|join) (?:us|me|@|on ).*"
    r"|follow"
    rf"|.{{0,20}}(?:シェア|フォロー|共有)(?:する)?|{_NETWORK}(?:で送る|に追加|で購読)"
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
_LINK_LIST_TITLE = re.compile(
    r"\W*(?:(?:(?:external|related|useful|favou?rite) )?links?|blogroll|friends|bookmarks?"
    r"|(?:関連|外部|相互|おすすめ)?リンク[集先]?|ブックマーク|お気に入り)\W*"
)
_WAY_BACK = re.compile(r"[にへ](?:戻る|もどる)\W*$")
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
# A passage lost costs more than one too many, so the regions are believed only below this chance of content.
_DOUBT = 0.02
# A name, a few lines and a button.
_MAX_CARD = 600
# Less text than this beside a link is a label or a counter, and more is a statement.
_MIN_STATEMENT = 30
# Credits and buttons are one short line.
_MAX_LINE = 220
# Credits that are not marked as a footer are in the page's last few lines.
_TAIL = 300
# The name of a section of a site, as against the title of an article.
_MAX_MENU_ITEM = 22


def furniture(context: LinkContext) -> str | None:
    """The kind of furniture that the link is, if it is any."""
    if context.link.element.hidden:
        return "hidden"
    if context.link.element.tag == "frame":
        return "frame"
    if not context.anchor and _PICTURE.search(urlsplit(context.link.url).path):
        return "no_text"
    region = _place(context)
    label = fold(context.link.anchor_text[:_MAX_LINE])
    if _SHARE_URL.search(context.link.url) and "?" in context.link.url:
        return "share"
    if _FOLLOW_LINE.match(fold(context.read((context.vicinity()[0], context.link.end)))):
        return "share"
    if _is_credit(context, region) or _NOTICE.search(fold(context.read(context.vicinity()))):
        return "credit"
    if _TAG_TEXT.fullmatch(label) and (label[0] != "@" or region or context.is_alone):
        return "tag"
    if _WAY_BACK.search(label) and context.is_first:
        return "navigation"
    if cues.text_weight(context.unlinked_text(*context.vicinity())) >= _MIN_STATEMENT:
        return None
    return _wordless_kind(context, region, label)


def _place(context: LinkContext) -> str | None:
    """What kind of furniture the link stands in, if any. What readers write is never furniture."""
    landmarks = context.page.derived(Landmarks).of(context.link.element)
    region = _region(context)
    if landmarks & Landmark.FOOTER:
        return "footer"
    if landmarks & Landmark.SHARE:
        return "share"
    if landmarks & (Landmark.TRAIL | Landmark.CONSENT):
        return "navigation"
    return (
        "menu"
        if region not in (Region.MAIN, Region.COMMENTS) or landmarks & (Landmark.MENU | Landmark.HEADER)
        else None
    )


def _region(context: LinkContext) -> Region:
    """A button looks like furniture by itself, but belongs to the content if its card does."""
    regions, start = context.page.derived(Regions), context.link.start
    if regions.content_chance(start) >= _DOUBT:
        return Region.MAIN
    records = takewhile(
        lambda record: record.end - record.start <= _MAX_CARD, records_at(context.page, start)
    )
    is_in_content = any(regions.is_content(record.start) for record in records)
    return Region.MAIN if is_in_content else regions.of(context.link.element)


def is_menu_item(context: LinkContext) -> bool:
    """For a link that nothing describes: is it a way round the site, rather than a mention?"""
    label = fold(context.link.anchor_text[:_MAX_LINE])
    is_internal = same_site(context.page.url, context.link.url)
    return bool(_SHARE_TEXT.fullmatch(label)) or (is_internal and cues.text_weight(label) <= _MAX_MENU_ITEM)


def _wordless_kind(context: LinkContext, region: str | None, label: str) -> str | None:
    if region == "share" or _SHARE_URL.search(context.link.url) or _passes_on_page(context):
        return "share"
    relations = set(context.link.element.get("rel").lower().split())
    if relations & {"next", "prev", "tag", "category", "author", "home", "license"}:
        return "navigation"
    if _NAVIGATION_TEXT.fullmatch(label) and (
        context.is_alone or same_site(context.page.url, context.link.url) or region
    ):
        return "navigation"
    if region == "navigation" or (is_date(label) and not cues.text_weight(context.after)):
        return "navigation"
    is_title = context.block.tag in HEADING_TAGS and urlsplit(context.link.url).path.strip("/")
    is_blogroll = not same_site(context.page.url, context.link.url) and (
        cues.text_weight(label) > _MAX_MENU_ITEM or _is_in_link_list(context)
    )
    return "menu" if region == "footer" or (region and not is_title and not is_blogroll) else None


def _is_in_link_list(context: LinkContext) -> bool:
    """Side bars are marked up as menus, but one titled "Links" lists the sites that the writer reads."""
    boxes = islice(context.link.element.ancestors(), MAX_WRAPPERS)
    lists = (box for box in boxes if box.tag in ("ul", "ol") or box.start < context.line[0])
    box = next(lists, None)
    titles = (context.paragraph_before(box.start), context.paragraph_after(box.start)) if box else ()
    return any(title and _LINK_LIST_TITLE.fullmatch(fold(context.read(title))) for title in titles)


def _passes_on_page(context: LinkContext) -> bool:
    """The link hands this page's own address to another site."""
    own = url_key(context.page.url)
    return own in unquote(context.link.url).partition("//")[2].partition("/")[2] and not context.is_address


def _is_credit(context: LinkContext, region: str | None) -> bool:
    if context.line[1] - context.line[0] > _MAX_LINE:
        return False
    line = fold(context.read(context.line))
    at_foot = region == "footer" or (
        len(context.text) - context.line[1] < _TAIL < context.line[0] and not context.is_label
    )
    return bool(_OPENING_CREDIT.match(line) or (at_foot and _CREDIT.search(line)))

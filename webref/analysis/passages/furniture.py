"""Links that a page carries without saying anything about them: buttons, credits and menus."""

import re
from itertools import islice, takewhile
from urllib.parse import unquote, urlsplit

from webref.analysis.passages import cues
from webref.analysis.passages.context import MAX_WRAPPERS, LinkContext
from webref.page import HEADING_TAGS
from webref.page.landmarks import Landmark, Landmarks
from webref.page.metadata.copyright import is_copyright_line
from webref.page.regions import Region, Regions
from webref.page.structure import records_at
from webref.text.dates import is_date
from webref.text.folding import fold
from webref.urls import same_site, url_key

# "Twitter", "公式Instagram"
_NETWORK = re.compile(r"\W*(?:official |公式)?(?:twitter|x|facebook|instagram|youtube|linkedin|line|rss)\W*")
# "Older posts »", "トップに戻る"
_NAVIGATION_TEXT = re.compile(
    r"\W*(?:home|top|back(?: to .*)?|(?:next|prev(?:ious)?|older|newer)(?: (?:page|posts?))?"
    r"|about(?: us)?|contact(?: us)?|edit|privacy(?: policy)?|terms(?: of \w+)?|english|日本語"
    r"|.*(?:戻る|もどる)|(?:トップ(?:ページ)?|ホーム|目次)へ?|[前次]の?(?:ページ|記事)?へ?|お?問い?合わ?せ)\W*"
)
# "Useful links", "相互リンク"
_LINK_LIST_TITLE = re.compile(
    r"\W*(?:(?:(?:external|related|useful|favou?rite) )?links?|blogroll|friends|bookmarks?"
    r"|(?:関連|外部|相互|おすすめ)?リンク[集先]?|ブックマーク|お気に入り)\W*"
)
_HASHTAG = re.compile(r"#[^\W\d]\w*")
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp)$", re.IGNORECASE)
# "Follow me on", "@kiteさんのツイート"
_FOLLOW_LINE = re.compile(r"\W*(?:tweets by|(?:follow|like) (?:us|me) on) |@\w+ ?(?:さん|から)のツイート")
_NOTICE = re.compile(r"\bour (?:privacy|cookie|terms of)\b|\bthis (?:page|work|site) is licensed under")
_CREDIT = re.compile(r"\b(?:powered|theme|(?:designed|built|made) (?:by|with))\b|テーマ")
# "Proudly powered by", "このサイトは…を利用しています"
_OPENING_CREDIT = re.compile(
    r"\W*(?:(?:\w+ ){0,2}powered by|©|copyright\b|posted with|this site is protected by)"
    r"|(?:この|当|本)(?:サイト|ページ|ブログ|ホームページ)は.{1,40}を[利使]用しています"
)
# A passage lost costs more than one too many, so the regions are believed only below this chance of content.
_DOUBT = 0.2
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
    if _FOLLOW_LINE.match(fold(context.read((context.vicinity()[0], context.link.end)))):
        return "share"
    if _is_credit(context, region) or _NOTICE.search(fold(context.read(context.vicinity()))):
        return "credit"
    if _HASHTAG.fullmatch(label) and context.is_alone:
        return "tag"
    if cues.text_weight(context.unlinked_text(*context.vicinity())) >= _MIN_STATEMENT:
        return None
    return _wordless_kind(context, region, label)


def _place(context: LinkContext) -> str | None:
    """What kind of furniture the link stands in, if any. What readers write is never furniture."""
    landmarks = context.page.derived(Landmarks).of(context.link.element)
    region = _region(context)
    if region is Region.FOOTER or landmarks & Landmark.FOOTER:
        return "footer"
    if landmarks & Landmark.SHARE:
        return "share"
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
    return bool(_NETWORK.fullmatch(label)) or (is_internal and cues.text_weight(label) <= _MAX_MENU_ITEM)


def _wordless_kind(context: LinkContext, region: str | None, label: str) -> str | None:
    if region == "share" or _passes_on_page(context):
        return "share"
    relations = set(context.link.element.get("rel").lower().split())
    if relations & {"next", "prev", "tag", "category", "author", "home", "license"}:
        return "navigation"
    if _NAVIGATION_TEXT.fullmatch(label) or is_date(label):
        return "navigation"
    is_title = context.block.tag in HEADING_TAGS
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
    has_credit = is_copyright_line(line) or _CREDIT.search(line)
    return bool(_OPENING_CREDIT.match(line) or (at_foot and has_credit))

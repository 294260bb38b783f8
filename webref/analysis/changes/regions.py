"""Which part of a page each block is in: the content, or something round it."""

import re
from bisect import bisect_left
from enum import IntEnum
from functools import lru_cache
from zlib import crc32

from webref.analysis.changes.blocks import HEADING_TAGS, Block
from webref.analysis.changes.noise_patterns import is_announcement, is_sentence
from webref.page import Element, Page
from webref.text.folding import fold


class Region(IntEnum):
    """Stored by number. Inside one another, the higher one wins."""

    CONTENT = 0
    MENU = 1  # the site's header, footer and navigation
    SIDEBAR = 2
    WIDGET = 3  # rankings, recommendations, advertisements, consent banners
    WEATHER = 4
    NOTICES = 5  # announcements, which are content wherever they are put


_BY_NAME = {
    Region.NOTICES: "announcements?|(?<!cookie )notices?|emergency|oshirase|whats ?new|kinkyu",
    Region.WEATHER: "weather|tenki",
    Region.WIDGET: (
        "trending|popular(?:posts)?|rankings?|most (?:read|viewed|shared)|recommend(?:ed|ations?|s)?|random"
        "|ads?|adverts?|advertisements?|advertising|adsbygoogle|sponsored|outbrain|taboola"
        "|cookies? (?:banner|bar|notice|consent|law)|consent (?:banner|manager)|onetrust"
        "|captcha|honeypot|validation container|tag ?cloud|(?:wp|widget) calendar|(?:stock|market)s? ticker"
        "|(?:twitter|instagram) (?:feed|timeline)|recent comments"
    ),
    Region.SIDEBAR: (
        r"side(?:bar|nav|navi|menu|col|column|box|area)?\d?|aside|rail|related(?:posts)?|complementary"
        "|^(?:secondary|sub)$"
    ),
    Region.MENU: (
        "g?navi?|navbar|navigation|(?:global|main|mega|g) ?menu|breadcrumbs?|pagination|pager|contentinfo"
        "|(?:site|global) (?:header|footer)|^(?:l )?footer$"
    ),
}
_NAMES = {region: re.compile(rf"\b(?:{words})\b") for region, words in _BY_NAME.items()}
_BY_TAG = {"aside": Region.SIDEBAR, "nav": Region.MENU}
# These describe a post or a layout that has such a thing, not the thing.
_DESCRIBING = re.compile(
    r"^(?:tag|category|is)[-_](?!cloud)|(?:^|[-_])(?:has|with|without|no|not)[-_]|layout|[:\[]"
)
_WORD = re.compile(r"[A-Z]?[a-z]+\d?|[A-Z]+")

_BY_HEADING = {
    Region.NOTICES: (
        r".{0,12}(?:お知らせ|新着情報|更新情報|更新履歴|緊急情報)|what['’]?s new"
        r"|(?:\w+ )?(?:announcements?|notices?|alerts?)"
    ),
    Region.WEATHER: (
        r".{0,8}の天気|天気(?:予報)?|(?:local |today['’]s |current )?weather(?: forecast| in .*)?"
    ),
    Region.WIDGET: (
        r".{0,10}(?:ランキング|人気の?(?:記事|投稿|エントリー?)|(?:読まれて|見られて)いる(?:記事|ページ))"
        r"(?:\W*top ?\d+)?|.{0,8}(?:おすすめ|オススメ)の?(?:記事|コンテンツ)|あなたへのおすすめ"
        r"|あわせて読みたい|こちらもおすすめ|最近のコメント|この(?:商品|記事|ページ)を(?:見|読|買|チェック).{2,25}"
        r"|広告|スポンサー(?:ド)?リンク|pr|今日の(?:一言|ひとこと|名言|格言)"
        r"|trending(?: \w+){0,3}|(?:most )?popular(?: (?:posts|articles|stories|now))?"
        r"|most (?:read|viewed|shared)|recommended (?:for you|stories|articles|posts)"
        r"|you (?:may|might) (?:also )?(?:like|enjoy)|customers who .*|(?:customers|people) also \w+"
        r"|sponsored(?: \w+)?|advertisement|recent comments|(?:quote|tip|word) of the day"
        r"|random (?:post|article|quote|page)s?"
    ),
    Region.SIDEBAR: (
        r"関連(?:する)?(?:記事|ニュース|商品)|related(?: (?:posts|articles|stories|news|products))?"
        r"|recommended|more from .*|read (?:next|more)"
    ),
}
_HEADINGS = re.compile(
    r"\W*(?:" + "|".join(f"(?P<{region.name}>{words})" for region, words in _BY_HEADING.items()) + r")\W*",
    re.I,
)
# Terms, guidelines and reports have sections on these.
_ALSO_A_TOPIC = re.compile(
    r"recommend|advert|\bads\b|sponsor|ranking|popular|trending|広告|ランキング|おすすめ|オススメ", re.I
)
_LONGEST_HEADING = 45
# No box of teasers has more parts than this.
_MOST_HEADED = 30
_TITLE_CLASS = re.compile(r"title|head|ttl|label", re.I)

# A page with one of these in its title exists for what would be a widget elsewhere.
ABOUT_WEATHER = re.compile(r"weather|forecast|temperature|climate|天気|気象|気温|予報|暑さ|熱中症|観測", re.I)
_ABOUT_RANKINGS = re.compile(
    r"trending|\branking|popular|best ?sell|most read|ランキング|人気記事|売れ筋", re.I
)

# A name such as `content-sidebar-wrap` is often on a wrapper, which gives itself away by its size.
_LARGEST_BY_NAME = 0.45
# The tags `aside` and `nav` are believed unless they are nearly all there is.
_LARGEST_BY_TAG = 0.9
# Advertisements come in twos and threes; more in a row are what the page lists.
_MANY = 5
_SECTIONING = frozenset({"article", "main", "section", "li"})
# A skip link or a banner may come before the site's header, and a credit after its footer.
_EDGE_LENGTH = 200


def titles(page: Page) -> str:
    heading = page.tree.css_first("h1")
    return f"{page.title or ''}\n{heading.text()[:200] if heading else ''}"


class Regions:
    """Tells where on one page a block is."""

    def __init__(self, page: Page, blocks: list[Block]) -> None:
        self.length = len(page.text)
        self.blocks = blocks
        self.ignored = {Region.CONTENT}
        about = titles(page)
        if ABOUT_WEATHER.search(about):
            self.ignored.add(Region.WEATHER)
        if _ABOUT_RANKINGS.search(about):
            self.ignored.add(Region.WIDGET)
        self.round_content: set[int] = set()
        for tag in ("main", "h1"):
            node = page.tree.css_first(tag)
            while node is not None and (node := node.parent) is not None:
                self.round_content.add(node.mem_id)
        self.headed: dict[Element, Region] = {}
        for block in blocks:
            if not block.hrefs and len(block.text) <= _LONGEST_HEADING:
                region = _of_heading(block.text)
                if region and _is_title(block):
                    scope = self._headed_by(block.holder)
                    if region is not Region.WIDGET or not self._is_prose(block.text, scope[0], scope[-1]):
                        self.headed.update(dict.fromkeys(scope, region))
        # By element index. Tags alone make the path, since class names change with every build.
        self.paths = [0] * len(page.elements)
        for element in page.elements:
            if element.parent is not None:
                self.paths[element.index] = _extended(self.paths[element.parent.index], element.tag)
        # The region, and whether the element is inside a section of the content.
        self.known: dict[Element | None, tuple[Region, bool]] = {None: (Region.CONTENT, False)}

    def of(self, block: Block) -> Region:
        unknown = []
        element: Element | None = block.holder
        while element is not None and element not in self.known:
            unknown.append(element)
            element = element.parent
        region, in_section = self.known[element]
        for inner in reversed(unknown):
            region = max(region, self._own_region(inner, in_section))
            in_section = in_section or inner.tag in _SECTIONING
            self.known[inner] = region, in_section
        if region is Region.NOTICES or (region is Region.WEATHER and is_announcement(fold(block.text))):
            return Region.CONTENT
        return region

    def _own_region(self, element: Element, in_section: bool) -> Region:
        named = self.headed.get(element) or _of_names(
            element.get("class"), element.get("id"), element.get("role")
        )
        size = element.end - element.start
        if named is Region.WIDGET and element not in self.headed:
            names = f"{element.get('class')} {element.get('id')}"
            if _is_one_of_many(element) or self._is_prose(names, element, element):
                named = Region.CONTENT
        if named not in self.ignored and element.node.mem_id not in self.round_content:
            is_aside = element.tag in _BY_TAG or element.get("id") == "sidebar"
            if size <= (_LARGEST_BY_TAG if is_aside else _LARGEST_BY_NAME) * self.length:
                return named
        if size > _LARGEST_BY_TAG * self.length:
            return Region.CONTENT
        if element.tag == "header" and not in_section and element.start <= _EDGE_LENGTH:
            return Region.MENU
        if element.tag == "footer" and not in_section and element.end >= self.length - _EDGE_LENGTH:
            return Region.MENU
        return _BY_TAG.get(element.tag, Region.CONTENT)

    def _is_prose(self, name: str, first: Element, last: Element) -> bool:
        """A section on a widget's topic has more sentences than links. A teaser has a link to each."""
        if not _ALSO_A_TOPIC.search(name):
            return False
        start = bisect_left(self.blocks, first.start, key=lambda block: block.start)
        balance = 0
        for block in self.blocks[start : start + _MOST_HEADED]:
            if block.start >= last.end:
                break
            if block.block_type == "paragraph" and is_sentence(fold(block.text)):
                balance += 1
            elif block.hrefs:
                balance -= 1
        return balance > 0

    def _headed_by(self, heading: Element) -> list[Element]:
        """What follows the heading in its box, up to the next heading."""
        while heading.parent and (heading.parent.start, heading.parent.end) == (heading.start, heading.end):
            heading = heading.parent
        siblings = heading.parent.children if heading.parent else [heading]
        first = bisect_left(siblings, heading.index, key=lambda sibling: sibling.index)
        scope = [heading]
        for index in range(first + 1, min(first + _MOST_HEADED, len(siblings))):
            sibling = siblings[index]
            if sibling.tag == heading.tag != "div" or sibling.tag in HEADING_TAGS:
                break
            scope.append(sibling)
            # Without a box of its own, a heading can be trusted only for the list right under it.
            if siblings[0].start < heading.start and sibling.end > sibling.start:
                break
        return scope


@lru_cache(maxsize=16384)
def _extended(path: int, tag: str) -> int:
    return crc32(tag.encode(), path)


def _is_one_of_many(element: Element) -> bool:
    """Such as each `ad` on a page of classified advertisements."""
    siblings = element.parent.children[: 3 * _MANY] if element.parent else []
    return sum(sibling.get("class") == element.get("class") != "" for sibling in siblings) >= _MANY


def _is_title(block: Block) -> bool:
    tag = block.holder.tag
    if tag in HEADING_TAGS or tag == "dt":
        return tag != "h1"
    return _TITLE_CLASS.search(block.holder.get("class")) is not None


def _of_heading(text: str) -> Region | None:
    match = _HEADINGS.fullmatch(text)
    return Region[match.lastgroup] if match and match.lastgroup else None


def name_words(name: str) -> str:
    """`o-likeCount__label` as `o like count label`."""
    return " ".join(_WORD.findall(name)).lower()


@lru_cache(maxsize=16384)
def _of_names(*attributes: str) -> Region:
    names = [name_words(name) for name in " ".join(attributes).split() if not _DESCRIBING.search(name)]
    found = (region for region, words in _NAMES.items() if any(map(words.search, names)))
    return next(found, Region.CONTENT)

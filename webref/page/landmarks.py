"""What a page's own tags, roles, class names and box headings call its parts.

This is the one vocabulary of such names. It is evidence, and `regions` gives the verdict.
"""

import re
from enum import IntFlag, auto
from functools import lru_cache
from itertools import islice

from webref.page.model import Page
from webref.page.names import name_words
from webref.page.outline import HEADING_TAGS, Element


class Landmark(IntFlag):
    """Stored by number in a site's memory: add at the end."""

    NONE = 0
    NOTICES = auto()
    WEATHER = auto()
    CONSENT = auto()
    PROMOTION = auto()  # advertisements, rankings, recommendations and other things that rotate
    RELATED = auto()
    COMMENTS = auto()
    SHARE = auto()
    TRAIL = auto()  # breadcrumbs, pagers and tags
    SIDE = auto()
    FOOTER = auto()
    MENU = auto()
    HEADER = auto()
    CAROUSEL = auto()


_BY_TAG = {"aside": Landmark.SIDE, "nav": Landmark.MENU, "header": Landmark.HEADER, "footer": Landmark.FOOTER}
# Matched against the words of one class name, id or role: `mostRead` as `most read`.
_BY_NAME = {
    Landmark.NOTICES: "announcements?|alerts?|(?<!cookie )notices?|emergency|oshirase|whats ?new|kinkyu",
    Landmark.WEATHER: "weather|tenki",
    Landmark.CONSENT: "cookies? (?:banner|bar|notice|consent|law)|consent (?:banner|manager)|onetrust|gdpr",
    Landmark.PROMOTION: (
        "trending|popular(?:posts)?|rankings?|most (?:read|viewed|shared)|recommend(?:ed|ations?|s)?|random"
        "|ads?|adverts?|advertisements?|advertising|adsbygoogle|sponsored|outbrain|taboola"
        "|captcha|honeypot|validation container|tag ?cloud|(?:wp|widget) calendar|(?:stock|market)s? ticker"
        "|(?:twitter|instagram) (?:feed|timeline)|recent comments"
    ),
    Landmark.RELATED: "related(?:posts)?",
    Landmark.COMMENTS: "^comments?(?: (?:list|area|section|box|thread|body))?$|commentlist|disqus",
    Landmark.SHARE: "share|sharing|sharedaddy|socials?|sns|follow|addtoany|addthis",
    Landmark.TRAIL: "pager|pagination|paging|pagenavi?|breadcrumbs?|topic ?path|pankuzu|tags|toolbar",
    Landmark.SIDE: (
        "side(?:bar|nav|navi|menu|col|column|box|area)?|aside|rail|complementary|^(?:secondary|sub)$"
    ),
    Landmark.FOOTER: "(?:^|^l |site |global )foot(?:er)?|colophon|copyright|contentinfo",
    Landmark.MENU: "g?navi?|navbar|navigation|globalnavi?|(?:global|main|mega|g|sub) ?menu|menubar|^menu$",
    Landmark.HEADER: "(?:^|^l |site |global )header$|masthead|topbar",
    Landmark.CAROUSEL: "carousel|slider|slideshow|swiper|slick",
}
# These describe a post or a layout that has such a thing, not the thing: `tag-weather`, `has-sidebar`.
_DESCRIBING = re.compile(
    r"^(?:tag|category|is)[-_](?!cloud)|(?:^|[-_])(?:has|with|without|no|not)[-_]|layout|[:\[]"
)
# Matched against the whole heading of a box.
_BY_HEADING = {
    Landmark.NOTICES: (
        r".{0,12}(?:お知らせ|新着情報|更新情報|更新履歴|緊急情報)|what['’]?s new"
        r"|(?:\w+ )?(?:announcements?|notices?|alerts?)"
    ),
    Landmark.WEATHER: (
        r".{0,8}の天気|天気(?:予報)?|(?:local |today['’]s |current )?weather(?: forecast| in .*)?"
    ),
    Landmark.PROMOTION: (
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
    Landmark.RELATED: (
        r"関連(?:する)?(?:記事|ニュース|商品)|related(?: (?:posts|articles|stories|news|products))?"
        r"|recommended|more from .*|read (?:next|more)"
    ),
}
_NEWS_HEADING = re.compile(
    r"\W*(?:(?:\w+ ){0,2}(?:news(?:room)?|releases?|statements|updates|bulletins)"
    r"(?: (?:and|&) \w+)?|topics|information"
    r"|important(?: \w+)?|重要.{0,6}|緊急.{0,6}"
    r"|.{0,8}(?:ニュース|トピックス|リリース|発表(?:資料)?|新着.{0,4}|インフォメーション))\W*",
    re.I,
)
_BOX_TITLES = ":is(h2, h3, h4, h5, h6, dt, [class*=title i], [class*=head i], [class*=ttl], [class*=label i])"
_LONGEST_BOX_TITLE = 45
# No box of teasers has more parts than this.
_MOST_BOX_PARTS = 30
# Terms, guidelines and reports have sections on these.
_ALSO_A_TOPIC = re.compile(
    r"recommend|advert|\bads\b|sponsor|ranking|popular|trending|広告|ランキング|おすすめ|オススメ", re.I
)
_SENTENCE_END = re.compile(r"[.!?。．！？][\"”’」』)）]?$", re.M)

# A name such as `content-sidebar-wrap` is often on a wrapper, which gives itself away by its size.
_LARGEST_BY_NAME = 0.45
# A tag is believed unless it is nearly all there is.
_LARGEST_BY_TAG = 0.9
# Advertisements come in twos and threes; more in a row are what the page lists.
_MANY = 5
# These have headers and footers of their own.
_SECTIONING = frozenset({"article", "main", "section", "li", "blockquote", "aside", "figure"})
_PAGE_EDGES = Landmark.HEADER | Landmark.FOOTER


class Landmarks:
    """Get it with `page.derived(Landmarks)`. Only the elements that are asked about are read."""

    def __init__(self, page: Page) -> None:
        self._page = page
        firsts = page.find("main")[:1] + page.find("h1")[:1]
        self._round_content = {outer for first in firsts for outer in first.ancestors()}
        self._by_heading: dict[Element, Landmark] = {}
        for title in page.css(_BOX_TITLES):
            if 0 < title.end - title.start <= _LONGEST_BOX_TITLE and (
                named := _of_heading(page.text_of(title))
            ):
                self._take_box(title, named)
        # The landmarks, and whether the element is inside a section of the content.
        self._known: dict[Element | None, tuple[Landmark, bool]] = {None: (Landmark.NONE, False)}

    def of(self, element: Element) -> Landmark:
        """Those of the element and of all that it is in."""
        if known := self._known.get(element):
            return known[0]
        unknown = []
        outer: Element | None = element
        while outer is not None and outer not in self._known:
            unknown.append(outer)
            outer = outer.parent
        landmarks, in_section = self._known[outer]
        for inner in reversed(unknown):
            if own := self._own(inner):
                landmarks = _within(landmarks, own, in_section)
            in_section = in_section or inner.tag in _SECTIONING or "card" in inner.get("class")
            self._known[inner] = landmarks, in_section
        return landmarks

    def _own(self, element: Element) -> Landmark:
        names = element.names
        tagged, headed = _BY_TAG.get(element.tag), self._by_heading.get(element)
        named = headed or _of_names(names)
        if not (named or tagged):
            return named
        share = (element.end - element.start) / max(len(self._page.text), 1)
        is_promotion = named & Landmark.PROMOTION and not headed
        if is_promotion and (_is_one_of_many(element) or self._is_topic(names, [element])):
            named &= ~Landmark.PROMOTION
        if share > (_LARGEST_BY_TAG if tagged or element.get("id") == "sidebar" else _LARGEST_BY_NAME):
            # A thread may well be longer than its article.
            return named & Landmark.COMMENTS if element not in self._round_content else Landmark.NONE
        if element in self._round_content:
            named &= Landmark.HEADER  # where many sites set their name as the h1
        return named | tagged if tagged else named

    def _take_box(self, title: Element, named: Landmark) -> None:
        """What follows the title in its box, up to the next heading."""
        around = (title, *islice(title.ancestors(), 2), *islice(title.descendants(), 2))
        if any(each.tag in ("a", "h1") for each in around):
            return
        name = self._page.text_of(title)
        while title.parent and (title.parent.start, title.parent.end) == (title.start, title.end):
            title = title.parent
        box = [title]
        for sibling in islice(title.siblings(1), _MOST_BOX_PARTS):
            if sibling.tag == title.tag != "div" or sibling.tag in HEADING_TAGS:
                break
            box.append(sibling)
            # Without a box of its own, a heading can be trusted only for the list right under it.
            if title.parent and title.parent.start < title.start and sibling.end > sibling.start:
                break
        if named is not Landmark.PROMOTION or not self._is_topic(name, box):
            self._by_heading.update(dict.fromkeys(box, named))

    def _is_topic(self, name: str, box: list[Element]) -> bool:
        """A section on advertising has more sentences than links. A teaser has a link to each."""
        if not _ALSO_A_TOPIC.search(name):
            return False
        runs = self._page.runs_between(box[0].start, min(box[-1].end, box[0].start + 3000))
        links = {
            link for run in runs for link in (run.element, run.element.parent) if link and link.tag == "a"
        }
        return bool(runs) and len(_SENTENCE_END.findall(self._page.text[runs[0].start : runs[-1].end])) > len(
            links
        )


@lru_cache(4096)  # as flags are slow to combine
def _within(outer: Landmark, own: Landmark, in_section: bool) -> Landmark:
    return outer | (own & ~_PAGE_EDGES if in_section else own)


def _is_one_of_many(element: Element) -> bool:
    """Such as each `ad` on a page of classified advertisements."""
    siblings = element.parent.children[: 3 * _MANY] if element.parent else []
    return sum(sibling.get("class") == element.get("class") != "" for sibling in siblings) >= _MANY


def _any_of(table: dict[Landmark, str]) -> str:
    return "|".join(f"(?P<{landmark.name}>{words})" for landmark, words in table.items())


_NAME = re.compile(rf"\b(?:{_any_of(_BY_NAME)})\b")
_ANY_NAME = re.compile(rf"\b(?=\w)(?:{'|'.join(_BY_NAME.values())})\b")  # quicker, without the groups
_HEADING = re.compile(rf"\W*(?:{_any_of(_BY_HEADING)})\W*", re.I)


@lru_cache(1024)
def heads_news(heading: str) -> bool:
    """Under such a heading an organisation lists its own news, but a newspaper only teasers."""
    return _NEWS_HEADING.fullmatch(heading) is not None


def _of_heading(text: str) -> Landmark:
    match = _HEADING.fullmatch(text)
    return Landmark[match.lastgroup] if match and match.lastgroup else Landmark.NONE


@lru_cache(16384)
def _of_names(names: str) -> Landmark:
    landmarks = Landmark.NONE
    for name in names.split():
        if named := _of_name(name):
            landmarks |= named
    return landmarks


@lru_cache(16384)
def _of_name(name: str) -> Landmark:
    landmarks, words = Landmark.NONE, " ".join(name_words(name))
    if _ANY_NAME.search(words) and not _DESCRIBING.search(name):
        for match in _NAME.finditer(words):
            landmarks |= Landmark[str(match.lastgroup)]
    return landmarks

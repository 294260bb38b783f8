"""What sort of site a page belongs to. The ranker and the kind both depend on it."""

import re
from collections.abc import Iterator

from webref.analysis.publisher.lexicon import any_of
from webref.analysis.publisher.lines import PageLines
from webref.analysis.publisher.names import MAX_NAME
from webref.analysis.publisher.sites import publisher_site
from webref.page import Page
from webref.page.metadata import metadata_of
from webref.urls import host_of, url_key

# How a host name ends.
_DOMAINS = {
    "government_domain": r"""gov, mil, (?:go|lg)\.jp, (?:gov|govt|gouv|gob|gc|go|nhs)\.\w\w,
        (?:city|pref|town|vill)\..*\.jp""",
    "education_domain": r"edu, (?:ac|ed|edu|sch)\.\w\w, k12\.\w\w\.us",
    "company_domain": r"co\.jp",
    "nonprofit_domain": r"org, ngo, or\.jp, gr\.jp, org\.\w\w",
    "personal_host": r"""me, name, github\.io, gitlab\.io, netlify\.app, vercel\.app, pages\.dev, fc2\.com,
        neocities\.org, sakura\.ne\.jp, xrea\.com, main\.jp, geocities\.\w+, nifty\.com, biglobe\.ne\.jp""",
    "blog_host": r"""blogspot\.\w+, wordpress\.com, hatena(?:blog|diary)\.\w+, hateblo\.jp, ameblo\.jp,
        livedoor\.\w+, blog\.jp, seesaa\.net, exblog\.jp, cocolog-nifty\.com, substack\.com, medium\.com,
        tumblr\.com, note\.com""",
}
_DOMAIN_PATTERNS = {trait: re.compile(rf"(?:^|\.){any_of(ends)}$") for trait, ends in _DOMAINS.items()}
_ENGLISH_WORDS = {
    "shop": "add to cart,free shipping,checkout,gift card,returns\n",
    "business": "careers,pricing,a demo,a quote,our services,case studies,our clients,testimonials,investors",
    "press": "advertise,newsroom,editorial,obituaries,breaking news,opinion\n,politics\n,corrections",
    "charity": "donate,volunteer,nonprofit,non-profit,501(c),charity",
    "personal": "about me,my blog,my name is,posted by,work with me,i'm a ,i’m a ,résumé",
    "blog_engine": "hugo,hexo,jekyll,octopress,blogger,older post,archives\n",
    "forum": "threads\n,new posts,forums\n,joined\n",
    "project": "contributors,documentation,contributing,edit this page,wiki",
    "campus": "admissions,faculty,alumni,syllabus",
}
_JAPANESE_WORDS = {
    "shop": "カート,特定商取引,送料,税込,特商法",
    "business": "会社概要,会社案内,採用情報,企業情報,事業内容,営業時間,定休日,弊社,当社,当店,当院,診療,料金",
    "press": "編集部,広告掲載,媒体資料,ランキング,連載,記者",
    "charity": "寄付,寄附,入会,会員,定款,総会,ボランティア,理事,会長",
    "personal": "プロフィール,自己紹介,管理人,日記,備忘録,趣味,雑記,個人サイト,ポートフォリオ,about me",
    "blog_engine": "hugo,hexo,jekyll,octopress,アーカイブ,最近の投稿,タグ",
    "group": "メンバー,サークル,実行委員,団員,演奏会,ライブ,練習",
    "campus": "研究室,学生,教授,部員,入試,新入生,ゼミ",
}
# Services that one sort of publisher buys, as they show in the addresses of scripts and images.
_TOOLS = {
    "blog_tools": ("mediavine", "adthrive", "wprm-", "convertkit"),
    "business_tools": ("shopify", "hubspot", "webflow", "marketo"),
    "press_tools": ("taboola", "outbrain", "parsely", "chartbeat", "sailthru"),
    "civic_tools": ("civicplus", "granicus"),
}
_VOICES = {
    "first_person": (" i ", " my ", "私は", "僕", "自分"),
    "we": (" our ", " we ", "私たち", "ております"),
}
# One such word in this many characters is a voice, and fewer a quotation.
_VOICE_SPACING = 700
_ABOUT_TITLE = any_of(r"""
    会社(?:概要|案内|情報), 企業(?:概要|情報), 運営(?:者|会社), (?:団体|法人|組織|店舗)概要, 特定商取引,
    特商法, プロフィール, 自己紹介, (?:サイト|ブログ|私たち)について, ^about\b, \bimprint, \bimpressum,
    who we are, company profile, legal notice""")
_ABOUT = re.compile(_ABOUT_TITLE, re.IGNORECASE)
# Menus and footers, where these words say what the site is rather than what an article is about.
_ENDS = 2500
# Scripts are loaded in the head, which is seldom longer.
_HEAD_OF_MARKUP = 40_000
_BLOG_ENGINE = re.compile("hugo|hexo|jekyll|blogger|pelican|gatsby|astro", re.IGNORECASE)


def site_features(page_lines: PageLines) -> set[str]:
    found = {*_of_address(page_lines.page.url), *_of_words(page_lines), *_of_markup(page_lines.page)}
    if found & {"personal_host", "blog_host", "blog_engine"}:
        found.add("personal_site")
    return found


def _of_address(url: str) -> Iterator[str]:
    host = host_of(url)
    yield from (trait for trait, pattern in _DOMAIN_PATTERNS.items() if pattern.search(host))
    if "/~" in url:
        yield "personal_host"
    if url_key(url) == publisher_site(url):
        yield "front_page"


def _of_words(page_lines: PageLines) -> Iterator[str]:
    text, japanese = page_lines.lower, page_lines.page.language == "ja"
    yield "japanese" if japanese else "not_japanese"
    ends = text if len(text) < 2 * _ENDS else text[:_ENDS] + text[-_ENDS:]
    for trait, words in (_JAPANESE_WORDS if japanese else _ENGLISH_WORDS).items():
        count = sum(word in ends for word in words.split(","))
        yield from (trait, f"very_{trait}")[:count]
    for voice, pronouns in _VOICES.items():
        if sum(map(text.count, pronouns)) * _VOICE_SPACING > len(text):
            yield voice


def _of_markup(page: Page) -> Iterator[str]:
    metadata = metadata_of(page)
    if _BLOG_ENGINE.match(metadata.tags.get("generator", "")):
        yield "blog_engine"
    for word in ("News", "Product", "Business", "Recipe"):
        if any(entity.is_a(word) for entity in metadata.entities):
            yield f"schema_{word.lower()}"
    start = page.html[:_HEAD_OF_MARKUP]
    yield from (trait for trait, names in _TOOLS.items() if any(name in start for name in names))
    if "article:published_time" in metadata.tags:
        yield "dated"
    if metadata.tags.get("og:type") == "article":
        yield "article"
    if _ABOUT.search((page.title or "")[:MAX_NAME]):
        yield "about_page"

"""The lines in which a page announces itself: parts of its title, and its main headings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from webref.analysis.subject.sections import one_line
from webref.analysis.subject.signposts import signposts
from webref.analysis.subject.site import SiteSigns
from webref.page import Element, Page
from webref.page.metadata import metadata_of
from webref.page.metadata.titles import place_in_title, split_title
from webref.text.dates import is_date
from webref.text.folding import letters

_HOME_PATH = re.compile(
    r"(?:/(?:[a-z]{2}(?:[-_][a-z]{2})?|~[^/]+))?(?:/(?:index|top|home|default|main)(?:\.\w+)?)?/?",
    re.IGNORECASE,
)
_FOLDER_INDEX = re.compile(r"/[^/]+/(?:index\.\w+)?")
_HOME_WORD = re.compile(r"(?:home|top|トップ|ホーム)(?:page|ページ)?")
# These name a place in a site, or nothing at all.
_EMPTY_LINE = re.compile(
    r"(?:home|top|main|index|welcome|トップ|ホーム|メイン)(?:page|ページ)?"
    r"|untitled(?:document)?|無題(?:ドキュメント)?"
    r"|新しいページ\d*|(?:official|公式|オフィシャル)(?:web|ウェブ)?(?:site|サイト|ホームページ)|page\d+|\d*"
    r"|menu|メニュー|navigation|search|検索|contents?|目次|関連記事|はじめに|ようこそ|document|notitle|readme"
    r"|(?:(?:skip|jump|go)to(?:the)?)?(?:main|primary|page)?(?:contents?|navigation|menu)(?:area|starts?)?"
    r"|(?:ここから)?(?:メイン|ページの?)?(?:コンテンツ|本文|メニュー)(?:です|ここから|[へに](?:移動|スキップ|ジャンプ)?)?"
    r"|(?:サイト|ページの?)(?:トップ|先頭)へ?|(?:part|vol|no|その|第)\d+[回章話]?"
)
_NOTICE = re.compile(
    r"最終更新|更新(?:日|履歴|情報)|新着|ログイン|^[\d\W]+$|last ?(?:update|modified)"
    r"|what'?s new$|uses? cookies|cookie (?:policy|settings)|enable javascript|^subscribe"
    r"|^(?:sign|log) ?(?:in|up)|your cart",
    re.IGNORECASE,
)
# Past this a line is a list of keywords, whose start will do.
_MAX_LINE = 160
_MAX_TITLE_PARTS = 6
_MAX_HEADINGS = 3


@dataclass(slots=True)
class Headline:
    text: str
    key: str  # its letters
    marks: set[str] = field(default_factory=set)  # where it was found, and what it seems to be

    @property
    def is_site(self) -> bool:
        """Not a site of one page, in a folder of its host, whose name is both title and main heading."""
        if self.marks >= {"title_only", "h1_only"} and "home_link" not in self.marks:
            return False
        return "site_name" in self.marks or self.marks >= {"logo", "home_link"}

    @property
    def seems_site(self) -> bool:
        signs = {"site_name", "site_like", "in_host", "in_copyright", "logo", "home_link"}
        return bool(self.marks & signs) or self.marks >= {"site_word", "title_last"}


def says_nothing(key: str) -> bool:
    """`key` is a text's letters."""
    return bool(_EMPTY_LINE.fullmatch(key))


def is_notice(text: str) -> bool:
    """Dates, counters and greetings, which pages set in heading type."""
    return is_date(text) or bool(_NOTICE.search(text))


def is_home(page: Page, site_name: str | None) -> bool:
    """By its address or, for a site in a folder of its host, by a title that says so or names the site."""
    parts = urlsplit(page.url)
    if not parts.query and _HOME_PATH.fullmatch(parts.path):
        return True
    is_index = not parts.query and _FOLDER_INDEX.fullmatch(parts.path)
    if is_index and site_name and letters(page.title or "") == letters(site_name):
        return True
    return any(_HOME_WORD.fullmatch(letters(part)) for part in metadata_of(page).title_parts)


def find_headlines(page: Page, headings: list[Element], site_name: str | None) -> list[Headline]:
    """Each distinct line once, marked with all its sources. `site_name` may be a guess."""
    lines: dict[str, Headline] = {}
    signs = [(text, marks) for text, marks in signposts(page) if not is_notice(text)]
    for text, marks in [*_title_lines(page), *_heading_lines(page, headings), *signs]:
        text = one_line(text)[:_MAX_LINE]
        if not says_nothing(key := letters(text)):
            lines.setdefault(key, Headline(text, key)).marks.update(marks)
    declared, guess = metadata_of(page).site_names, letters(site_name or "")
    site = SiteSigns(page, [part for name in declared for part in (name, *_telling(split_title(name))[:1])])
    for line in lines.values():
        line.marks.update(site.marks(line.key))
        if line.key == guess:
            line.marks.add("site_name" if line.seems_site else "site_guess")
        elif guess and line.marks >= {"site_name", "title_only", "h1"}:
            line.marks.remove("site_name")  # a theme that declares each post's title as the site's name
        elif len(guess) > 2 and guess in line.key:
            line.marks.add("holds_site_guess")
    return list(lines.values())


def _title_lines(page: Page) -> Iterable[tuple[str, list[str]]]:
    parts = _telling(metadata_of(page).title_parts)
    for index, part in enumerate(parts):
        is_longest = len(parts) > 1 and len(part) == max(map(len, parts))
        yield part, ["title", f"title_{place_in_title(index, parts)}", *["title_longest"] * is_longest]
    shared = _telling(split_title(metadata_of(page).shared_title))
    for index, part in enumerate(shared):
        yield part, ["shared_only" if len(shared) == 1 else "shared_later" if index else "shared_first"]


def _telling(parts: list[str]) -> list[str]:
    return [part for part in parts if not says_nothing(letters(part))][:_MAX_TITLE_PARTS]


def _heading_lines(page: Page, headings: list[Element]) -> Iterable[tuple[str, list[str]]]:
    main = [heading for heading in headings if heading.tag == "h1"]
    for index, heading in enumerate(main[:_MAX_HEADINGS]):
        marks = ["h1", "h1_only" if len(main) == 1 else "h1_later" if index else "h1_first"]
        yield page.text_of(heading), marks + ["logo"] * _is_logo(page, heading)
    title = letters(page.title or "")
    texts = (page.text_of(heading) for heading in headings if heading.tag != "h1")
    lesser = [text for text in texts if not is_notice(text)]
    for index, text in enumerate(lesser[: _MAX_HEADINGS * 4]):
        if index < _MAX_HEADINGS - 1 or letters(text) in title:
            yield (
                text,
                ["heading", *["heading_first"] * (index == 0), *["heading_top"] * (not main and not index)],
            )


def _is_logo(page: Page, heading: Element) -> bool:
    near = [heading, *heading.children[:1], *filter(None, [heading.parent])]
    return any(
        re.search(
            "logo|brand|(?:site|blog)[-_]?(?:title|name)", f"{element.get('id')} {element.get('class')}"
        )
        or (element.tag == "a" and element.get("href") == "/")
        for element in near
    )

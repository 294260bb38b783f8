"""Names that a page wears without any cue: its logo, its home link, its domain written out."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from webref.analysis.publisher.lines import Line, PageLines, lower_case
from webref.analysis.publisher.mentions import Mention, mentions_of
from webref.analysis.publisher.names import MAX_NAME, leading_name
from webref.analysis.publisher.sites import host_labels, tenant_of
from webref.page import Element, Page
from webref.page.metadata import metadata_of
from webref.page.metadata.titles import leads_home, split_title
from webref.page.regions import Region, Regions
from webref.text.folding import letters
from webref.urls import host_of

_LOGO_WORD = re.compile(r"(?i)^logo (?:of|for) |[ _-]logo\b.*|の?(?:ロゴ|アイコン)(?:マーク|画像)?$")
_PROFILE_NAME = re.compile(r"(?:author|profile|user|site-author)[-_]{0,2}name|^(?:author|name|fn|p-name)$")
_PROFILE_LEAD = "[class*=profile] > :is(h1, h2, h3, h4), .bio :is(strong, b, h2, h3, h4)"
_PROFILE_HEADINGS = ("プロフィール", "自己紹介", "profile")
_ACCOUNT_URL = re.compile(
    r"https?://(?:www\.)?(?:github|twitter|x|instagram|facebook|qiita|zenn)\.(?:com|dev)/([\w.-]{3,40})/?"
)
# A masthead is among the first links, even behind menus.
_MASTHEAD_LINKS = 25
_SHORT_LINE = 40
# Enough to tell one writer from many.
_POSTS = 6
_BY = re.compile(r"(?i)^\W*(?:(?:(?:posted|written) )?by\b|author\b|投稿者|著者)?")
# Enough to get past ordinary words that begin like the name.
_SPELLING_TRIES = 40


def branding_mentions(page_lines: PageLines) -> Iterator[Mention]:
    yield from _logos(page_lines)
    for heading in page_lines.page.find("h1")[:1]:
        yield from _in_element(page_lines.page, heading, "heading")
    yield from _profiles(page_lines)
    yield from _signatures(page_lines.page)
    yield from _spelled_out(page_lines, host_labels(page_lines.page.url)[:3], "domain")
    yield from _spelled_out(page_lines, handles(page_lines.page)[:1], "account")


def handles(page: Page) -> list[str]:
    """The site's accounts on X."""
    accounts = metadata_of(page).tagged("twitter:site", "twitter:creator")
    return [letters(handle[:MAX_NAME]) for account in accounts if (handle := account.rpartition("/")[2])]


def linked_accounts(page: Page) -> list[str]:
    """The accounts elsewhere that the page links to, as a blog does to its owner's."""
    found = (_ACCOUNT_URL.fullmatch(link.get("href")) for link in page.find("a"))
    return list(dict.fromkeys(letters(match[1]) for match in found if match))[:_MASTHEAD_LINKS]


def _logos(page_lines: PageLines) -> Iterator[Mention]:
    page = page_lines.page
    host, tenant = host_of(page.url), tenant_of(page.url)
    for link in page.find("a")[:_MASTHEAD_LINKS]:
        # A tenant's own folder is its home.
        if (href := link.get("href")) and leads_home(href.replace(tenant, "", 1) or "/", host):
            yield from _in_element(page, link, "home_link")
        elif "logo" in page_lines.zones(link):
            yield from _in_element(page, link, "logo")
    for alt in page_lines.alts:
        words = f"{alt.element.get('src')[-MAX_NAME:]} {alt.text}".lower()
        rule = "logo" if "logo" in words or "logo" in page_lines.zones(alt.element) else "image_alt"
        for part in split_title(_LOGO_WORD.sub("", alt.text), finely=True)[:2]:
            yield from mentions_of(part, rule, alt)


def _in_element(page: Page, element: Element, rule: str) -> Iterator[Mention]:
    alts = (inner.get("alt") for inner in islice(element.descendants(), 8))
    text = page.text[element.start : min(element.end, element.start + 2 * MAX_NAME)]
    text = text or next(filter(None, alts), "") or element.get("aria-label") or element.get("title")
    line = Line(text[: 2 * MAX_NAME], element.start, element.end, element)
    for part in split_title(_LOGO_WORD.sub("", line.text).replace("\n", "|"), finely=True)[:3]:
        yield from mentions_of(part, rule, line)


def _profiles(page_lines: PageLines) -> Iterator[Mention]:
    """The name in a blog's profile box: marked as such, or the line under its heading."""
    for element in page_lines.page.css("[class*=name], .author, .fn, #name, [rel=author]")[:_MASTHEAD_LINKS]:
        marks = f"{element.get('class')} {element.get('id')} {element.get('rel')}".split()
        is_short = 0 < element.end - element.start <= _SHORT_LINE
        if is_short and any(map(_PROFILE_NAME.search, marks)) and "profile" in page_lines.zones(element):
            yield from _in_element(page_lines.page, element, "profile")
            break
    for element in page_lines.page.css(_PROFILE_LEAD)[:2]:
        if element.end - element.start <= _SHORT_LINE:
            yield from _in_element(page_lines.page, element, "profile")
    for line in page_lines.lines_with(_PROFILE_HEADINGS):
        is_heading = line.text.lower() in _PROFILE_HEADINGS and not line.is_link
        if is_heading and (value := page_lines.after(line)) and len(value.text) <= _SHORT_LINE:
            yield from mentions_of(leading_name(value.text), "profile", value)


def _signatures(page: Page) -> Iterator[Mention]:
    """The names that markup gives as the writers of a blog's posts."""
    marked = page.css("[class*=author], [rel=author]")[:_MASTHEAD_LINKS]
    short = [one for one in marked if 0 < one.end - one.start <= _SHORT_LINE]
    regions = page.derived(Regions)
    for element in [one for one in short if regions.of(one) is not Region.COMMENTS][:_POSTS]:
        line = Line(page.text_of(element), element.start, element.end, element)
        yield from mentions_of(leading_name(_BY.sub("", line.text.partition("\n")[0])), "byline", line)


def _spelled_out(page_lines: PageLines, labels: list[str], rule: str) -> Iterator[Mention]:
    """Finds "Blue Kite Works" from bluekiteworks."""
    title = page_lines.page.title or ""
    for label in (label for label in labels if len(label) > 2):
        in_title = {title[start:end]: title for start, end in _spellings(label, lower_case(title))}
        spans = list(_spellings(label, page_lines.lower))
        counts = Counter([*in_title, *(page_lines.text[start:end] for start, end in spans)])
        for spelling, _ in counts.most_common(1):
            source = in_title.get(spelling) or page_lines.line_at(page_lines.text.find(spelling))
            yield from mentions_of(spelling, rule, source)


def _spellings(label: str, lower: str) -> Iterator[tuple[int, int]]:
    """Walks by hand, as compiling a pattern for each site would cost more than the whole search."""
    start = -1
    for _ in range(_SPELLING_TRIES):
        if (start := lower.find(label[:3], start + 1)) < 0:
            return
        window = lower[start : start + 2 * len(label)]
        if _is_in_word(lower[start - 1 : start]) or not letters(window).startswith(label):
            continue
        places = [index for index, char in enumerate(window) if char.isalnum()]
        end = start + places[min(len(label), len(places)) - 1] + 1
        is_address = lower[end : end + 1] in ("/", "@", ".") and _is_in_word(lower[end + 1 : end + 2])
        is_whole = end - start < 1.5 * len(label) and "\n" not in lower[start:end]
        if is_whole and not is_address and not _is_in_word(lower[end : end + 1]):
            yield start, end


def _is_in_word(char: str) -> bool:
    return char.isascii() and char.isalnum()

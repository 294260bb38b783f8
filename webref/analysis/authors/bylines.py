"""Names that the visible page may be giving for its article."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from webref.analysis.authors.markers import Marker, Strength, find_markers
from webref.analysis.authors.names import (
    ENGLISH_CUE,
    JAPANESE_CUE,
    JAPANESE_HELLO,
    MAX_BYLINE,
    MAX_COAUTHORS,
    coauthors_in,
    is_capitalised,
    is_full_name,
    name_in,
)
from webref.analysis.authors.posts import post_at, thread_of
from webref.page import Element, Page
from webref.page.landmarks import Landmark, Landmarks
from webref.page.metadata.headline import find_headline
from webref.page.regions import Regions
from webref.text.dates import find_date
from webref.text.scripts import HIRAGANA, KANJI

# "May 2 | by Ann Lee", "（取材・文＝山田花子）"
_CUED = re.compile(
    r"(?:^|(?<=[\d|•·,] )|(?<=[A-Z][MT] )|(?<=[\t（(【]))"
    rf"(?:(?P<english>(?i:{ENGLISH_CUE}))(?::\s{{0,2}}|\s{{1,2}})|{JAPANESE_CUE} ?[:：=＝/／・●]\s{{0,2}}"
    r"|(?:この記事を書いた人|書いた人|執筆者|投稿者|編集委員|Authors?|About the [Aa]uthor)\s{1,2})"
    rf"(?P<name>[^\n)）】]{{2,{MAX_BYLINE}}})"
    # Newspapers sign after the last sentence.
    rf"|。【(?P<signed>[{KANJI}]{{2,4}}[{KANJI}{HIRAGANA}]{{1,3}}(?:、[{KANJI}]{{3,6}}){{0,5}})】$",
    re.MULTILINE,
)
# "こんにちは、開発部の山田です。", "Hi, I'm Ann"
_GREETING = re.compile(
    rf"(?:{JAPANESE_HELLO})[^\w\n]{{0,3}}\n{{0,2}}"
    r"(?:[^\n。、]{1,30}(?:の|いる|、) ?)?@?(?P<ja>[\w.ー -]{2,16}?)"
    r"(?: ?[(（][^\n)）]{1,25}[)）])? ?(?:です|と申します)"
    r"|\b(?:Hi|Hello|Hey)(?: there)?[,!.] I['’]m (?P<en>[A-Z]\w+(?: [A-Z]\w+)?)"
)
# What else is said after a greeting: a phrase with a particle or an adjective, or what time of year it is.
_SMALL_TALK = re.compile(
    rf"[{KANJI}][がはをにもで][^{HIRAGANA}]|[{KANJI}]し?い$|^(?:もう|すっかり|そろそろ|いよいよ|いい|まだ)[^{HIRAGANA}]"
    r"|\d[月日年時回歳]|曜日?$|^[春夏秋冬雨雪晴]れ?$|(?:梅雨|[年月週][末始]|正月|連休|休み|季節|時期|天気|更新|投稿|続き)$"
)
_OF_A_WORK = re.compile(r"著|作者|\bauthors?\b", re.IGNORECASE)
# The other fields of a book or product that is shown or reviewed.
_CATALOGUE_FIELD = re.compile(
    r"\b(?:ISBN|ASIN)|(?:出版社|[販発]売[元日]|出版[年日]|刊行|書名|訳者|定価|価格|ページ数|メーカー"
    r"|(?i:\b(?:publisher|pages|genre|paperback|hardcover|format|price)))\s?[:：\t]"
)
# About two fields.
_CATALOGUE_REACH = 60
_OTHER_CREDIT = re.compile(
    r"(?:(?:photo\w*|images?|illustrations?|edited|reviewed|checked) by|写真|撮影|©|copyright)[\W\d]*$",
    re.IGNORECASE,
)
_FILTER_WORD = re.compile(r"\b(?:type|category|brand|date|price|only)\b", re.IGNORECASE)
_BETWEEN_COAUTHORS = re.compile(r"[\d*†,]*\s*(?:[,;、，・/／&＆]|,? ?and|と)\s*")
_PART_OF_LINE = re.compile(r"[^|•·]+")
_HANDLE = re.compile(r"[^\W\d]\w{1,15}")
_ELSEWHERE = Landmark.RELATED | Landmark.PROMOTION | Landmark.COMMENTS | Landmark.FOOTER | Landmark.MENU
# A standfirst, a picture's caption and share buttons may part a byline from its headline.
ABOVE, BELOW = 150, 600
_LONGEST_BARE = 120
_MOST_OF_A_KIND = 60


class Byline(NamedTuple):
    name: str
    rule: str  # byline, cue, greeting or line
    kind: str  # what marks it, more finely
    element: Element
    start: int
    end: int


def find_bylines(page: Page) -> list[Byline]:
    """Outside posts, menus, the site's footer and boxes about other articles."""
    posts, landmarks = thread_of(page).posts, page.derived(Landmarks)

    def is_own(byline: Byline) -> bool:
        return not (
            post_at(posts, byline.start)
            or landmarks.of(byline.element) & _ELSEWHERE
            or _OTHER_CREDIT.search(page.text, max(byline.start - 30, 0), byline.start)
            or _is_in_catalogue(page, byline)
        )

    kinds = (_marked(page), _cued(page), _greeting(page), _bare(page))
    return [each for kind in kinds for each in islice(filter(is_own, kind), _MOST_OF_A_KIND)]


def _is_in_catalogue(page: Page, byline: Byline) -> bool:
    """An author beside a publisher or a price wrote the book, and not the page about it."""
    start, end = max(byline.start - _CATALOGUE_REACH, 0), byline.end + _CATALOGUE_REACH
    is_of_a_work = _OF_A_WORK.search(
        page.text, max(byline.start - len("Author: "), 0), byline.end + len(" (著)")
    )
    return bool(is_of_a_work and _CATALOGUE_FIELD.search(page.text, start, end))


def _marked(page: Page) -> Iterator[Byline]:
    groups: list[list[Marker]] = []
    for marker in page.derived(find_markers):
        if groups and len(groups[-1]) < MAX_COAUTHORS and _is_coauthor(page, groups[-1][-1], marker):
            groups[-1].append(marker)
        else:
            groups.append([marker])
    for group in groups:
        element, _, strength = group[0]
        names = ", ".join(dict.fromkeys(marker.name for marker in group))
        if strength > Strength.NAME or is_full_name(group[0].name):
            rule = "byline" if strength >= Strength.AUTHOR else "line"
            yield Byline(names, rule, strength.name, element, element.start, group[-1].element.end)


def _is_coauthor(page: Page, last: Marker, marker: Marker) -> bool:
    one, other = last.element, marker.element
    if min(last.strength, marker.strength) < Strength.AUTHOR or not 0 <= other.start - one.end < 12:
        return False
    between = page.text[one.end : other.start]
    if between.strip():
        return bool(_BETWEEN_COAUTHORS.fullmatch(between))
    # Where a style sheet draws the commas: like elements, each with a full name.
    is_alike = (one.tag, one.get("class")) == (other.tag, other.get("class"))
    is_listed = one.tag in ("a", "li", "span") and (one.tag != "a" or one.get("href") != other.get("href"))
    return is_alike and is_listed and is_full_name(last.name) and is_full_name(marker.name)


def _cued(page: Page) -> Iterator[Byline]:
    for cue in _CUED.finditer(page.text):
        name = name_in(cue["name"] or cue["signed"])
        if name and is_capitalised(name) and not _is_initials(name):
            is_bare_by = (cue["english"] or "").lower() == "by"
            if not is_bare_by or _is_english_byline(page.text, cue, name):
                yield _at(page, name, "cue", "by" if is_bare_by else "label", cue.start())


def _is_initials(name: str) -> bool:
    """They stand in for a portrait."""
    return len(name) <= 2 and name.isupper()


def _is_english_byline(text: str, cue: re.Match[str], name: str) -> bool:
    """A bare "By" also heads filters ("By Price") and sentences, so one word after it needs a date."""
    if find_date(text[max(cue.start() - 40, 0) : cue.start() + len(name) + 40]):
        return True
    return " " in name and not _FILTER_WORD.search(name)


def _greeting(page: Page) -> Iterator[Byline]:
    start, _ = page.derived(Regions).body
    found = _GREETING.search(page.text, max(start - ABOVE, 0), start + BELOW)
    if found and (name := name_in(found["ja"] or found["en"])) and not _SMALL_TALK.search(name):
        yield _at(page, name, "greeting", "greeting", found.start())


def _bare(page: Page) -> Iterator[Byline]:
    """Short texts by the headline that read like a name."""
    headline = page.derived(find_headline)
    if headline is None:
        return
    for run in page.runs_between(max(headline.start - ABOVE, 0), headline.end + BELOW):
        if run.end - run.start > _LONGEST_BARE or headline.start <= run.start < headline.end:
            continue
        for part in _PART_OF_LINE.finditer(page.text, run.start, run.end):
            date = find_date(part[0])
            name = name_in(part[0]) or (date and name_in(part[0][date.end() :]))
            if name and (is_full_name(coauthors_in(name)[0]) or _HANDLE.fullmatch(name)):
                yield Byline(name, "line", "bare", run.element, part.start(), part.end())


def _at(page: Page, name: str, rule: str, kind: str, start: int) -> Byline:
    element = page.runs_between(start, start + len(name) + 2)[0].element
    return Byline(name, rule, kind, element, start, start + len(name))

"""Every whole day that a page gives: in its metadata, its address, its markup and its text."""

import re
from collections.abc import Iterator
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from webref.page import Element, Page
from webref.page.metadata import metadata_of
from webref.text.folding import narrow
from webref.text.stamps import Stamp, find_stamps, read_stamp


class Role(StrEnum):
    """What the page calls a date."""

    PUBLISHED = auto()
    MODIFIED = auto()
    OTHER = auto()  # of an event, a deadline or somebody's account
    UNSAID = auto()


class Sighting(NamedTuple):
    stamp: Stamp
    source: str  # json_ld, meta, url, markup or text
    role: Role
    detail: str = ""  # the kind of thing that declares it
    element: Element | None = None
    start: int = 0
    end: int = 0


_PUBLISHED = (
    r"publi(?:sh|cation)|pub[_-]?date|post(?:ed|[_ -]?date)|creat|issued|released?|written|asked|submitted"
    r"|公開|投稿|掲載|作成|配信|発行|発表|初出|初版|執筆"
)
_MODIFIED = r"modif|updat|revis|edited|reviewed|last[_ -]?mod|更新|改[訂定]|修正|編集|追記"
_OTHER = (
    r"joined|join date|since|registered|expir|deadline|until|retrieved|accessed|effective|founded|born"
    r"|(?:start|end) ?date|開催|締め?切|期[間限日]|発売|設立|創業|登録日時|施行|制定|生年"
)
_ROLE = re.compile(f"(?P<published>{_PUBLISHED})|(?P<modified>{_MODIFIED})|(?P<other>{_OTHER})", re.I)
# "2024年5月1日 更新"; but in "2024/05/01 更新日：2024/06/01" the word is the next date's.
_ROLE_AFTER = re.compile(rf" ?[(に]?(?:最終)?(?:{_ROLE.pattern})(?:\)| *(?:$|[\n\t/|]))", re.I)
_LABEL_LENGTH, _LINE = 28, 200
_DATE_TAG = re.compile(r"date|time$|_at$|publish(?!er)|issued|created|modified")
_FIELDS = {
    "datePublished": Role.PUBLISHED,
    "dateCreated": Role.PUBLISHED,
    "uploadDate": Role.PUBLISHED,
    "dateModified": Role.MODIFIED,
}
_ATTRIBUTES = ("datetime", "content", "title", "data-time", "data-timestamp", "data-date")
_MARKED = (
    "[datetime], [itemprop*=date i], [data-time], [data-timestamp], [data-date],"
    " :is(abbr, time, [class*=date i], [class*=time i], .age)[title]"
)
_IN_ADDRESS = re.compile(
    r"(?<!\d)((?:19|20)\d\d)(?:[/_-](\d\d?|[a-z]{3,9})[/_-](\d\d?)(?!\d)|[/_-]?(\d\d)[/_-]?(\d\d)(?=\D|$|\d{2,6}\b))"
)
# English is written month first only where American custom holds.
_DAY_FIRST = re.compile(r"en[-_](?:gb|au|nz|ie|in|za)|(?!en|ja|zh|ko)[a-z]{2}\b", re.I)
_DAY_FIRST_HOSTS = (".uk", ".au", ".nz", ".ie", ".in", ".za", ".eu")


def find_sightings(page: Page) -> list[Sighting]:
    """Those without a place in the text first, then the others in order."""
    language = (page.tree.root.attributes.get("lang") if page.tree.root else None) or ""
    host = urlsplit(page.url).hostname or ""
    day_first = bool(_DAY_FIRST.match(language)) or host.endswith(_DAY_FIRST_HOSTS)
    unplaced = [*_declared(page, day_first), *_in_address(page.url)]
    declared = {each.stamp.day for each in unplaced if each.role is not Role.MODIFIED}
    marked = [each for each in _marked(page, day_first) if not _is_belied(page, each, declared)]
    written = _written(page, day_first, {each.stamp.day for each in unplaced + marked})
    return unplaced + sorted([*marked, *written], key=lambda each: each.start)


def rest_of_line(page: Page, sighting: Sighting) -> tuple[str, str]:
    """What stands before it, and after it."""
    before = page.text[max(sighting.start - _LINE, 0) : sighting.start]
    return before.rpartition("\n")[2], page.text[sighting.end : sighting.end + _LINE].partition("\n")[0]


def _role_in(words: str) -> Role:
    """The last such word is the nearest to a date that follows."""
    return Role(next((match.lastgroup for match in reversed(list(_ROLE.finditer(words)))), None) or "unsaid")


def _declared(page: Page, day_first: bool) -> Iterator[Sighting]:
    metadata = metadata_of(page)
    for entity in (each for top in metadata.entities for each in (top, *top.related("mainEntity")[:1])):
        kind = "article" if entity.is_article else "page" if entity.is_a("Page") else "thing"
        for field, role in () if entity.is_response else _FIELDS.items():
            for text in entity.texts(field)[:1]:
                if stamp := read_stamp(text, day_first=day_first):
                    yield Sighting(stamp, "json_ld", role, kind)
    in_head = (node.attributes for node in page.tree.css("head meta[itemprop]"))
    tags = metadata.tags | {each["itemprop"] or "": each.get("content") or "" for each in in_head}
    for name, content in tags.items():
        if _DATE_TAG.search(name) and (stamp := read_stamp(content, day_first=day_first)):
            yield Sighting(stamp, "meta", _role_in(name), "article" if name.startswith("article") else "page")


def _in_address(url: str) -> Iterator[Sighting]:
    path = unquote(urlsplit(url).path)
    for match in _IN_ADDRESS.finditer(path.lower()):
        if stamp := read_stamp("-".join(filter(None, match.groups()))):
            yield Sighting(stamp, "url", Role.UNSAID, "parted" if match[2] else "joined")


def _marked(page: Page, day_first: bool) -> Iterator[Sighting]:
    for element in page.css(_MARKED):
        if element.tag in ("ins", "del"):
            continue
        values = [*map(element.get, _ATTRIBUTES), element.node.text(deep=False) if element.hidden else ""]
        stamps = (read_stamp(value, day_first=day_first) for value in values if value)
        if stamp := next(filter(None, stamps), None):
            role = _role_at(page, element, element.start, element.end)
            yield Sighting(stamp, "markup", role, "", element, element.start, element.end)


def _is_belied(page: Page, marked: Sighting, declared: set[date]) -> bool:
    """A template's attribute is stale or garbled if its own text and the metadata agree on another day."""
    shown = read_stamp(page.text[marked.start : min(marked.end, marked.start + _LINE)])
    if not shown or shown.day not in declared or marked.role is Role.MODIFIED:
        return False
    return abs((shown.day - marked.stamp.day).days) > 1  # more than time zones explain


def _written(page: Page, day_first: bool, known: set[date]) -> Iterator[Sighting]:
    found = list(find_stamps(page.text, day_first=day_first, year_first=page.language == "ja"))
    known = known | {each.stamp.day for each in found if not each.is_ambiguous}
    for stamp, start, end, is_ambiguous in found:
        if is_ambiguous and stamp.day not in known:
            swapped = date(stamp.day.year, stamp.day.day, stamp.day.month)
            stamp = stamp._replace(day=swapped) if swapped in known else stamp
        element = page.runs_between(start, end)[0].element
        yield Sighting(stamp, "text", _role_at(page, element, start, end), "", element, start, end)


def _role_at(page: Page, element: Element, start: int, end: int) -> Role:
    """By the words beside it, and else by the names of the elements that hold little else."""
    if (role := _role_in(element.get("itemprop"))) is not Role.UNSAID and start == end:
        return role
    if after := _ROLE_AFTER.match(narrow(page.text[end : end + _LABEL_LENGTH])):
        is_next_label = page.text[end + after.end() : end + after.end() + 3].strip()[:1].isdigit()
        if not (is_next_label and after[0].isascii()):
            return Role(str(after.lastgroup))
    *above, line = page.text[max(start - _LABEL_LENGTH, 0) : start].rstrip("\n\t |:").split("\n")
    # On the line above, only a short line is a label.
    is_label = above or start <= _LABEL_LENGTH or page.text[start - 1] != "\n"
    role = _role_in(re.split(r"\d", line)[-1].replace("\xad", "")) if is_label else Role.UNSAID
    holder: Element | None = element
    for _ in range(3):
        if (
            role is not Role.UNSAID
            or holder is None
            or holder.end - holder.start > end - start + _LABEL_LENGTH
        ):
            break
        icons = (each.get("class") for each in holder.children[:1] if each.start == each.end)
        names = " ".join([*icons, holder.get("class"), holder.get("itemprop")])[:200]
        # hAtom calls a post that was never changed "published updated".
        role = Role.PUBLISHED if "publish" in names.lower() and "odif" not in names else _role_in(names)
        holder = holder.parent
    return role

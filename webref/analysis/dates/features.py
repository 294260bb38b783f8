"""What the model is told about each date on a page, and about the page in case it has none."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from urllib.parse import urlsplit

from webref.analysis.dates.sightings import Role, Sighting, rest_of_line
from webref.learning.linear import Features
from webref.page import HEADING_TAGS, Element, Page
from webref.page.landmarks import Landmarks
from webref.page.metadata.headline import find_headline
from webref.page.metadata.purpose import purpose_signs
from webref.page.names import name_words
from webref.page.regions import Region, Regions
from webref.urls import resolve, url_key

_MONTH_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)(?:[/-]?(\d\d))?(?=\D|$)")
_BYLINE_WORD = re.compile(r"\b(?:by|author|min(?:ute)?s?|comments?)\b|投稿者|著者|コメント|カテゴリ", re.I)
_NEAR = 300
_CLIMB = 4
# Room for who made the edit.
_AFTER_EDIT = 20


def _step(number: float, *limits: int) -> int:
    return bisect_left(limits, number)


def _shape(element: Element) -> tuple[str, ...]:
    """The same for each date in a list."""
    around = (element, *islice(element.ancestors(), _CLIMB))
    return (element.get("class"), *(each.tag for each in around))


class DateFeatures:
    def __init__(self, page: Page, sightings: Sequence[Sighting]) -> None:
        self._page = page
        self._headline = page.derived(find_headline)
        self._regions = page.derived(Regions)
        self._month = _MONTH_IN_ADDRESS.search(urlsplit(page.url).path)
        self._witnesses: defaultdict[date, set[str]] = defaultdict(set)
        self._lists: defaultdict[tuple[str, ...], list[Sighting]] = defaultdict(list)
        for each in sightings:
            self._witnesses[each.stamp.day] |= {each.source, each.role}
            if each.element:
                self._lists[each.source, *_shape(each.element)].append(each)
        self._days_in_list = {key: len({each.stamp.day for each in row}) for key, row in self._lists.items()}
        self._by_headline = {each.stamp.day for each in sightings if each.element and self._is_near(each)}

    def of_none(self) -> Features:
        longest = max(self._days_in_list.values(), default=0)
        names = [
            "",
            f"days {_step(len(self._witnesses), 1, 2, 8)}",
            f"list {_step(longest, 1, 2, 5)}",
            *self._page.derived(purpose_signs),
        ]
        return {f"none {name}": 1 for name in names}

    def of(self, sighting: Sighting) -> Features:
        stamp, source, role, detail, element, *_ = sighting
        kind = "placed" if element else "declared"
        names = [f"source {source}", f"role {role}", f"{kind} {role}", f"{source} {detail} {role}"]
        names += (f"also {witness}" for witness in self._witnesses[stamp.day] - {source, role, Role.UNSAID})
        if stamp.day in self._by_headline:
            names.append(f"{kind}, by headline")
            if len(self._by_headline) > 1:
                names.append(f"earliest by headline {stamp.day == min(self._by_headline)}")
        if not element and self._by_headline and stamp.day not in self._by_headline:
            names.append("another by headline")
        if self._month:
            year, month = int(self._month[1]), int(self._month[2] or stamp.day.month)
            names.append(f"month of address {(year, month) == (stamp.day.year, stamp.day.month)}")
        if element:
            names += self._of_place(sighting, element)
            names += self._of_markup(sighting, element)
        return dict.fromkeys(names, 1)

    def is_listed(self, sighting: Sighting) -> bool:
        """Whether it is one of a row of dates, such as those of other articles."""
        element = sighting.element
        return element is not None and self._days_in_list[sighting.source, *_shape(element)] > 1

    def is_edit_line(self, sighting: Sighting) -> bool:
        """A visible "Updated June 3, 2024" that ends its line, in no list, side box or teaser."""
        if sighting.role is not Role.MODIFIED or sighting.end == sighting.start or self.is_listed(sighting):
            return False
        is_elsewhere = self._regions.at(sighting.start) in (Region.SIDE, Region.PROMOTION, Region.COMMENTS)
        return not is_elsewhere and len(rest_of_line(self._page, sighting)[1]) <= _AFTER_EDIT

    def _is_near(self, sighting: Sighting) -> bool:
        headline = self._headline
        return headline is not None and headline.start - _NEAR / 3 < sighting.start < headline.end + _NEAR

    def _of_place(self, sighting: Sighting, element: Element) -> Iterator[str]:
        text, start, end = self._page.text, sighting.start, sighting.end
        before, after = rest_of_line(self._page, sighting)
        yield f"rest of line {_step(len((before + after).encode(errors='replace')), 3, 20, 60, 150)}"
        if "。" in after or re.search(r"[a-z]{2}\.(?: |$)", after) or re.match("[にのはかまを]", after):
            yield "in sentence"
        if not (before + after).strip():
            yield f"alone, by headline {self._is_near(sighting)}"
        if _BYLINE_WORD.search(text, max(start - 40, 0), end + 40):
            yield "by a byline"
        if self._headline is None:
            yield "no headline"
        elif start < self._headline.start:
            yield f"above headline {_step(self._headline.start - end, 30, 150)}"
        else:
            yield f"below headline {_step(start - self._headline.end, 30, 120, 400, 1500)}"
        first, last = self._regions.body
        if abs(start - first) < _NEAR:
            yield "at start of body"
        if abs(start - last) < _NEAR / 2:
            yield "at end of body"
        yield f"region {self._regions.at(start)}"
        key = (sighting.source, *_shape(element))
        size = _step(self._days_in_list[key], 1, 2, 4)
        yield f"list {size}"
        if size:
            yield f"first of list {self._lists[key][0] is sighting}"

    def _of_markup(self, sighting: Sighting, element: Element) -> Iterator[str]:
        yield from (f"in {landmark.name}" for landmark in self._page.derived(Landmarks).of(element))
        around = [element, *islice(element.ancestors(), _CLIMB)]
        for outer in around:
            if outer.tag in ("time", "li", "td", "header", "footer", "blockquote", "pre", *HEADING_TAGS):
                yield f"tag {outer.tag}"
            if outer.tag == "a":
                yield f"links away {self._leads_away(outer)}"
        for outer in around[:3]:
            yield from (f"name {word}" for word in name_words(outer.get("class"))[:8] if len(word) > 3)
        box = next(
            (outer for outer in around if outer.end - outer.start > sighting.end - sighting.start + 25), None
        )
        if box and box.end - box.start < 2 * _NEAR and not self._holds_headline(box):
            links = (each for each in islice(box.descendants(), 30) if each.tag == "a")
            if box.tag == "a" or any(each.end - each.start > 15 and self._leads_away(each) for each in links):
                yield "in teaser"
        if any(map(self._holds_headline, (each for each in around if each.end - each.start < 3 * _NEAR))):
            yield "in box of headline"

    def _holds_headline(self, box: Element) -> bool:
        return self._headline is not None and box.start <= self._headline.start < box.end

    def _leads_away(self, link: Element) -> bool:
        url = resolve(self._page.base_url, link.get("href"))
        return bool(url) and url_key(url or "") != url_key(self._page.url)

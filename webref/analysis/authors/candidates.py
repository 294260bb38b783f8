"""Each name that may be the author's, with all that the page says for and against it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from webref.analysis.authors.bylines import ABOVE, BELOW, Byline, find_bylines
from webref.analysis.authors.declared import Declared, declared_names, is_article
from webref.analysis.authors.names import coauthors_in, is_full_name, is_machine_account
from webref.learning.linear import Features
from webref.page import HEADING_TAGS, Page
from webref.page.landmarks import Landmarks
from webref.page.metadata import metadata_of
from webref.page.metadata.headline import find_headline
from webref.page.metadata.purpose import purpose_signs
from webref.page.names import name_words
from webref.page.regions import Regions
from webref.text.dates import find_date
from webref.text.folding import letters

_MAX_DECLARED = 8
_TITLE = re.compile(r"^(?:Dr|Prof|Mrs?|Ms)\.? ")
_AFTER_NAME = re.compile(r",| and | & |、")
_TOPIC_LINK = re.compile(r"/(?:tags?|categor\w+|topics?|labels?|tagged)\b|share|intent")
_PERSON_LINK = re.compile(r"about|team|staff|profile|people|twitter\.com/\w+/?$|github\.com/[\w-]+/?$|/in/")
_WORD = re.compile(r"[a-z]{3,}")
_PORTRAIT = re.compile(r"avatar|author|profile|rounded-full", re.IGNORECASE)
_TEXT_READ = 20_000


class Name(NamedTuple):
    text: str
    rules: list[tuple[str, str]]  # each way in which it is written, and where
    features: Features
    is_eligible: bool
    is_certain: bool  # that the page has an author, if not that this is the one

    @property
    def is_stated(self) -> bool:
        """Whether markup, a cue or metadata calls it an author's."""
        return any(rule != "line" for _, rule in self.rules)


def find_names(page: Page) -> list[Name]:
    seen: defaultdict[str, list[Byline]] = defaultdict(list)
    declared: defaultdict[str, list[Declared]] = defaultdict(list)
    for byline in find_bylines(page):
        seen[_key(byline.name)].append(byline)
    for each in islice(declared_names(page), _MAX_DECLARED):
        first, *others = map(_key, coauthors_in(each.name))
        # The page may show only one of the co-authors.
        declared[next((key for key in (first, *others) if key in seen), first)].append(each)
    if not (seen or declared):
        return []
    reader = _Reader(page, sum(any(each.rule != "line" for each in bylines) for bylines in seen.values()))
    return [reader.name(key, seen[key], declared[key]) for key in dict.fromkeys([*seen, *declared])]


def features_of_nobody(page: Page) -> Features:
    return {f"none {sign}": 1 for sign in ("", *page.derived(purpose_signs))}


def _key(name: str) -> str:
    """The same with or without a title, a degree or co-authors."""
    return letters(_AFTER_NAME.split(_TITLE.sub("", name), maxsplit=1)[0])


class _Reader:
    def __init__(self, page: Page, rivals: int) -> None:
        self._page = page
        self._rivals = bisect_left((1, 2, 4), rivals)
        self._headline = page.derived(find_headline)
        self._site = set(map(letters, metadata_of(page).site_names))
        self._is_one_article = sum(each.is_article for each in metadata_of(page).entities) == 1
        self._title = letters((page.title or "")[:300])
        self._words = set(re.findall(r"\b[a-z]{3,}\b", page.text[:_TEXT_READ]))
        self._portraits = letters(" ".join(image.get("alt")[:60] for image in page.find("img")[:100]))

    def name(self, key: str, bylines: Sequence[Byline], declared: Sequence[Declared]) -> Name:
        rules = [(each.name, each.rule) for each in bylines] + [(each.name, each.rule) for each in declared]
        # The way of writing it that names most people; of those, the visible one.
        text = max((name for name, _ in rules), key=lambda name: len(coauthors_in(name)))
        is_marked = any(each.rule != "line" for each in bylines)
        standing = "marked" if is_marked else "bare" if bylines else "unseen"
        signs = [standing, f"{standing}, declared {bool(declared)}", f"{standing}, rivals {self._rivals}"]
        signs += (f"{each.rule}, person {each.is_person}" for each in declared)
        signs += (f"{sign}, {is_marked or bool(declared)}" for sign in self._of_wording(key, text))
        signs += (f"kind {each.kind}" for each in bylines)
        if bylines:
            nearest = min(bylines, key=self._distance)
            signs += self._of_place(nearest)
            signs.append(f"{standing}, distance {bisect_left((0.1, 0.4, 1), self._distance(nearest))}")
        if standing == "bare" and self._is_personal(key, text):
            signs.append("bare, personal")
        if is_shown := f"\n{text}\n" in self._page.text and key not in self._title:
            signs.append("on a line of its own")
        is_site = key in self._site and not any(each.is_person for each in declared)
        # Outside articles the author tag names the site, or the firm that built it.
        is_credible = not (is_machine_account(text) or is_site) and (
            is_shown or bool(bylines) or is_article(self._page)
        )
        return Name(
            text,
            rules,
            dict.fromkeys(signs, 1),
            is_marked or is_credible,
            bool(declared) and self._is_one_article,
        )

    def _is_personal(self, key: str, text: str) -> bool:
        """Like a full name, of words that the page uses neither in prose nor in its title."""
        first = coauthors_in(text)[0]
        return (
            is_full_name(first) and key not in self._title and self._words.isdisjoint(first.lower().split())
        )

    def _distance(self, byline: Byline) -> float:
        """1 at the limit of what is by the headline."""
        if self._headline is None:
            return 2 + byline.start
        return max((self._headline.start - byline.end) / ABOVE, (byline.start - self._headline.end) / BELOW)

    def _of_wording(self, key: str, text: str) -> Iterator[str]:
        first = coauthors_in(text)[0].partition(",")[0]
        yield f"full name {is_full_name(first)} {first.isascii()}"
        yield f"words {min(first.count(' '), 3)}"
        if words := _WORD.findall(first.lower()):
            share = sum(word in self._words for word in words) / len(words)
            yield f"common words {bisect_left((0, 0.99), share)}"
        yield f"times {bisect_left((1, 4), self._page.text.count(first, 0, _TEXT_READ))}"
        facts = {
            "in title": key in self._title,
            "site": key in self._site or key in letters(urlsplit(self._page.url).netloc),
            "machine": is_machine_account(text),
            "portrait": key in self._portraits,
            "capitals": first.isupper(),
        }
        yield from (fact for fact, holds in facts.items() if holds)

    def _of_place(self, byline: Byline) -> Iterator[str]:
        page, element = self._page, byline.element
        before, after = (
            page.text[max(byline.start - 30, 0) : byline.start],
            page.text[byline.end : byline.end + 32],
        )
        if find_date(before) or find_date(after):
            yield "beside a date"
            is_whole = byline.end - byline.start <= len(byline.name) + 3
            yield f"{byline.rule} beside a date, full name {is_full_name(byline.name)}, whole {is_whole}"
        if re.search(r"\bby\W*$", before, re.IGNORECASE):
            yield "after by"
        if element.block.end - element.block.start > 150:
            yield "in prose"
        yield f"region {page.derived(Regions).at(byline.start)}"
        yield from (f"in {landmark.name}" for landmark in page.derived(Landmarks).of(element))
        around = [element, *islice(element.ancestors(), 2)]
        for outer in around:
            yield from (f"name {word}" for word in name_words(outer.get("class"))[:6] if len(word) > 2)
            if outer.tag in ("li", "button", "address", "td", *HEADING_TAGS):
                yield f"tag {outer.tag}"
            if outer.tag == "a":
                href = outer.get("href")
                yield f"link {'topic' if _TOPIC_LINK.search(href) else bool(_PERSON_LINK.search(href))}"
        near = page.elements[max(element.index - 5, 0) : element.index + 2]
        if images := [each for each in near if each.tag == "img"]:
            is_portrait = any(_PORTRAIT.search(each.names + each.get("src")[:200]) for each in images)
            yield f"by a picture {is_portrait}"

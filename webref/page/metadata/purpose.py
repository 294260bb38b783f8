"""Signs of whether a page is one piece of writing, with an author and a date, or a front page or list."""

import re
from bisect import bisect_left
from urllib.parse import urlsplit

from webref.page.metadata import metadata_of
from webref.page.metadata.headline import find_headline
from webref.page.model import Page
from webref.page.names import name_words
from webref.page.regions import Regions

_INDEX = re.compile(r"(?:index|default|home|top)\.\w+|[a-z]{2}(?:-[a-z]{2})?", re.I)
_WRITINGS = re.compile(
    r"blogs?|posts?|entry|entries|articles?|news|archives?|stor(?:y|ies)|notes?|diary|\d{4}"
)
_LISTS = re.compile(r"tags?|categor(?:y|ies)|page|authors?|search|collections?|topics?")
_OFFERS = re.compile(r"products?|services?|solutions?|about.*|company|contact.*|pricing|shop|features")
_WORD = re.compile(r"[^\W_]+")
_BODY_WORDS = frozenset("single home archive category page post product".split())
_TYPES = ("Product", "CollectionPage|ItemList", "Service|LocalBusiness")


def is_front_page(page: Page) -> bool:
    return not (_steps(page) or urlsplit(page.url).query)


def _steps(page: Page) -> list[str]:
    return [
        step for step in urlsplit(page.url).path.lower().split("/") if step and not _INDEX.fullmatch(step)
    ]


def purpose_signs(page: Page) -> list[str]:
    """Features for a model. Get them with `page.derived`."""
    metadata, steps = metadata_of(page), _steps(page)
    signs = [f"depth {min(len(steps) + bool(urlsplit(page.url).query), 2)}"]
    for name, words in (("writings", _WRITINGS), ("lists", _LISTS), ("offers", _OFFERS)):
        if any(map(words.fullmatch, steps[:-1])):
            signs.append(f"under {name}")
        if steps and words.fullmatch(steps[-1]):
            signs.append(f"ends in {name}")
    if steps:
        signs.append(f"slug {bisect_left((1, 3), len(_WORD.findall(steps[-1])))}")
    signs.append(f"og:type {metadata.tags.get('og:type', '').lower()[:7]}")
    signs.append(f"articles declared {min(sum(each.is_article for each in metadata.entities), 2)}")
    signs += (f"declares {kind}" for kind in _TYPES if any(each.is_a(kind) for each in metadata.entities))
    signs.append(f"article elements {bisect_left((0, 1, 4), len(page.find('article')))}")
    for body in page.find("body"):
        signs += (f"body {word}" for word in sorted(_BODY_WORDS.intersection(name_words(body.get("class")))))
    headline = page.derived(find_headline)
    if headline is None:
        signs.append("no headline")
    elif len(metadata.title_parts) > 1:
        signs.append("title in parts")
    sizes = [len(text.encode(errors="replace")) for text in page.derived(Regions).content_text.split("\n\n")]
    prose = sum(size for size in sizes if size >= 120)
    signs.append(f"prose {bisect_left((300, 1500, 5000), prose)}")
    signs.append(f"share of prose {bisect_left((0.4, 0.7), prose / max(sum(sizes), 1))}")
    linked = page.css(":is(h1, h2, h3) a[href]:not([href^='#']), a[href]:has(h1, h2, h3)")
    titles = sum(page.derived(Regions).is_content(link.start) for link in linked)
    signs.append(f"linked titles {bisect_left((1, 4), titles)}")
    return signs

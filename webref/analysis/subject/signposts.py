"""What a page is called where its title only names the site: in its trail, its menu, or its first line."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlsplit

from webref.page import Element, Page
from webref.page.regions import Regions
from webref.urls import resolve, url_key

_TRAILS = (
    '[class*="readcrumb"], [id*="readcrumb"], [class*="topicpath" i], [id*="topicpath" i], .pankuzu, #pankuzu'
)
_STEP = re.compile(r"[\n>＞»›/]")
# More is a sentence, or a menu.
_LONGEST, _LONGEST_TRAIL = 40, 300
# The site's own menus are among these.
_FIRST_LINKS = 150
_FIRST_PARAGRAPHS = 40


def signposts(page: Page) -> Iterator[tuple[str, list[str]]]:
    """Each text with where it was found."""
    for trail in page.css(_TRAILS)[:1]:
        if trail.end - trail.start <= _LONGEST_TRAIL:
            yield _STEP.split(page.text_of(trail))[-1], ["trail"]
    named = (link for link in _links_to_itself(page) if 0 < link.end - link.start <= _LONGEST)
    yield from ((page.text_of(link), ["self_link"]) for link in islice(named, 1))
    regions = page.derived(Regions)
    content = (one for one in regions.paragraphs[:_FIRST_PARAGRAPHS] if regions.is_content(one.start))
    for paragraph in islice(content, 1):
        line = page.text[paragraph.start : paragraph.end][: _LONGEST + 1].partition("\n")[0]
        runs = page.runs_between(paragraph.start, paragraph.start + len(line))
        is_menu = all(run.element.tag == "a" for run in runs)
        if len(line) <= _LONGEST and not is_menu and not line.endswith(("。", ".")):
            yield line, ["first_line"]


def _links_to_itself(page: Page) -> list[Element]:
    own, name = url_key(page.url), urlsplit(page.url).path.rstrip("/").rpartition("/")[2]
    # Only the likely ones are resolved, which is slow.
    hrefs = ((link, link.get("href")) for link in page.find("a")[:_FIRST_LINKS])
    likely = ((link, href) for link, href in hrefs if name and name in href and "#" not in href)
    return [link for link, href in likely if url_key(resolve(page.base_url, href) or "") == own]

"""The headings that a reader would say a position stands under, which the markup's ranks do not settle."""

from itertools import islice
from urllib.parse import urlsplit

from webref.analysis.changes.markup import LONGEST_LABEL
from webref.page import Element, Page
from webref.page.captions import Captions
from webref.page.headings import Headings
from webref.page.landmarks import Landmark, Landmarks
from webref.page.paragraphs import Paragraphs
from webref.page.structure import record_round

_MOST_HEADINGS = 3
_MOST_WRAPPERS = 6
# A heading may share a box with a subtitle, and still head the boxes after it.
_LONGEST_SUBTITLE = 160
_APART = int(Landmark.MENU | Landmark.SIDE)


def heading_path(page: Page, offset: int) -> list[str]:
    """Outermost first. The page's title is left out where there is a nearer one."""
    headings = page.derived(Headings)
    sections = [each for each in headings.sections_at(offset) if each.heading.end <= offset][::-1]
    last = headings.last_before(offset)
    sections = [each for each in sections if _reaches(page, each.heading, offset, each is last)]
    if last and all(each.heading.tag == "h1" for each in sections):
        has_subtitle_only = last.end <= offset and last.end - last.heading.end <= _LONGEST_SUBTITLE
        if has_subtitle_only and _heads_what_follows(last.heading, offset):
            sections += [last] if _reaches(page, last.heading, offset, is_nearest=False) else []
    is_front = page.derived(_is_front)  # whose title is only the site's name
    titles = [
        each.title for each in sections if each.heading.tag != "h1" or (each is sections[-1] and not is_front)
    ]
    caption = page.derived(Captions).over(offset)
    return [*titles[-_MOST_HEADINGS:], *([caption.title] if caption else [])]


def _reaches(page: Page, heading: Element, offset: int, is_nearest: bool) -> bool:
    """A menu's heading ends with the menu, and a headline with its story."""
    apart, is_headline = page.derived(_kind_of, heading)
    if apart and apart & ~int(page.derived(Landmarks).of(page.derived(Paragraphs).at(offset).block)):
        return False
    if not is_headline:
        return True
    story = record_round(page, heading, heading.end - heading.start)
    return story.end > offset if story else is_nearest


def _kind_of(page: Page, heading: Element) -> tuple[int, bool]:
    """The menu or side box that it is in, and whether it is a headline."""
    return int(page.derived(Landmarks).of(heading)) & _APART, _is_headline(page, heading)


def _is_headline(page: Page, heading: Element) -> bool:
    links = (each for each in (*heading.children, heading.parent) if each and each.tag == "a")
    is_linked = any(link.end > link.start and "#" not in (link.get("href") or "#") for link in links)
    return is_linked and len(page.text_of(heading).encode(errors="replace")) > LONGEST_LABEL


def _is_front(page: Page) -> bool:
    return not urlsplit(page.url).path.strip("/") and len(page.find("h1")) == 1


def _heads_what_follows(heading: Element, offset: int) -> bool:
    """Its box stands beside the position's, and is no entry or side box."""
    boxes = [box for box in islice(heading.ancestors(), _MOST_WRAPPERS) if box.end <= offset]
    is_apart = any(
        box.tag in ("a", "li", "aside", "nav", "article", "footer") or box.start < boxes[0].start
        for box in boxes
    )
    return bool(boxes) and not is_apart

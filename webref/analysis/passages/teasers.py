"""A name in the headline of another page, as lists of posts repeat it all over a site."""

from itertools import islice

from webref.analysis.passages.cues import text_weight
from webref.analysis.passages.geometry import Geometry
from webref.page import Link, Page, Spot
from webref.text.dates import find_date
from webref.text.folding import letters
from webref.urls import resolve, same_site, url_key

# From a name, through the heading and boxes of a card, to the link round it.
_DEPTH = 8
# A number of comments, "new" or a category may share a headline's line.
_MAX_BESIDE = 12


def is_in_teaser(page: Page, spot: Spot) -> bool:
    if isinstance(spot, Link):
        return False
    holders = (spot.element, *islice(spot.element.ancestors(), _DEPTH))
    anchor = next((each for each in holders if each.tag == "a"), None)
    url = anchor and resolve(page.base_url, anchor.get("href"))
    if not (anchor and url and same_site(url, page.url)) or url_key(url) == url_key(page.url):
        return False
    headline = letters(page.text_of(anchor))
    # The name alone is a tag or a term. A post's own headline may link to another spelling of its address.
    if headline == letters(spot.anchor_text) or headline in letters(page.title or ""):
        return False
    start, end = page.derived(Geometry).line_at(spot.start)
    beside = page.derived(Geometry).unlinked(start, end)
    if date := find_date(beside):
        beside = beside[: date.start()] + beside[date.end() :]
    return text_weight(beside) <= _MAX_BESIDE and not beside.rstrip().endswith(("。", "！", "!"))

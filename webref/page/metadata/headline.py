"""Where the page shows its own title, by which its byline and its date usually stand."""

from webref.page.metadata import metadata_of
from webref.page.model import Page
from webref.page.outline import Element
from webref.text.folding import letters

_LONGEST = 300
# A shorter line that repeats the title is as likely to be a menu's entry.
_SHORTEST_LINE = 8


def find_headline(page: Page) -> Element | None:
    """The longest of the first h1 and the headings that the title repeats. Get it with `page.derived`."""
    metadata = metadata_of(page)
    title = letters(f"{page.title or ''} {metadata.shared_title}"[: 2 * _LONGEST])
    headings = [h for h in page.find("h1", "h2", "h3") if 0 < h.end - h.start < _LONGEST]
    repeated = [h for h in headings if (words := letters(page.text_of(h))) and words in title]
    first = [h for h in headings if h.tag == "h1"][:1]
    best = max(repeated + first, key=lambda h: h.end - h.start, default=None)
    if best is None and len(part := max(metadata.title_parts, key=len, default="")) >= _SHORTEST_LINE:
        start = f"\n{page.text}\n".find(f"\n{part}\n")
        return page.runs_between(start, start + 1)[0].element.block if start >= 0 else None
    return best

"""Many pages never change, so a first visit may keep the page itself, and leave its blocks for later."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from webref.analysis.changes.controls import controls
from webref.analysis.changes.failed_visits import LONGEST_REFUSAL
from webref.analysis.changes.fingerprints import DISABLED
from webref.analysis.changes.memory import KeptPage, Memory
from webref.analysis.changes.reading import Reader
from webref.analysis.changes.recording import as_stored
from webref.analysis.changes.results import CompareOptions
from webref.analysis.changes.strikes import struck_keys
from webref.analysis.changes.versions import Recipe
from webref.errors import PageError
from webref.page import Page, limits
from webref.page.genre import titles
from webref.page.paragraphs import marked_prose
from webref.page.soft_errors import announced_by

# In characters. Compressed, a longer page would take several times the room of its blocks.
_LONGEST_KEPT = 400_000


def kept_whole(pages: Sequence[Page], options: CompareOptions, now: int) -> Memory | None:
    """None unless the blocks can be had from the markup alone, and the visit is plainly no failure."""
    page = pages[0]
    is_plain = options.store_text and not (options.ignore or options.is_selected or options.is_feed)
    if not (options.may_keep_page and is_plain) or len(pages) > 1 or page.layout:
        return None
    if len(page.html) > _LONGEST_KEPT or page.html.count("<") > limits.MAX_NESTING:
        return None
    sizes = (len(text.encode(errors="replace")) for text in marked_prose(page))
    if not any(total > LONGEST_REFUSAL for total in accumulate(sizes)) or announced_by([titles(page)]):
        return None
    return Memory(visited_at=now, kept=KeptPage(page.url, page.html.encode(errors="surrogatepass")))


def with_blocks(memory: Memory, recipe: Recipe, following: Sequence[Page] = ()) -> Memory:
    """What the first visit would have noted. Nothing, if that visit would have failed.

    Where the `following` visit only adds to the page, nobody will ask where its blocks stood.
    """
    if memory.kept is None:
        return memory
    page = Page(memory.kept.markup.decode(errors="surrogatepass"), memory.kept.url)
    with suppress(PageError):
        known = Memory(visited_at=memory.visited_at)
        is_placed = len(following) != 1 or not _only_adds(recipe, page, following[0])
        sightings = Reader(known, recipe, known.visited_at, is_placed=is_placed).read([page])
        known.occurrences, known.struck = as_stored(sightings), struck_keys(sightings)
        # With nothing disabled at either visit, no control has been toggled.
        if not following or any(each.tree.css_first(DISABLED) for each in (page, *following)):
            known.disabled = {key: control.is_disabled for key, control in controls([page]).items()}
        return known
    return Memory()


def _only_adds(recipe: Recipe, old: Page, new: Page) -> bool:
    before, after = ([(key, block.hrefs) for block, key in recipe.cut(page)] for page in (old, new))
    keys = {key for key, _ in before}
    return before == [each for each in after if each[0] in keys]

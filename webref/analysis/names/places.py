"""The parts of a page in which a name is no mention."""

import re
from collections.abc import Collection

from webref.page import Page
from webref.page.landmarks import Landmarks
from webref.page.paragraphs import Paragraphs
from webref.page.regions import Region, Regions, declared_region
from webref.text.folding import display_width

_FRAME = frozenset((Region.MENU, Region.HEADER, Region.FOOTER, Region.CONSENT, Region.HIDDEN))
_AROUND_CONTENT = _FRAME | {Region.SIDE, Region.PROMOTION}
_SENTENCE_END = re.compile(r"[。！？]|\w[.!?](?:\s|$)")
_NOTICE = re.compile(r"©|\(c\)|copyright|rights reserved|trademark|商標", re.IGNORECASE)
_LEAST_PROSE = 20  # columns


def is_in_frame(page: Page, offset: int) -> bool:
    """In a menu, header, footer, consent box or hidden text."""
    return _is_in(page, offset, _FRAME)


def is_around_content(page: Page, offset: int) -> bool:
    """There, or in a side box or among teasers, whose words come and go without an edit."""
    return _is_in(page, offset, _AROUND_CONTENT)


def _is_in(page: Page, offset: int, regions: Collection[Region]) -> bool:
    region = page.derived(Regions).at(offset)
    if region not in regions:
        return False
    return region is Region.HIDDEN or not page.derived(_is_prose, page.derived(Paragraphs).index_at(offset))


def _is_prose(page: Page, index: int) -> bool:
    """A sentence that only the model, and no markup, puts outside the content. The model can be wrong."""
    start, end, block = page.derived(Paragraphs).all[index]
    if declared_region(page.derived(Landmarks).of(block)):
        return False
    plain = "".join(page.text_of(run) for run in page.runs_between(start, end) if run.element.tag != "a")
    is_sentence = display_width(plain) >= _LEAST_PROSE and _SENTENCE_END.search(plain)
    return bool(is_sentence and not _NOTICE.search(plain))

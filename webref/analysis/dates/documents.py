"""The date at the head of a PDF. That of the file tells only when it was last saved."""

import re
from collections.abc import Sequence

from webref.analysis.dates.sightings import Role, Sighting, rest_of_line
from webref.page import Page
from webref.text.stamps import Stamp

_PREFERENCE = (Role.PUBLISHED, Role.UNSAID, Role.MODIFIED)
# "TOKYO, May 1, 2024 – Acme today…"
_AFTER_DATELINE = re.compile(r"\)? ?(?:[–—]|--?|/PRNewswire/) ?\D")
_LONGEST_LABEL = 40
# A label such as 日時： or "When:" that names no publication is that of an event.
_BARE = re.compile(r"\W*(?:(?:dated?|日付|\w+day)\W*)?", re.IGNORECASE)


def date_of_document(page: Page, sightings: Sequence[Sighting]) -> Stamp | None:
    end = next((first.end for first in page.find("section")), 0)
    heads = [each for each in sightings if each.start < end and _is_head(page, each)]
    best = min(heads, key=lambda each: _PREFERENCE.index(each.role), default=None)
    return best.stamp if best else None


def _is_head(page: Page, sighting: Sighting) -> bool:
    before, after = rest_of_line(page, sighting)
    if sighting.role is not Role.UNSAID:
        return sighting.role in _PREFERENCE and len(before + after) <= _LONGEST_LABEL
    is_dateline = len(before) <= _LONGEST_LABEL and _AFTER_DATELINE.match(after)
    return bool(is_dateline or (_BARE.fullmatch(before) and _BARE.fullmatch(after)))

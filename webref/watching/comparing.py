"""Compares a visit with the last one, also where the site's options were edited in between."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from webref.analysis.changes import BlockChange, CompareOptions, Comparison, block_history, compare
from webref.errors import PageError
from webref.page import Page
from webref.watching.model import Site, ignore_pattern
from webref.watching.selectors import narrow

# With only these edited, the reply can still be read the old way.
_FILTERS = ("include", "drop", "ignore")
# A corrected selector finds about as much as the old one did: twice or half, give or take a few blocks.
_SIZE_FACTOR, _SIZE_SLACK = 2, 5


@dataclass(frozen=True, kw_only=True)
class VisitSnapshot:
    """What one visit saw, before any site's options are applied."""

    pages: Sequence[Page]  # the listed page first
    at: datetime
    last_visit: datetime | None
    options: CompareOptions

    def against(self, memory: bytes | None, site: Site) -> Comparison:
        pages = self.kept_by(site)
        if not pages:
            raise PageError(f"nothing matches the selector {', '.join(site.include)}")
        options = replace(self.options, ignore=tuple(map(ignore_pattern, site.ignore)))
        return compare(memory, pages, self.at, options, self.last_visit)

    def kept_by(self, site: Site) -> list[Page]:
        """Empty if `include` matches nothing on the listed page or, for a frameset, in its frames."""
        if self.options.is_feed:
            return list(self.pages)
        kept = [narrow(page, site.include, site.drop) for page in self.pages]
        return [page for page in kept if page] if kept[0] or is_frameset(self.pages[0]) else []


def is_frameset(page: Page) -> bool:
    return page.tree.css_first("frameset") is not None


def compare_visit(snapshot: VisitSnapshot, memory: bytes | None, site: Site, before: Site) -> Comparison:
    """`before` has the options that `memory` was made with. Raises PageError for a failed visit."""
    if memory is None or site.view == before.view:
        return snapshot.against(memory, site)
    fresh = snapshot.against(None, site)
    if site.view != before.model_copy(update={name: getattr(site, name) for name in _FILTERS}).view:
        return fresh
    try:
        return _across_an_edit(snapshot, memory, site, before, fresh)
    except PageError:
        return fresh


def _across_an_edit(
    snapshot: VisitSnapshot, memory: bytes, site: Site, before: Site, fresh: Comparison
) -> Comparison:
    """A new baseline, with the changes that are the page's doing and not the edit's."""
    assert fresh.memory
    seen = snapshot.against(memory, site.model_copy(update={"ignore": before.ignore}))
    if not snapshot.kept_by(before):  # the old selector is broken, and this one corrects it
        if not _are_alike_in_size(memory, fresh.memory, snapshot.at):
            return fresh
        if site.ignore == before.ignore:
            return seen
        changes = seen.changes
    elif site.depth:
        return fresh  # other selectors lead to other pages
    else:
        the_old_way = {
            (change.kind, change.fingerprint) for change in snapshot.against(memory, before).changes
        }
        changes = [change for change in seen.changes if (change.kind, change.fingerprint) in the_old_way]
    changes = [change for change in changes if not _is_ignored(change, site)]
    return replace(fresh, status="changed", changes=changes) if changes else fresh


def _are_alike_in_size(one: bytes, other: bytes, at: datetime) -> bool:
    small, large = sorted(sum(block.present for block in block_history(each, at)) for each in (one, other))
    return large <= small * _SIZE_FACTOR + _SIZE_SLACK


def _is_ignored(change: BlockChange, site: Site) -> bool:
    text, old_text = change.text or "", change.old_text or ""
    for pattern in map(ignore_pattern, site.ignore):
        text, old_text = pattern.sub("", text), pattern.sub("", old_text)
    return text.split() == old_text.split() and change.text != change.old_text

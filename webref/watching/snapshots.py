"""What one visit saw, and what a site's options make of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from webref.analysis.changes import (
    BlockHistory,
    CompareOptions,
    Comparison,
    block_history,
    compare,
    was_doubted,
)
from webref.analysis.changes.memory import Memory, open_envelope
from webref.analysis.changes.parts import with_parts_noted, without_parts
from webref.errors import PageError
from webref.page import Page
from webref.page.soft_errors import SoftError
from webref.watching.model import Site
from webref.watching.selectors import narrow, parts_of, unmatched, unmatched_drops


@dataclass(frozen=True, kw_only=True)
class VisitSnapshot:
    pages: Sequence[Page]  # the listed page first
    at: datetime
    last_visit: datetime | None
    options: CompareOptions

    def against(self, memory: bytes | None, site: Site) -> Comparison:
        """Raises PageError for a failed visit."""
        pages, options = self.kept_by(site), self._options(site)
        if not site.include or options.is_feed:
            return compare(memory, pages, self.at, options, self.last_visit)
        known = open_envelope(memory).unpack() if memory else Memory()
        # An outage page matches no selector, or only some, and it is not they that are at fault.
        if not pages or (known.whole and self.lost(site)):
            try:
                self._whole_against(known.whole, is_second_look=bool(pages) and options.is_second_look)
            except PageError as error:
                if options.is_second_look and was_doubted(str(error)):  # a long outage, or a new page
                    raise PageError(f"{nothing_matches(site.include)}, and {error}") from None
                raise
        if not pages:
            raise PageError(nothing_matches(site.include))
        outcome = compare(memory and self.recalled(memory, site), pages, self.at, options, self.last_visit)
        if not (latest := outcome.memory or (None if known.parts else memory)):
            return outcome
        whole = None
        with suppress(PageError):
            whole = self._whole_against(None)
        return replace(outcome, memory=with_parts_noted(latest, pages, options, whole))

    def _whole_against(self, whole: bytes | None, *, is_second_look: bool = False) -> bytes | None:
        """The memory of the listed page without selectors. Raises PageError where the reply is not it."""
        try:
            options = CompareOptions(store_text=False, is_second_look=is_second_look)
            return compare(whole, self.pages[:1], self.at, options).memory
        except PageError as error:
            if served_instead(error):
                raise
        return None  # past a limit that its parts are within

    def recalled(self, memory: bytes, site: Site) -> bytes:
        """Without what the selectors that now match nothing last held."""
        if not site.include:
            return memory
        return without_parts(memory, self.lost(site), self.kept_by(site), self._options(site))

    def kept_by(self, site: Site) -> list[Page]:
        """Empty if `include` matches nothing on the listed page or, for a frameset, in its frames."""
        if self.options.is_feed:
            return list(self.pages)
        kept = [narrow(page, site.include, site.drop) for page in self.pages]
        return [page for page in kept if page] if kept[0] or is_frameset(self.pages[0]) else []

    def lost(self, site: Site) -> list[str]:
        """The `include` selectors that match on none of the pages."""
        parts = () if self.options.is_feed else parts_of(site.include)
        return [one for one in parts if all(one in unmatched(p, site.include, site.drop) for p in self.pages)]

    def idle(self, site: Site) -> list[str]:
        """The `drop` selectors that match on none of the pages."""
        drop = () if self.options.is_feed else site.drop
        return [one for one in drop if all(one in unmatched_drops(p, site.include, drop) for p in self.pages)]

    def blocks(self, memory: bytes | None) -> list[BlockHistory]:
        """Those that were on the page when the memory was made."""
        return [block for block in block_history(memory, self.at) if block.present] if memory else []

    def blocks_now(self, site: Site) -> list[BlockHistory]:
        """With their text, even where the store keeps none."""
        with_text = replace(self, options=replace(self.options, store_text=True))
        return self.blocks(with_text.against(None, site).memory)

    def _options(self, site: Site) -> CompareOptions:
        is_selected = self.options.is_selected or bool(site.include)
        return replace(self.options, ignore=site.ignored, is_selected=is_selected)


def served_instead(error: PageError) -> SoftError | None:
    return next((each for each in SoftError if str(error).endswith(each)), None)


def nothing_matches(selectors: Sequence[str]) -> str:
    return f"nothing matches the selector {', '.join(selectors)}"


def is_frameset(page: Page) -> bool:
    return page.tree.css_first("frameset") is not None

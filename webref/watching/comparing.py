"""Compares a visit with what came before it: a baseline, an edit of the options, or only failures."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from webref.analysis.changes import BlockChange, Comparison, described
from webref.bounded.allowances import TooSlowError
from webref.errors import PageError
from webref.page import Page
from webref.page.soft_errors import SoftError
from webref.watching.edits import Edit
from webref.watching.model import Site
from webref.watching.selectors import parts_of
from webref.watching.snapshots import VisitSnapshot, served_instead
from webref.watching.state import SiteReading, WatchedSite

# More blocks than an alert shows at a glance are told as one change.
_MOST_BLOCKS_APART = 10
_OUTAGES = (SoftError.ROBOT_CHECK, SoftError.MAINTENANCE, SoftError.WAITING_ROOM)


def compare_visit(
    snapshot: VisitSnapshot, watched: WatchedSite, reading: SiteReading, old_way: Sequence[Page] = ()
) -> tuple[Comparison, SiteReading]:
    """The outcome, and the reading to store with it. Raises PageError for a failed visit."""
    site = as_read(watched.site, reading)
    before = as_read(site, watched.reading or reading)
    is_rerouted = site.render and (watched.reading or reading).fragment != reading.fragment
    if watched.memory is None:
        # The markup of a page behind a login may hold secrets that its text does not.
        options = replace(snapshot.options, may_keep_page=not (site.steps or site.headers))
        outcome = replace(snapshot, options=options).against(None, site)
        if _was_awaited(watched, reading) and (changes := _all_as_added(snapshot, site)):
            outcome = replace(outcome, status="changed", changes=changes)
    elif site.view == before.view and not is_rerouted:
        outcome = _newly_rendered(snapshot, watched.memory, site, old_way) or snapshot.against(
            watched.memory, site
        )
        if outcome.awaits_visit and snapshot.options.is_second_look and reading.builds:
            # The failed visit before this one has already seen the data gone.
            again = snapshot.against(outcome.memory, site)
            if again.changes:
                outcome = replace(
                    again, changes=outcome.changes + again.changes, gone=outcome.gone | again.gone
                )
    else:
        edit = Edit(before=before, site=site, old_way=old_way, is_rerouted=is_rerouted)
        outcome = edit.compare(snapshot, described(watched.memory))
    lost = snapshot.lost(site)
    # A 304 would neither confirm a removal nor say that a selector is still lost.
    validators = {} if outcome.awaits_visit or lost else reading.validators
    return outcome, replace(reading, validators=validators, lost=lost, idle=snapshot.idle(site))


def _newly_rendered(
    snapshot: VisitSnapshot, memory: bytes, site: Site, unrendered: Sequence[Page]
) -> Comparison | None:
    """What scripts add to a shell that was read without them is no news. None if the baseline had more."""
    if not unrendered or unrendered[0].text == snapshot.pages[0].text:
        return None
    options = replace(snapshot.options, is_partial=len(snapshot.pages) > 1)
    try:
        seen = replace(snapshot, pages=unrendered, options=options).against(memory, site)
    except PageError:
        return None
    if seen.awaits_visit or any(change.kind == "removed" for change in seen.changes):
        return None
    fresh = snapshot.against(None, site)
    return replace(fresh, status="changed", changes=seen.changes) if seen.changes else fresh


def absence(snapshot: VisitSnapshot, site: Site, error: PageError) -> SiteReading | None:
    """What to keep of a failed comparison where there is no baseline yet. Nothing of an outage."""
    if isinstance(error, TooSlowError):
        return None
    with suppress(PageError):
        if not (instead := served_instead(error)):
            return SiteReading.of_nothing(snapshot.lost(site))
        return None if instead in _OUTAGES else SiteReading.of_nothing()
    return None


def as_read(site: Site, reading: SiteReading) -> Site:
    return site if site.view == reading.view else Site.read(reading.view | {"url": site.url})


def _was_awaited(watched: WatchedSite, reading: SiteReading) -> bool:
    """Not after a short outage, and not where it was the owner who corrected a selector."""
    if watched.reading:
        return set(watched.reading.lost) <= set(parts_of(watched.site.include))
    # A shell that failed for want of rendering had its content all along.
    is_shell = bool(reading.builds) and not reading.view.keys() & {"render", "steps"}
    return (watched.state.is_broken and not is_shell) or watched.state.not_found > 0


def _all_as_added(snapshot: VisitSnapshot, site: Site) -> list[BlockChange]:
    changes = [
        BlockChange(
            kind="added",
            text=block.text,
            link=block.link,
            block_type=block.block_type,
            fingerprint=block.fingerprint,
        )
        for block in snapshot.blocks_now(site)
    ]
    if len(changes) <= _MOST_BLOCKS_APART:
        return changes
    # All of the text, so that triggers and filters see it.
    text, title = "\n".join(change.text or "" for change in changes), snapshot.pages[0].title
    return [replace(changes[0], text=text, link=None, block_type="paragraph", context=title)]

"""One visit against the site's memory."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from webref.analysis.changes import upgrades
from webref.analysis.changes.block_features import RULES
from webref.analysis.changes.context import context_of
from webref.analysis.changes.differences import Difference, Sighting
from webref.analysis.changes.fingerprints import page_digest
from webref.analysis.changes.judging import judge
from webref.analysis.changes.judging.noise import Reason
from webref.analysis.changes.markup import item_href
from webref.analysis.changes.matching import match
from webref.analysis.changes.memory import BlockRecord, Memory, open_envelope, seal
from webref.analysis.changes.placement import titles
from webref.analysis.changes.reading import Reader
from webref.analysis.changes.recording import confirm_removals, record_visit
from webref.analysis.changes.results import BlockChange, CompareOptions, Comparison, HeldBack
from webref.analysis.changes.versions import Recipe
from webref.analysis.changes.visit_pair import VisitPair
from webref.page import Page
from webref.urls import resolve
from webref.vocabulary import ChangeKind


def compare(
    memory: bytes | None,
    pages: Sequence[Page],
    at: datetime,
    options: CompareOptions,
    last_visit: datetime | None = None,
) -> Comparison:
    """Raises PageError where the reply is not the page; the old memory then still holds.

    `last_visit` is the last one that did not fail. Quiet visits leave no trace in the memory, so
    without it a block that has left counts as last seen when the page last changed.
    """
    # New rules read even an unchanged page, so that they describe its blocks before any of them ticks.
    latest, digest = Recipe.latest(options), page_digest(pages) + bytes([RULES])
    envelope = open_envelope(memory) if memory else None
    earlier = Recipe.named(envelope.recipe, options) if envelope else None
    is_same = envelope and (envelope.digest, envelope.has_text) == (digest, options.store_text)
    if envelope and is_same and earlier == latest and envelope.is_settled:
        return Comparison(status="unchanged")

    known, now, recipe = envelope.unpack() if envelope else Memory(), int(at.timestamp()), earlier or latest
    reader = Reader(known, recipe, now)
    old = reader.remembered()
    new = reader.read(pages, recheck_samples=recipe.options.fingerprint != options.fingerprint)
    upgrades.redescribe_departed(old, new, options, now)
    differences = match(old, new, now) if earlier else []
    seen = int(last_visit.timestamp()) if last_visit else known.visited_at
    visits = VisitPair(old, new, differences, now, seen, options.is_feed, titles(pages[0]), reader.unreached)
    verdicts = judge(visits)
    confirmed = confirm_removals(known, visits.new_keys)
    gone = record_visit(known, visits, verdicts)

    # What may be back at the next visit can be known again only if that visit cuts the page as this one did.
    awaits_visit = Reason.AWAITED in verdicts.values()
    following = Recipe(recipe.version, options) if awaits_visit or visits.unreached else latest
    if following != recipe:
        upgrades.convert(known, new, reader.pages, following)
    sealed = seal(known, following.name, options.store_text, digest)
    if not earlier:
        return Comparison(status="baseline", memory=sealed)
    changes = [*_changes([each for each, reason in verdicts.items() if reason is None])]
    changes += (_change(record, "removed", None, record.text, record.link) for record in confirmed)
    return Comparison(
        status="changed" if changes else "unchanged",
        changes=changes,
        held_back=[
            HeldBack(kind=each.kind, text=each.text, old_text=each.old_text, reason=reason.value)
            for each, reason in verdicts.items()
            if reason
        ],
        # With a page missing, only a block whose departure is reported is known to be gone.
        gone={each.name.hex() for each in gone + confirmed if each.removal_told or not options.is_partial},
        memory=sealed,
        awaits_visit=awaits_visit,
    )


def _changes(news: list[Difference]) -> Iterator[BlockChange]:
    """A price or a state takes its item's link, unless it comes with the item, which then has it."""
    added = {_link(each) for each in news if each.old is None}
    for each in news:
        link = _link(each)
        if link is None and (item_link := _item_link(each.latest)) not in added:
            link = item_link
        change = _change(each.latest.record, each.kind, each.text, each.old_text, link)
        yield replace(
            change, context=context_of(each.new.block, each.old_text) if each.new and each.new.block else None
        )


def _change(
    record: BlockRecord, kind: ChangeKind, text: str | None, old_text: str | None, link: str | None
) -> BlockChange:
    block_type, name = record.block_type, record.name.hex()
    return BlockChange(
        kind=kind, text=text, old_text=old_text, link=link, block_type=block_type, fingerprint=name
    )


def _link(difference: Difference) -> str | None:
    """Of an edited block's links, the one that is new."""
    old, block = difference.old, difference.latest
    earlier = set(old.hrefs if old and not block.is_picture else ())
    hrefs = [href for href in block.hrefs if href not in earlier] or block.hrefs
    return resolve(block.base_url, hrefs[0]) if hrefs else None


def _item_link(value: Sighting) -> str | None:
    href = item_href(value.block) if value.block and value.is_value else None
    return resolve(value.base_url, href) if href else None

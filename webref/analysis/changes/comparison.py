"""One visit against the site's memory."""

from collections.abc import Sequence
from datetime import datetime

from webref.analysis.changes.arrivals import judge_arrivals
from webref.analysis.changes.departures import AWAITED, judge_departures
from webref.analysis.changes.differences import Difference, Sighting
from webref.analysis.changes.edits import judge_edits
from webref.analysis.changes.fingerprints import VERSION, hashed, page_digest
from webref.analysis.changes.history import confirm_removals, record_visit
from webref.analysis.changes.matching import match
from webref.analysis.changes.memory import BlockRecord, Memory, open_envelope, seal
from webref.analysis.changes.reading import read
from webref.analysis.changes.regions import titles
from webref.analysis.changes.results import BlockChange, CompareOptions, Comparison, HeldBack
from webref.analysis.changes.visit_pair import VisitPair
from webref.page import Page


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
    recipe, digest = _recipe(options), page_digest(pages)
    envelope = open_envelope(memory) if memory else None
    is_comparable = envelope is not None and envelope.recipe == recipe
    is_same = (
        envelope is not None
        and is_comparable
        and (envelope.digest, envelope.has_text) == (digest, options.store_text)
    )
    if envelope and is_same and envelope.is_settled:
        return Comparison(status="unchanged")

    known = envelope.unpack() if envelope else Memory()
    if is_same:
        differences, gone, confirmed = [], set[str](), confirm_removals(known, set())
    else:
        seen = int(last_visit.timestamp()) if last_visit else known.visited_at
        visits = _look(list(pages), known, int(at.timestamp()), seen, options)
        differences = _judge(visits) if is_comparable else []
        confirmed = confirm_removals(known, visits.new_keys)
        gone = record_visit(known, visits, differences)
        known.visited_at = visits.now
    blob = seal(known, recipe, options.store_text, digest)
    if not is_comparable:
        return Comparison(status="baseline", memory=blob)
    changes = _changes([each for each in differences if each.reason is None]) + list(map(_removal, confirmed))
    return Comparison(
        status="changed" if changes else "unchanged",
        changes=changes,
        held_back=[_held_back(each, each.reason) for each in differences if each.reason],
        gone=gone | {record.name.hex() for record in confirmed},
        memory=blob,
        awaits_visit=any(each.reason == AWAITED for each in differences),
    )


def _recipe(options: CompareOptions) -> bytes:
    ignored = sorted((pattern.pattern, pattern.flags) for pattern in options.ignore)
    return hashed(repr((VERSION, options.fingerprint, options.is_feed, ignored)))


def _look(pages: list[Page], memory: Memory, now: int, last_visit: int, options: CompareOptions) -> VisitPair:
    """Put this visit's blocks into the memory, and return them beside the last visit's."""
    records, old_bases = memory.records, memory.bases
    if not options.store_text:
        for record in records.values():
            record.text = None
    old = [
        Sighting(spot, records[spot.key], records[spot.key].text, old_bases[spot.page], index)
        for index, spot in enumerate(memory.occurrences)
    ]
    new, memory.bases = read(pages, memory, now, options)
    memory.occurrences = [sighting.spot for sighting in new]
    reached = set(memory.bases)
    unreached = {number for number, base in enumerate(old_bases) if number and base not in reached}
    return VisitPair(old, new, now, last_visit, options.is_feed, titles(pages[0]), unreached)


def _judge(visits: VisitPair) -> list[Difference]:
    """Every difference with its verdict: in page order, and removals last."""
    matches = match(visits.old, visits.new, visits.now)
    differences = judge_edits(matches, visits) + judge_arrivals(matches, visits) + matches.regrouped
    differences += judge_departures(matches, differences, visits)
    return sorted(differences, key=lambda each: (each.new is None, each.latest.index))


def _changes(news: list[Difference]) -> list[BlockChange]:
    """A price or a state takes its item's link, unless it comes with the item, which then has it."""
    links = [each.link for each in news]
    added = {link for each, link in zip(news, links, strict=True) if each.old is None}
    changes = []
    for difference, link in zip(news, links, strict=True):
        item_link = None if link else difference.latest.item_link
        changes.append(_change(difference, link or (None if item_link in added else item_link)))
    return changes


def _change(difference: Difference, link: str | None) -> BlockChange:
    old, new, latest = difference.old, difference.new, difference.latest
    return BlockChange(
        kind=difference.kind,
        text=new.text if new else None,
        old_text=old.text if old else None,
        link=link,
        block_type=latest.record.block_type,
        fingerprint=latest.record.name.hex(),
        old_fingerprint=old.record.name.hex() if old and new else None,
    )


def _removal(record: BlockRecord) -> BlockChange:
    return BlockChange(
        kind="removed",
        text=None,
        old_text=record.text,
        link=record.link,
        block_type=record.block_type,
        fingerprint=record.name.hex(),
        old_fingerprint=None,
    )


def _held_back(difference: Difference, reason: str) -> HeldBack:
    old, new = difference.old, difference.new
    return HeldBack(
        kind=difference.kind,
        text=new.text if new else None,
        old_text=old.text if old else None,
        reason=reason,
    )

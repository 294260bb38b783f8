"""Brings each block's record up to a visit: when it came and left, and what has been learnt of it."""

from dataclasses import replace

from msgspec.structs import astuple

from webref.analysis.changes.differences import Sighting
from webref.analysis.changes.judging.noise import RESTATEMENTS, Reason, Verdicts
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import BlockRecord, Memory, Occurrence
from webref.analysis.changes.results import BlockChange
from webref.analysis.changes.visit_pair import VisitPair

# Weeks of a busy front page and years of most others. Past this the longest gone are forgotten.
MAX_ABSENT = 2000


def confirm_removals(
    memory: Memory, present: set[bytes], store_text: bool
) -> tuple[list[BlockRecord], list[BlockChange]]:
    """End what lasts for one visit. Returns the awaited blocks that have stayed away, and what to report."""
    confirmed, changes = [], []
    for key, record in memory.records.items():
        if record.awaited and key not in present:
            record.removal_told = True
            confirmed.append(record)
            change = record.removal or BlockChange(
                kind="removed",
                old_text=record.text,
                link=record.link,
                block_type=record.block_type,
                fingerprint=record.name.hex(),
            )
            if change is not True:
                changes.append(change if store_text else replace(change, old_text=None, context=None))
        record.awaited = record.removal = False
        record.streak = 0
    return confirmed, changes


def record_visit(
    memory: Memory, visits: VisitPair, verdicts: Verdicts, awaited: list[tuple[Sighting, BlockChange]]
) -> list[BlockRecord]:
    """Returns the blocks that have gone, but for those whose removal waits for the next visit."""
    records, leaving = memory.records, visits.old_keys.keys() - visits.new_keys
    for difference, reason in verdicts.items():
        old, new = difference.old, difference.new
        if old and new and old.key == new.key:
            new.record.href, new.record.base_url = next(iter(new.hrefs), None), new.base_url
        elif old and new and reason in RESTATEMENTS and old.key in leaving and new.key not in visits.old_keys:
            leaving.remove(old.key)
            records[new.key] = new.record = records.pop(old.key).reworded(new.record)
    for key in visits.new_keys - visits.old_keys.keys():
        if records[key].left_at is not None:
            _come_back(records[key], visits)
    for key, streak in visits.streaks.items():
        records[key].streak = streak
    for record in map(records.__getitem__, leaving):
        record.last_seen, record.left_at = max(visits.last_visit, record.since), visits.now
        record.removal_told = False
    _note_verdicts(verdicts, leaving, visits)
    for old, change in awaited:
        old.record.removal = change
    for key in visits.in_content:
        records[key].unreported = False
    gone = [records[key] for key in leaving if not records[key].awaited]
    _forget(records, leaving, visits.now)
    memory.occurrences, memory.visited_at = as_stored(visits.new), visits.now
    return gone


def as_stored(sightings: list[Sighting]) -> list[Occurrence]:
    return [Occurrence(*astuple(each)[: len(Occurrence.__struct_fields__)]) for each in sightings]


def _come_back(record: BlockRecord, visits: VisitPair) -> None:
    record.flickers = record.flickers + 1 if visits.is_back_soon(record) else 0
    record.earlier_stays += (record.last_seen or record.since) - record.since
    record.since = record.worded_at = visits.now
    record.last_seen = record.left_at = None
    record.appearances += 1


def _note_verdicts(verdicts: Verdicts, leaving: set[bytes], visits: VisitPair) -> None:
    for difference, reason in verdicts.items():
        old, new = difference.old, difference.new
        if old and old.key in leaving:
            old.record.removal_told |= reason is None
            old.record.awaited |= reason is Reason.AWAITED
            old.record.removal = old.record.awaited
        if new and reason is None:
            new.record.unreported = False
        elif new and new.record.first_seen == visits.now and not (old and reason in RESTATEMENTS):
            new.record.unreported = True


def _forget(records: dict[bytes, BlockRecord], leaving: set[bytes], now: int) -> None:
    for key in leaving:
        if records[key].features.flags & Flag.ONLY_VOLATILE:
            del records[key]
    absent = sorted((record.left_at, key) for key, record in records.items() if record.left_at is not None)
    for left_at, key in absent[:-MAX_ABSENT]:
        if left_at != now:
            del records[key]

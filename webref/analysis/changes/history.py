"""Each block's record: when it came and left, and what has been learnt of it."""

from datetime import UTC, datetime, timedelta

from webref.analysis.changes.departures import AWAITED
from webref.analysis.changes.differences import Difference
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import BlockRecord, Memory, open_envelope, seal
from webref.analysis.changes.regions import Region
from webref.analysis.changes.results import BlockHistory
from webref.analysis.changes.visit_pair import VisitPair

# Weeks of a busy front page and years of most others. Past this the longest gone are forgotten.
MAX_ABSENT = 2000


def block_history(memory: bytes, last_visit: datetime) -> list[BlockHistory]:
    """The blocks on the page in their order, then those that have left, the latest first."""
    known = open_envelope(memory).unpack()
    present = [known.records[key] for key in dict.fromkeys(spot.key for spot in known.occurrences)]
    absent = [record for record in known.records.values() if record.left_at is not None]
    absent.sort(key=lambda record: record.left_at or 0, reverse=True)
    return [_history_of(record, int(last_visit.timestamp())) for record in present + absent]


def _history_of(record: BlockRecord, last_visit: int) -> BlockHistory:
    last_seen = max(last_visit, record.since) if record.last_seen is None else record.last_seen
    return BlockHistory(
        fingerprint=record.name.hex(),
        text=record.text,
        link=record.link,
        block_type=record.block_type,
        first_seen=datetime.fromtimestamp(record.first_seen, UTC),
        last_seen=datetime.fromtimestamp(last_seen, UTC),
        time_on_page=timedelta(seconds=record.earlier_stays + last_seen - record.since),
        appearances=record.appearances,
        present=record.left_at is None,
    )


def forget_before(memory: bytes, cutoff: datetime) -> bytes:
    """Drop the blocks that left the page before `cutoff`, but for a removal still to be reported."""
    envelope = open_envelope(memory)
    known, earliest = envelope.unpack(), cutoff.timestamp()
    known.records = {
        key: record
        for key, record in known.records.items()
        if record.left_at is None or record.left_at >= earliest or record.awaited
    }
    return seal(known, envelope.recipe, envelope.has_text, envelope.digest)


def confirm_removals(memory: Memory, present: set[bytes]) -> list[BlockRecord]:
    """End what lasts for one visit, and return the awaited blocks that have stayed away."""
    confirmed = []
    for key, record in memory.records.items():
        if record.awaited and key not in present:
            record.removal_told = True
            confirmed.append(record)
        record.awaited = False
        record.streak = 0
    return confirmed


def record_visit(memory: Memory, visits: VisitPair, differences: list[Difference]) -> set[str]:
    """Bring the records up to this visit. Returns the fingerprints of the blocks that have gone."""
    records, leaving = memory.records, visits.old_keys - visits.new_keys
    for difference in differences:
        _carry_over(difference, leaving, memory, visits)
    for key in visits.new_keys - visits.old_keys:
        if records[key].left_at is not None:
            _come_back(records[key], visits)
    for key, streak in visits.streaks.items():
        records[key].streak = streak
    for key in leaving:
        record = records[key]
        record.last_seen, record.left_at, record.removal_told = (
            max(visits.last_visit, record.since),
            visits.now,
            False,
        )
    for difference in differences:
        _note_verdict(difference, leaving, visits)
    gone = {records[key].name.hex() for key in leaving if not records[key].awaited}
    for key in leaving:
        if records[key].has(Flag.ONLY_VOLATILE):
            del records[key]
    _forget_oldest(memory, visits.now)
    return gone


def _carry_over(difference: Difference, leaving: set[bytes], memory: Memory, visits: VisitPair) -> None:
    """A block whose age or counter has ticked is the same block, under a new key."""
    old, new = difference.old, difference.new
    if old is None or new is None:
        return
    if old.spot.key == new.spot.key:
        new.record.href, new.record.base_url = next(iter(new.spot.hrefs), None), new.base_url
    elif difference.is_restated and old.spot.key in leaving and new.spot.key not in visits.old_keys:
        leaving.remove(old.spot.key)
        record = memory.records.pop(old.spot.key)
        reword(record, new.record)
        memory.records[new.spot.key] = new.record = record


def reword(record: BlockRecord, latest: BlockRecord) -> None:
    record.text, record.features, record.worded_at = latest.text, latest.features, latest.worded_at
    record.href, record.base_url = latest.href, latest.base_url


def _come_back(record: BlockRecord, visits: VisitPair) -> None:
    record.flickers = record.flickers + 1 if visits.is_back_soon(record) else 0
    record.earlier_stays += (record.last_seen or record.since) - record.since
    record.since = record.worded_at = visits.now
    record.last_seen = record.left_at = None
    record.appearances += 1


def _note_verdict(difference: Difference, leaving: set[bytes], visits: VisitPair) -> None:
    old, new, is_told = difference.old, difference.new, difference.reason is None
    if old is not None and old.spot.key in leaving:
        old.record.removal_told |= is_told
        old.record.awaited |= difference.reason == AWAITED
    if new is None or difference.is_restated:
        return
    if is_told or new.spot.region is Region.CONTENT:
        new.record.unreported = False
    elif new.record.first_seen == visits.now and new.spot.key not in visits.in_content:
        new.record.unreported = True


def _forget_oldest(memory: Memory, now: int) -> None:
    absent = [(record.left_at, key) for key, record in memory.records.items() if record.left_at is not None]
    if len(absent) > MAX_ABSENT:
        for left_at, key in sorted(absent)[:-MAX_ABSENT]:
            if left_at != now:
                del memory.records[key]

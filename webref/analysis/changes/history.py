"""What a site's memory tells of each block's past."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from webref.analysis.changes.first_visits import with_blocks
from webref.analysis.changes.memory import BlockRecord, open_envelope, seal
from webref.analysis.changes.results import BlockType, CompareOptions
from webref.analysis.changes.versions import Recipe


@dataclass(frozen=True, kw_only=True)
class BlockHistory:
    fingerprint: str
    text: str | None
    link: str | None
    block_type: BlockType
    first_seen: datetime
    last_seen: datetime
    time_on_page: timedelta
    appearances: int
    present: bool


def described(memory: bytes) -> bytes:
    """With its blocks, if a first visit left them for later."""
    envelope = open_envelope(memory)
    known, recipe = envelope.unpack(), Recipe.named(envelope.recipe, CompareOptions())
    if known.kept is None or recipe is None:
        return memory
    return seal(with_blocks(known, recipe), envelope.recipe, envelope.has_text, envelope.digest)


def block_history(memory: bytes, last_visit: datetime) -> list[BlockHistory]:
    """The blocks on the page in their order, then those that have left, the latest first."""
    known = open_envelope(described(memory)).unpack()
    present = [known.records[key] for key in dict.fromkeys(each.key for each in known.occurrences)]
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

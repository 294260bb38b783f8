"""All that is known of one site's past, as text and as JSON."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from webref.analysis.changes import BlockHistory, Change, HeldBack
from webref.items import Visit
from webref.output.changes import as_line, as_model_written
from webref.output.translation import translator
from webref.text.cleaning import one_line
from webref.watching.model import Site
from webref.watching.state import SiteState
from webref.watching.wording import duration, health, local_time

_BLOCK_ROW = "  {:<16}  {:<16}  {:>7}  {:>5}  {:<4}  {:<9}  {}"
_STATE_FIELDS = (
    "activity updates_per_day visit_count update_count visited_at changed_at due_at reason".split()
)


@dataclass(frozen=True)
class History:
    site: Site
    title: str | None
    state: SiteState
    visits: list[Visit]  # the newest first
    held_back: list[tuple[datetime, HeldBack]]
    blocks: list[BlockHistory]

    def as_json(self) -> str:
        visits = (asdict(visit) for visit in self.visits)
        record = {
            "url": self.site.url,
            "title": self.title,
            "health": health(self.state),
            **{name: getattr(self.state, name) for name in _STATE_FIELDS},
            "visits": [
                {name: v[name] for name in ("fetched_at", "status", "reason", "changes", "model_summary")}
                for v in visits
            ],
            "held_back": [{"at": at, **asdict(held)} for at, held in self.held_back],
            "blocks": [asdict(block) for block in self.blocks],
        }
        return json.dumps(record, ensure_ascii=False, indent=2, default=_as_plain)

    def as_lines(self) -> Iterator[str]:
        yield from self._summary()
        yield "\nVisits at which something happened"
        for visit in self.visits:
            yield f"  {local_time(visit.fetched_at)}  {visit.status}  {one_line(visit.reason)}".rstrip()
            if summary := as_model_written(visit.model_summary, translator("en")):
                yield f"    {summary}"
            yield from (f"    {_difference(change)}" for change in visit.changes)
        yield "\nHeld back as noise" + ("" if self.held_back else ": nothing")
        for at, held in self.held_back:
            change = Change(kind=held.kind, text=held.text, old_text=held.old_text)
            yield f"  {local_time(at)}  {_difference(change)}  ({held.reason})"
        yield "\nBlocks"
        yield _BLOCK_ROW.format("FIRST SEEN", "LAST SEEN", "ON PAGE", "TIMES", "NOW", "TYPE", "TEXT")
        yield from map(_block_row, self.blocks)

    def _summary(self) -> Iterator[str]:
        state, rate = self.state, self.state.updates_per_day
        yield one_line(f"{self.site.url} {self.title or ''}")
        yield f"  Health: {health(state)}" + (f" ({one_line(state.reason)})" if state.reason else "")
        yield f"  Activity: {state.activity}" + ("" if rate is None else f", {rate:.2f} updates a day")
        yield f"  Visits: {state.visit_count:,}, of which {state.update_count:,} found changes"
        due = "paused" if self.site.paused else local_time(state.due_at, "now")
        yield f"  Last visit: {local_time(state.visited_at)}. Due: {due}"


def _difference(change: Change) -> str:
    """Whole, since this is where an alert's reader looks for the rest."""
    said = as_line(change, translator("en"), sys.maxsize) or "(no text stored)"
    return f"{change.kind}: {said} {one_line(change.link)}".rstrip()


def _block_row(block: BlockHistory) -> str:
    times = local_time(block.first_seen), local_time(block.last_seen), duration(block.time_on_page)
    text = one_line(block.text or block.link or block.fingerprint)
    return _BLOCK_ROW.format(
        *times, block.appearances, "here" if block.present else "gone", block.block_type, text
    )


def _as_plain(value: datetime | timedelta) -> str | float:
    return value.isoformat() if isinstance(value, datetime) else value.total_seconds()

"""Reads the days of a period, and those before it, within a budget."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import sqlalchemy as sa

from webref.digest.items import MAX_TEXT
from webref.inputs.dates import day_start
from webref.store.digests import NewBlock, Tally, Window, count_new_blocks, sample_new_blocks


@dataclass(frozen=True)
class StoredDay:
    date: date
    tallies: dict[int, Tally]  # by site id, of all its blocks
    blocks: list[NewBlock]  # a sample, where there are too many

    @property
    def tally(self) -> Tally:
        return added_up(self.tallies.values())


def added_up(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def window(account_id: int, first: date, last: date) -> Window:
    return Window(account_id, day_start(first), day_start(last + timedelta(days=1)))


def read_days(
    connection: sa.Connection, account_id: int, site_ids: Collection[int], dates: Sequence[date], budget: int
) -> list[StoredDay]:
    """The days on which anything was new, earliest first. Busy days get what quiet ones leave."""
    tallies = {}
    for day in dates:
        counted = count_new_blocks(connection, window(account_id, day, day))
        if own := {site_id: tally for site_id, tally in counted.items() if site_id in site_ids}:
            tallies[day] = own
    days: list[StoredDay] = []
    for day in sorted(tallies, key=lambda day: added_up(tallies[day].values()).total):
        share = budget // (len(tallies) - len(days))
        sizes = {site_id: tally.total for site_id, tally in tallies[day].items()}
        # One character more than is shown tells that a text was cut.
        blocks = sample_new_blocks(connection, window(account_id, day, day), sizes, share, MAX_TEXT + 1)
        days.append(StoredDay(day, tallies[day], blocks))
        budget -= len(blocks)
    return sorted(days, key=lambda day: day.date)

"""Reads an overview's records from an account's view of the store."""

from collections.abc import Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from webref.errors import InputError, command
from webref.references.followed import MAX_COMPETITORS, Followed
from webref.report.overview.build import build_overview
from webref.report.overview.entries import Record, local_day
from webref.report.overview.model import Overview
from webref.report.overview.period import Period
from webref.store.brands import find_named
from webref.store.mentions import references_to, stored_events, stored_references
from webref.store.schema import Selection
from webref.store.targets import stored_targets
from webref.urls import ListedUrl


def read_overview(connection: sa.Connection, account_id: int, target: Followed, period: Period) -> Overview:
    """Beside the target's stored competitors."""
    reader = Reader(connection, account_id, account_id)
    return reader.overview(reader.record(target), period)


class Reader:
    """`owner` has the names and brands. `viewer` sees the references: None for those of every account."""

    def __init__(self, connection: sa.Connection, owner: int, viewer: int | None) -> None:
        self._connection, self._owner, self._viewer = connection, owner, viewer

    def find(self, text: str) -> Record:
        """Of a brand, name or URL as it was typed. Raises InputError."""
        if named := find_named(self._connection, self._owner, text):
            return self.record(named)
        stored = stored_targets(self._connection, self._owner, "brand", "name")
        try:
            url = ListedUrl.parse(text)
        except InputError as error:
            known = ", ".join(one.given for one in stored[:20]) + ", …" * (len(stored) > 20)
            hint = f"stored: {known}" if known else f"add one with: {command('brands add NAME')}"
            raise InputError(f"'{text}': {error}, and no stored name or brand; {hint}") from None
        record = self.record(Followed.of_url(url))
        # A brand's domain is no target of its own.
        owners = (one for one in stored if any(own.key == url.key for own, _ in one.addresses))
        return self.record(brand) if not record.references and (brand := next(owners, None)) else record

    def record(self, target: Followed) -> Record:
        selection = Selection(account_id=self._viewer, target_key=target.key)
        if target.kind == "url":
            references = references_to(self._connection, target.addresses[0][0].url, self._viewer)
        else:
            references = list(stored_references(self._connection, selection))
        return Record(target, references, list(stored_events(self._connection, selection)))

    def overview(self, record: Record, period: Period, competitors: Sequence[str] | None = None) -> Overview:
        """`competitors` take the place of the stored ones. Raises InputError."""
        names = record.target.competitors if competitors is None else competitors
        others = {one.target.key: one for one in map(self.find, dict.fromkeys(names))}
        if record.target.key in others:
            raise InputError(f"{record.target.given} cannot be its own competitor")
        if len(others) > MAX_COMPETITORS:
            raise InputError(f"a report has at most {MAX_COMPETITORS} competitors")
        return build_overview(record, list(others.values()), period, local_day(datetime.now(UTC)))

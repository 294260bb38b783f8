"""Each account's corrections, and the overlays that follow from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from webref.references.corrections import CHANGEABLE, Correction, corrected
from webref.references.marks import mentions_of
from webref.store.accounts import account_id, owner_column
from webref.store.references import SHARED, overlays, reference_of, references
from webref.store.schema import Digest, Id, Text, Time, chunks, metadata

# They name pages by digest and not by row, since an account's own row may come to hide a shared one.
corrections = sa.Table(
    "corrections",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("field", Text, nullable=False),
    sa.Column("value", Text),
    sa.Column("site", Text, index=True),
    sa.Column("url", Text),
    sa.Column("target", Text),
    sa.Column("mention", Text),
    sa.Column("passage", Text),
    sa.Column("at", Time, nullable=False),
    sa.Column("url_digest", Digest, index=True),
    sa.Column("target_digest", Digest),
    sa.Column("wordings", sa.JSON, nullable=False),
    sqlite_autoincrement=True,  # to undo one twice must not undo another
)

# Any number that other users of the database are unlikely to lock: "correct" in ASCII.
_ADVISORY_LOCK = 0x636F7272656374
_Row = Mapping[Any, Any]


def lock_corrections(connection: sa.Connection, *, to_change: bool) -> None:
    """Taken first, so that neither a crawl nor a correction misses the other. SQLite has one writer."""
    if connection.dialect.name == "postgresql":
        lock = sa.func.pg_advisory_xact_lock if to_change else sa.func.pg_advisory_xact_lock_shared
        connection.execute(sa.select(lock(_ADVISORY_LOCK)))


def correction_of(row: _Row) -> Correction:
    return Correction(**{field.name: row[field.name] for field in fields(Correction)})


class Applicable:
    """The corrections of all accounts that bear on some pages."""

    def __init__(self, connection: sa.Connection, pages: Collection[_Row]) -> None:
        """Each page has a `host` and a `url_digest`."""
        self._by_place: defaultdict[str, list[_Row]] = defaultdict(list)
        places = {
            "site": {site for page in pages for site in _sites_of(page["host"])},
            "url_digest": {page["url_digest"] for page in pages},
        }
        for name, values in places.items():
            for chunk in chunks(values):
                query = sa.select(corrections).where(corrections.c[name].in_(chunk))
                for row in connection.execute(query).mappings():
                    self._by_place[row[name]].append(row)

    def to(self, page: _Row) -> dict[int, list[Correction]]:
        """By account. The page has a `target_digest` too."""
        found = defaultdict(list)
        for place in (*_sites_of(page["host"]), page["url_digest"]):
            for row in self._by_place.get(place, ()):
                if row["target_digest"] in (None, page["target_digest"]):
                    found[row["account_id"]].append(correction_of(row))
        return found


def refresh_overlays(connection: sa.Connection, rows: Collection[_Row]) -> None:
    """Whatever writes rows of `references`, or a correction of them, calls this in its transaction."""
    applicable = Applicable(connection, rows)
    wanted = [(row, owner, found) for row in rows for owner, found in applicable.to(row).items()]
    for ids in chunks(row["id"] for row in rows):
        connection.execute(overlays.delete().where(overlays.c.reference_id.in_(ids)))
    operator = account_id(connection) if wanted else None
    if values := [
        _overlay(row, found) | {"account_id": owner, "reference_id": row["id"]}
        for row, owner, found in wanted
        if row["audience"] in (SHARED, owner) or owner == operator
    ]:
        connection.execute(overlays.insert(), values)


def refresh_where(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> None:
    for ids in chunks(connection.scalars(sa.select(references.c.id).where(*conditions))):
        rows = connection.execute(sa.select(references).where(references.c.id.in_(ids)))
        refresh_overlays(connection, rows.mappings().all())


def _overlay(row: _Row, found: Iterable[Correction]) -> dict[str, Any]:
    stored = reference_of(row)
    seen = corrected(stored, found)
    if seen is None:
        return dict.fromkeys((*CHANGEABLE, "marks", "hidden_mentions")) | {"hidden": True}
    shown = {name for mark in seen.private.marks for name in mark["wordings"]}
    live = stored.private.marks[: len(mentions_of(stored))]
    hidden = {name for mark in live for name in mark["wordings"]}
    hidden.update(name for one in found if one.field == "hidden" for name in one.wordings)
    return {name: getattr(seen, name) for name in CHANGEABLE} | {
        "marks": seen.private.marks,
        "hidden_mentions": " ".join(sorted(hidden - shown)),
        "hidden": False,
    }


def _sites_of(host: str) -> Iterator[str]:
    labels = host.split(".")
    return (".".join(labels[start:]) for start in range(len(labels)))

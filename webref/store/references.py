"""What pages say about targets, and which account may see it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from webref.items import Reference
from webref.references.corrections import CHANGEABLE
from webref.references.followed import Followed
from webref.references.marks import first_marks
from webref.references.mentions import page_id
from webref.references.rewording import Wording
from webref.store.accounts import accounts
from webref.store.schema import Digest, Id, Text, Time, chunks, digest, metadata
from webref.store.search_index import TERMS, terms_column

# The audience of a public page that a public source listed.
SHARED = 0

references = sa.Table(
    "page_references",  # REFERENCES is a reserved word
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("target_digest", Digest, nullable=False),
    sa.Column("url_digest", Digest, nullable=False, index=True),
    sa.Column("passage_digest", Digest),
    sa.Column("host", Text, nullable=False),
    sa.Column("url", Text, nullable=False),
    sa.Column("target", Text, nullable=False),
    sa.Column("anchor_text", Text),
    sa.Column("passage", Text),
    sa.Column("pattern", Text),
    sa.Column("passage_type", Text),
    sa.Column("polarity", Text),
    sa.Column("same_site", sa.Boolean, nullable=False),
    sa.Column("source", Text, nullable=False),
    sa.Column("title", Text),
    sa.Column("publisher", Text),
    sa.Column("publisher_kind", Text),
    sa.Column("author", Text),
    sa.Column("subject", Text),
    sa.Column("href", Text),
    sa.Column("state", Text, nullable=False),
    sa.Column("fetched_at", Time, nullable=False),
    sa.Column("errors", sa.JSON, nullable=False),
    # Of ReferenceContext
    sa.Column("origin", Text),
    sa.Column("scope", Text),
    sa.Column("rendered", sa.Boolean),
    sa.Column("link_url", Text),
    sa.Column("surroundings", sa.LargeBinary),  # with passage_digest, a Wording
    sa.Column("mentions", sa.JSON, nullable=False, server_default="[]"),
    sa.Column("published_at", Text),
    sa.Column("polarity_confidence", sa.Float),
    sa.Column("target_kind", Text, nullable=False, server_default="url"),
    sa.Column("definition", Digest),
    sa.Column("withdrawn", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("changed_at", Time),
    # The one account that may see it, and the same as a key, in which NULL would equal nothing.
    sa.Column("account_id", Id, sa.ForeignKey(accounts.c.id, ondelete="CASCADE")),
    sa.Column("audience", Id, nullable=False, server_default=str(SHARED)),
    sa.Column("reader_decided", sa.JSON, nullable=False, server_default="[]"),
    sa.Column("found_at", Time),
    sa.Column("marks", sa.JSON(none_as_null=True)),  # none until it is next read
    terms_column("page_references"),
    sa.UniqueConstraint("target_digest", "url_digest", "audience"),
    sa.Index(None, "target_digest", "id"),
)

reference_events = sa.Table(
    "reference_events",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column(
        "reference_id", Id, sa.ForeignKey(references.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("kind", Text, nullable=False),  # new, reworded or lost
    sa.Column("at", Time, nullable=False, index=True),
    sa.Column("passage", Text),  # of a lost reference: its last
    sa.Column("old_passage", Text),
    sa.Column("mention", Text),  # the id of its Mark
    # Of that mention then. They are null in events from before they were kept.
    sa.Column("passage_type", Text),
    sa.Column("polarity", Text),
    sa.Column("wording", Text),  # from the `wordings` of its Mark
)

# What an account's corrections make of a row, worked out when either is saved, so that SQL can count it.
overlays = sa.Table(
    "reference_overlays",
    metadata,
    sa.Column("reference_id", Id, sa.ForeignKey(references.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("account_id", Id, sa.ForeignKey(accounts.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("hidden", sa.Boolean, nullable=False),
    sa.Column("hidden_mentions", Text),  # their ids, with spaces
    sa.Column("corrected", sa.JSON),
    *(sa.Column(name, references.c[name].type) for name in (*CHANGEABLE, "marks") if name in references.c),
)

FIELDS = [field.name for field in fields(Reference) if field.name in references.c]
CONTEXT = ("origin", "scope", "rendered", "link_url", "target_kind", "definition", "withdrawn")
_READ = [column for column in references.c if column.name not in ("surroundings", TERMS)]


def within_reach(account_id: int | sa.ScalarSelect[int]) -> sa.ColumnElement[bool]:
    """Its own rows, and the shared ones for which it has none."""
    own = references.alias()
    is_hidden = sa.exists().where(
        own.c.target_digest == references.c.target_digest,
        own.c.url_digest == references.c.url_digest,
        own.c.audience == account_id,
    )
    is_shared = (references.c.audience == SHARED) & ~is_hidden.correlate(references)
    return (references.c.audience == account_id) | is_shared


def reference_of(row: Mapping[Any, Any]) -> Reference:
    reference = Reference(**{name: row[name] for name in FIELDS}, corrected=row.get("corrected", []))
    how = reference.private
    for name in filter(row.get, CONTEXT):
        setattr(how, name, row[name])
    how.row_id, how.changed_at, how.is_own = row["id"], row["changed_at"], row["audience"] != SHARED
    how.page_id = page_id(row["target_digest"], row["url_digest"])
    how.marks = row["marks"] or first_marks(reference, row["passage_digest"])
    return reference


def wording_in(row: Mapping[Any, Any]) -> Wording | None:
    return Wording(row["passage_digest"], row["surroundings"]) if row["passage_digest"] else None


def stored_wording(connection: sa.Connection, old: Reference) -> Wording | None:
    query = sa.select(*references.c["passage_digest", "surroundings"])
    row = connection.execute(query.where(references.c.id == old.private.row_id)).mappings().first()
    return wording_in(row) if row else None


def withdraw(connection: sa.Connection, old: Reference, target: Followed) -> None:
    """Hide what no longer counts for an edited name or brand. It is kept, in case the edit is undone."""
    update = references.update().where(references.c.id == old.private.row_id)
    connection.execute(update.values(withdrawn=True, definition=target.definition))


def earlier_references(
    connection: sa.Connection, account_id: int, targets: Iterable[Followed]
) -> Iterator[tuple[Followed, Reference]]:
    """What a run starts from, withdrawn ones too. Each has `target` spelled as it is here."""
    by_digest = {digest(target.key): target for target in targets}
    query = sa.select(*_READ).where(within_reach(account_id)).order_by(references.c.id)
    for chunk in chunks(by_digest):
        for row in connection.execute(query.where(references.c.target_digest.in_(chunk))).mappings():
            target = by_digest[row["target_digest"]]
            yield target, reference_of({**row, "target": target.given})

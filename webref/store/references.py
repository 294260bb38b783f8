"""What pages say about targets, and which account may see it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from webref.items import Reference
from webref.references.followed import Followed
from webref.references.rewording import Wording
from webref.store.accounts import accounts
from webref.store.schema import Digest, Id, Selection, Text, Time, chunks, digest, metadata, url_digest
from webref.store.targets import target_digests
from webref.urls import as_url, url_key
from webref.wrappers import unwrap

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
)

FIELDS = [field.name for field in fields(Reference)]
CONTEXT = ("origin", "scope", "rendered", "link_url", "target_kind", "definition", "withdrawn")
_READ = references.c[*FIELDS, *CONTEXT, "id", "audience", "changed_at", "target_digest"]


def visible_to(account_id: int | None) -> sa.ColumnElement[bool]:
    """The one condition for all that read references. Without an account, the shared rows."""
    return _within_reach(account_id or SHARED) & ~references.c.withdrawn


def followed_by(account_id: int) -> sa.ColumnElement[bool]:
    """The visible references to the account's own targets."""
    return visible_to(account_id) & references.c.target_digest.in_(target_digests(account_id))


def _within_reach(account_id: int) -> sa.ColumnElement[bool]:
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
    reference = Reference(**{name: row[name] for name in FIELDS})
    how = reference.private
    for name in filter(row.get, CONTEXT):
        setattr(how, name, row[name])
    how.row_id, how.changed_at, how.is_own = row["id"], row["changed_at"], row["audience"] != SHARED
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
    query = sa.select(*_READ).where(_within_reach(account_id)).order_by(references.c.id)
    for chunk in chunks(by_digest):
        for row in connection.execute(query.where(references.c.target_digest.in_(chunk))).mappings():
            target = by_digest[row["target_digest"]]
            yield target, reference_of({**row, "target": target.given})


def stored_references(connection: sa.Connection, selection: Selection) -> Iterator[Reference]:
    conditions = list(selection.conditions(references.c.host, references.c.fetched_at))
    if selection.target_key:
        conditions.append(references.c.target_digest == digest(selection.target_key))
    elif selection.target:
        conditions.append(references.c.target_digest == url_digest(as_url(selection.target)))
    return _read(connection, selection.account_id, *conditions)


def references_to(connection: sa.Connection, url: str, account_id: int | None = None) -> list[Reference]:
    """Those of the target `url`; if it has none, those of wider targets whose link leads to it."""
    if own := list(stored_references(connection, Selection(target=url, account_id=account_id))):
        return own
    key = url_key(as_url(url))
    wider = _read(connection, account_id, references.c.scope != "page")
    return [one for one in wider if url_key(unwrap(one.private.link_url or "")) == key]


def _read(
    connection: sa.Connection, account_id: int | None, *conditions: sa.ColumnElement[bool]
) -> Iterator[Reference]:
    query = sa.select(*_READ).where(visible_to(account_id), *conditions).order_by(references.c.id)
    return map(reference_of, connection.execute(query.execution_options(yield_per=500)).mappings())

"""The tables of watching."""

from dataclasses import fields

import sqlalchemy as sa

from webref.store.accounts import owner_column
from webref.store.schema import Digest, Id, Text, Time, metadata
from webref.store.search_index import terms_column
from webref.watching import SiteState

STATE_COLUMNS = tuple(field.name for field in fields(SiteState))

sites = sa.Table(
    "sites",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("url_digest", Digest, nullable=False),
    sa.Column("host", Text, nullable=False),
    sa.Column("url", Text, nullable=False),
    sa.Column("title", Text),  # the owner's, or else the page's own
    sa.Column("category", Text),  # nested ones as "News/Tech"
    sa.Column("options", sa.JSON, nullable=False, default={}),  # Site.options
    sa.Column("paused", sa.Boolean, nullable=False, default=False),
    # Counts saved visits and edits, so that of two runs that read the same state only one saves.
    sa.Column("revision", sa.Integer, nullable=False, default=0),
    # SiteState
    sa.Column("status", Text),
    sa.Column("reason", Text),
    sa.Column("visited_at", Time),
    sa.Column("due_at", Time),
    sa.Column("first_read_at", Time),
    sa.Column("read_at", Time),
    sa.Column("changed_at", Time),
    sa.Column("visit_count", sa.Integer, nullable=False, default=0),
    sa.Column("update_count", sa.Integer, nullable=False, default=0),
    sa.Column("failures", sa.Integer, nullable=False, default=0),
    sa.Column("not_found", sa.Integer, nullable=False, default=0),
    # What the next visit must know of the last good one: a SiteReading.
    sa.Column("reading", sa.JSON),
    sa.Column("noisy_visits", sa.Integer, nullable=False, default=0),
    # Whether the newest row in `visits` is a failure, so that the next good visit gets a row too.
    sa.Column("failure_listed", sa.Boolean, nullable=False, default=False),
    sa.Column("session", sa.JSON),  # a BrowserSession
    sa.Column("rules", sa.JSON),  # a list of Rule
    sa.UniqueConstraint("account_id", "url_digest"),
    # An id is never used again, or a visit under way could be saved to a site added meanwhile.
    sqlite_autoincrement=True,
)


def _site_column(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey(sites.c.id, ondelete="CASCADE")
    return sa.Column("site_id", Id, owner, nullable=False, primary_key=primary_key)


# Apart from `sites`, which every visit rewrites.
site_memories = sa.Table(
    "site_memories",
    metadata,
    _site_column(primary_key=True),
    sa.Column("memory", sa.LargeBinary, nullable=False),
)

# The noise of a site's last few visits, each overwriting the oldest.
held_back = sa.Table(
    "held_back",
    metadata,
    _site_column(primary_key=True),
    sa.Column("slot", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", Time, nullable=False),
    sa.Column("differences", sa.JSON, nullable=False),
)

# Baselines, changes, and the start and end of trouble: the disk grows with events, not with visits.
visits = sa.Table(
    "visits",
    metadata,
    sa.Column("id", Id, primary_key=True),
    _site_column(),
    sa.Column("at", Time, nullable=False),
    sa.Column("status", Text, nullable=False),
    sa.Column("reason", Text),
    sa.Column("model_summary", Text),
    sa.Column("failures", sa.Integer),  # in a row: with this visit, or just before it if it did not fail
    sa.Column("is_slowed", sa.Boolean),  # from here on
    sa.Index(None, "site_id"),
    sqlite_autoincrement=True,  # feeds and alerts name rows by id, also after a prune
)

changes = sa.Table(
    "changes",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    _site_column(),
    sa.Column("visit_id", Id, sa.ForeignKey(visits.c.id, ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("at", Time, nullable=False),
    sa.Column("kind", Text, nullable=False),
    sa.Column("block_type", Text, nullable=False),
    sa.Column("text", Text),
    sa.Column("old_text", Text),
    sa.Column("link", Text),
    sa.Column("fingerprint", Text),
    sa.Column("gone_at", Time),  # when the new block left the page again
    sa.Column("context", Text),
    terms_column("changes"),
    sa.Index(None, "account_id", "at", "id"),
    sa.Index(None, "site_id", "at", "id"),
    sa.Index(None, "site_id", "fingerprint"),
    sqlite_autoincrement=True,
)

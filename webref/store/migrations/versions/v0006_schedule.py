"""Servers that start crawls by themselves, and mail on a schedule."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _owned_by(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("seen_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )
    op.create_table(
        "routines",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("last_at", sa.DateTime, nullable=False),
        sa.Column("second_last_at", sa.DateTime),
        sa.Column("third_last_at", sa.DateTime),
        sa.PrimaryKeyConstraint("name", name="pk_routines"),
    )
    op.create_table(
        "jobs",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("account_id", _ID),
        sa.Column("server", sa.Text),
        sa.Column("started_at", sa.DateTime),
        sa.Column("finished_at", sa.DateTime),
        sa.Column("outcome", sa.Text),
        sa.Column("failure", sa.Text),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("not_before", sa.DateTime),
        sa.PrimaryKeyConstraint("name", name="pk_jobs"),
        _owned_by("jobs", "account_id", "accounts"),
    )
    op.create_table(
        "batched_sites",
        sa.Column("site_id", _ID, nullable=False, autoincrement=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("batch", sa.Text, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("misses", sa.Integer, nullable=False),
        sa.Column("held_until", sa.DateTime),
        sa.PrimaryKeyConstraint("site_id", name="pk_batched_sites"),
        _owned_by("batched_sites", "site_id", "sites"),
    )
    op.create_table(
        "subscriptions",
        sa.Column("id", _ID, nullable=False),
        sa.Column("account_id", _ID, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("recipients", sa.JSON, nullable=False),
        sa.Column("target_id", _ID),
        sa.Column("category", sa.Text),
        sa.Column("every", sa.Text, nullable=False),
        sa.Column("hour", sa.Integer, nullable=False),
        sa.Column("zone", sa.Text),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("since", sa.Date, nullable=False),
        sa.Column("until", sa.Date),
        sa.Column("reached", sa.JSON, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime, nullable=False),
        sa.Column("sending_until", sa.DateTime),
        sa.Column("is_asked_for", sa.Boolean, nullable=False),
        sa.Column("sent_at", sa.DateTime),
        sa.Column("error", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_subscriptions"),
        _owned_by("subscriptions", "account_id", "accounts"),
        _owned_by("subscriptions", "target_id", "targets"),
        sqlite_autoincrement=True,
    )

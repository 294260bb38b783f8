"""A target's uploaded pages, its last run, and how far its owner has read its news."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _owned_by(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "target_pages",
        sa.Column("id", _ID, nullable=False),
        sa.Column("target_id", _ID, nullable=False),
        sa.Column("url_digest", sa.String(32), nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("question", sa.String(32)),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("reason", sa.Text),
        sa.Column("tried_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_target_pages"),
        sa.UniqueConstraint("target_id", "url_digest", name="uq_target_pages_target_id_url_digest"),
        _owned_by("target_pages", "target_id", "targets"),
    )
    op.create_table(
        "target_runs",
        sa.Column("target_id", _ID, nullable=False, autoincrement=False),
        sa.Column("run_id", _ID, nullable=False),
        sa.Column("is_alone", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("target_id", name="pk_target_runs"),
        _owned_by("target_runs", "target_id", "targets"),
        _owned_by("target_runs", "run_id", "runs"),
    )
    op.create_index("ix_target_runs_run_id", "target_runs", ["run_id"])
    op.create_table(
        "target_looks",
        sa.Column("target_id", _ID, nullable=False, autoincrement=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("newest_event", _ID, nullable=False),
        sa.Column("earlier_at", sa.DateTime),
        sa.Column("earlier_event", _ID, nullable=False),
        sa.PrimaryKeyConstraint("target_id", name="pk_target_looks"),
        _owned_by("target_looks", "target_id", "targets"),
    )

"""Hosts that do not answer, and pages that were left for later."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table, last in (("silent_hosts", "until"), ("waiting_pages", "left_at")):
        op.create_table(
            table,
            sa.Column("digest", sa.String(32), nullable=False),
            sa.Column("since", sa.DateTime, nullable=False),
            sa.Column(last, sa.DateTime, nullable=False),
            sa.PrimaryKeyConstraint("digest", name=f"pk_{table}"),
        )

"""Accounts' quotas."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_LIMITS = ("sites", "targets", "pages", "filters", "destinations", "interval_seconds")


def upgrade() -> None:
    op.create_table(
        "quotas",
        sa.Column("account_id", _ID, nullable=False),
        *(sa.Column(name, sa.BigInteger) for name in _LIMITS),
        sa.PrimaryKeyConstraint("account_id", name="pk_quotas"),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name="fk_quotas_account_id", ondelete="CASCADE"
        ),
    )

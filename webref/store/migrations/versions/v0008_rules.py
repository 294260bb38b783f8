"""A site keeps its owner's rules, and a visit how far an outage had gone."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("sites", sa.Column("rules", sa.JSON))
    op.add_column("visits", sa.Column("failures", sa.Integer))
    op.add_column("visits", sa.Column("is_slowed", sa.Boolean))

"""A site with steps keeps its browser's cookies."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("sites", sa.Column("session", sa.JSON))

"""Every passage of a page, and dates of publication."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("page_references", sa.Column("mentions", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("page_references", sa.Column("published_at", sa.Text))
    op.add_column("page_references", sa.Column("polarity_confidence", sa.Float))
    op.add_column("profiles", sa.Column("published_at", sa.Text))

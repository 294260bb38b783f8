"""A reference keeps what stood round its passage, in place of a digest of the settings that found it."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.drop_column("page_references", "reading")
    op.add_column("page_references", sa.Column("surroundings", sa.LargeBinary))

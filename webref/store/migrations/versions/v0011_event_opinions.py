"""An event keeps the opinion of its own words, which their author may change later."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for name in ("passage_type", "polarity", "wording"):
        op.add_column("reference_events", sa.Column(name, sa.Text))

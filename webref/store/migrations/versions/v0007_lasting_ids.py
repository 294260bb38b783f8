"""Ids that are never given out again, and names for alert destinations."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("destinations", sa.Column("name", sa.Text))
    if op.get_bind().dialect.name == "sqlite":  # PostgreSQL's sequences never go back
        for table in ("targets", "filters", "profiles", "access_keys", "runs"):
            _count_on(table)


def _count_on(table: str) -> None:
    """AUTOINCREMENT takes a new table. Dropping the old one drops its triggers and cascades to other rows."""
    connection = op.get_bind()
    own_triggers = sa.text("SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = :table")
    triggers = connection.scalars(own_triggers, {"table": table}).all()
    referring = sa.text(
        "SELECT DISTINCT m.name FROM sqlite_master m, pragma_foreign_key_list(m.name) k"
        """ WHERE m.type = 'table' AND k."table" = :table"""
    )
    children = connection.scalars(referring, {"table": table}).all()
    for child in children:
        op.execute(f"CREATE TEMP TABLE kept_{child} AS SELECT * FROM {child}")
        op.execute(f"DELETE FROM {child}")
    with op.batch_alter_table(table, recreate="always", table_kwargs={"sqlite_autoincrement": True}):
        pass
    for child in children:
        op.execute(f"INSERT INTO {child} SELECT * FROM kept_{child}")
        op.execute(f"DROP TABLE kept_{child}")
    for trigger in triggers:
        connection.exec_driver_sql(trigger)

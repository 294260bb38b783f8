"""A full-text index of changes, references and profiles."""

import sqlalchemy as sa
from alembic import op

from webref.filters import ExpressionError, parse
from webref.store.search_index import INDEXED, TERMS, VECTOR, add_triggers, terms_in

revision = "0009"
down_revision = "0008"

_BATCH = 2000


def upgrade() -> None:
    connection = op.get_bind()
    for name in ("changes", "page_references", "profiles"):
        op.add_column(name, sa.Column(TERMS, sa.Text))
        _fill(connection, name)
        index = f"{name}_search"
        if connection.dialect.name == "sqlite":
            options = f"content={name}, content_rowid=id, tokenize=ascii, detail=none, columnsize=0"
            op.execute(f"CREATE VIRTUAL TABLE {index} USING fts5({TERMS}, {options})")
            op.execute(f"INSERT INTO {index} ({index}) VALUES ('rebuild')")
            add_triggers(connection, name)
        else:
            op.execute(f"CREATE INDEX {index} ON {name} USING gin ({VECTOR})")
    _quote_bare_commas(connection)


def _fill(connection: sa.Connection, name: str) -> None:
    mentions = [sa.column("mentions", sa.JSON)] if name == "page_references" else []
    table = sa.table(name, *map(sa.column, ("id", TERMS, *INDEXED[name])), *mentions)
    batch = sa.select(table).order_by(table.c.id).limit(_BATCH)
    update = table.update().where(table.c.id == sa.bindparam("row")).values({TERMS: sa.bindparam("terms")})
    last = 0
    while rows := connection.execute(batch.where(table.c.id > last)).mappings().all():
        connection.execute(update, [{"row": row["id"], "terms": terms_in(name, row)} for row in rows])
        last = rows[-1]["id"]


def _quote_bare_commas(connection: sa.Connection) -> None:
    """A comma was a keyword until now. Where it was the only one, as in `a AND ,`, it stays one."""
    for row in connection.execute(sa.text("SELECT id, expression FROM filters")).all():
        try:
            parse(row.expression)
        except ExpressionError:
            quoted = row.expression.translate({ord(comma): f'"{comma}"' for comma in ",，、､"})
            update = sa.text("UPDATE filters SET expression = :quoted WHERE id = :id")
            connection.execute(update, {"quoted": quoted, "id": row.id})

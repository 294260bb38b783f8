"""The full-text index: FTS5 on SQLite, and GIN on PostgreSQL.

Both index one column of terms that we make ourselves, so they agree with each other and with the matcher.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSQUERY
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from webref.filters.terms import Lookup, Term, terms_of
from webref.text.cleaning import storable

TERMS = "search_terms"
CHANGE_COLUMNS = ("text", "old_text", "context", "link")
REFERENCE_COLUMNS = ("passage", "anchor_text", "title", "publisher", "author", "subject", "url")
PROFILE_COLUMNS = ("title", "site_name", "publisher", "author", "subject", "url")
# A reference has the terms of all its mentions too.
INDEXED = {"changes": CHANGE_COLUMNS, "page_references": REFERENCE_COLUMNS, "profiles": PROFILE_COLUMNS}
# Not to_tsvector, whose parser has its own idea of a word.
VECTOR = f"array_to_tsvector(string_to_array({TERMS}, ' '))"


def terms_in(table: str, row: Mapping[Any, Any]) -> str:
    texts = [part.get(name) for part in (row, *(row.get("mentions") or ())) for name in INDEXED[table]]
    return terms_of(storable(text) for text in texts if text)


def terms_column(table: str) -> sa.Column[str]:
    """Every insert fills it. An update of the texts must set it too."""
    return sa.Column(
        TERMS, sa.Text, default=lambda context: terms_in(table, context.get_current_parameters())
    )


def add_triggers(connection: sa.Connection, table: str) -> None:
    """They also see cascades. A migration that makes SQLite copy the table must add them again."""
    if connection.dialect.name != "sqlite":
        return
    index = f"{table}_search"
    add = f"INSERT INTO {index} (rowid, {TERMS}) VALUES (new.id, new.{TERMS});"
    drop = f"INSERT INTO {index} ({index}, rowid, {TERMS}) VALUES ('delete', old.id, old.{TERMS});"
    for name, event, steps in (
        ("insert", f"INSERT ON {table}", add),
        ("delete", f"DELETE ON {table}", drop),
        ("update", f"UPDATE OF {TERMS} ON {table} WHEN old.{TERMS} IS NOT new.{TERMS}", drop + add),
    ):
        connection.exec_driver_sql(
            f"CREATE TRIGGER IF NOT EXISTS {index}_{name} AFTER {event} BEGIN {steps} END"
        )


def drop_deleted_terms(connection: sa.Connection) -> None:
    """FTS5 only marks them as deleted, until its parts are merged."""
    for table in INDEXED if connection.dialect.name == "sqlite" else ():
        connection.exec_driver_sql(f"INSERT INTO {table}_search ({table}_search) VALUES ('optimize')")


class PerDatabase(FunctionElement[Any]):
    """Its first argument on SQLite, and its second on PostgreSQL."""

    inherit_cache = True


@compiles(PerDatabase)
def _choose(element: PerDatabase, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(list(element.clauses)[compiler.dialect.name == "postgresql"], **options)


@dataclass(frozen=True, eq=False)
class SearchIndex:
    """How a list uses a table's index."""

    table: str
    id: sa.ColumnElement[int]  # the list's column with that table's ids
    unindexed: sa.Select[int] | None = None  # rows that the list shows with other words than they store

    def covers(self, columns: tuple[str, ...]) -> bool:
        return set(columns) <= set(INDEXED[self.table])

    def decides(self, lookup: Lookup, columns: tuple[str, ...]) -> bool:
        """Whether the matcher would agree with every row that the lookup finds."""
        return lookup.is_exact and self.unindexed is None and set(columns) == set(INDEXED[self.table])

    def finds(self, lookup: Lookup) -> sa.ColumnElement[bool]:
        index = f"{self.table}_search"
        rowid: sa.ColumnClause[int] = sa.column("rowid")
        fts = sa.select(rowid).select_from(sa.table(index))
        fts = fts.where(sa.column(index).bool_op("MATCH")(_spelled(lookup, _FTS5)))
        query = sa.cast(sa.literal(_spelled(lookup, _TSQUERY)), TSQUERY)
        gin = sa.select(sa.table(self.table, sa.column("id")).alias().c.id)
        gin = gin.where(sa.literal_column(VECTOR).bool_op("@@")(query))
        more = self.unindexed
        return PerDatabase(*(self.id.in_(ids if more is None else ids.union(more)) for ids in (fts, gin)))


_FTS5 = {"and": " AND ", "or": " OR ", "term": '"{}"', "prefix": '"{}"*'}
_TSQUERY = {"and": " & ", "or": " | ", "term": "'{}'", "prefix": "'{}':*"}


def _spelled(node: Lookup | Term, syntax: Mapping[str, str]) -> str:
    """A term is letters and digits, so none needs escaping."""
    if isinstance(node, Term):
        return syntax["prefix" if node.is_prefix else "term"].format(node.text)
    parts = [_spelled(operand, syntax) for operand in node.operands]
    return f"({syntax[node.operator].join(parts)})" if parts[1:] else parts[0]

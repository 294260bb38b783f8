"""Stores as SQL text."""

import sqlite3
from contextlib import closing

import psycopg
import sqlalchemy as sa


def load_dump(database_url, path):
    url = sa.make_url(database_url)
    if url.get_backend_name() == "sqlite":
        with closing(sqlite3.connect(url.database)) as connection:
            connection.executescript(path.read_text())
    else:
        with psycopg.connect(database_url) as connection:
            connection.execute(path.read_text())

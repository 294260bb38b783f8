"""Opens the database, checks it, and hands out transactions."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import sqlalchemy as sa

from webref.errors import InputError, StoreError, import_extra
from webref.store import migrations
from webref.text.cleaning import storable

# Another run's batch holds the lock for milliseconds; a prune may hold it for longer.
_LOCK_WAIT_SECONDS = 60
_CONNECT_WAIT_SECONDS = 10
# Checking every page of a file this size takes a fraction of a second.
_ALWAYS_CHECKED_BYTES = 64 * 1024 * 1024


class Store:
    def __init__(self, url: str, *, create: bool = True) -> None:
        """Open and migrate. A damaged database, or one from a newer release, is refused untouched."""
        self.url = _parse(url)
        self.path = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.name = str(self.path or self.url.render_as_string(hide_password=True))
        if self.path and not create and not self.path.exists():
            raise StoreError(f"there is no store at {self.name}: run a crawl, or set WEBREF_DATABASE_URL")
        if self.path:
            # It will hold passwords and cookies. SQLite gives its -wal and -shm files the same mode.
            with suppress(OSError):  # it exists, or SQLite will say what is wrong
                self.path.resolve().touch(0o600, exist_ok=False)
        self.engine = _create_engine(self.url)
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def _prepare(self) -> None:
        with self.read() as connection:
            version = migrations.version_of(connection)
        if self.path and self.path.exists() and self.path.stat().st_size <= _ALWAYS_CHECKED_BYTES:
            self.check()
        if version not in (None, *migrations.VERSIONS):
            raise StoreError(
                f"the store {self.name} is from a newer release (format {version}): upgrade webref"
            )
        if version != migrations.VERSIONS[-1]:
            with self.write() as connection:
                migrations.upgrade(connection)
        if self.path:
            with self.read() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def check(self) -> None:
        """Read all of a SQLite file, and raise StoreError if it is damaged."""
        if self.path:
            with self.read() as connection:
                verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
            if verdict != "ok":
                raise StoreError(f"the store {self.name} is damaged: {' '.join(verdict.split())}")

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with self._errors(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """One transaction: committed when the block ends, rolled back if it raises."""
        with self._errors(), self.engine.begin() as connection:
            if self.path:
                # Lock before reading: SQLite does not wait when a reader turns into a writer.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            # The driver's first line alone: SQLAlchemy's text quotes the rows.
            reason = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise StoreError(f"cannot use the store {self.name}: {reason}") from error

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _parse(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise InputError("WEBREF_DATABASE_URL is not a database URL, such as sqlite:///webref.db") from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        import_extra("psycopg", "postgres")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() not in ("sqlite", "postgresql"):
        raise InputError(f"WEBREF_DATABASE_URL must be a sqlite or postgresql URL, not {url.drivername}")
    if url.get_backend_name() != "sqlite":
        return url
    if url.database in (None, "", ":memory:"):
        raise InputError("WEBREF_DATABASE_URL must name a file, such as sqlite:///webref.db")
    return url.set(database=str(Path(url.database or "").expanduser().absolute()))


def _create_engine(url: sa.URL) -> sa.Engine:
    is_sqlite = url.get_backend_name() == "sqlite"
    try:
        engine = sa.create_engine(
            url,
            json_serializer=lambda value: storable(json.dumps(value, ensure_ascii=False)),
            pool_pre_ping=not is_sqlite,
            connect_args={"timeout": _LOCK_WAIT_SECONDS}
            if is_sqlite
            else {"connect_timeout": _CONNECT_WAIT_SECONDS},
        )
    except (ImportError, sa.exc.ArgumentError) as error:
        raise InputError(f"WEBREF_DATABASE_URL cannot be used: {error}") from None
    if is_sqlite:
        sa.event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # Store.write begins its own transactions
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")

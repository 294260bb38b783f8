"""Opens the database, checks it, and hands out transactions."""

import json
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import sqlalchemy as sa

from webref.errors import InputError, StoreError, import_extra
from webref.store import migrations
from webref.text.cleaning import storable

logger = logging.getLogger(__name__)

# Another run's batch holds the lock for milliseconds; a prune may hold it for longer.
_LOCK_WAIT_SECONDS = 60
_LOCK_TOLD_AFTER_SECONDS = 10
# SQLite waits so long at a time, in which no signal is heard.
_BUSY_SECONDS = 2
_CONNECT_WAIT_SECONDS = 10
# Checking every page of a file this size takes a fraction of a second.
_ALWAYS_CHECKED_BYTES = 64 * 1024 * 1024


class StoreLockedError(StoreError):
    pass


class StoreFullError(StoreError):
    """A write was refused, as by a full disk or a limit on the size of files."""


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
        self._has_given_up = False
        try:
            self.when_unlocked(self._prepare)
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
                self.when_unlocked(lambda: connection.exec_driver_sql("BEGIN IMMEDIATE"))
            yield connection

    def when_unlocked(self, action: Callable[[], object]) -> None:
        """Try until no other process holds a SQLite file. A lock that outlasted one wait gets no second."""
        start, is_told = time.monotonic(), False
        while True:
            try:
                with self._errors():
                    action()
            except StoreLockedError:
                waited = time.monotonic() - start
                if self._has_given_up or waited >= _LOCK_WAIT_SECONDS:
                    self._has_given_up = True
                    raise
                if waited >= _LOCK_TOLD_AFTER_SECONDS and not is_told:
                    logger.warning("The store %s is locked by another process; waiting a minute", self.name)
                    is_told = True
                time.sleep(0.01)  # SQLite refuses some statements without waiting
            else:
                self._has_given_up = False
                return

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise StoreLockedError(f"the store {self.name} is locked by another process") from error
            # The driver's first line alone: SQLAlchemy's text quotes the rows.
            reason = str(cause).strip().partition("\n")[0]
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise StoreFullError(
                    f"cannot use the store {self.name}: {reason}; is its disk full?"
                ) from error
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
            connect_args={"timeout": _BUSY_SECONDS}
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

"""Brings a database to this release's format, with Alembic."""

import tempfile
from importlib import resources
from pathlib import Path

import sqlalchemy as sa

# Every released format, oldest first. Kept here so that a current store opens without loading Alembic.
VERSIONS = tuple(f"{number:04}" for number in range(1, 14))
VERSION_TABLE = "webref_version"
# Any number that other users of the database are unlikely to lock: "webref" in ASCII.
_ADVISORY_LOCK = 0x776562726566


def version_of(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.scalar(
        sa.select(sa.column("version_num", sa.String)).select_from(sa.table(VERSION_TABLE))
    )


def upgrade(connection: sa.Connection) -> None:
    """Migrate inside the caller's write transaction. A second starter waits, then finds nothing to do."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    with tempfile.TemporaryDirectory() as folder:
        _copy_scripts(Path(folder))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", folder.replace("%", "%%"))
        command.upgrade(config, "head")


def _copy_scripts(folder: Path) -> None:
    """Alembic reads only real files, and under scrapyd ours are inside a zip."""
    package = resources.files(__name__)
    (folder / "env.py").write_bytes((package / "env.py").read_bytes())
    (folder / "versions").mkdir()
    for script in (package / "versions").iterdir():
        if script.name.endswith(".py"):
            (folder / "versions" / script.name).write_bytes(script.read_bytes())

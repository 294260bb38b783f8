"""Where the web page was last served, for the links in what any later run sends."""

import sqlalchemy as sa

from webref.config import Config
from webref.store.keys import server_secrets
from webref.store.schema import upsert

_NAME = "address"


def note_address(connection: sa.Connection, url: str) -> None:
    upsert(connection, server_secrets, [{"name": _NAME, "value": url}], key=("name",))


def as_served(connection: sa.Connection, config: Config) -> Config:
    """WEBREF_WEB_URL, where it is set, comes first."""
    if "web_url" in config.model_fields_set:
        return config
    url = connection.scalar(sa.select(server_secrets.c.value).where(server_secrets.c.name == _NAME))
    return config.model_copy(update={"web_url": url}) if url else config

"""The publisher last found for each site."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from webref.analysis.publisher.result import Evidence, Publisher
from webref.store.accounts import owner_column
from webref.store.schema import Digest, Id, Text, Time, digest, metadata, upsert

# Sites do change hands, and one more request a month is no burden.
KEPT_FOR = timedelta(days=30)

site_publishers = sa.Table(
    "site_publishers",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("site_digest", Digest, nullable=False),
    sa.Column("site", Text, nullable=False),
    sa.Column("model", Digest, nullable=False),
    sa.Column("name", Text),
    sa.Column("kind", Text),
    sa.Column("confidence", sa.Float),
    sa.Column("site_name", Text),
    sa.Column("evidence", sa.JSON, nullable=False),
    sa.Column("found_at", Time, nullable=False),
    sa.UniqueConstraint("account_id", "site_digest"),
)


@dataclass(frozen=True)
class PublisherCache:
    """One account's answers from one model. An answer without a name says that the site was searched."""

    account_id: int
    model: str
    store_text: bool

    def recall(self, connection: sa.Connection, site: str, at: datetime) -> Publisher | None:
        table = site_publishers.c
        query = sa.select(site_publishers).where(
            table.account_id == self.account_id,
            table.site_digest == digest(site),
            table.model == self.model,
            table.found_at.between(at - KEPT_FOR, at + KEPT_FOR),
        )
        if (row := connection.execute(query).first()) is None:
            return None
        evidence = tuple(
            Evidence(**(one | {"cell": one["cell"] and tuple(one["cell"])})) for one in row.evidence
        )
        return Publisher(row.name, row.kind, row.confidence, row.site_name, evidence)

    def remember(self, connection: sa.Connection, site: str, publisher: Publisher, at: datetime) -> None:
        if not self.store_text:
            evidence = [replace(one, text=publisher.name or "") for one in publisher.evidence]
            publisher = replace(publisher, evidence=evidence)
        key = {"account_id": self.account_id, "site_digest": digest(site)}
        row = asdict(publisher) | key | {"site": site, "model": self.model, "found_at": at}
        upsert(connection, site_publishers, [row], key=list(key))

"""When each page was read for a question, whether or not it held a reference."""

import sqlalchemy as sa

from webref.store.accounts import owner_column
from webref.store.schema import Digest, Id, Time, metadata

page_readings = sa.Table(
    "page_readings",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("question", Digest, nullable=False),
    sa.Column("url_digest", Digest, nullable=False),
    sa.Column("first_at", Time, nullable=False),
    sa.Column("at", Time, nullable=False),
    sa.UniqueConstraint("account_id", "question", "url_digest"),
)

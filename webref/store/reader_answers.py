"""What the language model has answered, so that nothing is asked twice."""

import sqlalchemy as sa

from webref.store.accounts import owner_column
from webref.store.schema import Digest, Id, Text, Time, metadata

reader_answers = sa.Table(
    "reader_answers",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("question", Digest, nullable=False),
    sa.Column("answer", Text, nullable=False),
    sa.Column("at", Time, nullable=False),
    sa.UniqueConstraint("account_id", "question"),
)

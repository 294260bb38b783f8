"""What the reader has answered: a hash of each question, with the numbers and labels that it chose."""

import json
from collections.abc import Mapping
from datetime import datetime, timedelta

import sqlalchemy as sa

from webref.store.accounts import owner_column
from webref.store.schema import Digest, Id, Text, Time, metadata, upsert

# By then most pages have changed, and so have their questions.
KEPT_FOR = timedelta(days=365)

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


def recall_answer(connection: sa.Connection, account_id: int, question: str) -> Mapping[str, object] | None:
    table = reader_answers.c
    query = sa.select(table.answer).where(table.account_id == account_id, table.question == question)
    answer: Mapping[str, object] | None = json.loads(connection.scalar(query) or "null")
    return answer


def remember_answer(
    connection: sa.Connection, account_id: int, question: str, answer: Mapping[str, object], at: datetime
) -> None:
    key = {"account_id": account_id, "question": question}
    upsert(connection, reader_answers, [key | {"answer": json.dumps(answer), "at": at}], key=list(key))


def forget_old_answers(connection: sa.Connection, now: datetime) -> None:
    connection.execute(reader_answers.delete().where(reader_answers.c.at < now - KEPT_FOR))

"""Names and brands, every passage of a page, dates of publication, private references, and corrections."""

import re
import unicodedata
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

from webref.addresses import is_internal_host

revision = "0005"
down_revision = "0004"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_LISTS = ("pages", "seeds")
_PHRASE_OR_WORD = re.compile(
    r'["“”＂][^"“”＂]*["“”＂]|[「｢][^」｣]*[」｣]|([-－]*)([^\s()（）|｜"“”＂「」｢｣]+)'
)


def upgrade() -> None:
    op.add_column("profiles", sa.Column("published_at", sa.Text))
    op.add_column("source_runs", sa.Column("question", sa.String(32)))
    op.add_column("source_runs", sa.Column("since", sa.DateTime))
    op.create_table(
        "page_readings",
        sa.Column("id", _ID, nullable=False),
        sa.Column("account_id", _ID, nullable=False),
        sa.Column("question", sa.String(32), nullable=False),
        sa.Column("url_digest", sa.String(32), nullable=False),
        sa.Column("first_at", sa.DateTime, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_page_readings"),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name="fk_page_readings_account_id", ondelete="CASCADE"
        ),
        sa.UniqueConstraint(
            "account_id", "question", "url_digest", name="uq_page_readings_account_id_question_url_digest"
        ),
    )
    _widen_references()
    _widen_targets()
    _give_owners()
    _add_corrections()
    _add_reader()
    _quote_date_terms()


def _widen_targets() -> None:
    op.add_column("targets", sa.Column("kind", sa.Text, nullable=False, server_default="url"))
    op.add_column("targets", sa.Column("scope", sa.Text, nullable=False, server_default="page"))
    op.add_column("targets", sa.Column("sources", sa.Text))
    op.add_column("targets", sa.Column("lists", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("targets", sa.Column("interval_seconds", sa.BigInteger))
    op.add_column("targets", sa.Column("followed_at", sa.DateTime))
    for scope in ("prefix", "domain"):  # the widest that was ever used
        used = f"SELECT target_digest FROM page_references WHERE scope = '{scope}'"
        op.execute(f"UPDATE targets SET scope = '{scope}' WHERE url_digest IN ({used})")


def _widen_references() -> None:
    # SQLite changes a constraint by copying the table, and dropping the old one deletes its events.
    is_copied = op.get_bind().dialect.name == "sqlite"
    if is_copied:
        op.execute("CREATE TABLE kept_events AS SELECT * FROM reference_events")
        op.execute("DELETE FROM reference_events")
    with op.batch_alter_table("page_references") as table:
        table.add_column(sa.Column("mentions", sa.JSON, nullable=False, server_default="[]"))
        table.add_column(sa.Column("published_at", sa.Text))
        table.add_column(sa.Column("polarity_confidence", sa.Float))
        table.add_column(sa.Column("target_kind", sa.Text, nullable=False, server_default="url"))
        table.add_column(sa.Column("definition", sa.String(32)))
        table.add_column(sa.Column("withdrawn", sa.Boolean, nullable=False, server_default=sa.false()))
        table.add_column(sa.Column("changed_at", sa.DateTime))
        table.add_column(sa.Column("account_id", _ID))
        table.add_column(sa.Column("audience", _ID, nullable=False, server_default="0"))
        table.add_column(sa.Column("found_at", sa.DateTime))
        table.add_column(sa.Column("marks", sa.JSON))
        table.create_foreign_key(
            "fk_page_references_account_id", "accounts", ["account_id"], ["id"], ondelete="CASCADE"
        )
        table.drop_constraint("uq_page_references_target_digest_url_digest", type_="unique")
        table.create_unique_constraint(
            "uq_page_references_target_digest_url_digest_audience",
            ["target_digest", "url_digest", "audience"],
        )
    if is_copied:
        op.execute("INSERT INTO reference_events SELECT * FROM kept_events")
        op.drop_table("kept_events")
    last_event = "SELECT max(at) FROM reference_events WHERE reference_id = page_references.id"
    op.execute(f"UPDATE page_references SET changed_at = coalesce(({last_event}), fetched_at)")
    first_event = last_event.replace("max", "min")
    op.execute(f"UPDATE page_references SET found_at = coalesce(({first_event}), fetched_at)")
    # A page had one mention, whose id is the start of its digest.
    op.add_column("reference_events", sa.Column("mention", sa.Text))
    its_id = "SELECT substr(passage_digest, 1, 6) FROM page_references WHERE id = reference_id"
    op.execute(f"UPDATE reference_events SET mention = ({its_id})")


def _add_corrections() -> None:
    op.create_table(
        "corrections",
        sa.Column("id", _ID, nullable=False),
        sa.Column("account_id", _ID, nullable=False),
        sa.Column("field", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("value", "site", "url", "target", "mention", "passage")),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("url_digest", sa.String(32)),
        sa.Column("target_digest", sa.String(32)),
        sa.Column("wordings", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_corrections"),
        _owned_by("corrections", "account_id", "accounts"),
        sqlite_autoincrement=True,
    )
    for column in ("site", "url_digest"):
        op.create_index(f"ix_corrections_{column}", "corrections", [column])
    texts = ("hidden_mentions", "passage", "passage_type", "polarity", "anchor_text", "href", "author")
    op.create_table(
        "reference_overlays",
        sa.Column("reference_id", _ID, nullable=False),
        sa.Column("account_id", _ID, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        *(
            sa.Column(name, sa.Text)
            for name in (*texts, "published_at", "publisher", "publisher_kind", "pattern")
        ),
        sa.Column("polarity_confidence", sa.Float),
        *(sa.Column(name, sa.JSON) for name in ("corrected", "mentions", "marks", "reader_decided")),
        sa.PrimaryKeyConstraint("reference_id", "account_id", name="pk_reference_overlays"),
        _owned_by("reference_overlays", "reference_id", "page_references"),
        _owned_by("reference_overlays", "account_id", "accounts"),
    )
    op.add_column("destinations", sa.Column("published_within", sa.Integer))


def _add_reader() -> None:
    for table in ("page_references", "profiles"):
        op.add_column(table, sa.Column("reader_decided", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("visits", sa.Column("model_summary", sa.Text))
    op.create_table(
        "reader_answers",
        sa.Column("id", _ID, nullable=False),
        sa.Column("account_id", _ID, nullable=False),
        sa.Column("question", sa.String(32), nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_reader_answers"),
        _owned_by("reader_answers", "account_id", "accounts"),
        sa.UniqueConstraint("account_id", "question", name="uq_reader_answers_account_id_question"),
    )


def _quote_date_terms() -> None:
    """`published:2026` was a keyword until now. As a phrase it stays one."""
    connection = op.get_bind()
    for row in connection.execute(sa.text("SELECT id, expression FROM filters")).all():
        quoted = _PHRASE_OR_WORD.sub(
            lambda found: found[0] if found[2] is None else _quoted(*found.groups()), row.expression
        )
        if quoted != row.expression:
            update = sa.text("UPDATE filters SET expression = :quoted WHERE id = :id")
            connection.execute(update, {"quoted": quoted, "id": row.id})


def _quoted(minus: str, word: str) -> str:
    is_term = re.fullmatch(r"published:(none|[\d.][^*]*)", unicodedata.normalize("NFKC", word), re.IGNORECASE)
    return f'{minus}"{word}"' if is_term else minus + word


def _owned_by(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")


def _give_owners() -> None:
    """No row says who found it. It goes to the one account that can have, or in doubt to the operator."""
    connection = op.get_bind()
    operator = connection.scalar(sa.text("SELECT id FROM accounts WHERE name = 'local'"))
    followers = defaultdict(set)
    for account, target in connection.execute(sa.text("SELECT account_id, url_digest FROM targets")):
        followers[target].add(account)
    finders = _finders(connection)
    owners = []
    rows = sa.text("SELECT id, target_digest, host, source, origin FROM page_references")
    for row in connection.execute(rows).all():
        is_internal = is_internal_host(row.host)
        if is_internal or row.origin == "listed" or row.source in (*_LISTS, "archive"):
            possible = set() if is_internal else followers[row.target_digest] & finders[row.source]
            owners.append({"row": row.id, "owner": possible.pop() if len(possible) == 1 else operator})
    if owners:
        update = "UPDATE page_references SET account_id = :owner, audience = :owner WHERE id = :row"
        connection.execute(sa.text(update), owners)


def _finders(connection: sa.Connection) -> defaultdict[str, set[Any]]:
    """By a reference's source, the accounts with a run that may have had that source."""
    finders = defaultdict(set)
    runs = sa.text("SELECT id, account_id, arguments FROM runs WHERE spider = 'references'")
    asked_services = set(connection.scalars(sa.text("SELECT DISTINCT run_id FROM source_runs")))
    for run in connection.execute(runs.columns(arguments=sa.JSON)):
        lists = [name for name in _LISTS if name in run.arguments]
        # A run's settings are not recorded, but one that reads an archive asks no service by default.
        for source in lists or ([] if run.id in asked_services else ["archive"]):
            finders[source].add(run.account_id)
    return finders

"""References and their events as one account sees them. Whatever shows or counts them selects from these."""

from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from webref.references.corrections import CHANGEABLE
from webref.store.accounts import LOCAL_ACCOUNT, accounts
from webref.store.references import overlays, reference_events, references, within_reach
from webref.store.search_index import TERMS
from webref.store.targets import targets

OPERATOR = sa.select(accounts.c.id).where(accounts.c.name == LOCAL_ACCOUNT).scalar_subquery()


@lru_cache(64)
def seen_references(account_id: int | None) -> sa.Subquery:
    """The columns of `references`, corrected and without what is hidden, and also `corrected`.

    With no account it is the operator's view of the whole store, in which a page and target come once.
    """
    is_corrected = overlays.c.reference_id.is_not(None)
    changed: dict[str, sa.ColumnElement[Any]] = {
        name: sa.case((is_corrected, overlays.c[name]), else_=references.c[name])
        for name in (*CHANGEABLE, "marks")
        if name in references.c
    }
    changed["corrected"] = sa.func.coalesce(overlays.c.corrected, sa.literal_column("'[]'"), type_=sa.JSON)
    changed["hidden_mentions"] = sa.func.coalesce(overlays.c.hidden_mentions, "")
    own = (overlays.c.reference_id == references.c.id) & (overlays.c.account_id == (account_id or OPERATOR))
    return (
        sa.select(
            *(column for column in references.c if column.name not in (*changed, TERMS)),
            *(column.label(name) for name, column in changed.items()),
        )
        .select_from(references.outerjoin(overlays, own))
        .where(within_reach(account_id) if account_id else _everyones())
        .where(~references.c.withdrawn, overlays.c.hidden.is_not(True))
        .subquery("seen")
    )


@lru_cache(64)
def seen_events(account_id: int | None) -> sa.Subquery:
    """Those of `seen_references`, with the event's own columns. Those of its passage begin with `said`."""
    seen, events = seen_references(account_id), reference_events.c
    is_hidden = sa.func.coalesce(seen.c.hidden_mentions.contains(events.mention), sa.false())
    return (
        sa.select(
            seen,
            events.id.label("event_id"),
            *events["kind", "at", "old_passage"],
            # A page is new or lost with all its mentions, so another stands in for one that is hidden.
            sa.case((is_hidden, seen.c.passage), else_=events.passage).label("said"),
            sa.case((is_hidden, seen.c.passage_type), else_=events.passage_type).label("said_type"),
            sa.case((is_hidden, seen.c.polarity), else_=events.polarity).label("said_polarity"),
            events.wording.label("said_wording"),
            events.mention,
        )
        .join_from(reference_events, seen, events.reference_id == seen.c.id)
        .where(~is_hidden | (events.kind != "reworded"))
        .subquery("seen_events")
    )


def _everyones() -> sa.ColumnElement[bool]:
    """What the operator's own account sees, and of any other page the row that was read last."""
    other, row = references.alias().c, references.c
    is_later = sa.tuple_(other.fetched_at, other.id) > sa.tuple_(row.fetched_at, row.id)
    has_rival = sa.exists().where(
        other.target_digest == row.target_digest,
        other.url_digest == row.url_digest,
        other.account_id.is_(None) | (other.account_id == OPERATOR) | (is_later & ~other.withdrawn),
    )
    # Another account's brand of the same name may mean something else.
    own_names = sa.select(targets.c.url_digest).where(
        targets.c.account_id == OPERATOR, targets.c.kind != "url"
    )
    return within_reach(OPERATOR) | (~has_rival.correlate(references) & row.target_digest.not_in(own_names))

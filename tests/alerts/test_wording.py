"""What an alert says of each change, and which changes it is sent for."""

import pytest

from tests.store.test_watching import LOCAL, Watcher
from webref.alerts.destinations import save_destination
from webref.alerts.notices import queue_alerts
from webref.analysis.changes import BlockChange, Comparison
from webref.config import Config
from webref.store.alerts import outbox
from webref.store.filters import save_filter
from webref.store.watching import saving, tables

FILLER = "The shop keeps a record of every order that it takes. " * 9


def change(kind, text=None, old_text=None, **fields):
    return BlockChange(
        kind=kind, text=text, old_text=old_text, block_type="paragraph", fingerprint="f", **fields
    )


PRICE = change("edited", "¥1,780", "¥2,480", context="Red kite")
CLAUSE = change("removed", None, "Refunds are paid in cash.", context="Terms › 4")
LINK = change("edited", "Pricing", "Pricing", link="https://a.example/prices-2")
SENTENCE = change("edited", FILLER.strip(), FILLER + "You may cancel at any time.")


def alert(store, *changes, expression=None, trigger=(), **settings):
    watcher, config = Watcher(store), Config(**settings)
    watcher.edit(trigger=list(trigger))
    visit = watcher.look("<p>Shop</p>")
    visit.status, visit.private.outcome = "changed", Comparison(status="changed", changes=list(changes))
    with store.write() as connection:
        if expression:
            save_filter(connection, LOCAL, "F", expression)
        save_destination(connection, LOCAL, "json://hooks.example/in", filters=["F"] if expression else [])
        queue_alerts(connection, saving.save_visits(connection, [visit], config.store_text), [], config)
    return [line for row in watcher.rows(outbox) for line in row.lines]


def test_each_change_has_its_context_and_removals_come_first(store):
    assert alert(store, PRICE, LINK, CLAUSE) == [
        "- Removed: Terms › 4 — Refunds are paid in cash.",
        "~ Red kite — ¥2,480 → ¥1,780",
        "~ Pricing (the link's address changed) https://a.example/prices-2",
    ]


@pytest.mark.parametrize("by", ["expression", "trigger"])
@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("red kite", "¥1,780"),
        ("refunds", "Removed"),
        ("pricing", "address"),
        ("cancel", "cancel at any time. →"),
    ],
)
def test_filters_and_triggers_see_contexts_and_what_was_taken_out(store, by, words, said):
    (line,) = alert(store, PRICE, CLAUSE, LINK, SENTENCE, **{by: words if by == "expression" else [words]})
    assert said in line


@pytest.mark.parametrize("choice", [{"expression": "recall"}, {"trigger": ["recall"]}])
def test_a_long_block_is_cut_round_the_keyword(store, choice):
    (line,) = alert(store, change("added", f"{FILLER}The lamp is under recall. {FILLER}"), **choice)
    assert "The lamp is under recall." in line


def test_without_stored_text_a_context_is_matched_but_never_written(store):
    assert alert(store, PRICE, expression="red kite", store_text=False) == ["[F] ~ paragraph edited"]
    with store.read() as connection:
        assert connection.scalars(
            tables.changes.select().with_only_columns(tables.changes.c.context)
        ).all() == [None]


def test_a_document_is_named_once(store):
    document = change("added", "Fares\nBicycles go free.", context="Fares")
    assert alert(store, document) == ["+ Fares / Bicycles go free."]

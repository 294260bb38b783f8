from datetime import timedelta

import pytest

from tests.support.project import NEW_YEAR
from webref.store.heartbeats import beat, next_turn, note_start, sign_off


def at(minutes):
    return NEW_YEAR + timedelta(minutes=minutes)


@pytest.mark.parametrize(
    ("starts", "now", "due", "turn"),
    [
        ([], 0, 0, None),
        ([0, 15], 16, 0, None),
        ([0, 4, 30], 31, 0, None),  # by hand
        ([0, 15.1, 30], 31, 0, 45),
        ([0, 0.1, 15, 15.1, 30, 30.1], 31, 0, 45),  # on two machines
        ([0, 15, 30], 31, 80, 90),
        ([0, 15, 30], 50, 0, None),  # it has missed a turn
    ],
)
def test_a_timer_is_known_by_its_rhythm(store, starts, now, due, turn):
    with store.write() as connection:
        for minutes in starts:
            note_start(connection, "watch", at(minutes))
        assert next_turn(connection, "watch", at(now), at(due)) == (turn and at(turn))
        assert next_turn(connection, "follow", at(now), at(due)) is None


def test_a_server_promises_only_while_it_lives(store):
    with store.write() as connection:
        for minutes in (0, 10, 20):
            beat(connection, "one", at(minutes))
            note_start(connection, "mail", at(minutes))
        assert next_turn(connection, "mail", at(21), at(90)) == at(90)
        assert next_turn(connection, "mail", at(22)) is None
        sign_off(connection, "one", at(20))
        assert next_turn(connection, "mail", at(20)) is None


def test_the_commands_of_cron_leave_their_mark(project):
    for words in (["crawl", "watch"], ["follow"], ["mail", "send"]):
        assert project.run(*words).code == 0
    assert project.sql("SELECT name FROM routines ORDER BY name") == [("follow",), ("mail",), ("watch",)]

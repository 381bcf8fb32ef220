"""Two processes go for one move, seat or payout on PostgreSQL."""

import psycopg
import pytest

from tests.stack import inside
from tools.stack.process import wait_for

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def rivals(stack, process_with):
    first, second = process_with(stack.environment), process_with(stack.environment)
    first.submit(inside.command, "migrate").result()
    return first, second


@pytest.fixture
def call(rivals):
    return lambda *task: rivals[0].submit(*task).result()


@pytest.fixture
def race(stack, rivals):
    """Holds the row until both wait for it, so that each has done all that it can beforehand."""
    url = stack.environment["DATABASE_URL"]

    def run(table, row_id, *tasks):
        with psycopg.connect(url) as gate, psycopg.connect(url, autocommit=True) as onlooker:
            gate.execute(f"SELECT 1 FROM {table} WHERE id = %s FOR UPDATE", [row_id])
            started = [rival.submit(*task) for rival, task in zip(rivals, tasks, strict=True)]
            waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
            wait_for(lambda: onlooker.execute(waiting).fetchone() == (2,), "both to wait", 25)
        return [future.result() for future in started]

    return run


def test_one_move_is_made_once(call, race):
    match_id, user_id, message = call(inside.move_in_waiting, "hamle")
    move = (inside.act, match_id, user_id, message)
    assert sorted(race("matches_match", match_id, move, move)) == ["done", "stale"]
    assert call(inside.logged_and_counted, match_id) == (1, 1)


def test_one_result_is_paid_once(call, race):
    match_id = call(inside.unpaid_match, "puan")
    race("matches_match", match_id, (inside.pay, match_id), (inside.pay, match_id))
    owed, gained, entries = call(inside.owed_and_gained, match_id)
    assert any(owed)
    assert (gained, entries) == (owed, 4)


def test_one_seat_goes_to_one_person(call, race):
    room_id, guests = call(inside.room_and_two_guests, "koltuk")
    answers = race("rooms_room", room_id, *((inside.sit, room_id, guest, 2) for guest in guests))
    assert sorted(answers) == ["refused", "seated"]
    assert call(inside.seated_at, room_id, 2) == [guests[answers.index("seated")]]


def test_two_who_tap_play_now_together_meet(call, race):
    call(inside.play_now, "batak")
    tap = (inside.play_now, "yanik")
    first, second = race("rooms_queuelock", 1, tap, tap)
    assert first == second

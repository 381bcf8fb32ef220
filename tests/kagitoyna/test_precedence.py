import threading

import pytest

from kagitoyna.core import precedence


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setattr(precedence, "_sharing", sharing := threading.Event())
    sharing.set()


def think(done):
    with precedence.spare_core():
        done.set()


def test_a_bot_waits_for_a_persons_move(shared, monkeypatch):
    monkeypatch.setattr(precedence, "MOST_YIELD_SECONDS", 60)
    done = threading.Event()
    with precedence.person_waiting():
        threading.Thread(target=think, args=[done]).start()
        assert not done.wait(0.05)
    assert done.wait(30)


def test_a_stream_of_moves_does_not_starve_the_bots(shared):
    with precedence.person_waiting():
        think(done := threading.Event())
    assert done.is_set()

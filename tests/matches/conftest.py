import time

import pytest

from tests.tables import account


@pytest.fixture
def four(db):
    return [account(name) for name in ("Güney", "Doğu", "Kuzey", "Batı")]


@pytest.fixture
def later(monkeypatch):
    """Moves the server's clock on by some seconds."""
    real, skipped = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + sum(skipped))
    return skipped.append

import pytest

from kagitoyna.core import push


@pytest.fixture
def closed(monkeypatch):
    """The (user, session) of each order to close sockets. A browser test follows one through."""
    orders = []
    monkeypatch.setattr(push, "close_sockets", lambda user, key=None: orders.append((user, key)))
    return orders

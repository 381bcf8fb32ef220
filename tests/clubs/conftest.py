import pytest

from clubs import founding
from tests.tables import account


@pytest.fixture
def owner(db):
    return account("Sekreter")


@pytest.fixture
def club(owner):
    return founding.found(owner, "batak", name="Çınaraltı", hands=1)

import pytest
from django.conf import settings
from django.utils import translation

from tests.disputes import court
from tests.tables import account


@pytest.fixture(autouse=True)
def _in_english(client):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    with translation.override("en"):
        yield


@pytest.fixture
def four(db):
    return [account(name) for name in ("IŞIK", "İrem", "Çağrı", "Ömer")]


@pytest.fixture
def hakem(db):
    return court.moderator("Hakem")


@pytest.fixture
def owner(db):
    return account("Sahip", is_staff=True, is_superuser=True)


@pytest.fixture
def running(four):
    return court.play(court.known_table(four), moves=9)


@pytest.fixture
def ended(four):
    return court.paid(court.play(court.known_table(four)))


@pytest.fixture
def case(ended, four):
    """Filed by the loser."""
    return court.report(ended, four[3], deal=0, move=7)

import pytest
from django.utils import translation

from games.matches import deals
from tests.tables import account, play_out, table


@pytest.fixture
def ayse(db, client):
    """An account that `client` is logged in to."""
    user = account("Ayşe")
    client.force_login(user)
    return user


@pytest.fixture
def start(ayse):
    """Seats Ayşe at 0 against bots, on deals that are the same in every run."""
    return lambda **terms: table(ayse, deal_set=deals.create("07" * 32), **terms)


@pytest.fixture
def played(start):
    return lambda **terms: play_out(start(**terms))


@pytest.fixture
def english(client, settings):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    # A request leaves its language active in this thread.
    with translation.override("en"):
        yield

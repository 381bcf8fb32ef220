import pytest
from django.urls import reverse

from accounts import lifecycle
from tests.tables import account

pytestmark = pytest.mark.django_db


def found(client, typed):
    return [
        each.name for each in client.get(reverse("profiles:find"), {"q": typed}).context["found"]
    ]


@pytest.mark.parametrize("typed", ["ışık", "IŞIK", "isik", " İşik "])
def test_any_keyboard_finds_a_name_and_those_that_begin_so_come_first(client, typed):
    for name in ("Ay Işık", "Işıklı", "Işık", "Bora"):
        account(name)
    assert found(client, typed) == ["Işık", "Işıklı", "Ay Işık"]


@pytest.mark.parametrize("typed", ["guest", "deleted", ".*", "(", "a" * 500, ""])
def test_guests_deleted_accounts_and_patterns_find_nobody(client, typed):
    account("Bora")
    lifecycle.erase(account("Ayla"))
    client.post("/play/batak/")
    assert found(client, typed) == []

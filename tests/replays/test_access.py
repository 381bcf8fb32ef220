import pytest
from django.test import Client
from django.urls import reverse

from games.matches import deals
from games.matches.models import DealSet
from games.replays.models import Review
from games.rules import fairness
from tests.tables import account, play_out, table

SECRET_PAGES = ["replay", "film", "record", "review", "lessons"]
pytestmark = pytest.mark.usefixtures("english")


def get(client, page, match):
    return client.get(reverse(f"replays:{page}", args=[match.code]), {"deal": 0})


@pytest.mark.parametrize("page", SECRET_PAGES)
def test_a_running_match_is_closed_to_its_player_and_to_staff(client, start, page):
    match = start()
    mine = get(client, page, match)
    client.force_login(account("Hakem", is_staff=True, is_superuser=True))
    for response in (mine, get(client, page, match)):
        assert response.status_code == 403
        assert "still being played" in response.text


def test_a_running_match_cannot_be_reviewed(client, start):
    assert client.post(reverse("replays:lessons", args=[start().code])).status_code == 403
    assert not Review.objects.exists()


def test_before_the_end_only_the_commitment_is_shown(client, start):
    match = start()
    page = get(client, "verify", match).text
    assert match.deal_set.commitment in page
    assert "still being played" in page
    assert match.deal_set.secret not in page
    assert "verify.js" not in page


def test_shared_deals_are_shown_only_when_their_owner_opens_them(client, start):
    first = play_out(table(account("Bora"), deal_set=deals.create(shared=True)))
    for page in [*SECRET_PAGES, "verify"]:
        assert "Other tables share these deals" in get(client, page, first).text
    deals.open_shared(first.deal_set_id)
    assert get(client, "replay", first).status_code == 200


@pytest.mark.parametrize("page", ["replay", "film", "record", "review", "verify"])
def test_a_private_match_is_for_its_players_and_staff(client, played, page):
    match = played(private=True)
    assert get(client, page, match).status_code == 200
    assert get(Client(), page, match).status_code == 403
    client.force_login(account("Bora"))
    assert "This match is private" in get(client, page, match).text
    client.force_login(account("Hakem", is_staff=True))
    assert get(client, page, match).status_code == 200


def test_anyone_can_download_a_public_record_and_it_verifies(played):
    match = played(game="yanik")
    response = get(Client(), "record", match)
    assert response["Content-Disposition"] == f'attachment; filename="yanik-{match.code}.json"'
    assert fairness.check(response.json()).commitment == match.deal_set.commitment


def test_a_log_that_does_not_replay_is_explained(client, played):
    match = played()
    # On another secret's decks, the logged cards are not in their players' hands.
    DealSet.objects.update(secret="08" * 32)
    response = get(client, "replay", match)
    assert response.status_code == 409
    assert "move log breaks the rules" in response.text

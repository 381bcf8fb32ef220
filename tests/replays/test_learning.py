import json

import pytest
from django.urls import reverse

from accounts import lifecycle
from games import bots
from games.catalogue import NAMES
from games.matches import actions, deals
from games.replays import accuracy, positions, reviews
from games.replays.models import Review
from games.rules import GAMES
from games.rules.moves import Bury, Pass, Trump, move_to_json
from games.rules.setup import Setup
from kagitoyna.core.errors import Refused
from tests.tables import account, table, until_a_person_is_on_turn
from tests.visitors import logged_in

pytestmark = pytest.mark.django_db


def reviewed(user, game):
    bots.bots_of(game).warm_up()
    match = table(user, game=game, hands=3, deal_set=deals.create("ab" * 32))
    while not (live := until_a_person_is_on_turn(match)).ended:
        move = bots.choose("acemi", live.rules.view(live.state, 0), live.version)
        actions.act(match.pk, user.pk, {**move_to_json(move), "version": live.version})
    review = reviews.start(match.seats.get(index=0))
    while review.state == Review.State.WORKING:
        reviews.work(review.pk, review.judged)
        review.refresh_from_db()
    return match, review


def test_accuracy_is_the_share_of_sound_choices_and_a_dear_mistake_weighs_more():
    assert accuracy.accuracy(10, [], 1) == 100
    assert accuracy.accuracy(10, [2], 1) == 100 * 9 / 12
    assert accuracy.accuracy(0, [], 1) is None


# A game that is added later may have a coach that blames nothing.
@pytest.mark.parametrize("game", NAMES[:5])
def test_a_costly_decision_can_be_made_again_and_is_judged_as_in_the_review(game):
    user = account("Ayla")
    (match, review), client = reviewed(user, game), logged_in(user)
    assert 0 < review.accuracy < 100 and 0 < review.choices <= review.judged
    finding = next(each for each in review.findings if each["better"]["type"] != "bury")
    url = reverse("replays:retry", args=[match.code, finding["deal"], finding["move"]])
    position = client.get(url).context["position"]
    offered = [json.loads(move) for _what, move in (*position.hand, *position.others) if move]
    assert finding["better"] in offered
    assert client.post(url, {"move": json.dumps(finding["better"])}).context["verdict"].is_best
    made = match.moves.filter(deal=finding["deal"])[finding["move"]].move
    assert client.post(url, {"move": json.dumps(made)}).context["verdict"].cost == finding["cost"]
    assert client.post(url, {"move": "{}"}).status_code == 409
    assert logged_in(account("Bora")).get(url).status_code == 403


def test_an_older_review_gets_its_figure_and_only_its_owner_sees_the_trend(client):
    user = account("Ayla")
    _match, review = reviewed(user, "batak")
    Review.objects.update(choices=None, accuracy=None)
    list(accuracy.measure_old_reviews())
    assert Review.objects.get().accuracy == review.accuracy
    profile = reverse("profiles:profile", args=["Ayla"])
    assert "İsabet" in logged_in(user).get(profile).text
    assert "İsabet" not in client.get(profile).text


def test_a_burial_is_ticked_card_by_card(rf):
    rules = GAMES["batak-gommeli"]
    state = rules.deal(rules.start(Setup.of(0, rules.options_type(), (0,) * 3)), rules.pack)
    for move in (Pass(1), Pass(2), Pass(0), Trump(0, "S")):
        state = rules.apply(state, move)
    view = rules.view(state, 0)
    assert positions.position_of(view, "ABC").picks == 4
    sent = rf.post("/", {"card": view.hand[:4]}).POST
    assert positions.chosen_move(sent, rules.name, state) == Bury(0, view.hand[:4])
    with pytest.raises(Refused):
        positions.chosen_move(rf.post("/", {"card": view.hand[:3]}).POST, rules.name, state)


def test_reviews_are_in_the_download_and_go_with_the_account():
    _match, review = reviewed(user := account("Ayla"), "batak")
    assert lifecycle.export(user)["reviews"][0]["accuracy"] == review.accuracy
    lifecycle.erase(user)
    assert not Review.objects.exists()

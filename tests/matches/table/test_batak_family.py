"""What the tables of Batak's relatives show, hide and wait for."""

import re

import pytest
from django.utils import translation
from msgspec.structs import replace

from games.disputes import checks, walkouts
from games.disputes.models import WalkOut
from games.matches import actions, deals, play, store, turns
from games.matches.clock import timing
from games.matches.models import LoggedMove, Match
from games.matches.scene import scene_for
from games.matches.table import regions
from games.replays.story import Story
from games.rules.batak.trick import Trick
from games.rules.moves import Bid
from games.rules.shuffle import Shuffler
from tests.leaks import cards_in, known_by_version
from tests.matches.table.test_regions import shown, text
from tests.tables import account, next_message, play_out, table
from tools.driver.positions import set_up

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
SEAT_0_DECLARES = (8, None, None, None)


@pytest.fixture(autouse=True)
def in_turkish():
    with translation.override("tr"):
        yield


def send(match, user, **message):
    message["version"] = store.load(match.pk).version
    return actions.dispatch(match.pk, user.pk, message, None).frame


def buttons(html, state=""):
    return re.findall(rf'data-card="(..)"[^>]*"{state}>', html)


def dealt_by(dealer):
    secrets = (f"{number:064x}" for number in range(99))
    return deals.create(next(s for s in secrets if Shuffler(s).first_dealer() == dealer))


@pytest.mark.parametrize("game", ["batak-esli", "batak-gommeli", "batak-kozmaca"])
def test_no_page_or_view_names_a_card_that_its_seat_may_not_know(game, four):
    match = table(*four, game=game, hands=1)
    viewers, named = (*range(match.rules.seats), None), []
    while True:
        live = store.load(match.pk)
        for seat in viewers:
            scene = scene_for(live, seat)
            # Bots and hints get the view, and nothing else.
            seen = cards_in("".join(regions(scene).values()) + repr(scene.view))
            named.append((seat, live.version, seen))
        if live.ended:
            break
        actions.act(match.pk, four[live.turn].pk, next_message(live))
    known = {seat: known_by_version(match.code, seat) for seat in viewers}
    for seat, version, seen in named:
        assert seen <= set(known[seat][version]), (seat, version)
    assert len(named[-1][2]) == 52


def test_the_declarer_plays_the_open_hand_and_the_partner_is_told_why_not(four):
    match = table(*four, game="batak-esli")
    live = set_up(match, calls=SEAT_0_DECLARES, cards=2)
    own, _east, lying, _west = live.rules.held(live.state)
    declarer, partner = shown(match, 0), shown(match, 2)
    assert "eşinin elinden oyna" in declarer["status"] and not buttons(declarer["hand"])
    assert "kartlarını ihaleyi alan Güney oynuyor" in text(partner["open_hand"])
    assert "data-mine" not in partner["status"] and not buttons(partner["hand"])
    for seat in (1, 3, None):
        tray = shown(match, seat)["open_hand"]
        assert cards_in(tray) == set(lying) and "data-card" not in tray

    card = buttons(declarer["open_hand"])[0]
    assert "o oynar" in send(match, four[2], type="play", card=card)["refused"]
    assert "öteki elinde" in send(match, four[0], type="play", card=own[0])["refused"]
    assert "done" in send(match, four[0], type="play", card=card)
    logged = match.moves.get()
    assert (logged.seat, logged.move["seat"]) == (0, 2)


def test_a_timeout_on_the_open_hand_is_the_declarers(four, later):
    match = table(*four, game="batak-esli", rated=True)
    set_up(match, calls=SEAT_0_DECLARES, cards=2)
    later(match.turn_seconds + timing.PAGE_LOAD_SECONDS + 1)
    assert [sitter.timeouts for sitter in turns.advance(match.pk).sitters] == [1, 0, 0, 0]
    assert match.moves.values_list("seat", "by", "move__seat").get() == (0, "timeout", 2)


@pytest.mark.parametrize("is_there", [True, False])
def test_a_partner_who_missed_their_only_move_forfeits_only_if_they_never_came(
    four, later, is_there
):
    match = table(*four, game="batak-esli", rated=True, deal_set=dealt_by(1))
    if is_there:
        send(match, four[2], type="ready")
    later(match.turn_seconds + timing.PAGE_LOAD_SECONDS + 1)
    turns.advance(match.pk)
    send(match, four[3], type="pass")
    send(match, four[0], type="bid", tricks=13)
    live = store.live_of(play_out(match))
    walkouts.count(match.pk)
    assert match.moves.filter(seat=2).get().by == "timeout"
    assert (live.sitters[2].forfeit == "") == (not WalkOut.objects.exists()) == is_there


@pytest.mark.parametrize(
    ("terms", "stands_in"),
    [
        ({"kind": Match.Kind.QUICK}, True),
        ({"kind": Match.Kind.ROOM}, True),
        ({"rated": True}, False),
        ({"kind": Match.Kind.TOURNAMENT}, False),
    ],
)
def test_only_in_practice_does_a_person_play_for_a_bot_that_declares(terms, stands_in):
    match = table(account("Ayşe"), game="batak-esli", **terms)
    live = set_up(match, calls=SEAT_0_DECLARES, first=2)
    seen = cards_in(shown(match)["open_hand"])
    assert (live.turn, seen) == ((0, set(live.state.hand.held[2])) if stands_in else (2, set()))


def test_a_match_with_a_stand_in_passes_the_audit_and_is_reviewed_as_theirs():
    user = account("Ayşe")
    match = table(user, game="batak-esli", deal_set=dealt_by(1))
    with store.changing(match.pk) as live:
        play.make_move(live, Bid(2, 13), LoggedMove.By.BOT, live.version)
    play_out(match)
    assert [check for check in checks.check_match(match.pk) if check.differences] == []
    assert len(list(Story(match).own_moments(0))) == match.moves.filter(seat=0).count() == 26


def test_the_kitty_is_marked_and_a_wrong_burial_is_told_the_rule():
    user = account("Ayşe")
    match = table(user, game="batak-gommeli")
    hand = set_up(match, calls=(8, None, None)).state.hand
    page = shown(match)["hand"]
    assert (len(buttons(page)), set(buttons(page, " data-fresh"))) == (16, set(hand.kitty))
    assert "Tam dört" in send(match, user, type="bury", cards=hand.kitty[:3])["refused"]
    assert "Önce dört" in send(match, user, type="play", card=hand.kitty[0])["refused"]
    assert "done" in send(match, user, type="bury", cards=hand.held[0][:4])
    assert cards_in(shown(match)["kitty"]) == set(hand.held[0][:4])


@pytest.mark.parametrize(
    ("said", "won", "over", "plate"),
    [
        (3, 2, 3, "2/3 el"),
        (3, 4, 3, "4/3 el"),
        (3, 5, 3, "5/3 el sınırda!"),
        (3, 6, 3, "6/3 el yan battı"),
        (3, 4, 2, "4/3 el sınırda!"),
        (3, 6, 0, "6/3 el"),
        (9, 1, 3, "1/9 el battı"),
        (0, 0, 3, "El almaz"),
        (0, 1, 3, "1/0 el battı"),
    ],
)
def test_a_plate_shows_taken_against_said_after_six_tricks(said, won, over, plate):
    match = table(account("Ayşe"), game="batak-kozmaca", house_rules={"over": over})
    live = set_up(match, calls=(said, 3, 3, 3), cards=24)
    hand = replace(live.state.hand, won=(won, 6 - won, 0, 0), turn=0, trick=Trick(0))
    page = regions(scene_for(replace(live, state=replace(live.state, hand=hand)), 0))
    assert text(page["seat_0"]).endswith(f"{plate} sayı 0")
    assert ("yan batarsın" in page["status"]) == ("sınırda" in plate)


def test_a_target_is_shown_and_ends_the_match():
    match = table(account("Ayşe"), hands=11, house_rules={"target": 1})
    assert "Hedef: 1" in shown(match)["facts"]
    page = shown(play_out(match))
    assert "El 1/11" in page["heading"] and "ulaşıldı" in page["sheet"]
    assert "data-match-over" in page["result"]

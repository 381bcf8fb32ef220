"""What the vectors cannot show of Batak's relatives: who decides, who sees, and the options."""

import msgspec
import pytest

from games.rules import GAMES
from games.rules.cards import PACK
from games.rules.draft import Draft
from games.rules.moves import Bid, Bury, Pass, Play, Trump
from games.rules.record import RecordError, final_state, parse_record
from games.rules.refusal import Refusal
from games.rules.setup import Setup
from games.rules.sheet import Sheet

ESLI, GOMMELI = GAMES["batak-esli"], GAMES["batak-gommeli"]


def declared(rules, bots=frozenset()):
    """Seat 0 has won the auction and named clubs. Each seat holds a run of the sorted pack."""
    setup = Setup.of(rules.seats - 1, rules.options_type(hands=1), (1500,) * rules.seats)
    state = rules.deal(rules.for_practice(rules.start(setup), bots), PACK)
    for move in (Bid(0, 8), *map(Pass, range(1, rules.seats)), Trump(0, "C")):
        state = rules.apply(state, move)
    return state


def refusal(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    return caught.value.code


def test_the_declarer_decides_for_the_open_hand():
    state = ESLI.apply(ESLI.apply(declared(ESLI), Play(0, "AS")), Play(1, "2H"))
    assert (ESLI.turn(state), ESLI.mover(state)) == (0, 2)
    assert ESLI.view(state, 0).playable == ESLI.view(state, None).open_hand == state.hand.held[2]
    assert ESLI.view(state, 2).playable == () and ESLI.view(state, 2).cards_of(0) is None
    assert refusal(ESLI.check_turn, state, 2) == "declarer_plays"
    [own] = ESLI.compose(state, Draft(), {"type": "play", "card": "KS"}).moves
    assert refusal(ESLI.apply, state, own) == "other_hand"


@pytest.mark.parametrize(
    ("bots", "chooser"), [({0, 1, 3}, 2), ({0, 2}, 0), ({2}, 0), ({1, 3}, 0), (set(), 0)]
)
def test_in_practice_a_person_plays_for_a_bot_that_declares(bots, chooser):
    state = declared(ESLI, frozenset(bots))
    assert (ESLI.turn(state), ESLI.mover(state)) == (chooser, 0)
    seeing = {seat for seat in (0, 1, 2, 3, None) if ESLI.view(state, seat).cards_of(0)}
    assert seeing == {0, chooser}
    assert {move.seat for move in ESLI.legal_moves(ESLI.view(state, chooser))} == {0}
    assert msgspec.json.decode(msgspec.json.encode(state), type=ESLI.state_type) == state


def test_a_ruling_against_one_partner_puts_the_side_last():
    sheet = Sheet(ESLI.options_type(), (90, -40, 90, -40))
    assert [award.points for award in ESLI.settle(sheet)] == [11, -11, 11, -11]
    assert [award.place for award in ESLI.settle(sheet, frozenset({2}))] == [3, 1, 3, 1]
    assert ESLI.side_total(sheet.totals, (0, 2)) == 90


def test_the_burial_is_shown_to_the_others_only_after_the_hand():
    state, buried = declared(GOMMELI), ("2S", "3S", "4S", "AC")
    assert GOMMELI.view(state, 0).kitty == PACK[-4:] and len(GOMMELI.view(state, 0).hand) == 20
    for cards in (buried[:3], (*buried, "5S"), ("2S",) * 4):
        assert refusal(GOMMELI.apply, state, Bury(0, cards)) == "bury_four"
    state = GOMMELI.apply(state, Bury(0, buried))
    while (seat := GOMMELI.turn(state)) is not None:
        assert [bool(GOMMELI.view(state, at).buried) for at in (0, 1, 2, None)] == [1, 0, 0, 0]
        state = GOMMELI.apply(state, GOMMELI.legal_moves(GOMMELI.view(state, seat))[0])
    assert (GOMMELI.view(state, None).buried, GOMMELI.view(state, 1).kitty) == (buried, PACK[-4:])


@pytest.mark.parametrize(
    ("game", "more", "cause"),
    [
        ("batak", {"options": {"target": 0}}, "is 1 to 999"),
        ("batak-gommeli", {"options": {"target": 1000}}, "is 1 to 999"),
        ("batak-esli", {"options": {"defence": 3}}, "is 1 or 2"),
        ("batak-esli", {"options": {"defence": True}}, "options.defence"),
        ("batak-kozmaca", {"options": {"over": 1}}, "yan batar"),
        ("batak-esli", {"carried": [1, 0, 2, 0]}, "partners write the same total"),
        ("batak-gommeli", {"first_dealer": 3}, "first_dealer"),
    ],
)
def test_a_record_that_breaks_a_rule_is_told_which(game, more, cause):
    with pytest.raises(RecordError, match=cause):
        final_state(
            parse_record({"format": 1, "game": game, "first_dealer": 0, "deals": []} | more)
        )

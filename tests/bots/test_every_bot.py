"""What holds for every level in both games."""

from random import Random

import pytest
from msgspec.structs import replace

from games import bots
from games.offline.matches import BotMatch
from games.rules import GAMES
from games.rules.cards import in_order, without
from games.rules.record import final_state, parse_record, steps
from games.rules.seats import SEATS
from games.rules.setup import Options
from tests.records import bot_record

# These look inside the states. tests/games has what holds for any game.
every_game = pytest.mark.parametrize("game", ["batak", "yanik"])
every_level = pytest.mark.parametrize("level", bots.LEVELS)


def positions(game):
    states = (step.state for step in steps(parse_record(bot_record(game))))
    return [state for state in states if GAMES[game].turn(state) is not None]


def view_on_turn(game, state):
    return GAMES[game].view(state, GAMES[game].turn(state))


def with_unseen_cards_reshuffled(state, random):
    hand = state.hand
    known = list(getattr(hand, "seen", [()] * 4))
    known[hand.turn] = hand.held[hand.turn]
    unseen = [card for seat in SEATS for card in without(hand.held[seat], known[seat])]
    unseen += getattr(hand, "stock", ())
    random.shuffle(unseen)
    held = tuple(
        in_order([*known[seat], *(unseen.pop() for _ in hand.held[seat][len(known[seat]) :])])
        for seat in SEATS
    )
    stock = {"stock": tuple(unseen)} if hasattr(hand, "stock") else {}
    return replace(state, hand=replace(hand, held=held, **stock))


@every_game
@every_level
def test_no_peeking(game, level):
    random, changed = Random(1), 0
    for seed, state in enumerate(positions(game)):
        other = with_unseen_cards_reshuffled(state, random)
        changed += other != state
        moves = [bots.choose(level, view_on_turn(game, each), seed) for each in (state, other)]
        assert moves[0] == moves[1]
    assert changed > 40


@every_level
@pytest.mark.parametrize(
    ("game", "options"),
    [("batak", Options()), ("yanik", Options()), ("yanik", Options(3, partners=True, fouls=False))],
    ids=["batak", "yanik", "yanik-partners"],
)
def test_a_whole_match_is_legal(game, options, level):
    match = BotMatch(game, [level] * 4, options, seed=2, number=0)
    result = match.play()
    assert len(result.sheet) == options.hands
    assert GAMES[game].result(final_state(parse_record(match.record()))) == result


@every_game
def test_the_hint_is_the_masters_move_and_is_never_blamed(game):
    coach = bots.bots_of(game)
    for state in positions(game)[::3]:
        view = view_on_turn(game, state)
        advice = coach.advise(view, 9)
        assert advice.move == coach.choose("usta", view, 9)
        assert coach.REASONS[advice.reason].format(**advice.params)
        assert coach.judge(view, advice.move, 9).cost == 0


@every_game
def test_a_failing_bot_plays_a_legal_move_and_is_logged(game, monkeypatch, caplog):
    states = positions(game)[:10]
    monkeypatch.setattr(bots.bots_of(game), "choose", lambda *_: 1 / 0)
    for state in states:
        move = bots.choose_without_delay("usta", view_on_turn(game, state), 0)
        assert GAMES[game].apply(state, move) != state
    assert "ZeroDivisionError" in caplog.text


@every_game
def test_orta_stands_in_until_the_master_is_compiled(game, monkeypatch):
    views = [view_on_turn(game, state) for state in positions(game)[:50]]

    def moves(choose, level):
        return [choose(level, view, 0) for view in views]

    bots.bots_of(game).warm_up()
    masters = moves(bots.choose, "usta")
    assert moves(bots.choose_without_delay, "usta") == masters
    monkeypatch.setattr(bots.bots_of(game), "is_warm", lambda: False)
    assert moves(bots.choose_without_delay, "usta") == moves(bots.choose, "orta") != masters

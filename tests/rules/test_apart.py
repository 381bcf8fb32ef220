from games.offline.matches import BotMatch
from games.rules import GAMES
from games.rules.moves import Discard, Draw
from games.rules.record import parse_record, steps
from games.rules.setup import Options, Setup

YANIK = GAMES["yanik"]


def test_every_hand_starts_from_nothing_and_nobody_burns():
    match = BotMatch("yanik", ["acemi"] * 4, Options(hands=8, apart=True), seed=1, number=0)
    result, record = match.play(), match.record()
    assert record["options"]["apart"] and max(result.totals) > 100
    assert result.totals == tuple(map(sum, zip(*result.sheet, strict=True)))
    assert not any(result.burns) and not result.pot
    assert not any(any(step.state.hand.carried) for step in steps(parse_record(record)))


def test_a_void_hand_is_nothing_for_all_and_is_not_dealt_again():
    state = YANIK.deal(YANIK.start(Setup(0, Options(hands=2, apart=True))), YANIK.pack)
    while (seat := YANIK.turn(state)) is not None:
        view = YANIK.view(state, seat)
        move = Draw(seat) if view.phase == "draw" else Discard(seat, view.hand[-1])
        state = YANIK.apply(state, move)
    view = YANIK.view(state, 0)
    assert view.void and view.hand_number == 1 and view.result.sheet == ((0, 0, 0, 0),)
    assert YANIK.next_deal(state) == (1, 0)

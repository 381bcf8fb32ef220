"""Records of short matches between bots."""

from games.offline.matches import BotMatch
from games.rules import GAMES
from games.rules.moves import Discard, Draw, move_to_json
from games.rules.record import write_record
from games.rules.setup import Options, Setup
from games.rules.shuffle import Shuffler


def bot_record(game, hands=2, seed=1):
    match = BotMatch(game, ["orta"] * 4, Options(hands), seed, 0)
    match.play()
    return match.record()


def move_without_opening(view):
    return Draw(view.seat) if view.phase == "draw" else Discard(view.seat, view.hand[0])


def record_with_a_void_deal():
    """Yanık: nobody opens in the first deal, and the second is dealt but not played."""
    rules, shuffler = GAMES["yanik"], Shuffler("ab" * 32, ("1f",))
    setup = Setup(shuffler.first_dealer())
    void, again = (shuffler.deck(rules.pack, 0, redeal) for redeal in (0, 1))
    state, moves = rules.deal(rules.start(setup), void), []
    while (seat := rules.turn(state)) is not None:
        move = move_without_opening(rules.view(state, seat))
        state = rules.apply(state, move)
        moves.append(move_to_json(move))
    deals = [(void, moves), (again, [])]
    return write_record(rules, setup, deals, state, fairness=shuffler.fairness())

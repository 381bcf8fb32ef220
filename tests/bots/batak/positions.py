"""Batak positions for the bots' tests."""

from random import Random

from games.bots.batak import orta
from games.rules import GAMES
from games.rules.cards import PACK
from games.rules.moves import Bid, Pass, Play, Trump
from games.rules.setup import Options, Setup

RULES = GAMES["batak"]


def cards(text):
    """ "AK2 Q - 98" is spades, hearts, diamonds and clubs."""
    holdings = zip("SHDC", text.split(), strict=True)
    return [rank + suit for suit, ranks in holdings for rank in ranks.strip("-")]


def dealt(*hands, calls=(), trump=None, played="", length=11, totals=(0, 0, 0, 0)):
    """The view of the seat on turn. Seat 0 calls first; hands left out get the other cards."""
    deck = [card for hand in hands for card in cards(hand)]
    rest = [card for card in PACK if card not in deck]
    Random(0).shuffle(rest)
    setup = Setup(3, Options(hands=length), carried=totals)
    state = RULES.deal(RULES.start(setup), tuple(deck + rest))
    for call in calls:
        seat = RULES.turn(state)
        state = RULES.apply(state, Bid(seat, call) if call else Pass(seat))
    if trump:
        state = RULES.apply(state, Trump(RULES.turn(state), trump))
    for card in played.split():
        state = RULES.apply(state, Play(RULES.turn(state), card))
    return RULES.view(state, RULES.turn(state))


def hand_states(seed, chaos=1.0):
    """Every state of one hand, the last included. `chaos` is the share of random cards."""
    random = Random(seed)
    state = RULES.deal(RULES.start(Setup(seed % 4)), tuple(random.sample(PACK, 52)))
    while (seat := RULES.turn(state)) is not None:
        yield state
        view = RULES.view(state, seat)
        wild = view.phase != "auction" and random.random() < chaos
        move = random.choice(RULES.legal_moves(view)) if wild else orta.choose(view)
        state = RULES.apply(state, move)
    yield state

"""Yanık positions for the bots' tests: set up by hand, or met in seeded play."""

from functools import cache
from random import Random

from msgspec.structs import replace

from games.bots import yanik
from games.rules import GAMES
from games.rules.cards import in_order, without
from games.rules.moves import Meld
from games.rules.setup import Options, Setup
from games.rules.yanik.game import YanikState
from games.rules.yanik.hand import Hand, Thrown

RULES = GAMES["yanik"]


def cards(text):
    return tuple(text.split())


def position(hand, *, table=(), opened=None, top=None, carried=0, theirs="series", **options):
    """Seat 0 on turn: about to draw if there is a `top` discard. Seat 1 laid the `table`."""
    melds = tuple(Meld(kind, tuple(laid)) for kind, *laid in map(str.split, table))
    placed = [*cards(hand), *(card for meld in melds for card in meld.cards), *cards(top or "")]
    rest = list(without(RULES.pack, placed))
    Random(0).shuffle(rest)
    others = [in_order(rest.pop() for _ in range(size)) for size in (4 if melds else 10, 10, 10)]
    totals = (carried, 0, 0, 0)
    dealt = Hand(
        dealer=3,
        carried=totals,
        held=(in_order(cards(hand)), *others),
        stock=tuple(rest[1:]),
        turn=0,
        phase="draw" if top else "lay",
        discards=(Thrown(3, top or rest[0]),),
        melds=melds,
        meld_owners=(1,) * len(melds),
        opened=(opened, theirs if melds else None, None, None),
    )
    return YanikState(Setup(3, Options(**options)), totals, hand=dealt)


def view_of(state):
    return RULES.view(state, RULES.turn(state))


def after_turn(level, state):
    seat = RULES.turn(state)
    while RULES.turn(state) == seat:
        state = RULES.apply(state, yanik.choose(level, view_of(state), 0))
    return state


@cache
def met_in_play():
    """States of short matches with every option. Random moves leave turns half played."""
    states = []
    for seed in range(12):
        rng = Random(seed)
        options = Options(hands=2, partners=seed % 3 == 0, fouls=seed % 4 != 0)
        state = RULES.start(Setup(seed % 4, options, carried=(0, 40, 70, 90)))
        while RULES.next_deal(state) is not None:
            deck = rng.sample(RULES.pack, len(RULES.pack))
            if seed % 2:
                # Few ranks and both jokers are dealt, for pair openings and swaps.
                deck.sort(key=lambda card: card[0] not in "2468T" and card != "JK")
                deck[:42] = rng.sample(deck[:42], 42)
            state = RULES.deal(state, tuple(deck))
            while RULES.turn(state) is not None:
                states.append(state)
                view = view_of(state)
                wild = rng.choice(RULES.legal_moves(view))
                move = wild if rng.random() < 0.1 else yanik.choose("acemi", view, seed)
                state = RULES.apply(state, move)
    return states


def with_hand(state, **changes):
    return replace(state, hand=replace(state.hand, **changes))

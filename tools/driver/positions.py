"""Set-up positions in a running match. Cards are written "5H 6H JK"."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from django.db import transaction
from django.test import Client
from msgspec.structs import replace

from games.matches import store
from games.matches.clock import timing
from games.matches.live import Live
from games.matches.models import Match
from games.rules import GAMES
from games.rules.batak.auction import Call, Contract
from games.rules.batak.trick import Trick
from games.rules.cards import PACK, in_order, without
from games.rules.draft import Group
from games.rules.game import AnyGame
from games.rules.moves import Bid, Pass, Trump
from games.rules.yanik.areas import meld_of
from games.rules.yanik.hand import Thrown
from games.rules.yanik.values import YANIK_PACK
from tools.driver.tables import account, table


def yanik(
    state: Any,
    cards: str,
    melds: Sequence[str] = (),
    opened: str | None = None,
    carried: Sequence[int] = (0, 0, 0, 0),
    thrown: str = "",
    stock: str = "",
    **hand: Any,
) -> Any:
    """`thrown` are the discards, the previous seat's last; `stock` is the top of the stock."""
    mine, pile, top = cards.split(), thrown.split(), stock.split()
    groups = [tuple(meld.split()) for meld in melds]
    rest = without(YANIK_PACK, [*mine, *pile, *top, *sum(groups, ())])
    # Every third card, so that the bots hold little that melds.
    rest = rest[::3] + rest[1::3] + rest[2::3]
    others = "series" if melds else None
    position = replace(
        state.hand,
        carried=tuple(carried),
        held=(in_order(mine), *(in_order(rest[at:15:3]) for at in range(3))),
        stock=(*top, *rest[15:]),
        turn=0,
        discards=tuple(Thrown((at - len(pile)) % 4, card) for at, card in enumerate(pile)),
        melds=tuple(meld_of(Group("pairs" if len(g) == 2 else "series", g)) for g in groups),
        meld_owners=tuple(1 + at % 3 for at in range(len(groups))),
        opened=(opened, others, others, others),
        **hand,
    )
    return replace(state, totals=tuple(carried), hand=position)


def batak(state: Any, cards: str, trump: str = "S", trick: str = "") -> Any:
    """Seat 0 has bid 5, and is to play to `trick`."""
    mine, played = cards.split(), tuple(trick.split())
    rest, held = list(without(PACK, [*mine, *played])), [in_order(mine)]
    for seat in (1, 2, 3):
        count = len(mine) - (seat + len(played) >= 4)
        held.append(tuple(rest.pop() for _ in range(count)))
    position = replace(
        state.hand,
        held=tuple(held),
        turn=0,
        phase="play",
        calls=(Call(0, 5), Call(1, None), Call(2, None), Call(3, None)),
        contract=Contract(0, 5),
        trump=trump,
        trick=Trick(-len(played) % 4, played),
    )
    return replace(state, hand=position)


def after_calls(
    rules: AnyGame, state: Any, calls: Sequence[int | None], first: int = 0, cards: int = 0
) -> Any:
    """A fixed deal, and `calls` from seat `first` on; None passes. A declarer names hearts.

    `cards` further moves follow, each the first that is legal.
    """
    setup = replace(state.setup, first_dealer=(first - 1) % rules.seats)
    deck = tuple(Random(1).sample(rules.pack, len(rules.pack)))
    state = rules.deal(replace(state, setup=setup), deck)
    for call in calls:
        seat = state.hand.turn
        state = rules.apply(state, Pass(seat) if call is None else Bid(seat, call))
    if state.hand.phase == "trump":
        state = rules.apply(state, Trump(state.hand.turn, "H"))
    for _move in range(cards):
        state = rules.apply(state, rules.legal_moves(rules.view(state, rules.turn(state)))[0])
    return state


POSITIONS: dict[str, Callable[..., Any]] = {
    "yanik": yanik,
    "batak": batak,
    **{name: partial(after_calls, GAMES[name]) for name in GAMES if name.startswith("batak-")},
}


def set_up(match: Match, **position: Any) -> Live:
    with store.changing(match.pk) as live:
        live.state = POSITIONS[live.game](live.state, **position)
        live.version += 1
        live.recent = ()
        timing.restart_clock(live, live.started_at)
    return live


@transaction.atomic
def seat_someone(
    name: str, position: dict[str, Any] | None = None, **terms: Any
) -> tuple[str, str | None]:
    """The match's code and the new account's session key. No bot moves before the position."""
    user, client = account(name), Client()
    client.force_login(user)
    terms.setdefault("turn_seconds", None)
    match = table(user, **terms)
    if position:
        set_up(match, **position)
    return match.code, client.session.session_key


CROWDED = {
    "cards": "2H 8H 6C 7C 8C QD QC 3D 9S 4S JK",
    "melds": [
        "3H 4H 5H 6H 7H",
        "9D TD JD QD KD AD",
        "5S JK 7S",
        "KS KH KC",
        "2S 2D 2C",
        "9C TC JC QC",
        "8S 8D 8C 8H",
        "TS JS QS KS",
        "4D 5D 6D",
        "AS AH AC",
        "3C 3C",
        "JH JH",
    ],
    "opened": "series",
    "carried": [62, 88, 17, 100],
    "thrown": "4C 5C 7D TH 9H 6S 3S 2C",
}

"""Set-up positions in a running match, with seat 0 on turn. Cards are written "5H 6H JK"."""

from django.db import transaction
from django.test import Client
from msgspec.structs import replace

from games.matches import store
from games.matches.clock import timing
from games.rules.batak.auction import Call, Contract
from games.rules.batak.trick import Trick
from games.rules.cards import PACK, in_order, without
from games.rules.draft import Group
from games.rules.yanik.areas import meld_of
from games.rules.yanik.hand import Thrown
from games.rules.yanik.values import YANIK_PACK
from tests.tables import account, table


def yanik(state, cards, melds=(), opened=None, carried=(0, 0, 0, 0), thrown="", stock="", **hand):
    """`thrown` are the discards, the previous seat's last; `stock` is the top of the stock."""
    mine, thrown, stock = cards.split(), thrown.split(), stock.split()
    groups = [tuple(meld.split()) for meld in melds]
    rest = without(YANIK_PACK, [*mine, *thrown, *stock, *sum(groups, ())])
    # Every third card, so that the bots hold little that melds.
    rest = rest[::3] + rest[1::3] + rest[2::3]
    others = "series" if melds else None
    position = replace(
        state.hand,
        carried=tuple(carried),
        held=(in_order(mine), *(in_order(rest[at:15:3]) for at in range(3))),
        stock=(*stock, *rest[15:]),
        turn=0,
        discards=tuple(Thrown((at - len(thrown)) % 4, card) for at, card in enumerate(thrown)),
        melds=tuple(meld_of(Group("pairs" if len(g) == 2 else "series", g)) for g in groups),
        meld_owners=tuple(1 + at % 3 for at in range(len(groups))),
        opened=(opened, others, others, others),
        **hand,
    )
    return replace(state, totals=tuple(carried), hand=position)


def batak(state, cards, trump="S", trick=""):
    """Seat 0 has bid 5, and is to play to `trick`."""
    mine, trick = cards.split(), tuple(trick.split())
    rest, held = list(without(PACK, [*mine, *trick])), [in_order(mine)]
    for seat in (1, 2, 3):
        count = len(mine) - (seat + len(trick) >= 4)
        held.append(tuple(rest.pop() for _ in range(count)))
    position = replace(
        state.hand,
        held=tuple(held),
        turn=0,
        phase="play",
        calls=(Call(0, 5), Call(1, None), Call(2, None), Call(3, None)),
        contract=Contract(0, 5),
        trump=trump,
        trick=Trick(-len(trick) % 4, trick),
    )
    return replace(state, hand=position)


def set_up(match, **position):
    with store.changing(match.pk) as live:
        live.state = {"yanik": yanik, "batak": batak}[live.game](live.state, **position)
        live.version += 1
        live.recent = ()
        timing.restart_clock(live, live.started_at)
    return live


@transaction.atomic
def seat_someone(name, position=None, **terms):
    """The match's code and the new account's session key. No bot moves before the position."""
    user, client = account(name), Client()
    client.force_login(user)
    match = table(user, **{"turn_seconds": None} | terms)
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

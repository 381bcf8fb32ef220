"""From a view to the compiled code's records, and from its answers back to moves."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from games.bots.yanik.laying import just_taken, lay_move, seat_of
from games.bots.yanik.outs import live_cards
from games.bots.yanik.usta.bits import ALL, WILD
from games.bots.yanik.usta.records import (
    CLOSED,
    LAY_LOW,
    MELD,
    MOST_LATER_HANDS,
    PAIR,
    PAIRS,
    RUN,
    SCENE,
    SERIES,
    SET,
    SWAP,
    Array,
    Record,
)
from games.rules.cards import JOKER, PACK, SUITS, Card, rank_of, suit_of
from games.rules.moves import Layoff, Meld, Move, Open, Swap
from games.rules.seats import SEATS, after
from games.rules.yanik.melds import stands_for
from games.rules.yanik.view import YanikView

BIT = {card: 1 << (16 * SUITS.index(suit_of(card)) + rank_of(card)) for card in PACK} | {
    JOKER: WILD
}
CARD = {bit: card for card, bit in BIT.items()}
_OPENED = {None: CLOSED, "series": SERIES, "pairs": PAIRS}


def scene_of(view: YanikView) -> Record:
    seats = [after(seat_of(view), step) for step in SEATS]
    thrown = [[each for each in view.discards if each.seat == seat] for seat in seats]
    taken = just_taken(view)
    scene = np.zeros(1, SCENE)[0]
    scene["live_one"], scene["live_two"], scene["live_jokers"] = _masks(live_cards(view))
    scene["stock"] = view.stock_count
    # The network was taught on 0, 1, 2 and "many" hands to come.
    later = view.options.hands - view.hand_number
    scene["later_hands"] = later if later <= 2 else MOST_LATER_HANDS
    scene["partners"], scene["with_fouls"] = view.options.partners, view.options.fouls
    scene["taken"] = BIT[taken] if taken else 0
    scene["passed"] = _mask(each.card for each in thrown[0] if not each.taken)
    scene["totals"] = [view.carried[seat] for seat in seats]
    scene["counts"] = [view.counts[seat] for seat in seats]
    scene["opened"] = [_OPENED[view.opened[seat]] for seat in seats]
    scene["fouls"] = [view.fouls[seat] for seat in seats]
    scene["takes"] = [sum(each.taken for each in thrown[step - 1]) for step in SEATS]
    scene["seen"] = [_mask(view.seen[seat]) for seat in seats]
    scene["seen_jokers"] = [view.seen[seat].count(JOKER) for seat in seats]
    scene["thrown"] = [_mask(each.card for each in pile) for pile in thrown]
    scene["hands_seen"] = len(view.lines)
    scene["caught"] = [
        sum(bool(line.opened[seat]) and line.finisher != seat for line in view.lines)
        for seat in seats
    ]
    return scene


def set_out(view: YanikView, lay: Record) -> None:
    """Puts the seat's hand and the table's melds into `lay`."""
    lay["one"], lay["two"], lay["jokers"] = _masks(Counter(view.hand))
    lay["opened"], lay["limited"] = _OPENED[view.opened[seat_of(view)]], view.opened_this_turn
    lay["melds"] = len(view.melds)
    for index, meld in enumerate(view.melds):
        lay["kind"][index], lay["cards"][index], lay["wild"][index] = _encode_meld(meld)


def moves_to(lays: Array, index: int, seat: int) -> list[Move]:
    """The moves that lead from lays[0] to lays[index]."""
    moves: list[Move] = []
    while index:
        lay = lays[index]
        index = lay["parent"]
        if lays[index]["opened"] == CLOSED:
            laid = range(lays[0]["melds"], lay["melds"])
            return [Open(seat, tuple(_decode_meld(lay, at) for at in laid)), *moves]
        moves.insert(0, _last_move(lay, seat))
    return moves


def _last_move(lay: Record, seat: int) -> Move:
    target = int(lay["target"])
    if lay["step"] == MELD:
        return lay_move(seat, _decode_meld(lay, target))
    card = CARD[lay["card"]]
    if lay["step"] == SWAP:
        return Swap(seat, target, card)
    if card == JOKER and lay["kind"][target] == RUN:
        return Layoff(seat, target, card, "low" if lay["step"] == LAY_LOW else "high")
    return Layoff(seat, target, card)


def _encode_meld(meld: Meld) -> tuple[int, int, int]:
    naturals = _mask(meld.cards)
    if meld.kind != "run":
        return SET if meld.kind == "set" else PAIR, naturals, meld.cards.count(JOKER)
    wild = _mask(stands_for(meld, at)[0] for at, card in enumerate(meld.cards) if card == JOKER)
    return RUN, naturals | wild, wild


def _decode_meld(lay: Record, index: int) -> Meld:
    kind, mask, wild = (int(lay[field][index]) for field in ("kind", "cards", "wild"))
    cards = tuple(card for card in PACK if BIT[card] & mask)
    if kind == RUN:
        return Meld("run", tuple(JOKER if BIT[card] & wild else card for card in cards))
    if kind == SET:
        return Meld("set", cards + (JOKER,) * wild)
    return Meld("pair", cards * (2 - wild) + (JOKER,) * wild)


def _mask(cards: Iterable[Card]) -> int:
    return sum({BIT[card] for card in cards}) & ALL


def _masks(copies: Counter[Card]) -> tuple[int, int, int]:
    one, two = (_mask(card for card, held in copies.items() if held >= least) for least in (1, 2))
    return one, two, copies[JOKER]

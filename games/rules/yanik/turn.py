"""The moves of a Yanık turn (Y3, Y7 to Y12)."""

from msgspec.structs import replace

from games.rules.cards import JOKER, Card, Cards, in_order, without
from games.rules.moves import (
    Collect,
    Discard,
    Draw,
    LayMeld,
    Layoff,
    Meld,
    Move,
    Open,
    Swap,
    Take,
    cards_named,
)
from games.rules.refusal import Refusal
from games.rules.seats import after, put
from games.rules.yanik.hand import Hand, Thrown, discardable
from games.rules.yanik.melds import is_foul_discard, is_valid, lay_off, swap_joker
from games.rules.yanik.opening import kept_value, opening_fault, opening_of
from games.rules.yanik.values import LIMIT

MOST_DISCARDS = 200


def advance(hand: Hand, move: Move, fouls: bool) -> Hand:
    if isinstance(move, Draw | Take):
        if hand.phase != "draw":
            raise Refusal("already_drawn" if hand.discards else "first_turn_no_draw")
        return _draw(hand, move.seat) if isinstance(move, Draw) else _take(hand, move.seat)
    if not isinstance(move, Open | Collect | LayMeld | Layoff | Swap | Discard):
        raise Refusal("wrong_game")
    if hand.phase != "lay":
        raise Refusal("must_draw")
    if isinstance(move, Discard):
        return _discard(hand, move.seat, move.card, fouls)
    if isinstance(move, Open | Collect):
        if hand.opened[move.seat]:
            raise Refusal("already_opened")
        if isinstance(move, Open):
            return _open(hand, move, fouls)
        return _foul(hand, move.seat) if fouls else hand
    if not hand.opened[move.seat]:
        raise Refusal("not_opened")
    if isinstance(move, LayMeld):
        return _lay_meld(hand, move.seat, Meld(move.kind, move.cards))
    return _add_to_meld(hand, move)


def _draw(hand: Hand, seat: int) -> Hand:
    card = hand.stock[0]
    return replace(_gain(hand, seat, card), stock=hand.stock[1:], phase="lay", drawn=card)


def _take(hand: Hand, seat: int) -> Hand:
    thrown = hand.discards[-1]
    return replace(
        _gain(hand, seat, thrown.card, in_sight=True),
        discards=(*hand.discards[:-1], replace(thrown, taken=True)),
        phase="lay",
        drawn=thrown.card,
    )


def _open(hand: Hand, move: Open, fouls: bool) -> Hand:
    seat = move.seat
    laid = _lay(hand, seat, cards_named(move))
    if fault := opening_fault(move.melds, laid.held[seat], hand.carried[seat]):
        if fouls:
            return _foul(hand, seat)
        raise fault
    return replace(
        _table(laid, seat, move.melds),
        opened=put(hand.opened, seat, opening_of(move.melds)),
        opened_this_turn=True,
    )


def _lay_meld(hand: Hand, seat: int, meld: Meld) -> Hand:
    if meld.kind == "pair" and "pairs" not in hand.opened:
        raise Refusal("no_pair_opener")
    if meld.kind != "pair" and hand.opened[seat] == "pairs":
        raise Refusal("pairs_lay_no_series")
    laid = _lay(hand, seat, meld.cards)
    if not is_valid(meld):
        raise Refusal(f"bad_{meld.kind}")
    return _table(laid, seat, (meld,))


def _add_to_meld(hand: Hand, move: Layoff | Swap) -> Hand:
    if not 0 <= move.meld < len(hand.melds):
        raise Refusal("no_such_meld")
    if isinstance(move, Layoff):
        changed = _lay(hand, move.seat, (move.card,))
        meld = lay_off(hand.melds[move.meld], move.card, move.end)
    else:
        changed = _gain(_lose(hand, move.seat, (move.card,)), move.seat, JOKER, in_sight=True)
        meld = swap_joker(hand.melds[move.meld], move.card)
    return replace(changed, melds=put(hand.melds, move.meld, meld))


def _discard(hand: Hand, seat: int, card: Card, fouls: bool) -> Hand:
    thrown = _lose(hand, seat, (card,))
    if card not in discardable(hand, seat):
        kept = kept_value(hand.held[seat], hand.opened[seat] or "series", card)
        raise Refusal("discard_over_limit", kept=kept, allowed=LIMIT - hand.carried[seat])
    thrown = replace(
        thrown, discards=(*hand.discards, Thrown(seat, card)), opened_this_turn=False, drawn=None
    )
    if not thrown.held[seat]:
        return replace(thrown, phase="over", turn=None, finisher=seat)
    if fouls and is_foul_discard(card, hand.melds):
        thrown = _foul(thrown, seat)
    if not hand.stock or len(thrown.discards) == MOST_DISCARDS:
        return replace(thrown, phase="over", turn=None)
    return replace(thrown, phase="draw", turn=after(seat))


def _foul(hand: Hand, seat: int) -> Hand:
    return replace(hand, fouls=put(hand.fouls, seat, hand.fouls[seat] + 1))


def _table(hand: Hand, seat: int, melds: tuple[Meld, ...]) -> Hand:
    owners = hand.meld_owners + (seat,) * len(melds)
    return replace(hand, melds=hand.melds + melds, meld_owners=owners)


def _lay(hand: Hand, seat: int, cards: Cards) -> Hand:
    laid = _lose(hand, seat, cards)
    if not laid.held[seat]:
        raise Refusal("keep_one_card")
    return laid


def _gain(hand: Hand, seat: int, card: Card, in_sight: bool = False) -> Hand:
    held = put(hand.held, seat, in_order((*hand.held[seat], card)))
    seen = put(hand.seen, seat, (*hand.seen[seat], card)) if in_sight else hand.seen
    return replace(hand, held=held, seen=seen)


def _lose(hand: Hand, seat: int, cards: Cards) -> Hand:
    held = put(hand.held, seat, without(hand.held[seat], cards))
    seen = list(hand.seen[seat])
    for card in cards:
        if card in seen:
            seen.remove(card)
    return replace(hand, held=held, seen=put(hand.seen, seat, tuple(seen)))

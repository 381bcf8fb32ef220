"""Openings, lay-offs and safe discards, as the two plain levels find them."""

from collections.abc import Iterator

from games.bots.yanik.arrange import Arrangement, Melds, best_pairs, series_arrangements
from games.rules.cards import JOKER, Card, Cards, in_order, without
from games.rules.moves import LayMeld, Layoff, Meld
from games.rules.seats import put
from games.rules.yanik.melds import is_foul_discard, lay_off, layoff_ends
from games.rules.yanik.opening import FEWEST_MELDS, kept_value, opening_of
from games.rules.yanik.values import LIMIT
from games.rules.yanik.view import YanikView


def seat_of(view: YanikView) -> int:
    assert view.seat is not None, "a spectator has no move"
    return view.seat


def just_taken(view: YanikView) -> Card | None:
    return view.drawn if view.discards and view.discards[-1].taken else None


def openings(view: YanikView, cards: Cards) -> Iterator[Arrangement]:
    """The valid openings of these cards: the series, best first, and then the pairs."""
    room = LIMIT - view.carried[seat_of(view)]
    for melds, loose in (*series_arrangements(in_order(cards)), best_pairs(cards)):
        kind = opening_of(melds)
        if loose and len(melds) >= FEWEST_MELDS[kind] and kept_value(loose, kind) <= room:
            yield melds, loose


def new_melds(view: YanikView, cards: Cards) -> Iterator[Arrangement]:
    """What a seat that has opened may lay of these cards, keeping one; maybe nothing."""
    with_series = view.opened[seat_of(view)] == "series"
    for melds, loose in series_arrangements(in_order(cards)) if with_series else [((), cards)]:
        if "pairs" in view.opened:
            pairs, unpaired = best_pairs(loose)
            if pairs and not unpaired:
                pairs, unpaired = pairs[:-1], pairs[-1].cards
            if pairs:
                yield melds + pairs, unpaired
        if loose:
            yield melds, loose


def lay_move(seat: int, meld: Meld) -> LayMeld:
    return LayMeld(seat, meld.kind, meld.cards)


def layoffs(seat: int, cards: Cards, table: Melds) -> tuple[list[Layoff], Cards]:
    """Lay-offs one after another while any fits, jokers last, and the cards then left."""
    moves: list[Layoff] = []
    while len(cards) > 1 and (move := _next_layoff(seat, cards, table)):
        moves.append(move)
        table = put(table, move.meld, lay_off(table[move.meld], move.card, move.end))
        cards = without(cards, [move.card])
    return moves, cards


def safe_discards(view: YanikView) -> Cards:
    """The discards that are no foul, or failing any, those that are no joker."""
    allowed = tuple(dict.fromkeys(view.discardable))
    naturals = tuple(card for card in allowed if card != JOKER)
    safe = tuple(card for card in naturals if not is_foul_discard(card, view.melds))
    return safe or naturals or allowed


def _next_layoff(seat: int, cards: Cards, table: Melds) -> Layoff | None:
    # Runs come first, because a longer run may take the next card too.
    runs_first = sorted(enumerate(table), key=lambda entry: entry[1].kind != "run")
    for card in in_order(cards):
        for index, meld in runs_first:
            if ends := layoff_ends(meld, card):
                return Layoff(seat, index, card, ends[0] if card == JOKER else None)
    return None

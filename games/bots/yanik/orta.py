"""The club player: best melds, near-melds kept by their live cards, no avoidable foul."""

from itertools import islice

from games.bots.yanik.arrange import Melds, best_pairs, best_series
from games.bots.yanik.laying import (
    just_taken,
    lay_move,
    layoffs,
    new_melds,
    openings,
    safe_discards,
    seat_of,
)
from games.bots.yanik.outs import count_outs, live_cards
from games.rules.cards import JOKER, Card, Cards, without
from games.rules.moves import Discard, Draw, Move, Open, Swap, Take
from games.rules.seats import put
from games.rules.yanik.melds import swap_joker, swap_place
from games.rules.yanik.opening import discards_within_limit, opening_of
from games.rules.yanik.values import CARD_VALUE, value_of
from games.rules.yanik.view import YanikView

WAYS_WEIGHED = 12
POINTS_AN_OUT = 3
WORTH_OF_MELDED = 100
WORTH_OF_PAIRED = 20


def choose(view: YanikView) -> Move:
    seat = seat_of(view)
    if view.phase == "draw":
        return Take(seat) if _wants_discard(view) else Draw(seat)
    if view.opened[seat] and (swap := _swap(view)):
        return swap
    moves, _ = _best_lay(view, view.hand)
    return moves[0] if moves else Discard(seat, _least_useful(view))


def _best_lay(view: YanikView, cards: Cards) -> tuple[list[Move], Cards]:
    """The moves that finish, or else leave the least value in hand, and what they leave."""
    seat = seat_of(view)
    opened = view.opened[seat]
    ways: list[tuple[list[Move], Cards]] = []
    for melds, loose in islice((new_melds if opened else openings)(view, cards), WAYS_WEIGHED):
        added, left = layoffs(seat, loose, view.melds + melds)
        if opened:
            ways.append(([*(lay_move(seat, meld) for meld in melds), *added], left))
        elif _can_discard_cleanly(view, left, melds):
            ways.append(([Open(seat, melds), *added], left))
    return min(ways, key=lambda way: (len(way[1]) > 1, value_of(way[1])), default=([], cards))


def _can_discard_cleanly(view: YanikView, left: Cards, melds: Melds) -> bool:
    allowed = discards_within_limit(left, opening_of(melds), view.carried[seat_of(view)])
    return len(left) == 1 or any(card != JOKER for card in allowed)


def _swap(view: YanikView) -> Swap | None:
    """A swap whose joker can be put to use at once."""
    seat = seat_of(view)
    for card in view.hand:
        for index, meld in enumerate(view.melds):
            if swap_place(meld, card) is None:
                continue
            cards = (*without(view.hand, [card]), JOKER)
            table = put(view.melds, index, swap_joker(meld, card))
            left = layoffs(seat, next(new_melds(view, cards))[1], table)[1]
            if len(left) == 1 or JOKER not in left:
                return Swap(seat, index, card)
    return None


def _wants_discard(view: YanikView) -> bool:
    card = view.discards[-1].card
    cards = (*view.hand, card)
    moves, left = _best_lay(view, cards)
    if view.opened[seat_of(view)]:
        takes_joker = any(swap_place(meld, card) is not None for meld in view.melds)
        return takes_joker or left.count(card) <= view.hand.count(card) or len(left) == 1
    if moves and left.count(card) <= view.hand.count(card):
        return True
    if _goes_for_pairs(view.hand):
        return len(best_pairs(cards)[0]) > len(best_pairs(view.hand)[0])
    return card == JOKER or len(best_series(cards)[1]) <= len(best_series(view.hand)[1])


def _goes_for_pairs(cards: Cards) -> bool:
    return len(best_pairs(cards)[0]) >= 3 and not best_series(cards)[0]


def _least_useful(view: YanikView) -> Card:
    opened = view.opened[seat_of(view)]
    loose = view.hand if opened else best_series(view.hand)[1]
    for_pairs = not opened and _goes_for_pairs(view.hand)
    live = live_cards(view)

    def worth(card: Card) -> int:
        if card not in loose:
            return WORTH_OF_MELDED - CARD_VALUE[card]
        outs = (
            0
            if opened == "pairs"
            else count_outs(loose, live) - count_outs(without(loose, [card]), live)
        )
        paired = for_pairs and view.hand.count(card) > 1
        return POINTS_AN_OUT * outs + WORTH_OF_PAIRED * paired - CARD_VALUE[card]

    # Throwing back the card just taken would let it go round the table.
    taken = just_taken(view)
    return min(safe_discards(view), key=lambda card: (card == taken, worth(card)))

"""Three ways to play Yanık. Keep them out of all training and tuning."""

from dataclasses import dataclass

from games.bots.yanik.arrange import best_pairs, best_series
from games.bots.yanik.laying import (
    just_taken,
    lay_move,
    layoffs,
    new_melds,
    openings,
    safe_discards,
    seat_of,
)
from games.rules.cards import JOKER, Card, Cards, rank_of, suit_of, without
from games.rules.moves import Discard, Draw, Move, Open, Take
from games.rules.seats import after
from games.rules.yanik.values import CARD_VALUE
from games.rules.yanik.view import YanikView

# After so many takes in a row it draws, so that the stock runs down.
MOST_TAKES = 6


@dataclass(frozen=True)
class Player:
    patience: int  # it keeps an opening in hand while the stock has more and nobody has opened
    caution: float  # how much it minds throwing near what the next seat took
    pairs_from: int  # with so many pairs and no meld, it collects pairs

    def choose(self, view: YanikView) -> Move:
        seat = seat_of(view)
        if view.phase == "draw":
            return Take(seat) if self._wants(view, view.discards[-1].card) else Draw(seat)
        if view.opened[seat]:
            if melds := next(new_melds(view, view.hand))[0]:
                return lay_move(seat, melds[0])
            if moves := layoffs(seat, view.hand, view.melds)[0]:
                return moves[0]
        elif opening := next(openings(view, view.hand), None):
            waits = view.stock_count > self.patience and not any(view.opened)
            if len(opening[1]) <= 1 or not waits:
                return Open(seat, opening[0])
        cards = [card for card in safe_discards(view) if card != just_taken(view)]
        loose = self._loose(view, view.hand)
        cards = cards or list(safe_discards(view))
        return Discard(seat, min(cards, key=lambda card: self._missed(view, loose, card)))

    def _loose(self, view: YanikView, cards: Cards) -> Cards:
        way = view.opened[seat_of(view)]
        (melds, loose), (pairs, single) = best_series(cards), best_pairs(cards)
        collects = not way and not melds and len(pairs) >= self.pairs_from
        return single if way == "pairs" or collects else loose

    def _wants(self, view: YanikView, card: Card) -> bool:
        if (
            all(thrown.taken for thrown in view.discards[-MOST_TAKES - 1 : -1])
            and view.stock_count < 60
        ):
            return False
        seat = seat_of(view)
        if view.opened[seat] and layoffs(seat, (card, JOKER), view.melds)[1] == (JOKER,):
            return True
        return len(self._loose(view, (*view.hand, card))) < len(self._loose(view, view.hand))

    def _missed(self, view: YanikView, loose: Cards, card: Card) -> float:
        if card not in loose or card == JOKER:
            return 100
        friends = sum(_nearness(card, other) for other in without(loose, [card]))
        danger = sum(_nearness(card, taken) for taken in view.seen[after(seat_of(view))])
        may_meld = len(view.hand) > 3
        return 5 * friends * may_meld + self.caution * danger - 0.5 * CARD_VALUE[card]


def _nearness(card: Card, other: Card) -> float:
    if other in (card, JOKER):
        return 0.1
    if suit_of(card) != suit_of(other):
        return float(rank_of(card) == rank_of(other))
    return {1: 1.1, 2: 0.6}.get(abs(rank_of(card) - rank_of(other)), 0.0)


STYLES = (
    Player(patience=106, caution=0, pairs_from=4),
    Player(patience=38, caution=1, pairs_from=4),
    Player(patience=106, caution=4, pairs_from=3),
)

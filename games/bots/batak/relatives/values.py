"""How a club player counts a hand's tricks."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations_with_replacement
from typing import NamedTuple

from games.bots.batak.counting import of_suit
from games.rules.batak.auction import Calls
from games.rules.batak_gommeli.game import KITTY
from games.rules.cards import SUITS, Cards, rank_of, without
from games.rules.seats import partner_of

# How many cards a suit needs for this honour to count in full.
GUARDED_AT = {"A": 1, "K": 2, "Q": 3, "J": 4, "T": 4}


class Values(NamedTuple):
    """All in tricks."""

    plain: Mapping[str, float]  # for each honour
    trump: Mapping[str, float]
    by_length: Mapping[int, float]  # for a plain suit
    a_trump: float
    base: float
    margin: float  # how far a hand must be worth more than its bid
    support: float = 0  # what a partner who has bid adds to an average one
    over_partner: float = 0  # how much more it takes to outbid the partner

    def needed_for(self, bid: int, seat: int, calls: Calls) -> float:
        """The worth at which the seat bids this, after these calls."""
        partners = [call.seat == partner_of(seat) for call in calls if call.tricks]
        for_partner = self.over_partner * any(partners[-1:]) - self.support * any(partners)
        return bid + self.margin + for_partner

    def suit_worth(self, ranks: Iterable[str], length: int, is_trump: bool) -> float:
        honours = self.trump if is_trump else self.plain
        held = (rank for rank in ranks if rank in honours)
        tricks = sum(honours[rank] / (1 if length >= GUARDED_AT[rank] else 3) for rank in held)
        if is_trump:
            return tricks + self.a_trump * length + self.base
        return tricks + self.by_length.get(length, 0)

    def tricks(self, hand: Cards, trump: str) -> float:
        holdings = {suit: [card[0] for card in of_suit(hand, suit)] for suit in SUITS}
        return sum(
            self.suit_worth(ranks, len(ranks), suit == trump) for suit, ranks in holdings.items()
        )

    def best_trump(self, hand: Cards) -> str:
        return max(SUITS, key=lambda suit: self.tricks(hand, suit))

    def burials(self, hand: Cards, trump: str) -> list[Cards]:
        """The ways to bury the bottom of some suits, the best-looking first."""

        def merit(cards: Cards) -> float:
            return self.tricks(without(hand, cards), trump) - sum(map(rank_of, cards)) / 200

        return sorted(_from_the_bottom(hand), key=merit, reverse=True)


def _from_the_bottom(hand: Cards) -> Iterator[Cards]:
    holdings = {suit: sorted(of_suit(hand, suit), key=rank_of) for suit in SUITS}
    for suits in combinations_with_replacement(SUITS, KITTY):
        cards = tuple(card for suit in SUITS for card in holdings[suit][: suits.count(suit)])
        if len(cards) == KITTY:
            yield cards

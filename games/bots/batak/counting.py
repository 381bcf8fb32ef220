"""What an attentive player remembers of the cards played."""

from collections.abc import Iterable, Iterator
from typing import Literal, cast

from games.rules.batak.trick import Trick
from games.rules.batak.view import BatakView
from games.rules.cards import PACK, Card, Cards, rank_of, suit_of
from games.rules.moves import Trump
from games.rules.seats import after


def of_suit(cards: Iterable[Card], suit: str) -> Cards:
    return tuple(card for card in cards if suit_of(card) == suit)


def lowest(cards: Iterable[Card]) -> Card:
    return min(cards, key=rank_of)


def highest(cards: Iterable[Card]) -> Card:
    return max(cards, key=rank_of)


def naming(seat: int, suit: str) -> Trump:
    return Trump(seat, cast(Literal["S", "H", "D", "C"], suit))


def plays(view: BatakView) -> Iterator[tuple[int, Card, Cards]]:
    """Each card of this hand so far: who played it, and onto which cards."""
    for trick in (*view.tricks, *([view.trick] if view.trick else [])):
        for place, card in enumerate(trick.cards):
            yield trick.seat_of(place), card, trick.cards[:place]


class Count:
    """The cards still out and the suits that each seat has shown to lack, during play."""

    def __init__(self, view: BatakView) -> None:
        # Whoever chooses for an open hand counts from that hand's seat.
        own = view.mover if view.seat == view.turn else view.seat
        assert own is not None and view.trump and view.trick
        self.seat, self.hand = own, view.cards_of(own) or ()
        self.trump, self.trick, seats = view.trump, view.trick, len(view.counts)
        self.voids: list[set[str]] = [set() for _ in range(seats)]
        seen = set(self.hand)
        for seat, card, before in plays(view):
            seen.add(card)
            if before and suit_of(card) != suit_of(before[0]):
                self.voids[seat] |= {suit_of(before[0]), self.trump} - {suit_of(card)}
        self.out = tuple(card for card in PACK if card not in seen)
        self.to_play = [after(own, at, seats) for at in range(1, seats - len(self.trick.cards))]

    def length(self, card: Card) -> int:
        """How many cards of this card's suit the seat holds."""
        return len(of_suit(self.hand, suit_of(card)))

    def above(self, card: Card) -> int:
        """How many higher cards of its suit the others hold."""
        return sum(rank_of(other) > rank_of(card) for other in of_suit(self.out, suit_of(card)))

    def lowest_equal(self, card: Card, among: Cards) -> Card:
        """The lowest card that does the same work, since no other seat's card lies between."""
        above = self.above(card)
        return lowest(c for c in of_suit(among, suit_of(card)) if self.above(c) == above)

    def may_be_trumped(self, suit: str) -> bool:
        """Whether a seat still to play is known, or very likely, to trump this suit."""
        if suit == self.trump or not of_suit(self.out, self.trump):
            return False
        scarce = len(of_suit(self.out, suit)) < len(self.to_play)
        return any(
            self.trump not in self.voids[seat] and (scarce or suit in self.voids[seat])
            for seat in self.to_play
        )

    def takes_lead(self, card: Card) -> bool:
        """Whether this card would beat all that lie in the trick."""
        trick = Trick(self.trick.leader, (*self.trick.cards, card), self.trick.seats)
        return trick.winner(self.trump) == self.seat

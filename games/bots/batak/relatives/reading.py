"""What a club player makes of the table: who may hold what, and whether a card will stand."""

from math import prod

from games.bots.batak.counting import Count, of_suit, plays
from games.rules.batak.view import BatakView
from games.rules.cards import Card, Cards, rank_of, suit_of


class Reading(Count):
    """`out` and `to_play` leave out the partner, as far as its cards are known."""

    def __init__(self, view: BatakView, partner: int | None = None, buried: Cards = ()) -> None:
        super().__init__(view)
        self.partner, self._counts = partner, view.counts
        others = [seat for seat in range(len(view.counts)) if seat != self.seat]
        self.open = {seat: held for seat in others if (held := view.cards_of(seat)) is not None}
        placed = {*buried, *(card for held in self.open.values() for card in held)}
        self._hidden = tuple(card for card in self.out if card not in placed)
        self._closed = [seat for seat in others if seat not in self.open]
        self._unowned = len(self._hidden) - sum(view.counts[seat] for seat in self._closed)
        self.partners_cards = () if partner is None else self.open.get(partner, ())
        self.partner_to_play = partner in self.to_play
        self.out = tuple(c for c in self.out if c not in buried and c not in self.partners_cards)
        self.to_play = [seat for seat in self.to_play if seat != partner]
        self.rivals = [seat for seat in others if seat != partner]
        # A seat that did not go higher when it had to holds nothing above that card.
        self._ceilings: dict[tuple[int, str], int] = {}
        for seat, card, before in plays(view):
            suit = suit_of(card)
            top = max(map(rank_of, of_suit(before, suit)), default=-1)
            bound = suit == self.trump or not of_suit(before, self.trump)
            if top > rank_of(card) and bound and suit in (suit_of(before[0]), self.trump):
                self._ceilings[seat, suit] = min(top, self._ceilings.get((seat, suit), top))
        self._chances: dict[tuple[int, str], list[tuple[int, float]]] = {}

    def has(self, seat: int, suit: str, over: int = -1) -> float:
        """The chance that the seat holds a card of this suit above that rank."""
        if (seat, suit) not in self._chances:
            self._chances[seat, suit] = self._holding(seat, suit)
        return 1 - prod(1 - chance for rank, chance in self._chances[seat, suit] if rank > over)

    def ruffs(self, seat: int, suit: str) -> float:
        """The chance that the seat has to trump this suit."""
        return 0 if suit == self.trump else (1 - self.has(seat, suit)) * self.has(seat, self.trump)

    def stands(self, card: Card, led: str | None = None) -> float:
        """The chance that no opponent still to play beats this card."""
        led = led or suit_of((*self.trick.cards, card)[0])
        return prod(1 - self._beats(seat, card, led) for seat in self.to_play)

    def _beats(self, seat: int, card: Card, led: str) -> float:
        higher = self.has(seat, suit_of(card), rank_of(card))
        if suit_of(card) == led:
            return higher + self.ruffs(seat, led)
        return (1 - self.has(seat, led)) * higher

    def _holding(self, seat: int, suit: str) -> list[tuple[int, float]]:
        if seat in self.open:
            return [(rank_of(card), 1) for card in of_suit(self.open[seat], suit)]
        chances = []
        for rank in map(rank_of, of_suit(self._hidden, suit)):
            room = {
                other: self._counts[other]
                for other in self._closed
                if suit not in self.voids[other] and rank < self._ceilings.get((other, suit), 13)
            }
            if room.get(seat):
                # Nobody buries a trump, and few an honour.
                heap = self._unowned if suit != self.trump and rank < 11 else 0
                chances.append((rank, room[seat] / (sum(room.values()) + heap)))
        return chances

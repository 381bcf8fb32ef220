"""Which cards may go on a trick, and who takes it (B4 to B7)."""

from msgspec import Struct

from games.rules.cards import Cards, rank_of, suit_of
from games.rules.refusal import Refusal
from games.rules.seats import after


class Trick(Struct, frozen=True, array_like=True):
    """`cards` are in order of play, the leader's first."""

    leader: int
    cards: Cards = ()
    seats: int = 4

    def seat_of(self, index: int) -> int:
        """Who plays the card at this place in the trick."""
        return after(self.leader, index, self.seats)

    def winner(self, trump: str) -> int:
        deciding = _of_suit(self.cards, trump) or _of_suit(self.cards, suit_of(self.cards[0]))
        return self.seat_of(self.cards.index(max(deciding, key=rank_of)))


def playable(held: Cards, trick: Cards, trump: str, trump_played: bool) -> Cards:
    if not trick:
        plain = tuple(card for card in held if suit_of(card) != trump)
        return held if trump_played else plain or held
    led = suit_of(trick[0])
    if following := _of_suit(held, led):
        if led != trump and _of_suit(trick, trump):
            return following
        return _above(following, _of_suit(trick, led)) or following
    if trumps := _of_suit(held, trump):
        return _above(trumps, _of_suit(trick, trump)) or trumps
    return held


def why_not(card: str, allowed: Cards, trick: Cards) -> Refusal:
    """The duty that a held card outside `allowed` breaks."""
    if not trick:
        return Refusal("trump_not_broken")
    suit = suit_of(allowed[0])
    if suit_of(card) == suit:
        return Refusal("must_go_higher", card=max(_of_suit(trick, suit), key=rank_of))
    return Refusal("must_follow" if suit == suit_of(trick[0]) else "must_trump", suit=suit)


def _of_suit(cards: Cards, suit: str) -> Cards:
    return tuple(card for card in cards if suit_of(card) == suit)


def _above(cards: Cards, rivals: Cards) -> Cards:
    top = max(map(rank_of, rivals), default=-1)
    return tuple(card for card in cards if rank_of(card) > top)

"""Three ways to play İhaleli Batak. Keep them out of all training and tuning."""

from dataclasses import dataclass

from games.bots.batak.counting import Count, highest, lowest, naming, of_suit
from games.rules.batak.auction import HIGHEST_BID, lowest_open_bid
from games.rules.batak.view import BatakView
from games.rules.cards import SUITS, Card, Cards, rank_of, suit_of
from games.rules.moves import Bid, Move, Pass, Play

# An honour's worth in tricks, and the length of suit that it needs.
HONOURS = {"A": (1.0, 1), "K": (0.75, 2), "Q": (0.4, 3), "J": (0.15, 4)}


@dataclass(frozen=True)
class Player:
    daring: float  # tricks added to its count
    jumps: bool  # it bids all that it counts at once
    pulls_trumps: bool
    hunts_ruffs: bool  # it leads short suits before it cashes

    def choose(self, view: BatakView) -> Move:
        assert view.seat is not None
        trump = max(SUITS, key=lambda suit: _tricks(view.hand, suit))
        if view.phase == "trump":
            return naming(view.seat, trump)
        if view.phase == "auction":
            most = min(int(_tricks(view.hand, trump) + self.daring), HIGHEST_BID)
            least = lowest_open_bid(view.calls)
            bid = max(least, most - 1) if self.jumps else least
            return Bid(view.seat, bid) if most >= least else Pass(view.seat)
        count = Count(view)
        card = _follow(view.playable, count) if count.trick.cards else self._lead(view, count)
        return Play(view.seat, card)

    def _lead(self, view: BatakView, count: Count) -> Card:
        trumps, out = of_suit(view.playable, count.trump), of_suit(count.out, count.trump)
        plain = [card for card in view.playable if card not in trumps]
        pulls = self.pulls_trumps and len(trumps) * 2 > len(out) > 0
        if trumps and (pulls or not plain):
            return lowest(trumps) if count.above(highest(trumps)) else highest(trumps)
        alone = [card for card in plain if count.length(card) == 1]
        if self.hunts_ruffs and alone and of_suit(view.hand, count.trump):
            return highest(alone)
        safe = [card for card in plain if not count.may_be_trumped(suit_of(card))]
        if tops := [card for card in safe if not count.above(card)]:
            return min(tops, key=count.length if self.hunts_ruffs else lambda c: -count.length(c))
        longest = max(safe or plain, key=count.length)
        suit = of_suit(plain, suit_of(longest))
        backed = count.above(highest(suit)) == 1 and len(suit) > 1
        return sorted(suit, key=rank_of)[-2] if backed else lowest(suit)


def _follow(cards: Cards, count: Count) -> Card:
    winners = [card for card in cards if count.takes_lead(card)]
    if not winners:
        return min(cards, key=lambda card: (not count.above(card), rank_of(card)))
    sure = [card for card in winners if not count.above(card)]
    follows = suit_of(winners[0]) == suit_of(count.trick.cards[0])
    goes_up = count.to_play and follows and not count.may_be_trumped(suit_of(winners[0]))
    return lowest(sure if sure and goes_up else winners)


def _tricks(hand: Cards, trump: str) -> float:
    trumps, total = len(of_suit(hand, trump)), 0.0
    for suit in SUITS:
        cards = of_suit(hand, suit)
        honours = (HONOURS[card[0]] for card in cards if card[0] in HONOURS)
        total += sum(worth for worth, guards in honours if len(cards) >= guards)
        if suit != trump and trumps > 3:
            total += 0.35 * max(2 - len(cards), 0)
    return total + 0.95 * max(trumps - 3, 0) + 0.3


STYLES = (
    Player(daring=-0.3, jumps=False, pulls_trumps=False, hunts_ruffs=False),
    Player(daring=0.3, jumps=True, pulls_trumps=True, hunts_ruffs=False),
    Player(daring=0.0, jumps=False, pulls_trumps=True, hunts_ruffs=True),
)

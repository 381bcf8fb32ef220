"""The club player: bids what its hand is worth, counts the cards and keeps its guards."""

from collections.abc import Iterable

from games.bots.batak.counting import Count, highest, lowest, naming, of_suit
from games.rules.batak.auction import lowest_open_bid
from games.rules.batak.view import BatakView
from games.rules.cards import SUITS, Card, Cards, rank_of, suit_of
from games.rules.moves import Bid, Move, Pass, Play

# An honour's worth in tricks, and how many cards its suit needs for that.
PLAIN_HONOURS = {"A": (0.95, 1), "K": (0.65, 2), "Q": (0.3, 3)}
TRUMP_HONOURS = {"A": (0.8, 1), "K": (0.6, 2), "Q": (0.4, 3), "J": (0.25, 4), "T": (0.1, 4)}
FOR_SHORT_SUIT = {0: 0.6, 1: 0.35, 2: 0.1}
BID_MARGIN = 0.1


def choose(view: BatakView) -> Move:
    assert view.seat is not None
    if view.phase == "play":
        count = Count(view)
        pick = _follow if count.trick.cards else _lead
        return Play(view.seat, pick(view.playable, count))
    trump = max(SUITS, key=lambda suit: expected_tricks(view.hand, suit))
    if view.phase == "trump":
        return naming(view.seat, trump)
    # Overtricks count in full, so a bid above the lowest open one only adds risk.
    bid = lowest_open_bid(view.calls)
    enough = expected_tricks(view.hand, trump) >= bid + BID_MARGIN
    return Bid(view.seat, bid) if enough else Pass(view.seat)


def expected_tricks(hand: Cards, trump: str) -> float:
    """About how many tricks this hand takes as the declarer."""
    holdings = {suit: [card[0] for card in of_suit(hand, suit)] for suit in SUITS}
    return sum(suit_worth(ranks, len(ranks), suit == trump) for suit, ranks in holdings.items())


def suit_worth(ranks: Iterable[str], length: int, is_trump: bool) -> float:
    honours = TRUMP_HONOURS if is_trump else PLAIN_HONOURS
    held = (honours[rank] for rank in ranks if rank in honours)
    tricks = sum(worth if length >= needs else worth / 4 for worth, needs in held)
    return tricks + (0.95 * length - 2.3 if is_trump else FOR_SHORT_SUIT.get(length, 0))


def _lead(cards: Cards, count: Count) -> Card:
    return max(cards, key=lambda card: _lead_merit(card, count))


def _lead_merit(card: Card, count: Count) -> float:
    suit, above = suit_of(card), count.above(card)
    own_trumps = len(of_suit(count.hand, count.trump))
    trumps_out = len(of_suit(count.out, count.trump))
    cheap = -rank_of(card) / 20
    if suit == count.trump:
        long = own_trumps * 2 >= trumps_out > 0
        return cheap + ((12 if long else 1) if above == 0 else (2 if long else -3))
    if count.may_be_trumped(suit):
        return cheap - (above == 0)
    if above == 0:
        return 10 - len(of_suit(count.out, suit)) / 20
    own = of_suit(count.hand, suit)
    top = count.above(highest(own))
    if above == 1:
        # Of two touching honours, one drives out the master and the other is then good.
        return 5 if sum(count.above(other) == 1 for other in own) > 1 else -2
    for_ruffs = 2 / len(own) if own_trumps else 0
    return 3 + cheap + for_ruffs - (top == 1 and len(own) == 2)


def _follow(cards: Cards, count: Count) -> Card:
    led = suit_of(count.trick.cards[0])
    if suit_of(cards[0]) not in (led, count.trump):
        return min(cards, key=lambda card: keeping_merit(card, count))
    masters = [card for card in cards if count.above(card) == 0 and count.takes_lead(card)]
    if masters and count.to_play and suit_of(cards[0]) == led and not count.may_be_trumped(led):
        return lowest(masters)
    return lowest(cards)


def keeping_merit(card: Card, count: Count) -> float:
    top = count.above(highest(of_suit(count.hand, suit_of(card))))
    guards_honour = 0 < top <= 2 and count.length(card) == top + 1
    return 20 * (count.above(card) == 0) + 8 * guards_honour + rank_of(card)

"""Ordinary players with assorted habits, from whom the network learns what to expect."""

from collections.abc import Callable, Iterator
from random import Random

from games.bots.batak import acemi, orta
from games.bots.batak.counting import Count, highest, lowest, of_suit
from games.rules import GAMES
from games.rules.batak.view import BatakView
from games.rules.cards import Card, Cards, rank_of, suit_of
from games.rules.moves import Move, Play
from games.rules.setup import Setup

Player = Callable[[BatakView], Move]


class CreatureOfHabit:
    """Bids like `orta`, and plays by rules of thumb drawn at random."""

    def __init__(self, random: Random) -> None:
        self.minds_voids = random.random() < 0.7
        self.draws_trumps = random.random() < 0.4
        self.saves_top_trumps = random.random() < 0.3
        self.flies_with_master = random.random() < 0.9
        self.plays_high_anyway = random.random() < 0.1
        # A taste for long suits (negative), for short ones, or for neither.
        self.cashes_from, self.leads_from, self.discards_from = (
            random.choice((-20, -0.1, 0.1, 20)) for _ in range(3)
        )

    def __call__(self, view: BatakView) -> Move:
        if view.phase != "play":
            return orta.choose(view)
        count = Count(view)
        if count.trick.cards:
            return Play(count.seat, self._follow(view.playable, count))
        declaring = bool(view.contract and view.contract.declarer == view.seat)
        return Play(count.seat, self._lead(view.playable, count, declaring))

    def _lead(self, cards: Cards, count: Count, declaring: bool) -> Card:
        trumps = of_suit(cards, count.trump)
        if self.draws_trumps and declaring and trumps and of_suit(count.out, count.trump):
            return lowest(trumps) if count.above(highest(trumps)) else highest(trumps)
        plain = tuple(card for card in cards if card not in trumps) or cards
        masters = [
            card
            for card in (plain if self.saves_top_trumps else cards)
            if not count.above(card)
            and not (self.minds_voids and count.may_be_trumped(suit_of(card)))
        ]
        if masters:
            return min(masters, key=lambda c: self.cashes_from * count.length(c) - rank_of(c))
        return min(plain, key=lambda c: self.leads_from * count.length(c) + rank_of(c))

    def _follow(self, cards: Cards, count: Count) -> Card:
        led, best = suit_of(count.trick.cards[0]), highest(cards)
        if suit_of(best) not in (led, count.trump):
            return min(cards, key=lambda c: self.discards_from * count.length(c) + rank_of(c))
        contested = count.to_play and suit_of(best) == led and count.takes_lead(best)
        if not contested or (self.minds_voids and count.may_be_trumped(led)):
            return lowest(cards)
        high = self.plays_high_anyway if count.above(best) else self.flies_with_master
        return best if high else lowest(cards)


def _any_player(random: Random) -> Player:
    kind, seed = random.random(), random.getrandbits(32)
    if kind < 0.05:
        return lambda view: acemi.choose(view, seed)
    return orta.choose if kind < 0.35 else CreatureOfHabit(random)


def finished_hands(hands: int, seed: int) -> Iterator[BatakView]:
    rules, random = GAMES["batak"], Random(seed)
    for _ in range(hands):
        players = [_any_player(random) for _ in range(4)]
        deck = tuple(random.sample(rules.pack, len(rules.pack)))
        state = rules.deal(rules.start(Setup(first_dealer=0)), deck)
        while (seat := rules.turn(state)) is not None:
            state = rules.apply(state, players[seat](rules.view(state, seat)))
        yield rules.view(state, 0)

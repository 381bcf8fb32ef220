"""Whole matches between bots."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from time import thread_time
from typing import Any

from games import bots
from games.rules import GAMES
from games.rules.cards import Cards
from games.rules.moves import Move, move_to_json
from games.rules.record import write_record
from games.rules.result import Result
from games.rules.setup import STARTING_POINTS, Options, Setup
from games.rules.shuffle import Shuffler


def bot_seed(*parts: int) -> int:
    """A one-way hash apart from the shuffler's, so that a bot's seed tells nothing of the deal."""
    return int.from_bytes(_digest("bot", *parts)[:4])


@dataclass
class BotMatch:
    """Match `number` of the series that `seed` names. `levels` are by seat."""

    game: str
    levels: Sequence[str]
    options: Options
    seed: int
    number: int
    seconds: list[list[float]] = field(init=False)

    def __post_init__(self) -> None:
        self._rules = GAMES[self.game]
        self._shuffler = Shuffler(_digest("deal", self.seed, self.number).hex())
        seats = self._rules.seats
        dealer, points = self._shuffler.first_dealer(seats), (STARTING_POINTS,) * seats
        self._setup = Setup.of(dealer, self.options, points)
        self.seconds = [[] for _seat in range(seats)]
        self._state = self._rules.start(self._setup)
        self._deals: list[tuple[Cards, list[Move]]] = []

    def play(self) -> Result:
        """Plays to the end, noting in `seconds` the CPU time of each seat's decisions."""
        rules, decisions = self._rules, count()
        while (due := rules.next_deal(self._state)) is not None:
            deck = self._shuffler.deck(rules.pack, *due)
            moves: list[Move] = []
            self._deals.append((deck, moves))
            self._state = rules.deal(self._state, deck)
            while (seat := rules.turn(self._state)) is not None:
                moves.append(self._decide(seat, next(decisions)))
                self._state = rules.apply(self._state, moves[-1])
        return rules.result(self._state)

    def record(self) -> dict[str, Any]:
        return write_record(
            self._rules,
            self._setup,
            [(deck, list(map(move_to_json, moves))) for deck, moves in self._deals],
            self._state,
            bots=list(self.levels),
            fairness=self._shuffler.fairness(),
        )

    def _decide(self, seat: int, decision: int) -> Move:
        view, seed = self._rules.view(self._state, seat), bot_seed(self.seed, self.number, decision)
        started = thread_time()
        move = bots.choose(self.levels[seat], view, seed)
        self.seconds[seat].append(thread_time() - started)
        return move


def _digest(purpose: str, *parts: int) -> bytes:
    return hashlib.sha256(f"{purpose} {parts}".encode()).digest()

"""Whole matches between bots."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter, thread_time
from typing import Any

from msgspec.structs import replace

from games import bots
from games.offline.outsider import Outsider
from games.rules import GAMES
from games.rules.cards import Cards
from games.rules.explanations import explain
from games.rules.moves import Move, move_to_json
from games.rules.record import write_record
from games.rules.refusal import Refusal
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
    levels: Sequence[str | Outsider]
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
            if any(isinstance(player, Outsider) for player in self.levels):
                self._this_hand = self._alone(due[0], deck)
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
        player = self.levels[seat]
        # Another process's CPU time cannot be had for one answer, so it is timed by the clock.
        clock = thread_time if isinstance(player, str) else perf_counter
        started = clock()
        move = bots.choose(player, view, seed) if isinstance(player, str) else self._ask(player)
        self.seconds[seat].append(clock() - started)
        return move

    def _alone(self, hands_scored: int, deck: Cards) -> dict[str, Any]:
        """The rest of the match as a record of its own, so that no answer has to replay it all."""
        rules, state = self._rules, self._state
        options = replace(self.options, hands=self.options.hands - hands_scored)
        dealer, totals = rules.view(state, None).dealer, rules.result(state).totals
        setup = Setup(dealer, options, self._setup.points, totals)
        record = write_record(rules, setup, [(deck, [])], state)
        del record["result"]
        return record

    def _ask(self, outsider: Outsider) -> Move:
        sent, made = self._this_hand["deals"][0]["moves"], self._deals[-1][1]
        sent += map(move_to_json, made[len(sent) :])
        answer = outsider.ask(self._this_hand)
        try:
            move = self._rules.parse_move(answer)
            self._rules.apply(self._state, move)
        except Refusal as refusal:
            why = explain(refusal)
            raise outsider.fault(f"answered {json.dumps(answer)[:300]}: {why}") from None
        return move


def _digest(purpose: str, *parts: int) -> bytes:
    return hashlib.sha256(f"{purpose} {parts}".encode()).digest()

"""Keeps matches for points and a tournament going, with a client in every person's seat."""

import asyncio
import contextlib
import random
from collections.abc import Sequence

from django.db import Error, transaction

from games.matches import store
from games.matches.creation import running_rated_match
from games.matches.models import Match, Seat
from kagitoyna.database import in_thread
from tools.chaos.client import Client
from tools.players import people
from tools.players.wire import Ticket
from tournaments import creation, unattended
from tournaments.models import Tournament

TURN_SECONDS = 10
THINKING_SECONDS = (0.2, 0.9)


class Hall:
    def __init__(self, tables: int, entrants: int, rounds: int, rng: random.Random) -> None:
        # Every other pair of tables has two bots, whose moves depend on the workers.
        self.parties = [people.log_in(2 if number % 4 < 2 else 4) for number in range(tables)]
        self.entrants, self.rounds, self.rng = people.log_in(entrants), rounds, rng
        everybody = [*self.entrants, *(person for party in self.parties for person in party)]
        self.sessions = {person.user.pk: person.session for person in everybody}
        self.clients: dict[tuple[int, int], Client] = {}
        self.playing: list[asyncio.Task[None]] = []
        # Once it is closing, nothing new starts and nobody stops to think.
        self.closing = False
        self._start_what_has_ended()

    async def run(self, ports: Sequence[int]) -> None:
        while True:
            with contextlib.suppress(Error):
                if not self.closing:
                    await in_thread(self._start_what_has_ended)
                for key, ticket in await in_thread(self._seats):
                    if key not in self.clients:
                        client = self.clients[key] = Client(ticket, key[1], self._thinking)
                        self.playing.append(asyncio.create_task(client.play(ports)))
            await asyncio.sleep(0.5)

    def _thinking(self) -> float:
        return 0 if self.closing else random.uniform(*THINKING_SECONDS)

    def _seats(self) -> list[tuple[tuple[int, int], Ticket]]:
        taken = Seat.objects.filter(match__ended_at=None).exclude(user=None)
        rows = taken.values_list("match_id", "index", "match__code", "match__game", "user_id")
        return [
            ((match_id, index), Ticket(code, game, self.sessions[user_id]))
            for match_id, index, code, game, user_id in rows
        ]

    def _start_what_has_ended(self) -> None:
        for number, party in enumerate(self.parties):
            if running_rated_match(party[0].user) is None:
                terms = {"hands": self.rng.choice((1, 2)), "turn_seconds": TURN_SECONDS}
                people.start(party, people.GAMES[number % 2], rated=True, **terms)
        if not unfinished_tournaments():
            self._start_tournament()

    @transaction.atomic
    def _start_tournament(self) -> None:
        tournament = creation.create(
            self.entrants[0].user,
            name="Kaos Kupası",
            game=people.GAMES[Tournament.objects.count() % 2],
            format="swiss",
            rounds=self.rounds,
            hands=1,
            cap=len(self.entrants),
            break_seconds=0,
        )
        unattended.enter_all(tournament, [person.user for person in self.entrants])


def versions() -> dict[int, int]:
    """Of the running matches."""
    return {match.pk: store.live_of(match).version for match in Match.objects.filter(ended_at=None)}


def unfinished_tournaments() -> int:
    return Tournament.objects.exclude(phase=Tournament.Phase.FINISHED).count()

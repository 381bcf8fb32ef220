"""Keeps matches for points and a tournament going, with a browser for every person."""

import asyncio
import contextlib
import random
from collections.abc import Iterable, Sequence

from django.db import Error, transaction
from django.urls import reverse

from games.matches import store
from games.matches.creation import running_rated_match
from games.matches.models import Match, Seat
from games.replays import reviews
from kagitoyna.core.database import in_thread
from tools.players import people
from tools.players.seat import Visitor
from tournaments.models import Tournament
from tournaments.rehearsal import autoplay
from tournaments.running import creation

TURN_SECONDS = 10
THINKING_SECONDS = (0.2, 0.9)


class Hall:
    def __init__(self, tables: int, entrants: int, rounds: int, rng: random.Random) -> None:
        # Every other pair of tables has two bots, whose moves depend on the workers.
        self.parties = [people.log_in(2 if number % 4 < 2 else 4) for number in range(tables)]
        self.entrants, self.rounds, self.rng = people.log_in(entrants), rounds, rng
        # By their user ids.
        self.visitors: dict[int, Visitor] = {}
        self._sent_to: dict[int, str] = {}
        # Once it is closing, nothing new starts and nobody stops to think.
        self.closing = False

    async def run(self, ports: Sequence[int]) -> None:
        everybody = [*self.entrants, *(person for party in self.parties for person in party)]
        for number, (user, session) in enumerate(everybody):
            habits = {"returns_to_standings": number % 2 == 0, "keeps_frames": True}
            self.visitors[user.pk] = Visitor(ports, session, self._thinking, **habits)
        while True:
            with contextlib.suppress(Error):
                if not self.closing:
                    await in_thread(self._start_what_has_ended)
                for user_id, address in await in_thread(self._addresses):
                    if self._sent_to.get(user_id) != address:
                        self._sent_to[user_id] = address
                        self.visitors[user_id].go(address)
            await asyncio.sleep(0.5)

    def has_seen_the_end(self, party: Iterable[people.Person]) -> bool:
        """Of the last table that they were at."""
        last = [table for one in party for table in self.visitors[one.user.pk].tables[-1:]]
        return all(table.sight.is_over for table in last)

    def _thinking(self) -> float:
        return 0 if self.closing else random.uniform(*THINKING_SECONDS)

    def _addresses(self) -> list[tuple[int, str]]:
        """Where each person goes by themselves. A tournament's page leads them on from there."""
        taken = Seat.objects.filter(match__ended_at=None, match__kind=Match.Kind.ROOM)
        rows = taken.exclude(user=None).values_list("user__pk", "match__code")
        standings = Tournament.objects.latest("pk").get_absolute_url()
        return [
            *((user_id, reverse("matches:table", args=[code])) for user_id, code in rows),
            *((person.user.pk, standings) for person in self.entrants),
        ]

    def _start_what_has_ended(self) -> None:
        for number, party in enumerate(self.parties):
            if self.has_seen_the_end(party) and running_rated_match(party[0].user) is None:
                self._review_last_match(party[0])
                terms = {"hands": self.rng.choice((1, 2)), "turn_seconds": TURN_SECONDS}
                people.start(party, people.GAMES[number % 2], rated=True, **terms)
        if self.has_seen_the_end(self.entrants) and not unfinished_tournaments():
            self._start_tournament()

    def _review_last_match(self, person: people.Person) -> None:
        """Work for the slow worker."""
        if seat := person.user.seats.order_by("-match").first():
            reviews.start(seat)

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
        autoplay.enter_all(tournament, [person.user for person in self.entrants])


def versions() -> dict[int, int]:
    """Of the running matches."""
    return {match.pk: store.live_of(match).version for match in Match.objects.filter(ended_at=None)}


def unfinished_tournaments() -> int:
    return Tournament.objects.exclude(phase=Tournament.Phase.FINISHED).count()

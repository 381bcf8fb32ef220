"""The faults. Each breaks something, and returns when all that it broke is serving again."""

import asyncio
import random
import signal
from collections.abc import Awaitable, Callable

import redis
from django.conf import settings

from games.matches import tasks
from games.matches.models import Match
from games.matches.settlement import results
from games.replays import tasks as replay_tasks
from games.replays.models import Review
from kagitoyna.core.celery import app, send
from kagitoyna.core.database import in_thread
from tools.chaos.hall import TURN_SECONDS, Hall
from tools.stack import Stack
from tools.stack.process import Process
from tournaments import tasks as tournament_tasks
from tournaments.models import Tournament

Fault = Callable[[], Awaitable[None]]
KINDS = 13


class Faults:
    def __init__(self, stack: Stack, hall: Hall, rng: random.Random) -> None:
        self.stack, self.hall, self.rng = stack, hall, rng

    def plan(self, count: int) -> list[Fault]:
        """Every kind once, then others by chance. The long outages are not repeated."""
        quick: list[Fault] = [
            self.kill_a_daphne,
            self.kill_a_worker,
            self.kill_beat,
            self.restart_redis,
            self.flush_redis,
            self.restart_postgres,
            self.cut_sockets,
            self.deliver_twice,
        ]
        rarer: list[Fault] = [self.kill_all_workers, self.freeze_redis, self.kill_everything]
        long: list[Fault] = [self.no_daphne_for_a_turn, self.no_postgres_for_a_turn]
        chosen = [*quick, long[0], *rarer, long[1]][:count]
        chosen += self.rng.choices(quick * 2 + rarer, k=count - len(chosen))
        self.rng.shuffle(chosen)
        return chosen

    def volleys(self, count: int) -> list[list[Fault]]:
        """Every kind once by itself, and then several at a time.

        The site's processes do not start without the servers, so the two fail in separate volleys.
        """
        volleys = [[fault] for fault in self.plan(min(count, KINDS))]
        while (left := count - sum(map(len, volleys))) > 0:
            (workers,) = self.rng.choices([self.kill_a_worker, self.kill_all_workers], [4, 1])
            (cache,) = self.rng.choices([self.restart_redis, self.freeze_redis], [2, 1])
            ours = [self.kill_a_daphne, workers, self.kill_beat]
            others = [self.flush_redis, self.cut_sockets, self.deliver_twice]
            kinds: list[list[Fault]] = [
                self.rng.sample([*ours, *others], self.rng.randint(4, 6)),
                self.rng.sample([cache, self.restart_postgres, self.cut_sockets], 3),
                [self.kill_everything],
            ]
            volleys.append(self.rng.choices(kinds, [12, 7, 1])[0][:left])
        return volleys

    async def kill_a_daphne(self) -> None:
        await self._restart([self.rng.choice(self.stack.named("web"))])

    async def kill_a_worker(self) -> None:
        await self._restart([self.rng.choice(self.stack.named("worker", "slow"))])

    async def kill_all_workers(self) -> None:
        await self._restart(self.stack.named("worker", "slow"))

    async def kill_beat(self) -> None:
        await self._restart(self.stack.named("beat"))

    async def restart_redis(self) -> None:
        await self._restart(self.stack.named("redis"))

    async def restart_postgres(self) -> None:
        await self._restart(self.stack.named("postgres"))

    async def kill_everything(self) -> None:
        await self._restart(list(self.stack.processes.values()))

    async def no_daphne_for_a_turn(self) -> None:
        await self._restart(self.stack.named("web"), TURN_SECONDS + 1)

    async def no_postgres_for_a_turn(self) -> None:
        await self._restart(self.stack.named("postgres"), TURN_SECONDS + 1)

    async def freeze_redis(self) -> None:
        self.stack.processes["redis"].freeze(True)
        await asyncio.sleep(self.rng.uniform(2, 5))
        self.stack.processes["redis"].freeze(False)

    async def flush_redis(self) -> None:
        with redis.from_url(settings.REDIS_URL) as server:
            for _ in range(20):
                server.flushall()
                await asyncio.sleep(0.02)

    async def cut_sockets(self) -> None:
        for _ in range(5):
            for visitor in self.hall.visitors.values():
                if visitor.page and random.random() < 0.5:
                    visitor.page.cut()
            await asyncio.sleep(0.2)

    async def deliver_twice(self) -> None:
        for _ in range(3):
            await in_thread(_send_every_task_twice)
            await asyncio.sleep(0.3)

    async def _restart(self, processes: list[Process], down: float = 0) -> None:
        await asyncio.gather(*(asyncio.to_thread(p.stop, signal.SIGKILL) for p in processes))
        await asyncio.sleep(down or self.rng.uniform(0, 1.5))
        services = [process for process in processes if process.name in ("postgres", "redis")]
        for group in (services, [process for process in processes if process not in services]):
            self.stack.launch(*group)
            while not all(process.is_ready() for process in group):
                await asyncio.sleep(0.05)


def _send_every_task_twice() -> None:
    latest = list(Match.objects.order_by("-pk").values_list("pk", flat=True)[:40])
    latest_tournaments = Tournament.objects.order_by("-pk")[:3]
    calls = [(task.name, [pk]) for pk in latest for task in (tasks.advance, results.pay)]
    calls += [(tournament_tasks.advance.name, [each.pk]) for each in latest_tournaments]
    working = Review.objects.filter(state=Review.State.WORKING).values_list("pk", "judged")
    calls += [(replay_tasks.work.name, list(review)) for review in working]
    calls += [(entry["task"], []) for entry in app.conf.beat_schedule.values()]
    for name, args in calls:
        send(name, args)
        send(name, args)

"""The measurements of `bin/bench upkeep`: each chore, while four people play at a table."""

import asyncio
import contextlib
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import psutil
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.names import DELETED_NAME
from games.disputes import checks
from games.matches.creation import Player, start_match
from games.matches.models import Match
from games.profiles.models import Renaming
from games.ratings import steps
from games.rooms import tasks, tidying
from games.rooms.models import ChatLine
from kagitoyna.core.celery import app, wake
from kagitoyna.runtime import workers
from tools.bench import large_site
from tools.bench.copies import BASE
from tools.bench.load import Figures, beside_a_table
from tools.players import people
from tools.stack import Stack
from tools.stack.process import Process, StackError, wait_for

MOST_REPLAYED = 200
PASSWORD = "kahve-ve-kagit-42"


async def measure(stack: Stack, seconds: int, size: int) -> Figures:
    loop, errors = asyncio.get_running_loop(), 0
    # One thread, because the numbers that the copies are made from belong to its connection.
    # It is not waited for, so that Ctrl-C works in the middle of a chore.
    thread = ThreadPoolExecutor(1)
    chores, began = Chores(stack, seconds, size), time.monotonic()
    await loop.run_in_executor(thread, chores.prepare)
    figures: Figures = {"size": size, "fill_s": round(time.monotonic() - began)}
    print(f"  filled: {figures}", flush=True)
    for name in ("quiet", "sweeps", "clean_up", "audit", "backup", "deletion"):
        if name == "clean_up":
            await loop.run_in_executor(thread, chores.add_backlog)
        start = partial(loop.run_in_executor, thread, getattr(chores, name))
        figures[name] = await beside_a_table(stack, start)
        errors += figures[name].pop("errors")
        print(f"  {name}: {figures[name]}", flush=True)
    return {"upkeep": figures, "errors": errors}


class Chores:
    def __init__(self, stack: Stack, seconds: int, size: int) -> None:
        self.stack, self.seconds, self.size = stack, seconds, size

    def prepare(self) -> None:
        four = people.log_in(4)
        self.regular, self.session = four[0]
        players = [Player(person.user, "orta") for person in four]
        self.match = start_match(players, Match.Kind.ROOM, game="batak", hands=1, rated=True)
        wait_for(Match.objects.filter(paid_revision=1).exists, "the first match")
        steps.follow(self.match.pk)
        self.stack.wait_until_quiet()
        site = self.stack.named("web", "worker", "beat")
        for process in site:
            process.stop()
        large_site.fill(self.match, self.regular, self.size)
        self.stack.start(*site, *([] if settings.EMBEDDED else [self.stack.slow_worker("slow1")]))
        self.stack.wait_until_quiet()

    def add_backlog(self) -> None:
        large_site.add_backlog(self.match, self.regular, self.size)

    def quiet(self) -> Figures:
        time.sleep(self.seconds / 2)
        return {}

    def sweeps(self) -> Figures:
        """Every task on the schedule, with nothing to do: the middle of five runs, in ms."""
        workers.load_tasks()
        figures = {}
        for name in sorted(app.conf.beat_schedule):
            times = sorted(_timed(app.tasks[name].run) for _ in range(5))
            figures[name] = round(times[2] * 1000, 1)
        return {"ms": figures}

    def clean_up(self) -> Figures:
        now = timezone.now()
        backlog = {
            "sessions": Session.objects.filter(expire_date__lt=now),
            "chat": ChatLine.objects.filter(at__lt=now - tidying.CHAT_KEPT_FOR),
            "guests": User.objects.filter(username__gt="guest:", username__lt="guest;"),
        }
        before = {name: rows.count() for name, rows in backlog.items()}
        if settings.EMBEDDED:
            # No other process can reach the embedded site's broker.
            seconds = _timed(lambda: tidying.remove_old_rows(self.seconds))
        else:
            wake(tasks.remove_old_rows)
            seconds = self._watch(backlog["guests"].exists)
        removed = {
            name: [before[name] - rows.count(), before[name]] for name, rows in backlog.items()
        }
        return {"s": round(seconds, 1), "removed_of": removed}

    def audit(self) -> Figures:
        count = min(MOST_REPLAYED, self.size // large_site.LOGGED_SHARE)
        figures, _ = self._command("audit", f"--latest={count}")
        last = BASE + self.size
        replaying = _timed(lambda: [checks.check_match(last - number) for number in range(20)])
        return figures | {"replayed": count, "ms_a_match": round(replaying * 1000 / 20, 1)}

    def backup(self) -> Figures:
        file = self.stack.directory / "backup.gz"
        figures, output = self._command("backup", file)
        rows = int(re.findall(r"Wrote (\d+) rows", output)[0])
        return figures | {"rows": rows, "file_mb": round(file.stat().st_size / 1e6)}

    def deletion(self) -> Figures:
        """By its page, so the time includes checking the password."""
        self.regular.set_password(PASSWORD)
        self.regular.save()
        session = SessionStore(self.session)
        session[HASH_SESSION_KEY] = self.regular.get_session_auth_hash()
        session.save()
        url = f"http://127.0.0.1:{self.stack.web_ports[0]}{reverse('accounts:delete')}"
        with httpx.Client(cookies={"sessionid": self.session}, trust_env=False, timeout=600) as web:
            web.get(url).raise_for_status()
            form = {"csrfmiddlewaretoken": web.cookies["csrftoken"], "password": PASSWORD}
            answer = web.post(url, data=form)
        if answer.status_code != 302:
            raise StackError(f"deleting the account gave {answer.status_code}")
        seconds = self._watch(Renaming.objects.exists)
        seats = self.regular.seats
        return {
            "request_s": round(answer.elapsed.total_seconds(), 2),
            "s": round(seconds, 1),
            "renamed_of": [seats.filter(name=DELETED_NAME).count(), seats.count()],
        }

    def _watch(self, is_unfinished: Callable[[], bool]) -> float:
        began = time.monotonic()
        while time.monotonic() - began < self.seconds and is_unfinished():
            time.sleep(0.5)
        return time.monotonic() - began

    def _command(self, name: str, argument: str | Path) -> tuple[Figures, str]:
        stack, most = self.stack, 0
        command, log = [*stack.manage, name, argument], stack.directory / f"{name}.log"
        stack.launch(process := Process(name, command, log, ready="", env=stack.environment))
        while process.running:
            with contextlib.suppress(psutil.Error):
                most = max(most, sum(member.memory_info().rss for member in process.family()))
            time.sleep(0.2)
        seconds = time.monotonic() - process.started_at
        if process.child is None or process.child.returncode:
            raise StackError(f"{name} failed:\n{process.output()[-3000:]}")
        return {"s": round(seconds, 1), "memory_mb": round(most / 1e6)}, process.output()


def _timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began

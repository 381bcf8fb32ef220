"""A day of the daily deals with ten thousand entries, copied from one real try."""

import time

from django.db import connection
from django.db.models import F

from accounts.models import User
from games.daily import tries
from games.daily.models import Day, Entry
from games.matches import control
from tools.bench.copies import BASE, copy
from tools.bench.load import Figures
from tools.stack.process import wait_for

ENTRIES = 10_000


def first_try(user: User) -> Entry:
    match = tries.begin(tries.present_day("batak").pk, user)
    control.hand_to_bots(match.pk)
    wait_for(Entry.objects.filter(match=match, finished=True).exists, "the first try", 240)
    _count()
    return Entry.objects.get(match=match)


def multiply(entry: Entry) -> None:
    """The copied accounts and matches must be there."""
    scores = ", ".join(f"mod(n / {step}, 21) - 8" for step in (1, 21, 441))
    own, some = f"{BASE} + n", f"id = {entry.pk} AND n < {ENTRIES}"
    copy(Entry, some, user_id=own, match_id=own, scores=f"jsonb_build_array({scores})")
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {Entry._meta.db_table}")
    _count()


def rest(seconds: int) -> Figures:
    time.sleep(seconds)
    return {}


def keep_counting(seconds: int) -> Figures:
    """As when tries end all the time: every sweep sums the whole day up again."""
    end, counts = time.monotonic() + seconds, 0
    while time.monotonic() < end:
        _count()
        counts += 1
    return {"entries": Entry.objects.count(), "counts": counts}


def _count() -> None:
    Day.objects.update(revision=F("revision") + 1)
    wait_for(Day.objects.filter(counted=F("revision")).exists, "the day's table", 120)

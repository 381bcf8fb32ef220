"""Knowing when the site was down, so that nobody loses a turn to it.

Each web process and the sweep leave a pulse every second. A gap in one is an outage, and so is
a time in which a web process kept players waiting.
"""

import time

from games.matches.models import Outage, Pulse

SWEEP = "sweep"
GAP_SECONDS = 5
SILENT_WORKER_SECONDS = 15


def beat(name: str, after_failure: bool = False, behind: float = 0) -> None:
    """A gap in which the database was seen to fail is an outage, however short.

    `behind` is how many seconds ago the process got a move that it has not yet made.
    """
    now = time.time()
    last = Pulse.objects.filter(name=name).values_list("at", flat=True).first()
    if last is not None and (after_failure or now - last > GAP_SECONDS):
        record_outage(last, now)
    if not Pulse.objects.filter(name=name).update(at=now - behind):
        Pulse.objects.get_or_create(name=name, defaults={"at": now - behind})


def bury_silent_processes() -> None:
    """While no web process lives, the silent ones are kept, and hold every clock."""
    now, processes = time.time(), web_processes()
    silent = {name: heard for name, heard in processes.items() if now - heard > GAP_SECONDS}
    if len(silent) < len(processes):
        for name, heard in silent.items():
            record_outage(heard, now)
            Pulse.objects.filter(name=name, at=heard).delete()


def web_processes() -> dict[str, float]:
    return dict(Pulse.objects.exclude(name=SWEEP).values_list("name", "at"))


def was_down_since(moment: float) -> bool:
    return Outage.objects.filter(ended__gt=moment).exists()


def worker_answers() -> bool:
    return Pulse.objects.filter(name=SWEEP, at__gt=time.time() - SILENT_WORKER_SECONDS).exists()


def record_outage(began: float, ended: float) -> None:
    Outage.objects.update_or_create(began=began, defaults={"ended": ended})

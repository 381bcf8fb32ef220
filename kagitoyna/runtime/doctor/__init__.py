"""`manage.py doctor`: every check at once, each in a thread that nobody has to wait for."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator

from django.db import connection

from kagitoyna.runtime.doctor import housekeeping, services
from kagitoyna.runtime.doctor.findings import Finding, failure

Check = Callable[[], Iterable[Finding]]

MOST_SECONDS = 20
CHECKS: dict[str, Check] = {
    "database": services.database,
    "redis": services.redis_server,
    "workers": services.workers,
    "mail": services.mail,
    "disk": housekeeping.disk,
    "backup": housekeeping.backup,
    "operator": housekeeping.operator,
}


def examine() -> Iterator[tuple[str, Finding]]:
    found: dict[str, list[Finding]] = {}

    def run(name: str) -> None:
        try:
            found[name] = list(CHECKS[name]())
        except Exception as error:
            mend = "Mend any other failure first, then run this again."
            found[name] = [failure(f"could not be checked: {error}", mend)]
        finally:
            connection.close()

    threads = {name: threading.Thread(target=run, args=[name], daemon=True) for name in CHECKS}
    for thread in threads.values():
        thread.start()
    give_up = time.monotonic() + MOST_SECONDS
    silence = failure(
        f"no answer in {MOST_SECONDS} s",
        "Look for a frozen or overloaded server, or a firewall that drops packets.",
    )
    for name, thread in threads.items():
        thread.join(max(give_up - time.monotonic(), 0))
        yield from ((name, finding) for finding in found.get(name, [silence]))

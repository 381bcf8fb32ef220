"""Checks of what the operator has to see to: room on the disk, backups, and their own name."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from kagitoyna.runtime import last_backup
from kagitoyna.runtime.doctor.findings import Finding, failure, sound, warning

GB = 10**9
LEAST_FREE, COMFORTABLY_FREE = GB // 4, 2 * GB
# A night may be missed by a restart, but not two.
MOST_BACKUP_HOURS = 50
DEBIAN_POSTGRESQL = Path("/var/lib/postgresql")


def disk() -> Iterator[Finding]:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as file:
            file.write(b"doctor")
    except OSError as error:
        mend = "Run this as the site's user, who must own the directory, and free some room."
        yield failure(f"cannot write in {settings.DATA_DIR}: {error.strerror}", mend)
        return
    yield _room_in(settings.DATA_DIR)
    local = not settings.EMBEDDED and DEBIAN_POSTGRESQL.exists()
    if local and DEBIAN_POSTGRESQL.stat().st_dev != settings.DATA_DIR.stat().st_dev:
        yield _room_in(DEBIAN_POSTGRESQL)


def backup() -> Iterator[Finding]:
    mend = (
        "Run `kagitoyna backup FILE` every day, and copy the file off the machine."
        if settings.EMBEDDED
        else "Run `systemctl start kagitoyna-backup kagitoyna-backup.timer`, "
        "and read `journalctl -u kagitoyna-backup`."
    )
    last = last_backup.find()
    if last is None:
        yield warning("no backup has been made on this machine", mend)
        return
    hours = max(time.time() - last.at, 0) / 3600
    text = f"the last was written {hours:.0f} h ago, to {last.file}"
    if hours <= MOST_BACKUP_HOURS:
        yield sound(text)
    else:
        # In production a timer makes them, so an old one means that it is broken.
        yield (warning if settings.EMBEDDED else failure)(text, mend)


def operator() -> Iterator[Finding]:
    values = {"NAME": settings.OPERATOR_NAME, "CONTACT": settings.OPERATOR_CONTACT}
    if unset := [f"KAGITOYNA_OPERATOR_{name}" for name, value in values.items() if not value]:
        text = "the privacy and terms pages do not say who runs the site, or how to reach them"
        yield warning(text, f"Set {' and '.join(unset)}, and restart the site.")
    else:
        yield sound(", ".join(values.values()))


def _room_in(directory: Path) -> Finding:
    free = shutil.disk_usage(directory).free
    text = f"{free / GB:.1f} GB free in {directory}"
    if free >= COMFORTABLY_FREE:
        return sound(text)
    mend = "Move old backups away, run `journalctl --vacuum-size=100M`, or enlarge the disk."
    return (failure if free < LEAST_FREE else warning)(text, mend)

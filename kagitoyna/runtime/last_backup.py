"""A note of the latest backup in the data directory, since the file itself may be moved away."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

NOTE = "last-backup"


class Backup(NamedTuple):
    at: float
    file: str


def note(file: Path) -> None:
    """The backup is good without its note, so a failure here is none."""
    path = settings.DATA_DIR / NOTE
    with suppress(OSError):
        # One that root left could not be written over.
        path.unlink(missing_ok=True)
        path.write_bytes(os.fsencode(file.resolve()))


def find() -> Backup | None:
    """The nightly files count too: an earlier version wrote them without a note."""
    nightly = settings.DATA_DIR.glob("backup-*.jsonl.gz")
    found = [Backup(file.stat().st_mtime, str(file)) for file in nightly]
    if (path := settings.DATA_DIR / NOTE).exists():
        found.append(Backup(path.stat().st_mtime, path.read_text(errors="replace")))
    return max(found, default=None)

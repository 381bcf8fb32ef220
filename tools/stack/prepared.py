"""Migrating and collecting take longer than most tests, so a run of many sites does them once."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.stack.servers import ROOT

# Names a directory that the processes of one run share. Without it, each site prepares itself.
SHARED = "PREPARED_SITE"


def copy_to(data_dir: Path, *, with_database: bool) -> None:
    """Adds the static files and an empty SQLite database, where `data_dir` lacks them."""
    if SHARED not in os.environ:
        return
    source = _prepared(Path(os.environ[SHARED]))
    if not (data_dir / "static").exists():
        shutil.copytree(source / "static", data_dir / "static")
    if with_database and not any(data_dir.glob("*.sqlite3")):
        for file in source.glob("*.sqlite3*"):
            shutil.copy(file, data_dir)


def _prepared(directory: Path) -> Path:
    with (directory / "preparing.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (directory / "static/.fingerprint").exists():
            settings = {"DJANGO_SETTINGS_MODULE": "kagitoyna.settings", "DATABASE_URL": ""}
            settings |= {"REDIS_URL": "", "KAGITOYNA_DATA_DIR": str(directory)}
            command = [sys.executable, str(ROOT / "manage.py"), "prepare"]
            subprocess.run(command, env=os.environ | settings, check=True, capture_output=True)
    return directory

"""Follows docs/architecture.md in a copy of the project, with the game in new_game/."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.stack.servers import ROOT

GAME = Path(__file__).parent / "new_game"
PARTS = ("accounts", "clubs", "games", "kagitoyna", "templates", "tests", "tools", "tournaments")


def run(project, *arguments):
    # Its own settings, on SQLite, whatever this run has.
    outer = ("DJANGO_", "KAGITOYNA_", "PYTEST_", "DATABASE_URL", "REDIS_URL")
    environment = {name: text for name, text in os.environ.items() if not name.startswith(outer)}
    environment["KAGITOYNA_DATA_DIR"] = str(project / "data")
    done = subprocess.run(
        [sys.executable, *arguments], cwd=project, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-2000:]
    return done.stdout


@pytest.mark.browser
def test_a_game_is_three_folders_and_a_line(tmp_path):
    for part in PARTS:
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("node_modules"))
    for file in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / file, tmp_path)

    for layer in ("rules", "bots", "tables"):
        shutil.copytree(GAME / "games" / layer / "kisa_el", tmp_path / "games" / layer / "kisa_el")
    catalogue = tmp_path / "games/catalogue.py"
    listed = catalogue.read_text("utf-8").replace('",\n)\n', '",\n    "kisa-el",\n)\n', 1)
    catalogue.write_text(listed, "utf-8")
    with (tmp_path / "kagitoyna/locale/tr/LC_MESSAGES/django.po").open("ab") as turkish:
        turkish.write((GAME / "turkish.po").read_bytes())
    run(tmp_path, "-m", "tools.messages")

    shutil.copytree(GAME / "tests", tmp_path / "tests", dirs_exist_ok=True)
    suites = ["tests/games", "tests/replays", "tests/browser/test_kisa_el.py"]
    passed = run(tmp_path, "-m", "pytest", "-v", "--tb=short", "-k", "kisa or seam", *suites)
    assert "[kisa-el] PASSED" in passed

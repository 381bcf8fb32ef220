import os
import shutil
import subprocess
import sys

from tools.stack.servers import ROOT

PROBE = """
from games.bots.compiler import entry_point
from games.rules.yanik.values import LIMIT

@entry_point
def limit():
    return LIMIT

print(limit(), "cached" if limit.stats.cache_hits else "compiled")
"""


def test_the_cache_is_used_until_a_constant_of_its_own_games_rules_changes(tmp_path):
    leave_out = shutil.ignore_patterns("__pycache__", "*.npz")
    for package in ("games/bots", "games/rules"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=leave_out)
    (tmp_path / "games/__init__.py").touch()
    shutil.copy(ROOT / "games/catalogue.py", tmp_path / "games")
    (tmp_path / "games/bots/yanik/probe.py").write_text(PROBE)

    def run():
        command = [sys.executable, "-c", "import games.bots.yanik.probe"]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "compiled")}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    assert run() == "100 compiled"
    (tmp_path / "games/rules/batak/more.py").write_text("MORE = 1\n")
    assert run() == "100 cached"
    with (tmp_path / "games/rules/yanik/values.py").open("a") as values:
        values.write("LIMIT = 151\n")
    assert run() == "151 compiled"

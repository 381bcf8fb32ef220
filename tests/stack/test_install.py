"""The package, installed outside the checkout. Building it fetches hatchling from the index."""

import os
import shutil
import signal
import site
import subprocess
import sys
import venv

import pytest

from tests.stack import visitor
from tools.stack import Stack
from tools.stack.process import is_alive, wait_for
from tools.stack.servers import ROOT

pytestmark = pytest.mark.skipif(
    not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs git and a clone"
)
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(directory):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", directory, ROOT)
    return next(directory.glob("*.whl"))


def git_url(directory):
    return f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"


def files_in(directory):
    return {path for path in directory.rglob("*") if "__pycache__" not in path.parts}


@pytest.mark.parametrize(("source", "game"), [(wheel, "yanik"), (git_url, "batak")])
def test_the_installed_site_plays_a_match(tmp_path, source, game):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    run(*PIP, "--python", home / "bin/python", "install", "--no-deps", source(tmp_path))
    (packages,) = home.glob("lib/*/site-packages")
    # The dependencies are borrowed from the environment that runs the tests.
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    installed = files_in(packages)
    with Stack([str(home / "bin/kagitoyna")], KAGITOYNA_PACE="0", PYTHONPATH="") as stack:
        stack.start_embedded()
        server = stack.processes["web"]
        wait_for(lambda: len(server.family()) == 2, "the compiler")
        compiler = server.family()[1]
        with visitor.browser(server.port) as web:
            page = visitor.play_quick_match(web, game)
        assert "data-match-over" in page.text and "Yazboz" in page.text
        assert "Traceback" not in server.output()
        wait_for((stack.directory / "data/compiled").exists, "Numba's cache in the data directory")
        os.kill(server.child.pid, signal.SIGKILL)
        wait_for(lambda: not is_alive(compiler), "the compiler to follow its parent", 20)
    assert files_in(packages) == installed

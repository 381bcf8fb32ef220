"""The site on the lowest versions that pyproject.toml allows.

It installs them, so bin/test runs it only by name: `bin/test tests/release/floors.py`.
"""

import json
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.stack import visitor
from tools.stack import Stack
from tools.stack.process import wait_for
from tools.stack.servers import ROOT


@pytest.fixture(scope="module")
def lowest(tmp_path_factory):
    """Makes a stack that runs on them."""
    home = tmp_path_factory.mktemp("floors")
    python, uv = str(home / "venv/bin/python"), [find_uv_bin(), "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, home / "venv"], check=True)
    wanted = ["--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml"]
    subprocess.run([*uv, "pip", "install", "--python", python, *wanted], check=True)
    # Another Numba would overwrite the cache in the checkout.
    settings = {"KAGITOYNA_PACE": "0", "NUMBA_CACHE_DIR": str(home / "compiled")}
    return lambda: Stack([python, str(ROOT / "manage.py")], **settings)


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_usta_is_compiled_and_plays_a_hand(lowest, game):
    with lowest() as stack:
        record = stack.run("simulate", "--game", game, "--hands", "1", "--bots", "usta")
    assert json.loads(record)["result"]["finished"]


@pytest.mark.parametrize(("way", "game"), [("embedded", "yanik"), ("production", "batak")])
def test_a_visitor_registers_and_plays_a_hand(lowest, programs, way, game):
    with lowest() as stack:
        if way == "production":
            stack.start_services()
            stack.start_site(webs=1, slow_workers=0)
        else:
            stack.start_embedded()
        with visitor.browser(stack.web_ports[0]) as web:
            wait_for(lambda: web.get("/healthz").status_code == 200, "health", 60)
            form = {"username": "Işık", "password1": "kahve-ve-kagit-42", "email": "a@example.com"}
            form["csrfmiddlewaretoken"] = web.get("/accounts/signup/").cookies["csrftoken"]
            assert web.post("/accounts/signup/", data=form).raise_for_status().history
            assert "data-match-over" in visitor.play_quick_match(web, game).text
            web.get("/metrics").raise_for_status()
        assert "Matches checked: 1. " in stack.run("audit")
        for process in stack.named("web", "worker", "beat"):
            assert "Traceback" not in process.output(), process.output()[-3000:]

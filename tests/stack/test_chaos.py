import json
import subprocess
import sys

import pytest

from tools.stack.servers import ROOT

pytestmark = pytest.mark.stack


def test_nine_faults_lose_nothing(programs):
    # Other tests share the cores, so this asks that the tables recover, and not how fast.
    command = [sys.executable, "-m", "tools.chaos", "--short", "--stall", "40"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as chaos:
        try:
            output = chaos.communicate()[0]
        finally:
            chaos.terminate()
    assert chaos.returncode == 0, output
    report = json.loads(output.splitlines()[-1])
    assert report["faults"] == 9 and report["accepted_moves"] > 100
    assert report["clocks_given_back"] > 0

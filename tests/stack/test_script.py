import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tools.stack.process import is_alive
from tools.stack.servers import ROOT

pytestmark = pytest.mark.stack


def test_the_stack_is_on_loopback_and_ctrl_c_leaves_nothing(programs):
    command = [sys.executable, "-m", "tools.stack", "--webs=1"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as script:
        try:
            printed = script.stdout.readline() + script.stdout.readline()
            family = psutil.Process(script.pid).children(recursive=True)
            pids = {member.pid for member in family}
            listening = [
                each.laddr.ip
                for each in psutil.net_connections()
                if each.pid in pids and each.status == psutil.CONN_LISTEN
            ]
        finally:
            script.send_signal(signal.SIGINT)
            script.communicate()
    assert listening == ["127.0.0.1"] * 3
    assert script.returncode == 130
    assert not any(map(is_alive, family))
    assert not Path(re.search("The logs are in (.*)", printed)[1]).exists()

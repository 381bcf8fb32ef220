import os
import subprocess
import sys

import pytest

from tools.stack.servers import ROOT

pytestmark = pytest.mark.stack


def test_a_phone_in_another_network_namespace_uses_a_laptop_with_no_internet(tmp_path):
    as_root = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
    unshare = ["unshare", *as_root, "--net"]
    settings = {
        "DJANGO_SETTINGS_MODULE": "kagitoyna.settings",
        "KAGITOYNA_DATA_DIR": str(tmp_path),
        "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin",
    }
    try:
        subprocess.run([*unshare, "ip", "link"], env=settings, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        pytest.skip(f"needs network namespaces and iproute2: {error}")
    command = [*unshare, sys.executable, "-m", "tests.stack.two_hosts", "laptop"]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | settings, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stdout) == (0, "the phone is done\n"), done.stderr[-4000:]

import os
import subprocess
import sys

import pytest

from tools.stack.servers import ROOT

pytestmark = pytest.mark.stack

# Whoever lacks the privilege may have it inside a user namespace of their own.
WAYS = (["unshare", "--net"], ["unshare", "--user", "--map-root-user", "--net"])


def way_to_a_namespace(environment):
    for way in WAYS:
        try:
            cable = [*way, "ip", "link", "add", "type", "veth"]
            subprocess.run(cable, env=environment, check=True, capture_output=True, text=True)
            return way
        except (OSError, subprocess.CalledProcessError) as error:
            cause = getattr(error, "stderr", error)
    pytest.skip(f"needs network namespaces and iproute2: {cause}")


def test_a_phone_in_another_network_namespace_uses_a_laptop_with_no_internet(tmp_path):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "kagitoyna.settings",
        "KAGITOYNA_DATA_DIR": str(tmp_path),
        "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin",
    }
    laptop = [sys.executable, "-m", "tests.stack.two_hosts", "laptop"]
    command = [*way_to_a_namespace(environment), *laptop]
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stdout) == (0, "the phone is done\n"), done.stderr[-4000:]

"""A laptop and a phone, each in a network namespace that has only the cable between them.

`laptop` must be started in a namespace of its own, and makes the phone's.
"""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import segno
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tools.stack import MANAGE
from tools.stack.process import Process, wait_for

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"
SITE = f"http://{LAPTOP}:8000"


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


def browser(site):
    return httpx.Client(
        base_url=site, headers={"Origin": site}, trust_env=False, follow_redirects=True, timeout=60
    )


def submit(web, path, **fields):
    web.get(path).raise_for_status()
    page = web.post(path, data={"csrfmiddlewaretoken": web.cookies["csrftoken"], **fields})
    assert page.history, page.text
    return page.raise_for_status()


def laptop():
    ip("link set lo up")
    command = ["unshare", "--net", sys.executable, "-m", __spec__.name, "phone"]
    phone = subprocess.Popen(command, stdin=subprocess.PIPE, text=True)
    own = Path("/proc/self/ns/net").readlink()
    wait_for(lambda: Path(f"/proc/{phone.pid}/ns/net").readlink() != own, "the phone", 20)
    ip(f"link add laptop type veth peer name phone netns {phone.pid}")
    ip(f"address add {LAPTOP}/24 dev laptop")
    ip("link set laptop up")
    log = Path(os.environ["KAGITOYNA_DATA_DIR"]) / "serve.log"
    site = Process("the site", [*MANAGE, "serve", "--lan"], log, ready=f"open {SITE}/")
    site.start()
    try:
        wait_for(site.is_ready, "the site")
        segno.make_qr(f"{SITE}/").terminal(code := io.StringIO(), compact=True)
        assert code.getvalue() in site.output()
        page = submit(browser("http://localhost:8000"), "/yazboz/", game="yanik", hands=3)
        links = re.findall(r'data-link="([^"]+)"', page.text)
        assert [link.startswith(f"{SITE}/yazboz/") for link in links] == [True, True]
        phone.communicate(json.dumps(links))
        assert phone.returncode == 0, site.output()
        assert re.findall(r" ERROR (\S+):", site.output()) == ["django.security.DisallowedHost"]
    finally:
        site.stop()


def phone():
    ip("link set lo up")
    wait_for(lambda: "phone" in Path("/proc/self/net/dev").read_text(), "the cable", 20)
    ip(f"address add {PHONE}/24 dev phone")
    ip("link set phone up")
    read, write = json.load(sys.stdin)
    web = browser(SITE)
    page = web.get(read).raise_for_status()
    assert "upgrade-insecure-requests" not in page.headers["Content-Security-Policy"]
    for asset in re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page.text):
        assert asset.startswith("/") and web.get(asset).status_code == 200, asset
    address = f"ws://{LAPTOP}:8000" + re.search(r'ws-connect="([^"]+)"', page.text)[1]
    with connect(address, origin=SITE, proxy=None) as socket:
        line = {"id": "first-hand", "number": 0, "line": {"penalties": [0, 54, 10, 14]}}
        web.post(f"{write}change/", json=line).raise_for_status()
        assert json.loads(socket.recv(30)) == {"poke": "pad"}
    with pytest.raises(InvalidStatus):
        connect(address, origin="http://example.org", proxy=None)
    assert web.get("/", headers={"Host": "example.org"}).status_code == 400
    assert web.get("/metrics").status_code == 403
    submit(web, "/accounts/signup/", username="Işık", password1="Çay-demli-77")
    assert web.get("/tournaments/new/").url.path == "/tournaments/new/"
    print("the phone is done")


if __name__ == "__main__":
    {"laptop": laptop, "phone": phone}[sys.argv[1]]()

"""The production processes, behind deploy/nginx.conf."""

import asyncio
import json
import re
import shutil
import ssl
import subprocess
import sys
import time

import httpx
import pytest

from accounts import sockets
from kagitoyna.core import socket_places
from tests.stack import visitor
from tools.players.wire import dial
from tools.stack.process import StackError, free_port, wait_for
from tools.stack.servers import ROOT

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def tls(stack):
    stack.environment |= {"KAGITOYNA_HTTPS": "1", "KAGITOYNA_PROXIES": "127.0.0.1"}
    with pytest.raises(StackError, match="run `kagitoyna prepare` first"):
        stack.run("web")
    stack.start_site()
    stack.start_nginx()
    return ssl.create_default_context(cafile=stack.directory / "nginx/fullchain.pem")


@pytest.fixture
def web(stack, tls):
    with visitor.browser(stack.processes["nginx"].port, tls) as client:
        yield client


def directly(port, path):
    return httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False, timeout=60)


def test_a_match_is_played_through_nginx(stack, web, tls):
    page = visitor.play_quick_match(web, "batak", tls)
    assert "data-match-over" in page.text
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in web.cookies.jar)
    style = web.get(next(asset for asset in visitor.assets_of(page) if asset.endswith(".css")))
    assert "immutable" in style.headers["Cache-Control"]
    metrics = [directly(port, "/metrics").text for port in stack.web_ports]
    moves = [re.search(r"^kagitoyna_move_seconds_count (.*)", text, re.M) for text in metrics]
    assert sum(float(found[1]) for found in moves) >= 14
    assert re.search(r'lateness_seconds_count{kind="bot"} [1-9]', metrics[0])


def test_the_log_is_json_and_has_the_visitors_own_address(stack, tls):
    elsewhere = httpx.HTTPTransport(verify=tls, local_address="127.0.0.2")
    url = f"https://127.0.0.1:{stack.processes['nginx'].port}/metrics"
    with httpx.Client(transport=elsewhere, timeout=60, trust_env=False) as client:
        assert client.get(url, headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 403
    lines = "".join(process.output() for process in stack.named("web")).splitlines()
    refusals = [entry for entry in map(json.loads, lines) if entry.get("status_code") == 403]
    assert [entry["address"] for entry in refusals] == ["127.0.0.2"]


def test_a_persons_sockets_are_counted_over_all_processes(stack, web):
    web.get("/play/batak/")
    page = web.post("/play/batak/", data={"csrfmiddlewaretoken": web.cookies["csrftoken"]})

    async def first_frames():
        held, frames = [], []
        for number in range(socket_places.SOCKETS_A_PERSON + 1):
            port = stack.web_ports[number % 2]
            held.append(await dial(port, f"/ws{page.url.path}", web.cookies["sessionid"]))
            frames.append(next(iter(json.loads(await held[-1].recv()))))
        await held[-1].wait_closed()
        assert held[-1].close_code == sockets.TOO_MANY
        await asyncio.gather(*(socket.close() for socket in held))
        return frames

    assert asyncio.run(first_frames()) == ["now"] * socket_places.SOCKETS_A_PERSON + ["refused"]


def test_without_redis_pages_work_and_afterwards_pushes_come_again(stack, web):
    port = stack.web_ports[0]
    lobby = re.search(r'ws-connect="([^"]+)"', web.get("/lobby/").text)[1]
    token = {"csrfmiddlewaretoken": web.get("/play/batak/").cookies["csrftoken"]}

    async def hear_of_a_new_room():
        before = await dial(port, lobby)
        stack.processes["redis"].stop()
        assert directly(port, "/healthz").json()["channel_layer"] is False
        assert "/table/" in web.post("/play/yanik/", data=token).raise_for_status().url.path
        meanwhile = await dial(port, lobby)
        stack.start(stack.processes["redis"])
        heard = asyncio.gather(before.recv(), meanwhile.recv())
        async with asyncio.timeout(60):
            while not heard.done():
                for game in ("batak", "yanik"):
                    web.post(f"/play/{game}/now/", data=token).raise_for_status()
                await asyncio.wait([heard], timeout=1)
        await asyncio.gather(before.close(), meanwhile.close())
        return heard.result()

    frames = map(json.loads, asyncio.run(hear_of_a_new_room()))
    assert [bool(frame["lists"]["waiting"]) for frame in frames] == [True, True]
    wait_for(lambda: directly(port, "/healthz").status_code == 200, "health")


def test_a_worker_gives_hints_and_no_web_process_loads_the_coach(stack, web):
    token = {"csrfmiddlewaretoken": web.get("/play/batak/").cookies["csrftoken"]}
    table = web.post("/play/batak/", data=token).url.path

    def ask():
        return web.post(f"{table}hint/", data=token, headers={"HX-Request": "true"})

    wait_for(lambda: time.sleep(2) or ask().status_code == 200, "a hint")
    assert "data-for-version" in ask().text
    for daphne in stack.named("web"):
        assert not [part for part in daphne.family()[0].memory_maps() if "llvmlite" in part.path]


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL"])
def test_a_server_that_is_not_there_is_named(stack, name):
    wrong = re.sub(r":\d+/", f":{free_port()}/", stack.environment[name])
    with pytest.raises(StackError, match=f"CommandError: {name}"):
        stack.run("worker", **{name: wrong})


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_systemd_units_are_sound(tmp_path):
    for unit in (ROOT / "deploy/systemd").iterdir():
        text = unit.read_text().replace("/opt/kagitoyna/bin/kagitoyna", sys.executable)
        (tmp_path / unit.name).write_text(text)
    command = ["systemd-analyze", "verify", "--man=no", *tmp_path.iterdir()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "kagitoyna" not in done.stderr, done.stderr

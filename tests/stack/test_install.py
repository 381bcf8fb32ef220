"""The package installed outside the checkout, and the steps of docs/deployment.md.

Building the package fetches hatchling from the index.
"""

import os
import re
import shutil
import signal
import site
import subprocess
import sys
import venv
from pathlib import Path

import psycopg
import pytest

from tests.stack import visitor
from tools.stack import Stack
from tools.stack.process import StackError, is_alive, wait_for
from tools.stack.servers import ROOT, program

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
            # The picture needs the fonts, and the form its own templates and static files.
            code = page.url.path.split("/")[2]
            assert web.get(f"/replay/{code}/result.png").content.startswith(b"\x89PNG")
            assert "scorepads/pad." in web.get("/yazboz/").text
        assert "data-match-over" in page.text and "Yazboz" in page.text
        assert "Traceback" not in server.output()
        wait_for((stack.directory / "data/compiled").exists, "Numba's cache in the data directory")
        os.kill(server.child.pid, signal.SIGKILL)
        wait_for(lambda: not is_alive(compiler), "the compiler to follow its parent", 20)
    assert files_in(packages) == installed


def steps():
    manual = (ROOT / "docs/deployment.md").read_text()
    return re.findall(r"```sh\n(.*?)```", manual, re.S)


def step_with(words):
    (step,) = [step for step in steps() if words in step]
    return step


def test_each_step_comes_after_what_it_needs():
    script = "".join(steps()).partition("SITE=")[2]
    needs = ["python3-venv", "-m venv", "adduser", "createdb", "/etc/kagitoyna.env", "-y postfix"]
    needs += ["certbot certonly", "deploy/nginx.conf", "nginx -t", "enable --now", "doctor"]
    places = [script.index(words) for words in needs]
    assert places == sorted(places)
    assert all(list(ROOT.glob(path)) for path in re.findall(r"deploy/\S+", script))
    nginx = (ROOT / "deploy/nginx.conf").read_text()
    assert f"root {re.search(r'--webroot -w ([/a-z]+)', script)[1]};" in nginx
    assert re.findall(r"listen (\d+)", nginx) == re.findall(r"listen \[::\]:(\d+)", nginx)


def test_nginx_drops_an_idle_connection_before_daphne_does():
    upstream = re.search(r"upstream .*?}", (ROOT / "deploy/nginx.conf").read_text(), re.S)[0]
    assert int(re.search(r"keepalive_timeout (\d+)s;", upstream)[1]) < 60


def as_postgres(stack, script):
    """Runs lines that the manual gives to `runuser -u postgres`."""
    with psycopg.connect(f"{stack.postgres_url}/postgres") as connection:
        info = connection.info
        login = {"PGHOST": info.host, "PGPORT": str(info.port), "PGUSER": info.user}
        login |= {
            "PGPASSWORD": info.password,
            "PATH": str(Path(program("initdb")).resolve().parent),
        }
    run("/bin/sh", "-ec", script.replace("runuser -u postgres -- ", ""), env=login)


def settings_of_step_four(directory):
    script = step_with("SITE=kagitoyna") + step_with("install -m 640")
    script = script.replace(" -g kagitoyna", "").replace("/usr/local/bin/", "/etc/")
    script = f"{script}set -a; . /etc/kagitoyna.env; env".replace("/etc/", f"{directory}/")
    lines = run("/bin/sh", "-ec", script, cwd=ROOT, env={"PATH": os.environ["PATH"]}).splitlines()
    written = dict(line.split("=", 1) for line in lines if line.startswith("KAGITOYNA_"))
    del written["KAGITOYNA_DATA_DIR"]
    return written


@pytest.mark.stack
def test_the_manual_gives_a_sound_site_on_a_server_with_no_locale(stack, tmp_path):
    no_locale = "UPDATE pg_database SET encoding = pg_char_to_encoding('SQL_ASCII')"
    as_postgres(stack, f'psql postgres -c "{no_locale}"; dropdb kagitoyna; createdb kagitoyna')
    for command in ("prepare", "doctor"):
        with pytest.raises(StackError, match=r"(?s)SQL_ASCII.*--encoding UTF8"):
            stack.run(command)
    as_postgres(stack, "dropdb kagitoyna\n" + step_with("createdb").splitlines()[-1])
    stack.environment |= settings_of_step_four(tmp_path)
    stack.start_site(webs=1)
    stack.run("backup", "first.jsonl.gz")
    with psycopg.connect(stack.environment["DATABASE_URL"], autocommit=True) as database:
        sweep = "FROM matches_pulse WHERE name = 'sweep'"
        wait_for(lambda: database.execute(f"SELECT 1 {sweep}").fetchone(), "a sweep")
        found = stack.run("doctor")
        assert "Örnek Briç Kulübü" in found and "beat keeps the schedule" in found
        assert set(re.findall(r"^warn +(\w+)", found, re.M)) <= {"mail", "disk"}

        for name in ("beat", "slow1"):
            stack.processes[name].stop()
        wait_for(lambda: not database.execute(f"DELETE {sweep}").rowcount, "the last sweep")
    with pytest.raises(StackError, match=r"(?s)restart kagitoyna-slow@1.*restart kagitoyna-beat"):
        stack.run("doctor")
    for name in ("postgres", "redis"):
        stack.processes[name].freeze(True)
    with pytest.raises(StackError, match=r"(?s)FAIL +database.*FAIL +redis.*failures: 2"):
        stack.run("doctor")

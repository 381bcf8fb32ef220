"""The servers around the site, each with its files in a directory and its port on loopback."""

import os
import pwd
import shutil
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tools.stack.process import Process, StackError, free_port

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = {
    "postgres": "postgresql",
    "initdb": "postgresql",
    "redis-server": "redis-server",
    "nginx": "nginx",
    "pgbouncer": "pgbouncer",
    "openssl": "openssl",
}
POOL_MODES = ("transaction", "session")
MIME_TYPES = "text/css css; text/javascript js; image/svg+xml svg; image/png png;"


def program(name: str) -> str:
    # Debian keeps PostgreSQL's programs, and nginx, off an ordinary user's PATH.
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    places = os.pathsep.join([os.environ.get("PATH", ""), *map(str, versions), "/usr/sbin"])
    if found := shutil.which(name, path=places):
        return found
    raise StackError(f"needs the program {name} (Debian: apt-get install {PACKAGES[name]})")


def postgres(directory: Path, password: str, options: Sequence[str] = ()) -> Process:
    home, port = directory / "postgres", free_port()
    home.mkdir(mode=0o700)
    (home / "password").write_text(password)
    user = _not_as_root(home)
    create = ["--username=kagitoyna", "--auth=scram-sha-256", "--pwfile=password", "--no-sync"]
    _run([program("initdb"), *create, "--encoding=UTF8", "--locale=C", "data"], **user)
    settings = [f"port={port}", "listen_addresses=127.0.0.1", "unix_socket_directories=", *options]
    return Process(
        "postgres",
        [program("postgres"), "-D", "data", *(f"--{setting}" for setting in settings)],
        directory / "postgres.log",
        ready="ready to accept connections",
        port=port,
        # Without a checkpoint, as in a crash.
        stop_signal=signal.SIGQUIT,
        **user,
    )


def pgbouncer(directory: Path, postgres_port: int, password: str, mode: str) -> Process:
    """deploy/pgbouncer.ini itself, with its ports, paths and mode changed."""
    home, port = directory / "pgbouncer", free_port()
    home.mkdir(mode=0o700)
    changes = {
        "port=5432": f"port={postgres_port}",
        "listen_port = 6432": f"listen_port = {port}",
        "/etc/pgbouncer/userlist.txt": "userlist.txt",
        "pool_mode = transaction": f"pool_mode = {mode}",
    }
    (home / "pgbouncer.ini").write_text(_deployed("pgbouncer.ini", changes))
    (home / "userlist.txt").write_text(f'"kagitoyna" "{password}"\n')
    command, log = [program("pgbouncer"), "pgbouncer.ini"], directory / "pgbouncer.log"
    return Process("pgbouncer", command, log, ready="process up", port=port, **_not_as_root(home))


def redis(directory: Path, password: str) -> Process:
    port, config = free_port(), directory / "redis.conf"
    config.touch(mode=0o600)
    config.write_text(f'bind 127.0.0.1\nport {port}\nsave ""\nrequirepass {password}\n')
    command = [program("redis-server"), config]
    log = directory / "redis.log"
    return Process("redis", command, log, ready="Ready to accept", port=port, cwd=directory)


def nginx(directory: Path, web_ports: Sequence[int], static_root: Path) -> Process:
    """deploy/nginx.conf itself, with its addresses and paths changed and a throw-away key."""
    home, port = directory / "nginx", free_port()
    home.mkdir(mode=0o700)
    certify(home)
    changes = {
        "127.0.0.1:8001": f"127.0.0.1:{web_ports[0]}",
        "127.0.0.1:8002": f"127.0.0.1:{web_ports[-1]}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        # Many containers have no IPv6, not even on loopback.
        "listen [::]": "# listen [::]",
        "/etc/letsencrypt/live/kagitoyna.example": str(home),
        "/var/lib/kagitoyna/static": str(static_root),
    }
    site = _deployed("nginx.conf", changes)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (home / "nginx.conf").write_text(
        f"{'user root;' if os.geteuid() == 0 else ''} daemon off; pid nginx.pid;\n"
        "events { worker_connections 1000; }\n"
        f"http {{ access_log off; types {{ {MIME_TYPES} }}\n"
        f"{''.join(f'{kind}_temp_path {kind}; ' for kind in kinds)}\n{site}}}\n"
    )
    return Process(
        "nginx",
        [program("nginx"), "-p", home, "-c", "nginx.conf", "-e", "stderr"],
        directory / "nginx.log",
        ready="",
        port=port,
        stop_signal=signal.SIGTERM,
    )


def certify(home: Path) -> None:
    """Writes fullchain.pem, which vouches for 127.0.0.1 and for itself, and privkey.pem."""
    subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    _run([program("openssl"), "req", "-x509", *key, *subject], cwd=home)


def _deployed(name: str, changes: dict[str, str]) -> str:
    text = (ROOT / "deploy" / name).read_text()
    for written, wanted in changes.items():
        if written not in text:
            raise StackError(f"deploy/{name} no longer says {written}")
        text = text.replace(written, wanted)
    return text


def _not_as_root(home: Path) -> dict[str, Any]:
    """Popen's options for a server that refuses to run as root. `home` becomes its own."""
    if os.geteuid() != 0:
        return {"cwd": home}
    nobody = pwd.getpwnam("nobody")
    for path in (home, *home.iterdir()):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"cwd": home, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _run(command: list[str], **options: Any) -> None:
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise StackError(f"{command[0]} failed:\n{done.stderr}")

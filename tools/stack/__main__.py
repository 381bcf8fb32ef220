"""Run the production stack on loopback until Ctrl-C, on a database that is then thrown away."""

import shlex
import subprocess
import time
from argparse import REMAINDER, ArgumentParser

from games.offline.console import whole_number
from tools.stack import Stack, script, servers
from tools.stack.process import StackError


def main() -> int:
    parser = ArgumentParser(prog="bin/stack", description=__doc__)
    parser.add_argument("--webs", type=whole_number(1, 4), default=2, help="daphnes")
    parser.add_argument("--workers", type=whole_number(1, 4), default=1)
    parser.add_argument("--nginx", action="store_true", help="behind deploy/nginx.conf, with TLS")
    parser.add_argument("--pgbouncer", action="store_true", help="through deploy/pgbouncer.ini")
    parser.add_argument(
        "--pool-mode", choices=servers.POOL_MODES, help="of PgBouncer (transaction)"
    )
    parser.add_argument(
        "--bare", action="store_true", help="only PostgreSQL, without syncs to disk, and Redis"
    )
    parser.add_argument("command", nargs=REMAINDER, help="run this with the settings, then stop")
    options = parser.parse_args()
    if options.bare and options.nginx:
        parser.error("--nginx needs the site, which --bare leaves out")
    behind = {"KAGITOYNA_HTTPS": "1", "KAGITOYNA_PROXIES": "127.0.0.1"} if options.nginx else {}
    with Stack() as stack:
        stack.environment |= behind
        stack.start_services(["fsync=off"] if options.bare else [])
        if options.pgbouncer or options.pool_mode:
            stack.start_pgbouncer(options.pool_mode or "transaction")
        if not options.bare:
            stack.start_site(options.webs, options.workers)
            urls = [f"http://127.0.0.1:{port}/" for port in stack.web_ports]
            if options.nginx:
                urls = [f"https://127.0.0.1:{stack.start_nginx().port}/"]
            print("KagitOyna is at", " and ".join(urls))
        print("The logs are in", stack.directory)
        print("For manage.py in another shell: .", _write_settings(stack), flush=True)
        if command := options.command[options.command[:1] == ["--"] :]:
            try:
                return subprocess.run(command, env=stack.environment).returncode
            except OSError as error:
                raise StackError(f"cannot run {command[0]}: {error.strerror}") from None
        while all(process.running for process in stack.processes.values()):
            time.sleep(0.5)
        ended = next(process for process in stack.processes.values() if not process.running)
        raise StackError(f"{ended.name} ended:\n{ended.output()[-3000:]}")


def _write_settings(stack: Stack) -> str:
    path = stack.directory / "settings.sh"
    path.touch(mode=0o600)
    path.write_text(
        "".join(
            f"export {name}={shlex.quote(value)}\n"
            for name, value in stack.environment.items()
            if name.startswith(("KAGITOYNA_", "DATABASE_URL", "REDIS_URL"))
        )
    )
    return str(path)


script.run(main)

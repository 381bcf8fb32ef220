"""Fills a site, kills it in mid-play, and stores it in three forms. Run by `capture`."""

import asyncio
import gzip
import json
import sqlite3
import subprocess
import sys
from pathlib import Path

from tests.stack import visitor
from tools.players.table import Table
from tools.players.wire import Ticket
from tools.stack import Stack, script, servers
from tools.stack.process import wait_for

SECRET_KEY = "the-key-of-a-sample-site-which-protects-nothing-0123456789"


def main(into):
    with Stack(KAGITOYNA_PACE="0", KAGITOYNA_SECRET_KEY=SECRET_KEY) as stack:
        stack.run("prepare")
        script.join(stack.environment)
        import population

        facts, downloads = population.fill()
        stack.start_embedded()
        port = stack.web_ports[0]
        with visitor.browser(port) as web:
            wait_for(lambda: web.get("/healthz").status_code == 200, "health")
        facts["downloads"] = [
            {"url": url, "as": name, "answer": download(port, url, facts["sessions"][name])}
            for name, url in downloads
        ]
        asyncio.run(kill_with_everyone_seated(stack, facts))
        population.keep_logins_from_expiring()
        facts["secret_key"] = SECRET_KEY
        (into / "site.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")

        stack.run("audit")
        stack.run("backup", "--force", str(into / "backup.jsonl.gz"))
        database = sqlite3.connect(stack.directory / "data/kagitoyna.sqlite3")
        database.execute("VACUUM INTO ?", [str(whole := stack.directory / "whole.sqlite3")])
        store(into / "sqlite3.gz", whole.read_bytes())

        stack.start_services()
        stack.run("restore", str(into / "backup.jsonl.gz"))
        command = [
            servers.program("pg_dump"),
            "--inserts",
            "--no-owner",
            stack.environment["DATABASE_URL"],
        ]
        lines = subprocess.check_output(command).splitlines(keepends=True)
        # Without psql's own commands, any client can run it.
        store(into / "postgresql.sql.gz", b"".join(x for x in lines if not x.startswith(b"\\")))


def download(port, url, session):
    with visitor.browser(port) as web:
        web.cookies["sessionid"] = session
        answer = web.get(url).raise_for_status()
    return answer.text.splitlines()[0].split(";") if url.endswith(".csv") else answer.json()


async def kill_with_everyone_seated(stack, facts):
    tables = [
        await Table.open(
            [Ticket(at["code"], at["game"], facts["sessions"][name]) for name in at["players"]],
            stack.web_ports,
        )
        for at in facts["in_play"]
    ]
    await asyncio.sleep(2)
    stack.processes["web"].stop()
    for table in tables:
        await table.close()


def store(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

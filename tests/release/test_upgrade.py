"""A site that a release left in mid-play opens whole under today's code. `capture` made it."""

import asyncio
import gzip
import json
from pathlib import Path

import psycopg
import pytest

from tests.stack import visitor
from tools.players.table import Table
from tools.players.wire import Ticket
from tools.stack import Stack
from tools.stack.process import wait_for

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/site.json"))

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name),
]


@pytest.fixture
def facts(release):
    return json.loads((release / "site.json").read_text())


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.stack)])
def stack(request, facts):
    with Stack(KAGITOYNA_PACE="0", KAGITOYNA_SECRET_KEY=facts["secret_key"]) as running:
        if request.param == "postgresql":
            request.getfixturevalue("programs")
            running.start_services()
        yield running


def put_database_in_place(stack, release):
    if url := stack.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute(gzip.decompress((release / "postgresql.sql.gz").read_bytes()))
    else:
        (data := stack.directory / "data").mkdir()
        stored = gzip.decompress((release / "sqlite3.gz").read_bytes())
        (data / "kagitoyna.sqlite3").write_bytes(stored)


def values_in(backup):
    """By `table.column`, and in it by the row's first column."""
    values = {}
    for line in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()):
        if isinstance(line, dict):
            columns = [f"{line['table']}.{column}" for column in line.get("columns", ())]
            row_key = next((i for i, name in enumerate(columns) if name.endswith(".id")), 0)
        else:
            for column, value in zip(columns, line, strict=True):
                parsed = json.loads(value) if column == "matches_match.live" else value
                values.setdefault(column, {})[line[row_key]] = parsed
    return values


def check_nothing_is_lost(stack, release):
    stack.run("backup", str(file := stack.directory / "now.gz"))
    before, now = values_in(release / "backup.jsonl.gz"), values_in(file)
    assert before["disputes_ruling.reason"] and before["matches_loggedmove.move"]
    counted = now["matches_seat.statistics"]
    for name in ("bids_won", "bids_made"):
        now[f"matches_seat.{name}"] = {seat: each.get(name, 0) for seat, each in counted.items()}
    assert list(missing(before, now)) == []


def missing(old, new, path=""):
    """What a reader of `old` would not find in `new`, which may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from (
                missing(value, new[key], f"{path}.{key}") if key in new else [f"{path}.{key}"]
            )
    elif isinstance(old, list) and isinstance(new, list) and len(new) >= len(old):
        for index, value in enumerate(old):
            yield from missing(value, new[index], f"{path}[{index}]")
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"


def check_downloads(visit, facts):
    for stored in facts["downloads"]:
        answer, before = visit(stored["as"]).get(stored["url"]).raise_for_status(), stored["answer"]
        if stored["url"].endswith(".csv"):
            now = answer.text.splitlines()[0].split(";")
        elif "notices" in (now := answer.json()):
            # An upgrade may bring notices, and other words for the old ones.
            times = [{notice["at"] for notice in one.pop("notices")} for one in (before, now)]
            assert times[0] <= times[1]
            # These are cleared away with age.
            before["network_hashes_kept"] = []
        assert list(missing(before, now, stored["url"])) == []


def check_the_draft_is_laid(visit, facts):
    draft = facts["draft"]
    web, table = visit(draft["player"]), f"/table/{draft['code']}/"
    answer = visitor.send(web, table, {"type": "lay"})
    assert "done" in answer and "foul" not in answer, answer


async def play_out(stack, facts):
    async def play(at):
        tickets = [Ticket(at["code"], at["game"], facts["sessions"][one]) for one in at["players"]]
        table = await Table.open(tickets, stack.web_ports)
        while await table.move() is not None:
            pass
        await table.close()

    await asyncio.gather(*map(play, facts["in_play"]))


def test_the_database_is_migrated_and_played_on(stack, release, facts):
    put_database_in_place(stack, release)
    stack.run("prepare")
    check_nothing_is_lost(stack, release)
    if "DATABASE_URL" in stack.environment:
        stack.start_site(slow_workers=0)
    else:
        stack.start_embedded()

    with visitor.browser(stack.web_ports[0]) as web:

        def visit(name):
            web.cookies.clear()
            web.cookies["sessionid"] = facts["sessions"][name]
            return web

        wait_for(lambda: web.get("/healthz").status_code == 200, "a sweep")
        check_downloads(visit, facts)
        assert "Gerekçe." in visit("Işık").get(f"/disputes/{facts['ruled']}/").text
        assert visit("Hakem").get("/admin/disputes/case/").url.path == "/admin/disputes/case/"
        check_the_draft_is_laid(visit, facts)
        visitor.in_own_loop(play_out(stack, facts))

        export = f"/tournaments/{facts['tournament']}/export.json"
        wait_for(lambda: web.get(export).json()["phase"] == "finished", "the tournament's end", 60)
        assert [row["played"] for row in web.get(export).json()["standings"]] == [2] * 8
        wait_for(lambda: "kagitoyna_unpaid_results 0.0" in web.get("/metrics").text, "payouts", 60)
        records = {
            at["code"]: visit(at["players"][0]).get(f"/replay/{at['code']}/record.json").json()
            for at in facts["in_play"]
        }

        web.cookies.clear()
        web.get("/accounts/login/")
        form = {"login": "IŞIK", "password": facts["password"]}
        web.post("/accounts/login/", data={**form, "csrfmiddlewaretoken": web.cookies["csrftoken"]})
        assert web.get("/accounts/export/").json()["account"]["name"] == "Işık"

    def moves_of(record):
        return [move for deal in record["deals"] for move in deal["moves"]]

    assert {move["by"] for one in records.values() for move in moves_of(one)} == {"player", "bot"}
    openings = [
        move["melds"] for move in moves_of(records[facts["draft"]["code"]]) if "melds" in move
    ]
    assert openings[0] == facts["draft"]["melds"]
    assert "Matches checked: 10. Payouts pending: 0. Differences: 0." in stack.run("audit")
    assert not any("Traceback" in process.output() for process in stack.processes.values())


def test_the_backup_is_restored(stack, release):
    if "DATABASE_URL" in stack.environment:
        # As after `prepare`: the empty tables are newer than the backup.
        stack.run("migrate")
    stack.run("restore", str(release / "backup.jsonl.gz"))
    stack.run("migrate", "--check")
    check_nothing_is_lost(stack, release)
    assert "Matches checked: 6. Payouts pending: 0. Differences: 0." in stack.run("audit")

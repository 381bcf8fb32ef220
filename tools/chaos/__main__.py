"""Play matches and tournaments on loopback while the servers fail. Exits 0 if nothing is lost."""

import asyncio
import json
import random
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path

from games.offline.console import whole_number
from tools.stack import MANAGE, Stack, script
from tools.stack.servers import ROOT

GUARDS = {
    "commit": "PostgreSQL answers before a move is on disk",
    "sweep": "nothing picks up a lost task",
    "outage": "clocks run on through an outage",
}
CARELESS_POSTGRES = ("synchronous_commit=off", "wal_writer_delay=10s")
LONG_FAULTS = 1000
MOST_COMPLAINTS_SHOWN = 15


def main() -> int:
    parser = ArgumentParser(prog="bin/chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the faults' order and timing (1)")
    parser.add_argument("--faults", type=whole_number(1, 5000), help="60 by default")
    parser.add_argument("--short", action="store_true", help="4 tables, 8 entrants, 9 faults")
    parser.add_argument(
        "--long", action="store_true", help=f"{LONG_FAULTS} faults, several at once"
    )
    parser.add_argument(
        "--break",
        dest="guard",
        choices=GUARDS,
        help="take a guard out: " + "; ".join(f"{name}: {how}" for name, how in GUARDS.items()),
    )
    parser.add_argument(
        "--stall",
        type=whole_number(1, 120),
        default=10,
        help="seconds a table may stand still (10)",
    )
    parser.add_argument("--logs", type=Path, help="copy the servers' logs to this directory")
    options = parser.parse_args()
    tables, entrants, rounds, faults = (4, 8, 2, 9) if options.short else (20, 16, 3, 60)
    faults = LONG_FAULTS if options.long else faults
    broken = (sys.executable, "-m", "tools.chaos.broken", options.guard)
    manage = broken if options.guard else MANAGE
    with Stack(manage, KAGITOYNA_PACE="0.15", PYTHONPATH=str(ROOT)) as stack:
        stack.start_services(CARELESS_POSTGRES if options.guard == "commit" else ())
        stack.start_site(workers=2)
        script.join(stack.environment)
        # These need Django set up.
        from kagitoyna.runtime.workers import load_tasks
        from tools.chaos.hall import Hall
        from tools.chaos.run import run

        load_tasks()
        hall = Hall(tables, entrants, rounds, random.Random(options.seed))
        try:
            rng = random.Random(options.seed)
            count = options.faults or faults
            report = asyncio.run(run(stack, hall, count, rng, options.long, options.stall))
        finally:
            if options.logs:
                options.logs.mkdir(parents=True, exist_ok=True)
                for log in stack.directory.glob("*.log"):
                    shutil.copy(log, options.logs)
    for complaint in report["complaints"][:MOST_COMPLAINTS_SHOWN]:
        print("FAILED:", complaint)
    print(json.dumps(report | {"seed": options.seed, "complaints": len(report["complaints"])}))
    return 0 if report["ok"] else 1


script.run(main)

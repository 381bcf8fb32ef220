"""Start the site on loopback, play real matches over real sockets, and print figures as JSON."""

import asyncio
import gc
import json
import subprocess
import sys
import time
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from games.offline.console import whole_number
from tools.stack import Stack, script
from tools.stack.process import StackError

# The measurements by module. Each module gets a site of its own, and so a process of its own.
MODULES = {
    "production": ("tables", "ratio", "hands", "spectators"),
    "pages": ("pages",),
    "embedded": ("embedded", "bots"),
    "evening": ("tournament", "round_start", "storm", "lobby", "logins", "coach"),
    "embedded_evening": ("embedded_evening",),
    "upkeep": ("upkeep",),
}
NAMES = [name for names in MODULES.values() for name in names]
USUAL = ["tables", "ratio"]
SETS = {
    "evening": ["tournament", "storm", "lobby", "logins", "coach", "embedded_evening"],
    "all": [name for name in NAMES if name != "round_start"],
}


def main() -> int:
    parser = ArgumentParser(prog="bin/bench", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"any of {', '.join([*NAMES, *SETS])}; by default {' and '.join(USUAL)}",
    )
    parser.add_argument(
        "--seconds", type=whole_number(5, 120), default=30, help="of a measurement (30)"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - {*NAMES, *SETS}:
        parser.error(f"there is no measurement called {min(unknown)}")
    wanted = [each for name in options.names or USUAL for each in SETS.get(name, [name])]
    work = {module: [n for n in names if n in wanted] for module, names in MODULES.items()}
    work = {module: names for module, names in work.items() if names}
    figures: dict[str, Any] = {}
    for module, names in work.items():
        measure = _measure if len(work) == 1 else _measure_in_child
        figures = _merged(figures, measure(module, names, options.seconds))
    print(json.dumps(figures))
    return int(figures["errors"] > 0)


def _measure(module: str, names: list[str], seconds: int) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    is_evening = module.endswith("evening")
    with Stack(KAGITOYNA_PACE="1" if is_evening else "0") as stack:
        print(f"Starting a site for: {', '.join(names)}", flush=True)
        if module.startswith("embedded"):
            stack.start_embedded()
        else:
            stack.start_services()
            stack.start_site(slow_workers=int(is_evening or module == "pages"))
        script.join(stack.environment)
        measurements = import_module(f"tools.bench.{module}")
        stack.wait_until_quiet()
        # The clients' own pauses would be counted against the site.
        gc.freeze()
        gc.set_threshold(100_000)
        for name in names:
            began = time.monotonic()
            found = asyncio.run(getattr(measurements, name)(stack, seconds))
            print(f"{name} ({time.monotonic() - began:.0f} s)")
            print(*(f"  {key}: {value}" for key, value in found.items()), sep="\n", flush=True)
            figures = _merged(figures, found)
    return figures


def _measure_in_child(module: str, names: list[str], seconds: int) -> dict[str, Any]:
    command = [sys.executable, "-m", "tools.bench", f"--seconds={seconds}", *names]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            for line in child.stdout or ():
                if line.startswith("{"):
                    return dict(json.loads(line))
                print(line, end="", flush=True)
        finally:
            child.terminate()
            child.wait()
    raise StackError(f"the {module} measurements failed")


def _merged(figures: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    return figures | more | {"errors": figures.get("errors", 0) + more["errors"]}


script.run(main)

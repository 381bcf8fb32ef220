"""Time audit, backup, deleting an account and the sweeps on a large site, and a table meanwhile."""

import asyncio
import json
from argparse import ArgumentParser
from typing import Any

from games.offline.console import whole_number
from tools.stack import Stack, script

# Ten times what `bin/bench pages` has.
SIZE = 1_000_000


async def upkeep(stack: Stack, seconds: int, size: int = SIZE) -> dict[str, Any]:
    # It imports the models, which need the stack's settings.
    from tools.bench import chores

    return await chores.measure(stack, seconds, size)


def main() -> int:
    parser = ArgumentParser(prog="python -m tools.bench.upkeep", description=__doc__)
    parser.add_argument(
        "--size", type=whole_number(1000, 2 * SIZE), default=SIZE, help="accounts, and matches"
    )
    parser.add_argument(
        "--seconds", type=whole_number(5, 600), default=30, help="of watching a backlog (30)"
    )
    parser.add_argument("--embedded", action="store_true", help="`serve` on SQLite")
    options = parser.parse_args()
    with Stack(KAGITOYNA_PACE="0") as stack:
        if options.embedded:
            stack.start_embedded()
        else:
            stack.start_services()
            stack.start_site(slow_workers=0)
        script.join(stack.environment)
        figures = asyncio.run(upkeep(stack, options.seconds, options.size))
    print(json.dumps(figures))
    return int(figures["errors"] > 0)


if __name__ == "__main__":
    script.run(main)

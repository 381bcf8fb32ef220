"""A few tables that have nothing to do with the crowd, timed from a process of their own.

In the crowd's process their times would include the waits of a thousand clients.
"""

import asyncio
import json
import random
import sys
import time

from tools.players.table import Table
from tools.players.wire import Ticket

SECONDS_A_MOVE = 0.4


async def main(ports: list[int], tables: list[list[list[str]]]) -> None:
    opened = [await Table.open([Ticket(*each) for each in seats], ports) for seats in tables]
    print("playing", flush=True)
    await asyncio.gather(*map(_play, opened))


async def _play(table: Table) -> None:
    """Prints when each move was sent, and how long it took."""
    # Or all would pause for the yazboz at once.
    for _ in range(random.randrange(50)):
        await table.move()
    while (seconds := await table.move()) is not None:
        print(time.time() - seconds, seconds, flush=True)
        await asyncio.sleep(random.uniform(0.5, 1.5) * SECONDS_A_MOVE)


if __name__ == "__main__":
    asyncio.run(main(*json.loads(sys.argv[1])))

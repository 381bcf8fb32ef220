"""How many sockets one person, or one address, may hold open.

Each socket of a person listens to a numbered group that no other of theirs in its process does.
The listeners of those groups are then the person's sockets on the whole site, and a process
that dies takes its share of the count with it.
"""

import asyncio
from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from kagitoyna.core.errors import TooMany

SOCKETS_A_PERSON = 20
# For visitors who are neither logged in nor guests, in each web process.
SOCKETS_AN_ADDRESS = 1000
COUNT_SECONDS = 1

_held: Counter[str] = Counter()


async def enter(layer: Any, user_id: int | None, address: str, most: int) -> str:
    """Returns the place, to `leave` it by. A person's socket joins it as a group."""
    if user_id is None:
        place = address if _held[address] < SOCKETS_AN_ADDRESS else None
    else:
        places = [f"socket.{user_id}.{number}" for number in range(SOCKETS_A_PERSON)]
        has_room = await _count_everywhere(layer, places) < most
        place = next((place for place in places[:most] if has_room and not _held[place]), None)
    if place is None:
        raise TooMany(_("Too many pages of this site are open. Close some of them."))
    _held[place] += 1
    return place


def leave(place: str) -> None:
    _held[place] -= 1
    if _held[place] <= 0:
        del _held[place]


def people() -> set[str]:
    """The ids of those who have a socket in this process."""
    return {place.split(".")[1] for place in list(_held) if place.startswith("socket.")}


async def _count_everywhere(layer: Any, places: list[str]) -> int:
    try:
        async with asyncio.timeout(COUNT_SECONDS):
            return int(await layer.count_listeners(places))
    except Exception:
        # Without Redis, each process keeps the limit by itself.
        return 0

"""Who partners whom at a table, as rooms, the lobby and moderators see it."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple

from games.matches.models import Seat, Terms
from games.rooms.models import RoomSeat


class Team(NamedTuple):
    letter: str
    seats: dict[int, Seat | RoomSeat | None]  # by number; None where it is free


def teams_of(table: Terms, taken: Iterable[Seat | RoomSeat]) -> list[Team]:
    """Empty where each plays alone."""
    by_index = {seat.index: seat for seat in taken}
    return [
        Team(letter, {index: by_index.get(index) for index in side})
        for letter, side in zip(ascii_uppercase, table.sides, strict=False)
        if table.in_pairs
    ]

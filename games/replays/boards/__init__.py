"""What each game puts on the replay's table."""

from typing import Any, Protocol

from games.replays.boards import batak, yanik
from games.replays.boards.pieces import Piece, Shot, Standing


class Board(Protocol):
    def pieces(self, shot: Shot) -> dict[str, Piece]:
        """The regions `seat-N`, `front-N`, `centre`, `melds` and `history`."""

    def said(self, shot: Shot) -> list[str]:
        """The move in words, then what came of it."""

    def course(self, lines: Any) -> list[Standing]:
        """The totals after each scored hand."""


BOARDS: dict[str, Board] = {"batak": batak, "yanik": yanik}

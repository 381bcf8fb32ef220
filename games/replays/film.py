"""One deal as frames of HTML, so that the browser steps through it without asking again."""

import hashlib
from collections.abc import Callable
from typing import Any, TypedDict

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.matches.models import LoggedMove, Match
from games.replays.boards import BOARDS
from games.replays.boards.pieces import Piece, piece
from games.replays.story import Story

KEPT_SECONDS = 600


class Film(TypedDict):
    """A frame gives each region's index in `parts`. Frame 0 is the deal, and M + 1 is move M."""

    parts: list[str]
    frames: list[dict[str, int]]


def film_of(match: Match, deal: int, story: Callable[[], Story]) -> Film:
    # The names are in the key because deleting an account changes them.
    names = list(match.seats.values_list("name", flat=True))
    digest = hashlib.sha256(repr(names).encode()).hexdigest()[:16]
    key = f"film:{match.code}:{deal}:{get_language()}:{digest}"
    film: Film | None = cache.get(key)
    if film is None:
        film = _shoot(match, story(), deal)
        cache.set(key, film, KEPT_SECONDS)
    return film


def sheet_piece(names: tuple[str, ...], view: Any) -> Piece:
    rows = tuple(map(BOARDS[view.game].sheet_row, view.lines))
    result = view.result
    return piece("board/_sheet", names=names, rows=rows, totals=result.totals, pot=result.pot)


def render(part: Piece) -> str:
    return render_to_string(f"replays/{part.template}.html", dict(part.context)).strip()


def _shoot(match: Match, story: Story, deal: int) -> Film:
    board, shots = BOARDS[match.game], story.shots(deal)
    dealer = story.names[shots[0].view.dealer]
    said = [[_("%(name)s dealt.") % {"name": dealer}], *map(board.said, shots[1:])]
    makers = ["", *map(_maker, match.moves.filter(deal=deal))]
    moves = piece("board/_moves", lines=tuple(words[0] for words in said))
    indexes: dict[Piece, int] = {}
    frames = []
    for shot, words, maker in zip(shots, said, makers, strict=False):
        regions = board.pieces(shot) | {
            "caption": piece("board/_caption", words=" ".join(words), maker=maker),
            "sheet": sheet_piece(story.names, shot.view),
            "moves": moves,
        }
        frames.append(
            {name: indexes.setdefault(part, len(indexes)) for name, part in regions.items()}
        )
    return {"parts": [render(part) for part in indexes], "frames": frames}


def _maker(logged: LoggedMove) -> str:
    words: dict[str, str] = {
        LoggedMove.By.PLAYER: _("The player's own move, after %(seconds)s s"),
        LoggedMove.By.BOT: _("A bot's move, after %(seconds)s s"),
        LoggedMove.By.TIMEOUT: _("Time ran out: played automatically, after %(seconds)s s"),
    }
    return words[logged.by] % {"seconds": number_format(logged.think_ms / 1000, 1)}

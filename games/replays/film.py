"""One deal as frames of HTML, so that the browser steps through it without asking again."""

import functools
import hashlib
from collections.abc import Callable
from typing import TypedDict

from django.core.cache import cache
from django.utils.formats import number_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.matches.models import LoggedMove, Match
from games.replays.boards import BOARDS
from games.replays.pieces import piece, rendered
from games.replays.story import Story

KEPT_SECONDS = 600


class Film(TypedDict):
    """A frame gives each region's index in `parts`. Frame 0 is the deal, and M + 1 is move M."""

    parts: list[str]
    frames: list[dict[str, int]]


def film_of(match: Match, deal: int, story: Callable[[], Story]) -> Film:
    # The names are in the key because they can change.
    names = list(match.seats.values_list("name", "guest"))
    digest = hashlib.sha256(repr(names).encode()).hexdigest()[:16]
    key = f"film:{match.code}:{deal}:{get_language()}:{digest}"
    film: Film | None = cache.get(key)
    if film is None:
        film = _shoot(match, story(), deal)
        cache.set(key, film, KEPT_SECONDS)
    return film


def _shoot(match: Match, story: Story, deal: int) -> Film:
    board, shots = BOARDS[match.game], story.shots(deal)
    dealer = story.names[shots[0].view.dealer]
    said = [[_("%(name)s dealt.") % {"name": dealer}], *map(board.said, shots[1:])]
    makers = ["", *map(_maker, match.moves.filter(deal=deal))]
    moves = piece("replays/board/_moves", lines=tuple(words[0] for words in said))
    # Only a deal's last move writes on the yazboz.
    sheets = [story.sheet(deal, 0)] * (len(shots) - 1) + [story.sheet(deal, -1)]
    render, indexes, frames = functools.cache(rendered), dict[str, int](), []
    for shot, words, maker, sheet in zip(shots, said, makers, sheets, strict=False):
        caption = piece("replays/board/_caption", words=" ".join(words), maker=maker)
        pieces = board.pieces(shot) | {"caption": caption, "moves": moves}
        regions = {name: render(part) for name, part in pieces.items()} | {"sheet": sheet}
        frames.append(
            {name: indexes.setdefault(html, len(indexes)) for name, html in regions.items()}
        )
    return {"parts": list(indexes), "frames": frames}


def _maker(logged: LoggedMove) -> str:
    words: dict[str, str] = {
        LoggedMove.By.PLAYER: _("The player's own move, after %(seconds)s s"),
        LoggedMove.By.BOT: _("A bot's move, after %(seconds)s s"),
        LoggedMove.By.TIMEOUT: _("Time ran out: played automatically, after %(seconds)s s"),
        LoggedMove.By.FORCED: _("The only card allowed: played automatically, after %(seconds)s s"),
        LoggedMove.By.CLAIM: _("Played out by the server, after the rest was claimed"),
    }
    return words[logged.by] % {"seconds": number_format(logged.think_ms / 1000, 1)}

"""What one viewer may know of a table. Templates get this and never the match's state."""

from typing import Any

from msgspec import Struct

from games.matches import timing
from games.matches.live import AnyLive, Happening, Sitter
from games.rules.draft import Draft


class Face(Struct, frozen=True):
    """A seat as the others see it."""

    name: str
    points: int
    level: str  # empty for a person
    account: bool
    away: bool
    covered: bool
    unseated: bool
    ready: bool


class Scene(Struct, frozen=True, kw_only=True):
    """Times are the server's Unix seconds."""

    code: str
    game: str
    kind: str
    rated: bool
    commitment: str
    status: str
    ruled: bool  # a ruling has changed the result of play
    version: int
    revision: int
    deal: int  # from 0, void deals too
    seat: int | None  # None for a spectator
    view: Any  # the game's view for that seat
    draft: Draft
    faces: tuple[Face, ...]
    recent: tuple[Happening, ...]
    turn_seconds: int | None
    deadline: float | None  # of the person on turn
    clock_stopped: bool
    next_deal_at: float | None


def scene_for(live: AnyLive, seat: int | None) -> Scene:
    turn, running = live.turn, live.status == "running"
    return Scene(
        code=live.code,
        game=live.game,
        kind=live.kind,
        rated=live.rated,
        commitment=live.commitment,
        status=live.status,
        ruled=live.ruled,
        version=live.version,
        revision=live.revision,
        deal=live.deals - 1,
        seat=seat,
        view=live.rules.view(live.state, seat),
        draft=live.draft if seat is not None and seat == turn else Draft(),
        faces=tuple(_face(sitter, live.ended) for sitter in live.sitters),
        recent=live.recent,
        turn_seconds=live.turn_seconds,
        deadline=live.deadline if running and not timing.server_is_next(live) else None,
        clock_stopped=live.clock_stopped_at is not None,
        next_deal_at=live.next_at if running and turn is None else None,
    )


def _face(sitter: Sitter, ended: bool) -> Face:
    return Face(
        name=sitter.name,
        points=sitter.points,
        level=sitter.level,
        account=sitter.user_id is not None and not sitter.guest,
        away=not (sitter.level or sitter.socket or ended),
        covered=sitter.covered,
        unseated=sitter.unseated,
        ready=sitter.ready,
    )

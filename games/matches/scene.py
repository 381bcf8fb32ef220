"""What one viewer may know of a table. Templates get this and never the match's state."""

from typing import Generic, TypeVar

from msgspec import Struct

from accounts import looks, names
from games.matches import hosting
from games.matches.clock import timing
from games.matches.live import AnyLive, Foul, Happening, Sitter
from games.matches.settlement import attendance, placing
from games.rules.draft import Draft
from games.rules.game import View
from games.rules.settlement import Awards

V = TypeVar("V", bound=View, covariant=True)


class Face(Struct, frozen=True):
    """A seat as the others see it."""

    given_name: str
    guest: bool
    own: bool
    points: int
    level: str  # empty for a person
    account: bool
    away: bool
    covered: bool
    unseated: bool
    ready: bool
    forfeit: str = ""
    look: str = ""
    rating: str = ""
    rating_change: int | None = None

    @property
    def name(self) -> str:
        return names.shown(self.given_name, guest=self.guest, own=self.own)

    @property
    def is_missed(self) -> bool:
        return self.away and not self.covered

    @property
    def marked(self) -> bool:
        """A plate cuts a long name short, so it shows `given_name` and the mark apart."""
        return not self.own and names.needs_mark(self.given_name, guest=self.guest)


class Scene(Struct, Generic[V], frozen=True, kw_only=True):
    """Times are the server's Unix seconds."""

    code: str
    game: str
    kind: str
    rated: bool
    commitment: str
    status: str
    ruled: bool  # a ruling has changed the result of play
    awards: Awards | None = None  # the official ones; None until the end, and if void
    put_last: tuple[int, ...] = ()
    version: int
    revision: int
    deal: int  # from 0, void deals too
    seat: int | None  # None for a spectator
    view: V  # the game's view for that seat
    draft: Draft
    faces: tuple[Face, ...]
    recent: tuple[Happening, ...]
    turn_seconds: int | None
    deadline: float | None  # of the person on turn
    clock_stopped: bool
    next_deal_at: float | None
    fouls: tuple[Foul, ...] = ()
    claimed_by: int | None = None
    held: bool = False
    hosts: bool = False  # the viewer may pause the table, and seat bots for the absent

    @property
    def has_company(self) -> bool:
        """Whether more than one person sits here."""
        return sum(face.account or not face.level for face in self.faces) > 1

    @property
    def has_guests(self) -> bool:
        return any(face.guest for face in self.faces)


# What shared code may read of a scene is what every game's view has.
AnyScene = Scene[View]


def scene_for(live: AnyLive, seat: int | None) -> AnyScene:
    turn, running = live.turn, live.status == "running"
    return Scene(
        code=live.code,
        game=live.game,
        kind=live.kind,
        rated=live.rated,
        commitment=live.commitment,
        status=live.status,
        ruled=live.ruled,
        awards=placing.awards(attendance.slip_of(live), live.put_last)
        if live.ended and not live.void
        else None,
        put_last=live.put_last,
        version=live.version,
        revision=live.revision,
        deal=live.deals - 1,
        seat=seat,
        view=live.rules.view(live.state, seat),
        draft=live.draft if seat is not None and seat == turn else Draft(),
        faces=tuple(
            _face(each, at, live.ended, at == seat) for at, each in enumerate(live.sitters)
        ),
        recent=live.recent,
        fouls=live.fouls,
        claimed_by=live.claimed_by,
        held=live.held,
        hosts=bool(live.host_id) and seat is not None and hosting.acts_as_host(live, seat),
        turn_seconds=live.turn_seconds,
        deadline=live.deadline if running and not timing.server_is_next(live) else None,
        clock_stopped=live.clock_stopped_at is not None,
        next_deal_at=live.next_at if running and turn is None else None,
    )


def _face(sitter: Sitter, seat: int, ended: bool, viewer: bool) -> Face:
    return Face(
        given_name=sitter.name,
        guest=sitter.guest,
        # Only where it matters, so that the seats share what is rendered of a face.
        own=viewer and (sitter.guest or sitter.name == names.NAMELESS),
        points=sitter.points,
        level=sitter.level,
        account=sitter.user_id is not None and not sitter.guest,
        away=not (sitter.level or sitter.socket or ended),
        covered=sitter.covered,
        unseated=sitter.unseated,
        ready=sitter.ready,
        forfeit=sitter.forfeit,
        look=_look(sitter, seat),
        rating=sitter.rating,
        rating_change=sitter.rating_change,
    )


def _look(sitter: Sitter, seat: int) -> str:
    if sitter.user_id is None:
        return looks.of_bot(seat)
    if sitter.name == names.DELETED_NAME:
        return looks.NOBODY
    return sitter.look or looks.look(sitter.user_id)

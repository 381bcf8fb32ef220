"""Who played a match, and the places and points that follow.

Nobody gains from a seat that they did not play. The stored result comes from `awards`, and the
yazboz, the ledger, profiles, standings and cups all read that.
"""

import time
from collections.abc import Iterable

from msgspec.structs import replace

from games.matches.live import AnyLive
from games.matches.models import Forfeit, LoggedMove
from games.rules.seats import SEATS, partner_of
from games.rules.settlement import Award, Awards

# The shortest turn that a table can have.
TIME_TO_MOVE = 10


def no_shows(live: AnyLive) -> set[int]:
    """The people who never sat down. Sitting down means making a move, once there is a chance."""
    moves = LoggedMove.objects.filter(match_id=live.id).order_by()
    makers = set(moves.values_list("seat", "by").distinct())
    had_turn = {seat for seat, _by in makers}
    return {
        seat
        for seat, sitter in enumerate(live.sitters)
        if not (sitter.level or sitter.spared or (seat, LoggedMove.By.PLAYER.value) in makers)
        and (seat in had_turn or not sitter.arrived)
    }


def is_waiting_to_play(live: AnyLive, seat: int) -> bool:
    """Whether the owner is at the table, and has let no turn go by."""
    sitter = live.sitters[seat]
    idle = live.turn == seat and time.time() - live.moved_at > TIME_TO_MOVE
    return sitter.arrived and not (sitter.covered or sitter.timeouts or idle)


def forfeits(live: AnyLive) -> list[str]:
    """By seat: a `Forfeit`, or nothing."""
    return [sitter.forfeit for sitter in live.sitters]


def awards(live: AnyLive, put_last: Iterable[int] = ()) -> Awards | None:
    """Forfeits rank last, below those whom a ruling put last. None until the last hand ends."""
    partners = live.rules.view(live.state, None).options.partners
    out = _ranked_out(live, partners)
    played = live.rules.awards(live.state, frozenset(put_last), out)
    if played is None:
        return None

    def official(seat: int, award: Award) -> Award:
        if seat in out:
            award = replace(award, place=3 if partners else len(SEATS), shared=False)
        if live.sitters[seat].forfeit:
            award = replace(award, points=min(award.points, 0), from_pot=0, forfeited=False)
        return award

    return tuple(official(seat, award) for seat, award in enumerate(played))


def gave_up(reasons: Iterable[str]) -> bool:
    """Of one side's `forfeits`: whether it is out for more than never coming."""
    given = set(reasons)
    return "" not in given and bool(given - {Forfeit.NO_SHOW.value})


def _ranked_out(live: AnyLive, partners: bool) -> frozenset[int]:
    """A pair is out only when no person is left to play for it."""
    out: set[int] = set()
    for seat in SEATS:
        side = (seat, partner_of(seat)) if partners else (seat,)
        sitters = [live.sitters[each] for each in side]
        playing = any(sitter.user_id and not sitter.forfeit for sitter in sitters)
        if live.sitters[seat].forfeit and not playing:
            out.update(side)
    return frozenset(out)

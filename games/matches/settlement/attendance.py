"""Who played a live match, and who forfeited it."""

import time

from games.matches.live import AnyLive
from games.matches.models import LoggedMove
from games.matches.settlement.placing import Slip

# The shortest turn that a table can have.
TIME_TO_MOVE = 10


def no_shows(live: AnyLive) -> set[int]:
    """The people who never sat down. Sitting down means making a move, once there is a chance."""
    moves = LoggedMove.objects.filter(match_id=live.id).exclude(by=LoggedMove.By.CLAIM)
    makers = set(moves.order_by().values_list("seat", "by").distinct())
    had_turn = {seat for seat, _by in makers}
    return {
        seat
        for seat, sitter in enumerate(live.sitters)
        if not (sitter.level or sitter.spared or (seat, LoggedMove.By.PLAYER.value) in makers)
        and (not sitter.arrived or (seat in had_turn and not had_one_chance(live.id, seat)))
    }


def had_one_chance(match_id: int, seat: int) -> bool:
    """Whether a partner played the seat's cards, and left it one move. Anyone may miss one."""
    moves = LoggedMove.objects.filter(match_id=match_id)
    return moves.filter(seat=seat).count() == 1 < moves.filter(move__seat=seat).count()


def is_waiting_to_play(live: AnyLive, seat: int) -> bool:
    """Whether the owner is at the table, and has let no turn go by."""
    sitter = live.sitters[seat]
    idle = live.turn == seat and time.time() - live.moved_at > TIME_TO_MOVE
    return sitter.arrived and not (sitter.covered or sitter.timeouts or idle)


def forfeits(live: AnyLive) -> list[str]:
    """By seat: a `Forfeit`, or nothing."""
    return [sitter.forfeit for sitter in live.sitters]


def slip_of(live: AnyLive) -> Slip:
    people = frozenset(seat for seat, sitter in enumerate(live.sitters) if sitter.user_id)
    return Slip(live.rules, live.rules.sheet(live.state), people, forfeits(live))

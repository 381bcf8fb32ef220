"""The official result of a match, and its revisions."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import signals, store
from games.matches.live import AnyLive
from games.matches.models import Forfeit, Match, Result, Seat
from games.matches.settlement import placing
from games.rules.seats import SEATS
from kagitoyna.core.celery import wake
from kagitoyna.core.errors import Refused

PAY_TASK = "games.matches.tasks.pay"


def end(live: AnyLive) -> None:
    """Inside `store.changing`. A match that ends before its last hand is void."""
    finished = live.rules.result(live.state).finished
    live.status = (Match.Status.FINISHED if finished else Match.Status.ABANDONED).value
    live.deadline = None
    Match.objects.filter(pk=live.id).update(ended_at=timezone.now())
    _mark_no_shows(live, finished)
    _record(live, settle(live, void=not finished), revision=1, cause="play")
    signals.after_commit(signals.match_ended, match_id=live.id)


def settle(live: AnyLive, *, void: bool = False, put_last: Iterable[int] = ()) -> Result:
    """An unsaved result of an ended match, for previewing a ruling too."""
    played, last = live.rules.result(live.state), frozenset(put_last)
    awards = None if void else placing.awards(live, last)
    return Result(
        match_id=live.id,
        void=awards is None,
        put_last=sorted(last),
        forfeits=placing.forfeits(live),
        totals=list(played.totals),
        burns=list(played.burns),
        places=[award.place for award in awards] if awards else None,
        payouts=[award.points for award in awards] if awards else None,
    )


def revise(
    match_id: int, cause: str, *, void: bool = False, put_last: Iterable[int] = ()
) -> Result:
    """Replace the official result, once for each `cause`. The payout follows as a task."""
    with store.changing(match_id) as live:
        latest = official(match_id)
        if latest is None:
            raise Refused(_("The match is still being played, so it has no result to change."))
        if same := Result.objects.filter(match_id=match_id, cause=cause).first():
            return same
        result = settle(live, void=void, put_last=put_last)
        live.ruled = result.places != settle(live).places or result.payouts != settle(live).payouts
        live.void, live.put_last = void, tuple(result.put_last)
        _record(live, result, latest.revision + 1, cause)
        signals.after_commit(signals.result_revised, match_id=match_id)
        return result


def official(match_id: int) -> Result | None:
    return Result.objects.filter(match_id=match_id).order_by("-revision").first()


def _mark_no_shows(live: AnyLive, finished: bool) -> None:
    if seats := placing.no_shows(live):
        Seat.objects.filter(match_id=live.id, index__in=seats).update(no_show=True)
    for sitter in (live.sitters[seat] for seat in seats if finished):
        sitter.forfeit = sitter.forfeit or Forfeit.NO_SHOW.value


def _record(live: AnyLive, result: Result, revision: int, cause: str) -> None:
    result.revision, result.cause = revision, cause
    result.save()
    counters = {"result_revision": revision} | ({} if live.rated else {"paid_revision": revision})
    Match.objects.filter(pk=live.id).update(**counters)
    for seat in SEATS:
        Seat.objects.filter(match_id=live.id, index=seat).update(
            holds_rated=False,
            place=result.places[seat] if result.places else None,
            payout=result.payouts[seat] if result.payouts else None,
            total=result.totals[seat],
            **live.rules.tally(live.state, seat),
        )
    if live.rated:
        wake(PAY_TASK, live.id)

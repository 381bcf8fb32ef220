"""From the end of a hand to the ledger: burns, the official result, its revisions, the payout."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ledger
from accounts.models import Balance, LedgerEntry
from games.matches import deals, signals, store
from games.matches.live import AnyLive
from games.matches.models import Forfeit, Match, Result, Seat
from games.matches.settlement import attendance, placing
from games.rules.setup import STARTING_POINTS
from kagitoyna.core.celery import app, wake
from kagitoyna.core.errors import Refused
from kagitoyna.core.queries import written_once

Cause = LedgerEntry.Cause


def charge_burns(live: AnyLive, before: tuple[int, ...], after: tuple[int, ...]) -> None:
    owners = [(s.user_id, seat) for seat, s in enumerate(live.sitters) if s.user_id and live.rated]
    # In order of account, here and below, so that two transactions never wait on each other.
    for user_id, seat in sorted(owners):
        if after[seat] > before[seat]:
            key = f"burn:{live.code}:{seat}:{after[seat]}"
            ledger.post(user_id, live.game, -1, Cause.BURN, key, live.code)


def end(live: AnyLive) -> None:
    """Inside `store.changing`. A match that ends before its last hand is void."""
    finished = live.rules.result(live.state).finished
    live.status = (Match.Status.FINISHED if finished else Match.Status.ABANDONED).value
    live.deadline = None
    Match.objects.filter(pk=live.id).update(ended_at=timezone.now())
    deals.open_own(live.deal_set_id)
    _mark_no_shows(live, finished)
    _record(live, settle(live, void=not finished), revision=1, cause="play")
    signals.after_commit(signals.match_ended, match_id=live.id)


def settle(live: AnyLive, *, void: bool = False, put_last: Iterable[int] = ()) -> Result:
    """An unsaved result of an ended match, for previewing a ruling too."""
    slip = attendance.slip_of(live)
    return Result(match_id=live.id, **placing.outcome(slip, void=void, put_last=put_last))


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
        played = settle(live)
        live.ruled = (result.places, result.payouts) != (played.places, played.payouts)
        live.void, live.put_last = void, tuple(result.put_last)
        _record(live, result, latest.revision + 1, cause)
        signals.after_commit(signals.result_revised, match_id=match_id)
        return result


def official(match_id: int) -> Result | None:
    return Result.objects.filter(match_id=match_id).order_by("-revision").first()


@app.task(name="games.matches.tasks.pay")
@transaction.atomic
def pay(match_id: int) -> None:
    """Each revision posts its difference from the one before."""
    match = Match.objects.select_for_update(no_key=True).defer("live").get(pk=match_id)
    if match.paid_revision >= match.result_revision or not payable().filter(pk=match_id).exists():
        return
    results = list(match.results.all())
    for seat in match.seats.order_by("user_id"):
        paid = 0
        for result in results:
            change, paid = result.owed[seat.index] - paid, result.owed[seat.index]
            first = result.revision == 1
            if seat.user_id and (change or first):
                key = f"payout:{match.code}:{result.revision}:{seat.index}"
                cause = Cause.PAYOUT if first else Cause.RULING
                ledger.post(seat.user_id, match.game, change, cause, key, match.code)
    Match.objects.filter(pk=match_id).update(paid_revision=match.result_revision)
    signals.after_commit(signals.match_paid, match_id=match_id)


def payable() -> QuerySet[Match]:
    """Points are public, so a result waits until its deals are opened."""
    unpaid = Match.objects.filter(paid_revision__lt=F("result_revision"))
    return unpaid.filter(deal_set__opened_at__isnull=False)


@written_once
def _any_unpaid(game: str) -> QuerySet[Match]:
    unpaid = Match.objects.filter(paid_revision__lt=F("result_revision"), game=game)
    return unpaid.only("pk").order_by()[:1]


def points_once_paid(user_ids: Iterable[int], game: str) -> dict[int, int]:
    """The balances of those whose last match is still to be paid, with that payout in them."""
    if not _any_unpaid(game):
        return {}
    held = Balance.objects.filter(user=OuterRef("user"), game=game).values("points")
    unpaid = Seat.objects.filter(user__in=user_ids, match__in=payable().filter(game=game))
    # One statement reads the balance and what is paid, so a payout in between cannot count twice.
    rows = unpaid.annotate(held=Coalesce(Subquery(held), STARTING_POINTS)).order_by()
    points: dict[int, int] = {}
    for user_id, balance, match_id, seat, paid in rows.values_list(
        "user__pk", "held", "match_id", "index", "match__paid_revision"
    ):
        owed = [0, *(result.owed[seat] for result in Result.objects.filter(match=match_id))]
        points[user_id] = points.get(user_id, balance) + owed[-1] - owed[paid]
    return points


def _mark_no_shows(live: AnyLive, finished: bool) -> None:
    if seats := attendance.no_shows(live):
        Seat.objects.filter(match_id=live.id, index__in=seats).update(no_show=True)
    for sitter in (live.sitters[seat] for seat in seats if finished):
        sitter.forfeit = sitter.forfeit or Forfeit.NO_SHOW.value


def _record(live: AnyLive, result: Result, revision: int, cause: str) -> None:
    result.revision, result.cause = revision, cause
    result.save()
    counters = {"result_revision": revision} | ({} if live.rated else {"paid_revision": revision})
    Match.objects.filter(pk=live.id).update(**counters)
    for seat in range(live.rules.seats):
        Seat.objects.filter(match_id=live.id, index=seat).update(
            holds_rated=False,
            place=result.places[seat] if result.places else None,
            payout=result.payouts[seat] if result.payouts else None,
            total=result.totals[seat],
            burns=result.burns[seat],
            statistics=live.rules.tally(live.state, seat),
        )
    if live.rated:
        wake(pay, live.id)

"""Walking out of matches for points, and the growing time-out that it earns."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts import notices, sanctions
from accounts.models import Sanction, User
from games.disputes import moderators
from games.disputes.models import Act, WalkOut, WalkOutCheck
from games.matches.models import Event, Forfeit, LoggedMove, Match, Outage, Seat
from games.matches.settlement.attendance import had_one_chance
from games.ratings import steps

REMEMBERED = timedelta(days=30)
# For the first walk-out within that time, the second, and so on. The last one repeats.
TIME_OUT_MINUTES = (0, 15, 60, 240, 1440, 4320)
SWEPT_BACK = timedelta(days=7)
MOST_MATCHES_A_SWEEP = 500
CONNECTIONS = (Event.Kind.CONNECTED, Event.Kind.DISCONNECTED)


def sweep() -> None:
    unchecked = Match.objects.filter(
        rated=True, ended_at__gt=timezone.now() - SWEPT_BACK, walk_out_check=None
    )
    for pk in unchecked.order_by("ended_at").values_list("pk", flat=True)[:MOST_MATCHES_A_SWEEP]:
        count(pk)


def count(match_id: int) -> None:
    """Once for each ended match for points."""
    match = Match.objects.defer("live").get(pk=match_id)
    if not (match.rated and match.ended_at) or WalkOutCheck.objects.filter(match=match).exists():
        return
    seats = match.seats.filter(level="", user__isnull=False).order_by("user_id")
    forfeits = match.results.values_list("forfeits", flat=True).first() or [""] * match.rules.seats
    leavers = [seat for seat in seats if _walked_out(seat, match.ended_at, forfeits[seat.index])]
    with transaction.atomic():
        if WalkOutCheck.objects.get_or_create(match=match)[1]:
            for seat in leavers:
                _penalise(seat)


def seats_that_left(match: Match) -> set[int]:
    """Without those who were excused."""
    if match.ended_at and match.ended_at > timezone.now() - SWEPT_BACK:
        count(match.pk)
    standing = WalkOut.objects.filter(seat__match=match, forgiven=False)
    return set(standing.values_list("seat__index", flat=True))


@transaction.atomic
def forgive(moderator: User, walk_out: WalkOut) -> None:
    """Lifts its time-out, and it no longer counts towards the next."""
    moderators.check_may_moderate(moderator, walk_out.seat.match)
    if WalkOut.objects.filter(pk=walk_out.pk, forgiven=False).update(forgiven=True):
        sanctions.lift(walk_out.key)
        steps.reconsider(walk_out.seat.match_id)
        Act.objects.create(moderator=moderator, kind=Act.Kind.FORGAVE, seat=walk_out.seat)
        assert walk_out.seat.user_id
        words = gettext_noop("A moderator has excused a match that you left early.")
        notices.notify(walk_out.seat.user_id, words, walk_out.seat.match.get_absolute_url())


def _walked_out(seat: Seat, ended_at: datetime, forfeit: str) -> bool:
    """The player withdrew, or a bot finished the match for them or made half of their moves."""
    events = list(Event.objects.filter(match=seat.match_id, seat=seat.index))
    kinds = [event.kind for event in events if event.kind not in CONNECTIONS]
    if _was_cut_off(seat, ended_at):
        return False
    if forfeit == Forfeit.WITHDRAWN:
        # Whoever pressed the button, and not a partner who was still playing.
        return (Event.Kind.LEFT, Event.Kind.UNSEATED) in pairwise(kinds)
    if Event.Kind.UNSEATED in kinds:
        return False
    moves = LoggedMove.objects.filter(match=seat.match_id, seat=seat.index)
    moves = moves.exclude(by__in=LoggedMove.MECHANICAL)
    missed = moves.exclude(by=LoggedMove.By.PLAYER)
    for left, returned in _absences(events):
        last_own = moves.filter(by=LoggedMove.By.PLAYER, number__lt=left.moves_before).last()
        last_seen = last_own.at if last_own else seat.match.started_at
        until = returned.at if returned else ended_at
        if _server_failed(events, last_seen, until):
            missed = missed.exclude(at__range=(last_seen, until))
        elif returned is None and moves.filter(number__gte=left.moves_before).exists():
            return True
    missed_half = 2 * missed.count() >= max(moves.count(), 1)
    return missed_half and not (seat.arrived and had_one_chance(seat.match_id, seat.index))


def _was_cut_off(seat: Seat, ended_at: datetime) -> bool:
    suspensions = Sanction.objects.filter(user=seat.user_id, kind=Sanction.Kind.SUSPEND)
    return suspensions.filter(at__range=(seat.match.started_at, ended_at)).exists()


def _absences(events: list[Event]) -> Iterator[tuple[Event, Event | None]]:
    left = None
    for event in events:
        if event.kind in (Event.Kind.LEFT, Event.Kind.COVERED):
            left = left or event
        elif event.kind == Event.Kind.RETURNED and left:
            yield left, event
            left = None
    if left:
        yield left, None


def _server_failed(events: list[Event], since: datetime, until: datetime) -> bool:
    outages = Outage.objects.filter(ended__gte=since.timestamp(), began__lte=until.timestamp())
    given_time = (event.at for event in events if event.kind == Event.Kind.OUTAGE)
    return any(since <= at <= until for at in given_time) or outages.exists()


def _penalise(seat: Seat) -> None:
    assert seat.user_id
    now, url = timezone.now(), seat.match.get_absolute_url()
    earlier = WalkOut.objects.filter(seat__user=seat.user_id, at__gt=now - REMEMBERED)
    step = min(earlier.filter(forgiven=False).count(), len(TIME_OUT_MINUTES) - 1)
    walk_out = WalkOut.objects.create(seat=seat, minutes=TIME_OUT_MINUTES[step])
    if walk_out.minutes:
        until = now + timedelta(minutes=walk_out.minutes)
        sanctions.impose(seat.user_id, Sanction.Kind.TIME_OUT, until, "", walk_out.key)
        words = gettext_noop(
            "You left another match early, so you cannot play for points for %(minutes)s minutes."
        )
    else:
        words = gettext_noop("You left a match for points early. Doing so again earns a time-out.")
    notices.notify(seat.user_id, words, url, minutes=walk_out.minutes)

"""What a ruling would do, worked out without doing it."""

import hashlib
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import ledger
from games.disputes.models import Case, Ruling
from games.matches import store
from games.matches.models import Match, Result, Seat
from games.matches.settlement import results
from kagitoyna.core.errors import Refused
from tournaments.reporting.for_moderators import effect_of_revision

Kind = Ruling.Kind

ON_A_PLAYER = (Kind.WARN, Kind.PUT_LAST, Kind.ADJUST, Kind.MUTE, Kind.SUSPEND)
ON_THE_RESULT = (Kind.VOID, Kind.PUT_LAST)
FOR_A_TIME = (Kind.MUTE, Kind.SUSPEND)
AFTER_THE_END = (*ON_THE_RESULT, Kind.ADJUST)
PERSONAL_NOTICES: dict[str, str] = {
    Kind.WARN: gettext_noop("A moderator has warned you. Read why."),
    Kind.MUTE: gettext_noop("A moderator has muted you for a time. Read why."),
    Kind.SUSPEND: gettext_noop("A moderator has suspended your account for a time. Read why."),
    Kind.RENAME: gettext_noop("A moderator has removed your name. Read why, and choose another."),
    Kind.HIDE: gettext_noop("A moderator has hidden your tournament. Read why."),
    Kind.HIDE_CLUB: gettext_noop("A moderator has hidden your club. Read why."),
}


@dataclass(frozen=True)
class SeatEffect:
    seat: Seat
    # None for a bot or a guest. It includes `pending`, a payout that is owed and not yet posted.
    balance: int | None
    pending: int
    change: int
    place: int | None
    new_place: int | None

    @property
    def new_balance(self) -> int | None:
        return None if self.balance is None else self.balance + self.change


@dataclass(frozen=True)
class Effect:
    seats: list[SeatEffect]
    # The official result afterwards, if the ruling revises it.
    result: Result | None
    tournament: str
    # Of all that the moderator read and was shown. A confirmation must bring the same back.
    fingerprint: str
    # The deals are not opened yet: places stay secret, and the payout waits.
    sealed: bool = False


def in_force(case: Case) -> QuerySet[Ruling]:
    return case.rulings.filter(reversal=None).exclude(kind__in=(Kind.UPHOLD, Kind.REVERSE))


def kinds_open_to(case: Case) -> list[Ruling.Kind]:
    closed = {Kind.DISMISS if case.state == Case.State.APPEALED else Kind.UPHOLD}
    if case.is_settled:
        closed.add(Kind.DISMISS)
    if case.match is None or case.match.ended_at is None:
        closed.update(AFTER_THE_END)
    if case.match_id or case.tournament_id or case.club_id:
        closed.add(Kind.RENAME)
    if not case.tournament_id:
        closed.add(Kind.HIDE)
    if not case.club_id:
        closed.add(Kind.HIDE_CLUB)
    if not in_force(case).exists():
        closed.add(Kind.REVERSE)
    return [kind for kind in Kind if kind not in closed]


def effect_of(ruling: Ruling) -> Effect:
    """`ruling` is not saved yet. Raises `Refused` if it cannot be given."""
    case = ruling.case
    match = case.match = Match.objects.get(case=case)
    official = results.official(match.pk)
    _check(ruling, official)
    revised = _revised_result(ruling, match)
    seats = [
        _seat_effect(ruling, match, seat, official, revised)
        for seat in match.seats.select_related("user")
    ]
    tournament = effect_of_revision(match.pk) if revised else ""
    proposed = (ruling.kind, ruling.seat_id, ruling.amount, ruling.hours, ruling.reverses_id)
    shown = [(row.balance, row.change, row.place, row.new_place) for row in seats]
    facts = repr((case.pk, case.version, *map(str, proposed), ruling.reason, shown, tournament))
    sealed = official is not None and not match.is_revealed
    return Effect(seats, revised, tournament, hashlib.sha256(facts.encode()).hexdigest(), sealed)


def adjustment(ruling: Ruling) -> tuple[Seat, int] | None:
    """The points that a ruling gives or takes outside the result."""
    given = ruling.reverses or ruling
    if given.seat and given.amount:
        return given.seat, -given.amount if ruling.reverses else given.amount
    return None


def verdict(standing: list[Ruling]) -> tuple[bool, list[int]]:
    """Whether these rulings void the match, and the seats that they put last."""
    put_last = {r.seat.index for r in standing if r.kind == Kind.PUT_LAST and r.seat}
    return any(ruling.kind == Kind.VOID for ruling in standing), sorted(put_last)


def check_fits(ruling: Ruling) -> None:
    if ruling.kind not in kinds_open_to(ruling.case):
        raise Refused(_("That ruling does not fit the present state of the case."))
    if ruling.reverses and ruling.reverses not in in_force(ruling.case):
        raise Refused(_("That ruling is no longer in force."))


def _check(ruling: Ruling, official: Result | None) -> None:
    standing = in_force(ruling.case)
    if official is None and ruling.kind in AFTER_THE_END:
        raise Refused(_("The match is still being played, so it has no result to change."))
    check_fits(ruling)
    if official and official.void and ruling.kind in ON_THE_RESULT:
        raise Refused(_("The match is void already."))
    if ruling.kind == Kind.PUT_LAST and standing.filter(kind=ruling.kind, seat=ruling.seat):
        raise Refused(_("%(name)s has been put last already.") % {"name": ruling.seat})
    if ruling.kind == Kind.ADJUST and not (ruling.seat and _has_points(ruling.seat)):
        raise Refused(_("%(name)s is a guest and has no points.") % {"name": ruling.seat})


def _revised_result(ruling: Ruling, match: Match) -> Result | None:
    """The result of play under every ruling that would then be in force."""
    if (ruling.reverses or ruling).kind not in ON_THE_RESULT:
        return None
    standing = [other for other in (*in_force(ruling.case), ruling) if other != ruling.reverses]
    void, put_last = verdict(standing)
    return results.settle(store.live_of(match), void=void, put_last=put_last)


def _seat_effect(
    ruling: Ruling, match: Match, seat: Seat, official: Result | None, revised: Result | None
) -> SeatEffect:
    def owed(result: Result | None) -> int:
        return result.owed[seat.index] if result and match.rated else 0

    def place(result: Result | None) -> int | None:
        return result.places[seat.index] if result and result.places else None

    after = revised or official
    if not (seat.user_id and _has_points(seat)):
        return SeatEffect(seat, None, 0, 0, place(official), place(after))
    pending = owed(official) - owed(match.results.filter(revision=match.paid_revision).first())
    change = owed(after) - owed(official)
    if (adjusted := adjustment(ruling)) and adjusted[0] == seat:
        change += adjusted[1]
    balance = ledger.balance(seat.user_id, match.game) + pending
    return SeatEffect(seat, balance, pending, change, place(official), place(after))


def _has_points(seat: Seat) -> bool:
    return seat.user is not None and not seat.user.is_guest

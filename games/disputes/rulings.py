"""Giving a ruling: all of it in one transaction, and only as it was previewed."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import ledger, sanctions
from accounts.models import Balance, LedgerEntry, Sanction
from games.disputes import cases, effects, moderators
from games.disputes.conduct import effects as conduct
from games.disputes.effects import PERSONAL_NOTICES, Effect, SeatEffect
from games.disputes.models import Act, Case, Ruling
from games.matches.models import Match
from games.matches.settlement import results
from kagitoyna.core.errors import Refused
from tournaments.running import impartiality

Kind = Ruling.Kind

SANCTIONS: dict[str, str] = {Kind.MUTE: Sanction.Kind.MUTE, Kind.SUSPEND: Sanction.Kind.SUSPEND}


class EffectChanged(Refused):
    """What was previewed is no longer what would happen."""


@transaction.atomic
def preview(ruling: Ruling) -> Effect:
    """`ruling` is not saved yet, and stays so."""
    moderators.check_may_handle(ruling.moderator, ruling.case)
    cases.check_not_anothers(ruling.moderator, ruling.case)
    if ruling.kind == Kind.SUSPEND and ruling.person:
        impartiality.check_not_rivals(ruling.moderator, ruling.person)
    if ruling.case.match_id is None:
        return conduct.effect_of(ruling)
    _lock_points(ruling.case)
    return effects.effect_of(ruling)


def confirm(ruling: Ruling, fingerprint: str) -> None:
    """Save and carry out `ruling`, if `fingerprint` is still that of its effect."""
    with cases.changing(ruling.case_id) as case:
        if case.rulings.filter(fingerprint=fingerprint).exists():
            raise Refused(_("This ruling has been given already. It was not given twice."))
        ruling.case = case
        if case.match_id:
            # First, because a tournament is always locked before its matches.
            impartiality.show_ruling(ruling.moderator, case.match_id)
        effect = preview(ruling)
        if effect.fingerprint != fingerprint:
            raise EffectChanged(
                _("The case or a balance has changed since your preview, so nothing was done.")
            )
        cases.hold(ruling.moderator, case)
        ruling.fingerprint, ruling.changes = fingerprint, [row.change for row in effect.seats]
        ruling.save()
        if case.match_id:
            _move_points(ruling, effect)
            _tell_players(ruling, effect)
        else:
            conduct.carry_out(ruling)
        _sanction(ruling)
        Act.objects.create(
            moderator=ruling.moderator,
            kind=Act.Kind.RULED,
            case=case,
            seat=(ruling.reverses or ruling).seat,
            ruling=ruling,
        )
        on_appeal = case.state in (Case.State.APPEALED, Case.State.CLOSED)
        case.state = Case.State.CLOSED if on_appeal else Case.State.RULED
        case.version += 1


def _lock_points(case: Case) -> None:
    """The match and then the balances by account, which is the order that a payout takes."""
    match = Match.objects.select_for_update(no_key=True).only("game").get(pk=case.disputed_match.pk)
    balances = Balance.objects.filter(game=match.game, user__in=match.seats.values("user"))
    list(balances.select_for_update().order_by("user_id"))


def _move_points(ruling: Ruling, effect: Effect) -> None:
    match = ruling.case.disputed_match
    if result := effect.result:
        results.revise(match.pk, ruling.key, void=result.void, put_last=result.put_last)
    # Now, and not by the task, so that the balances are at once those that were shown.
    results.pay(match.pk)
    if adjusted := effects.adjustment(ruling):
        seat, amount = adjusted
        assert seat.user_id
        cause = LedgerEntry.Cause.RULING
        ledger.post(seat.user_id, match.game, amount, cause, ruling.key, match.code)


def _sanction(ruling: Ruling) -> None:
    if ruling.reverses:
        sanctions.lift(ruling.reverses.key)
    elif ruling.kind in SANCTIONS:
        assert ruling.person and ruling.hours
        until = ruling.at + timedelta(hours=ruling.hours)
        kind = SANCTIONS[ruling.kind]
        sanctions.impose(ruling.person.pk, kind, until, ruling.reason, ruling.key)


def _tell_players(ruling: Ruling, effect: Effect) -> None:
    parties = set(ruling.case.parties.all())
    for row in effect.seats:
        if effect.result or row.seat in parties or row.seat == ruling.seat:
            cases.tell(ruling.case, row.seat, _notice(ruling, row), change=f"{row.change:+}")


def _notice(ruling: Ruling, row: SeatEffect) -> str:
    if row.change:
        return gettext_noop("A moderator's ruling changed your points by %(change)s. Read why.")
    if row.seat == ruling.seat and ruling.kind in PERSONAL_NOTICES:
        return PERSONAL_NOTICES[ruling.kind]
    return gettext_noop("A moderator has ruled on a match of yours. Read the ruling.")

"""Moving points: burns at once, and each revision of a result exactly once."""

from django.db import transaction

from accounts import ledger
from accounts.models import LedgerEntry
from games.matches.live import AnyLive
from games.matches.models import Match

Cause = LedgerEntry.Cause


def charge_burns(live: AnyLive, before: tuple[int, ...], after: tuple[int, ...]) -> None:
    owners = [(s.user_id, seat) for seat, s in enumerate(live.sitters) if s.user_id and live.rated]
    # In order of account, here and below, so that two transactions never wait on each other.
    for user_id, seat in sorted(owners):
        if after[seat] > before[seat]:
            key = f"burn:{live.code}:{seat}:{after[seat]}"
            ledger.post(user_id, live.game, -1, Cause.BURN, key, live.code)


@transaction.atomic
def pay(match_id: int) -> None:
    """Each revision posts its difference from the one before."""
    match = Match.objects.select_for_update(no_key=True).defer("live").get(pk=match_id)
    if match.paid_revision >= match.result_revision:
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

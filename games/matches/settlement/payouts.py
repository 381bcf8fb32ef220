"""Moving points: burns at once, and each revision of a result exactly once."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts import ledger
from accounts.models import Balance, LedgerEntry
from games.matches.live import AnyLive
from games.matches.models import Match, Result, Seat
from games.rules.setup import STARTING_POINTS
from kagitoyna.core.queries import written_once

Cause = LedgerEntry.Cause


def charge_burns(live: AnyLive, before: tuple[int, ...], after: tuple[int, ...]) -> None:
    owners = [(s.user_id, seat) for seat, s in enumerate(live.sitters) if s.user_id and live.rated]
    # In order of account, here and below, so that two transactions never wait on each other.
    for user_id, seat in sorted(owners):
        if after[seat] > before[seat]:
            key = f"burn:{live.code}:{seat}:{after[seat]}"
            ledger.post(user_id, live.game, -1, Cause.BURN, key, live.code)


def payable() -> QuerySet[Match]:
    """Points are public, so a result waits while other tables are playing the same deals."""
    same_deals = Match.objects.filter(deal_set=OuterRef("deal_set"), ended_at=None)
    return Match.objects.filter(~Exists(same_deals), paid_revision__lt=F("result_revision"))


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

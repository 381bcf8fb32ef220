"""Checks of the points that belong to no one ended match."""

from collections.abc import Iterator

from django.db.models import Exists, F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Balance, LedgerEntry
from games.matches.models import Match
from games.rules.setup import STARTING_POINTS

Cause = LedgerEntry.Cause

SAME_BOOK = Q(user=OuterRef("user"), game=OuterRef("game"))


def differences() -> Iterator[str]:
    """Each check is one query, so that play going on meanwhile cannot look like a difference."""
    yield from _wrong_balances()
    yield from _stray_entries()


def _wrong_balances() -> Iterator[str]:
    sums = LedgerEntry.objects.filter(SAME_BOOK).values("user").annotate(sum=Sum("amount"))
    balances = Balance.objects.annotate(due=Coalesce(Subquery(sums.values("sum")), 0))
    wrong = balances.exclude(points=F("due")).values_list("user__username", "game", "points", "due")
    for name, game, points, due in wrong:
        yield f"account {name}: the {game} balance is {points}, but its ledger adds up to {due}"
    unkept = LedgerEntry.objects.filter(~Exists(Balance.objects.filter(SAME_BOOK)))
    for name, game in unkept.values_list("user__username", "game").distinct():
        yield f"account {name}: there are {game} ledger entries, but no balance"


def _stray_entries() -> Iterator[str]:
    match = Match.objects.filter(code=OuterRef("match_code"))
    earlier_start = LedgerEntry.objects.filter(SAME_BOOK, cause=Cause.START, pk__lt=OuterRef("pk"))
    explained = (
        (Q(cause=Cause.START, amount=STARTING_POINTS) & ~Exists(earlier_start))
        | (Q(cause=Cause.BURN, amount=-1) & Exists(match))
        | Exists(match.exclude(ended_at=None))
    )
    for entry in LedgerEntry.objects.exclude(explained).select_related("user"):
        yield f"account {entry.user.username}: nothing explains ledger entry {entry}"

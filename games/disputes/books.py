"""Checks of the points that belong to no one ended match."""

from collections.abc import Iterator

from django.db.models import Exists, F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Balance, LedgerEntry, User
from games.matches.models import Match
from games.rules.setup import STARTING_POINTS
from kagitoyna.core.steps import batches

Cause = LedgerEntry.Cause

# With many more, PostgreSQL compiles each query or starts workers for it, which costs far more.
ACCOUNTS_A_QUERY = 200
SAME_BOOK = Q(user=OuterRef("user"), game=OuterRef("game"))


def differences() -> Iterator[str]:
    """An account is checked in one query, so that play meanwhile cannot look like a difference."""
    for batch in batches(User.objects.all(), size=ACCOUNTS_A_QUERY):
        theirs = Q(user__gte=batch[0][0], user__lte=batch[-1][0])
        yield from _wrong_balances(theirs)
        yield from _stray_entries(theirs)


def _wrong_balances(theirs: Q) -> Iterator[str]:
    sums = LedgerEntry.objects.filter(SAME_BOOK).values("user").annotate(sum=Sum("amount"))
    balances = Balance.objects.filter(theirs).annotate(
        due=Coalesce(Subquery(sums.values("sum")), 0)
    )
    wrong = balances.exclude(points=F("due")).values_list("user__username", "game", "points", "due")
    for name, game, points, due in wrong:
        yield f"account {name}: the {game} balance is {points}, but its ledger adds up to {due}"
    unkept = LedgerEntry.objects.filter(theirs, ~Exists(Balance.objects.filter(theirs, SAME_BOOK)))
    for user_id, game in sorted(set(unkept.values_list("user", "game"))):
        name = User.objects.get(pk=user_id).username
        yield f"account {name}: there are {game} ledger entries, but no balance"


def _stray_entries(theirs: Q) -> Iterator[str]:
    match = Match.objects.filter(code=OuterRef("match_code"))
    earlier_start = LedgerEntry.objects.filter(SAME_BOOK, cause=Cause.START, pk__lt=OuterRef("pk"))
    explained = (
        (Q(cause=Cause.START, amount=STARTING_POINTS) & ~Exists(earlier_start))
        | (Q(cause=Cause.BURN, amount=-1) & Exists(match))
        | Exists(match.exclude(ended_at=None))
    )
    for entry in LedgerEntry.objects.filter(theirs).exclude(explained).select_related("user"):
        yield f"account {entry.user.username}: nothing explains ledger entry {entry}"

"""Points. Every change is an entry with a key for its cause, so a repeat changes nothing."""

from django.db import transaction
from django.db.models import F

from accounts.models import Balance, LedgerEntry
from games import catalogue
from games.rules.setup import STARTING_POINTS


@transaction.atomic
def post(user_id: int, game: str, amount: int, cause: str, key: str, match_code: str = "") -> bool:
    """Add the entry unless its key is in the ledger. Returns whether it was added."""
    if cause != LedgerEntry.Cause.START:
        open_account(user_id, game)
    fields = {"user_id": user_id, "game": game, "amount": amount, "cause": cause}
    _, added = LedgerEntry.objects.get_or_create(
        key=key, defaults={**fields, "match_code": match_code}
    )
    if added:
        Balance.objects.get_or_create(user_id=user_id, game=game)
        held = Balance.objects.filter(user_id=user_id, game=game)
        held.update(points=F("points") + amount)
        if cause != LedgerEntry.Cause.START:
            held.filter(ranked=False, user__is_active=True).update(ranked=True)
    return added


def open_account(user_id: int, *games: str) -> None:
    for game in games or catalogue.NAMES:
        post(user_id, game, STARTING_POINTS, LedgerEntry.Cause.START, f"start:{game}:{user_id}")


def balances(user_ids: list[int], game: str) -> dict[int, int]:
    """Without those who have none yet."""
    rows = Balance.objects.filter(user_id__in=user_ids, game=game)
    return dict(rows.values_list("user_id", "points"))


def balance(user_id: int, game: str) -> int:
    points = Balance.objects.filter(user_id=user_id, game=game).values_list("points").first()
    return points[0] if points else STARTING_POINTS

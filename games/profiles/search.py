"""Finding a player by a part of their name, typed on any keyboard."""

from django.db.models import Q
from django.db.models.functions import Length

from accounts.models import User
from accounts.names import MOST_NAME_LENGTH, fold
from kagitoyna.core.text import any_spelling

MOST_FOUND = 30


def players(typed: str) -> list[User]:
    """Names that begin so come first, and the shortest of them first."""
    wanted = fold(typed)
    if not wanted or not wanted.isprintable() or len(wanted) > MOST_NAME_LENGTH:
        return []
    accounts = User.objects.filter(is_active=True, is_guest=False)
    found = accounts.filter(name_key__regex=any_spelling(wanted))
    first = Q(name_key__regex="^" + any_spelling(wanted))
    return list(
        found.alias(first=first).order_by("-first", Length("name_key"), "name_key")[:MOST_FOUND]
    )

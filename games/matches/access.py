"""Who may see a table, and who may see its cards afterwards."""

from django.db.models import Q

from accounts.models import User
from games.matches.models import Match


def sat_at(match: Match, user: User | None) -> bool:
    return user is not None and match.seats.filter(user=user).exists()


def may_watch(match: Match, user: User | None) -> bool:
    """The public cards, or a seat's own."""
    if sat_at(match, user):
        return True
    return _may_look_in(match, user) and (match.watchable or match.deal_set.is_open)


def may_replay(match: Match, user: User | None) -> bool:
    """Every card. Before the deals are opened, only for whoever has had their one try at them."""
    if match.kind == Match.Kind.DAILY and match.ended_at and sat_at(match, user):
        return True
    return may_prove(match, user)


def may_prove(match: Match, user: User | None) -> bool:
    """The record and the secret. Never before the deals are opened."""
    return match.is_revealed and (_may_look_in(match, user) or sat_at(match, user))


def revealed() -> Q:
    """`Match.is_revealed`, as a filter for rows that have a `match`."""
    return Q(match__ended_at__isnull=False, match__deal_set__opened_at__isnull=False)


def _may_look_in(match: Match, user: User | None) -> bool:
    return not match.private or bool(user and user.is_staff)

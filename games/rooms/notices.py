"""What a room tells people who may be on another page.

Each links to a part of a page, so someone who has that page open is not told twice.
"""

from django.utils.translation import gettext_noop

from accounts.notices import notify
from games.matches.models import Match
from games.rooms.models import Room

REMOVED = gettext_noop("The host has removed you from the table where you were waiting.")
FREED = gettext_noop("You were away, so your seat at a waiting table was freed.")


def seat_lost(room: Room, user_id: int, why: str) -> None:
    notify(user_id, why, f"{room.get_absolute_url()}#room")


def rematch_offered(match: Match, by_id: int) -> None:
    """Once a match, however often the offer is made, and not to whoever has blocked its maker."""
    url = f"{match.get_absolute_url()}#rematch"
    others = match.seats.filter(user__is_active=True).exclude(user=by_id)
    untold = others.exclude(user__notices__url=url).exclude(user__blocks__blocked=by_id)
    for user_id in untold.values_list("user__pk", flat=True):
        notify(user_id, gettext_noop("A rematch is on offer at your last table."), url)

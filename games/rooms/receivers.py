from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import erasing, exporting, replaced, suspended
from games.matches.models import Match
from games.matches.signals import match_ended
from games.rooms import seating
from games.rooms.models import ChatLine
from kagitoyna.core import push


@receiver(match_ended)
def refresh_lobby(match_id: int, **_: Any) -> None:
    if Match.objects.filter(pk=match_id, kind=Match.Kind.ROOM, private=False).exists():
        push.poke(seating.LOBBY_GROUP, "lobby")


@receiver(exporting)
def export_chat(user: User, **_: Any) -> dict[str, Any]:
    lines = user.chat.values_list("match__code", "at", "text")
    return {
        "chat": [{"match": code, "at": at.isoformat(), "text": text} for code, at, text in lines]
    }


@receiver(erasing)
def erase_seats_and_chat(user: User, **_: Any) -> None:
    seating.leave_rooms(user.pk)
    user.chat.all().delete()


@receiver(suspended)
def free_seats(user_id: int, **_: Any) -> None:
    """A room cannot start with a suspended player, and nobody can remove its host."""
    seating.leave_rooms(user_id)


@receiver(replaced)
def hand_over_seats(user: User, guest_id: int, **_: Any) -> None:
    seating.hand_over(guest_id, user)
    ChatLine.objects.filter(user_id=guest_id).update(user=user)

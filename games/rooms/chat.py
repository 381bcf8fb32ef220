"""Talk at a table. Only its players write and read, so nobody is coached from outside."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import sanctions
from accounts.models import Block, User
from games.matches import store
from games.matches.models import Match, Seat
from games.rooms.models import MOST_CHAT_LENGTH, ChatLine
from kagitoyna.core import push
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import Limit
from kagitoyna.core.queries import written_once
from kagitoyna.core.text import one_line

PHRASES = {
    "hello": gettext_lazy("Hello!"),
    "luck": gettext_lazy("Good luck!"),
    "well": gettext_lazy("Well played!"),
    "hurry": gettext_lazy("Your tea is getting cold."),
    "sorry": gettext_lazy("Sorry!"),
    "thanks": gettext_lazy("Thanks for the game."),
}
LINES = Limit("chat", 6, 10)
LINES_SHOWN = 50
OPEN_AFTER_MATCH = timedelta(hours=1)


def own_seat(match: Match, user: User | None) -> Seat:
    seat = match.seats.filter(user=user).first() if user else None
    if seat is None:
        raise Forbidden(_("The chat is for the players of this table."))
    return seat


def say(match: Match, user: User, text: str = "", phrase: str = "") -> None:
    seat = own_seat(match, user)
    sanctions.check_may_chat(user)
    if match.ended_at and timezone.now() - match.ended_at > OPEN_AFTER_MATCH:
        raise Refused(_("The chat closes an hour after the match."))
    phrase = phrase if phrase in PHRASES else ""
    text = str(PHRASES[phrase]) if phrase else one_line(text)
    if not text:
        raise Refused(_("Write something first."))
    if len(text) > MOST_CHAT_LENGTH:
        raise Refused(
            _("A line may have %(most)d characters at most.") % {"most": MOST_CHAT_LENGTH}
        )
    LINES.spend(user.pk)
    ChatLine.objects.create(match=match, user=user, name=seat.name, text=text, phrase=phrase)
    push.poke(store.group_of(match.pk), "chat")


def seats_for(match: Match, reader: User) -> list[Any]:
    """The people's seats, each with whether the reader has `blocked` its owner."""
    return _seats(match.pk, reader.pk)


def lines_for(match: Match, unheard: Collection[int]) -> list[ChatLine]:
    """The latest lines, less those of the people in `unheard`, in the reader's language."""
    lines = _latest(match.pk)
    if lines and unheard:
        lines = list(match.chat.exclude(user_id__in=unheard).order_by("-id")[:LINES_SHOWN])
    seated = {seat.user_id: seat for seat in match.seats.all()} if lines else {}
    for line in lines:
        if seat := seated.get(line.user_id):
            line.name, line.seat = str(seat), seat.index
        line.text = str(PHRASES.get(line.phrase, line.text))
    return lines[::-1]


@written_once
def _latest(match_id: int) -> QuerySet[ChatLine]:
    return ChatLine.objects.filter(match=match_id).order_by("-id")[:LINES_SHOWN]


@written_once
def _seats(match_id: int, reader_id: int) -> QuerySet[Seat]:
    blocks = Block.objects.filter(user=reader_id, blocked=OuterRef("user"))
    seats = Seat.objects.filter(match=match_id, user__is_active=True).only(
        "index", "user", "name", "guest"
    )
    return seats.annotate(blocked=Exists(blocks)).order_by("index")

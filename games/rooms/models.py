from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import looks
from accounts.models import User
from games.matches.models import DealSet, Level, Match, Terms, new_code

AWAY_AFTER = timedelta(seconds=45)
MOST_CHAT_LENGTH = 200


class Room(Terms):
    """A table before its match."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    deal_set = models.ForeignKey(DealSet, models.PROTECT, related_name="+")
    # It starts by itself when it is full and everybody is there: "Rakip bul", or a rematch.
    eager = models.BooleanField(default=False)
    # Its host pressed Start during maintenance.
    held = models.BooleanField(default=False, db_default=False)
    rematch_of = models.OneToOneField(
        Match, models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, related_name="room")
    # Where "Rakip bul" took its people. Its link leads there.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Those whom the host keeps out, and all who had a seat and have none now.
    removed = models.ManyToManyField(User, blank=True, related_name="+")
    former = models.ManyToManyField(User, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # When it started, or the last person left.
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        indexes = [
            models.Index(fields=["-created_at"], condition=Q(closed_at=None), name="room_waiting")
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("rooms:room", args=[self.code])

    @property
    def group(self) -> str:
        return f"room.{self.pk}"

    @property
    def is_queue(self) -> bool:
        """Opened by "Rakip bul", so its host is only whoever came first."""
        return self.eager and self.rematch_of_id is None

    def present(self) -> list["RoomSeat"]:
        return [seat for seat in self.seats.all() if seat.user_id and not seat.away]


class RoomSeat(models.Model):
    """A taken seat: a person's, or a bot's if there is no `user`."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="room_seats")
    level = models.CharField(max_length=8, choices=Level, blank=True)
    seed = models.CharField(max_length=64, blank=True)
    seen_at = models.DateTimeField(default=timezone.now)
    # Waiting from another page, to be called when the table is full.
    elsewhere = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["room", "index"], name="one_sitter_a_room_seat"),
            models.UniqueConstraint(fields=["room", "user"], name="one_room_seat_a_person"),
        ]

    def __str__(self) -> str:
        return self.user.shown_name if self.user else self.get_level_display()

    @property
    def look(self) -> str:
        return self.user.look if self.user else looks.of_bot(self.index)

    @property
    def away(self) -> bool:
        return self.user_id is not None and timezone.now() - self.seen_at > AWAY_AFTER


class QueueLock(models.Model):
    """One row, locked by whoever seats people for "Rakip bul", when no room may exist to lock."""

    def __str__(self) -> str:
        return "queue lock"


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    user = models.ForeignKey(User, models.CASCADE, related_name="chat")
    name = models.CharField(max_length=150)
    text = models.CharField(max_length=MOST_CHAT_LENGTH)
    # The key of a quick phrase, which each reader sees in their own language.
    phrase = models.CharField(max_length=16, blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # Not stored: where its writer sits, for whoever shows it.
    seat: int | str = ""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"

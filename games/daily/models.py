import datetime
import secrets
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User, game_choices
from games.matches.models import DealSet, Match
from games.rules import GAMES
from games.rules.game import AnyGame

HANDS = 3
# The person's seat.
SEAT = 0


def today() -> datetime.date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def new_bot_seed() -> int:
    return secrets.randbits(31)


class Day(models.Model):
    """One game's deals of one date. It owns their deal set, and opens it when the date is over."""

    game = models.CharField(max_length=16, choices=game_choices)
    date = models.DateField()
    deal_set = models.OneToOneField(DealSet, models.PROTECT, related_name="+")
    hands = models.PositiveSmallIntegerField(default=HANDS)
    bot_seed = models.IntegerField(default=new_bot_seed)
    # What `usta` scores in the person's seat, by hand.
    par = models.JSONField(null=True)
    closed = models.BooleanField(default=False)
    # `revision` counts changes, and `summary`, a `Summary`, has those up to `counted`.
    revision = models.PositiveIntegerField(default=0)
    counted = models.PositiveIntegerField(default=0)
    summary = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "date"], name="one_day_a_game")]
        indexes = [
            models.Index(fields=["date"], condition=Q(closed=False), name="day_unclosed"),
            models.Index(
                fields=["date"], condition=Q(counted__lt=F("revision")), name="day_uncounted"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("daily:day", args=[self.game, self.date.isoformat()])

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def monday(self) -> datetime.date:
        return self.date - datetime.timedelta(days=self.date.weekday())

    @property
    def terms(self) -> dict[str, Any]:
        """Of its matches."""
        return {"game": self.game, "hands": self.hands, "house_rules": {"apart": True}}


class Entry(models.Model):
    """One person's try at a day."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="daily_entries")
    match = models.OneToOneField(Match, models.PROTECT, related_name="daily_entry")
    # Begun by an account, on its day.
    ranked = models.BooleanField()
    practice = models.BooleanField(default=False)
    # Of the hands that were played to their end. None until the match has ended.
    scores = models.JSONField(null=True)
    finished = models.BooleanField(default=False)
    # The match's result that the scores are from, and the day's revision that brought them in.
    seen_revision = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    # Written when the day has closed.
    percent = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["day", "user"], condition=Q(practice=False), name="one_try_a_day"
            )
        ]
        indexes = [
            models.Index(fields=["day"], name="entry_of_day"),
            models.Index(fields=["day"], condition=Q(seen_revision=0), name="entry_in_play"),
        ]

    def __str__(self) -> str:
        return f"try {self.pk}"

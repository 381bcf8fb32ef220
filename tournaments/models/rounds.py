"""The rounds that are drawn: their tables, who sits where, and typed results."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.matches.models import BaseResult, DealSet, Match
from games.scorepads.models import Pad
from tournaments.models.entrants import Entrant
from tournaments.models.tournament import MOST_TEXT_LENGTH, Tournament


class Schedule(models.Model):
    """The rounds of a Lig that are still to be drawn, as tables of entrants' ids."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="schedule")
    rounds = models.JSONField()

    def __str__(self) -> str:
        return f"schedule of {self.tournament}"


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="drawn_rounds")
    number = models.PositiveSmallIntegerField()
    knockout = models.BooleanField()
    duplicate = models.BooleanField()
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"round {self.number}"


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    # A table with real cards has a pad, and no deals or match.
    pad = models.OneToOneField(Pad, models.SET_NULL, null=True, blank=True, related_name="+")
    deal_set = models.ForeignKey(DealSet, models.PROTECT, null=True, blank=True, related_name="+")
    match = models.OneToOneField(
        Match, models.PROTECT, null=True, blank=True, related_name="tournament_table"
    )
    # The latest revision of its result, played or typed, that the tournament has acted on.
    seen_revision = models.PositiveIntegerField(default=0)
    # A copy of the ended match's yazboz. It is secret until a duplicate round closes.
    sheet = models.JSONField(default=list, editable=False)
    held = models.BooleanField(default=False)
    reminded = models.BooleanField(default=False)
    out_of_time = models.BooleanField(default=False)

    class Meta:
        ordering = ["round_id", "number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table")]

    def __str__(self) -> str:
        return f"table {self.number}"


class TypedResult(BaseResult):
    """Of a table with no match. Each correction adds a revision. It moves nobody's points."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="typed_results")
    # The scores by hand and seat. Empty where only the totals are known.
    sheet = models.JSONField(default=list)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    # Of a correction.
    reason = models.CharField(max_length=MOST_TEXT_LENGTH, blank=True, db_default="")

    class Meta:
        ordering = ["table_id", "revision"]
        constraints = [
            models.UniqueConstraint(fields=["table", "revision"], name="one_typed_revision")
        ]


class Chair(models.Model):
    """An entrant's side of a table: an index into the game's `sides`."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="chairs")
    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs")
    side = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="chairs")
    seed = models.PositiveIntegerField()
    # The entrant could not be seated, or left the tournament in mid-match.
    forfeited = models.BooleanField(default=False)

    class Meta:
        ordering = ["table_id", "side"]
        constraints = [
            models.UniqueConstraint(fields=["table", "side"], name="one_entrant_a_chair"),
            models.UniqueConstraint(fields=["round", "entrant"], name="one_chair_a_round"),
        ]

    def __str__(self) -> str:
        return str(self.entrant)


class Bye(models.Model):
    """An entrant for whom a round with real cards had no chair."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="byes")
    seed = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_bye_a_round")]

    def __str__(self) -> str:
        return str(self.entrant)


class Call(models.Model):
    """A player asks the organiser to come to a table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="calls")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    answered = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=Q(answered=False), name="one_open_call"
            )
        ]

    def __str__(self) -> str:
        return f"call to {self.table}"

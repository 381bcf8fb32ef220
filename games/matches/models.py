import secrets
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import looks, names
from accounts.models import User, game_choices
from games.rules import GAMES
from games.rules.game import AnyGame
from games.rules.seats import Sides
from games.rules.setup import Options
from games.rules.shuffle import Shuffler
from kagitoyna.core.append_only import AppendOnly

# Without the letters that are misread aloud.
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 12


def new_code() -> str:
    """An address that cannot be guessed."""
    return "".join(secrets.choice(CODE_LETTERS) for _place in range(CODE_LENGTH))


class Level(models.TextChoices):
    ACEMI = "acemi", _("Beginner")
    ORTA = "orta", _("Club player")
    USTA = "usta", _("Master")


class Forfeit(models.TextChoices):
    """Why a seat ranks last whatever it scored."""

    NO_SHOW = "no_show", _("Never sat down")
    WITHDRAWN = "withdrawn", pgettext_lazy("entrant", "Withdrew")
    REMOVED = "removed", _("Disqualified")
    SUSPENDED = "suspended", _("Suspended")
    EMPTY_CHAIR = "empty_chair", _("In place of an absent entrant")


class DealSet(models.Model):
    """The source of every deck of one match, or of many. `games.matches.deals` has its life."""

    secret = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64, unique=True)
    seeds = models.JSONField(default=list)
    sealed = models.BooleanField(default=False)
    # Its owner is not one match but something above them, such as a duplicate round.
    shared = models.BooleanField(default=False, db_default=False)
    opened_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.commitment

    @property
    def shuffler(self) -> Shuffler:
        return Shuffler(self.secret, tuple(self.seeds))

    @property
    def is_open(self) -> bool:
        """Whether its owner has said that the secret may be shown."""
        return self.opened_at is not None


class Terms(models.Model):
    """What a table agrees on before it starts."""

    game = models.CharField(max_length=16, choices=game_choices)
    hands = models.PositiveSmallIntegerField(default=11)
    partners = models.BooleanField(default=False)
    fouls = models.BooleanField(default=True)
    # The options that have no column, where they differ from the game's defaults.
    house_rules = models.JSONField(default=dict, db_default={}, blank=True)
    turn_seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    rated = models.BooleanField(default=False)
    private = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def options(self) -> Options:
        return self.rules.options_type(self.hands, self.partners, self.fouls, **self.house_rules)

    @property
    def sides(self) -> Sides:
        return self.rules.sides(self.options)

    @property
    def in_pairs(self) -> bool:
        """Whether by the `partners` option, or because the game is always played so."""
        return self.rules.has_partners(self.options)

    def terms(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Terms._meta.fields}


class Match(Terms):
    class Kind(models.TextChoices):
        QUICK = "quick", _("Against the computer")
        ROOM = "room", _("Room")
        TOURNAMENT = "tournament", _("Tournament")
        DAILY = "daily", _("Daily deals")
        LESSON = "lesson", _("Guided hand")

    # One person against the computer: nobody waits for them.
    ALONE = (Kind.QUICK, Kind.DAILY, Kind.LESSON)

    class Status(models.TextChoices):
        RUNNING = "running", _("Running")
        PAUSED = "paused", _("Paused")
        FINISHED = "finished", _("Finished")
        ABANDONED = "abandoned", _("Abandoned")

    code = models.CharField(max_length=16, unique=True, default=new_code)
    kind = models.CharField(max_length=16, choices=Kind)
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    # False if it began on shared deals that were still secret.
    watchable = models.BooleanField(default=True)
    deal_set = models.ForeignKey(DealSet, models.PROTECT, related_name="matches")
    rules_version = models.PositiveSmallIntegerField(db_default=1, editable=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    result_revision = models.PositiveIntegerField(default=0)
    paid_revision = models.PositiveIntegerField(default=0)
    # The revision that the ratings have followed.
    rated_revision = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # A `Live` as JSON. It holds hidden cards: only a `Scene` made from it may be shown.
    live = models.TextField(editable=False)
    revision = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["-started_at"], condition=Q(ended_at=None), name="match_unended"),
            models.Index(
                fields=["ended_at"], condition=Q(ended_at__isnull=False), name="match_ended"
            ),
            models.Index(
                fields=["id"],
                condition=Q(paid_revision__lt=F("result_revision")),
                name="match_unpaid",
            ),
            models.Index(
                fields=["ended_at"],
                condition=Q(rated=True, rated_revision__lt=F("paid_revision")),
                name="match_unrated",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("matches:table", args=[self.code])

    @property
    def is_revealed(self) -> bool:
        """Whether its cards and its score are no secret any more. `access.revealed` filters so."""
        return self.ended_at is not None and self.deal_set.is_open


class Seat(models.Model):
    """Who sat where. The outcome is a copy of the latest `Result`, for lists and statistics."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="seats")
    level = models.CharField(max_length=8, choices=Level, blank=True)
    name = models.CharField(max_length=150)
    guest = models.BooleanField(default=False)
    points_before = models.IntegerField()
    holds_rated = models.BooleanField(default=False)
    # Has loaded the table; and, once the match has ended, never sat down to play.
    arrived = models.BooleanField(default=False)
    no_show = models.BooleanField(default=False, db_default=False)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    total = models.IntegerField(null=True, blank=True)
    payout = models.IntegerField(null=True, blank=True)
    # The points charged during play, which `payout` leaves out.
    burns = models.PositiveSmallIntegerField(default=0)
    # The game's `tally` for this seat.
    statistics = models.JSONField(default=dict, db_default={}, blank=True)

    class Meta:
        ordering = ["match_id", "index"]
        indexes = [models.Index(fields=["user", "-match"])]
        constraints = [
            models.UniqueConstraint(fields=["match", "index"], name="one_seat_a_place"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_person"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(holds_rated=True), name="one_running_rated_match"
            ),
        ]

    def __str__(self) -> str:
        return names.shown(self.name, guest=self.guest)

    @property
    def look(self) -> str:
        return self.user.look if self.user else looks.of_bot(self.index) if self.level else ""


class LoggedMove(AppendOnly):
    """The truth of a match. A failed opening names hidden cards, so this too is secret in play."""

    class By(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        TIMEOUT = "timeout"
        # The only legal move, sent by a page that is set to; and the play after "Gerisi benim".
        FORCED = "forced"
        CLAIM = "claim"

    # These show neither that a person was there nor that they were away.
    MECHANICAL = (By.FORCED, By.CLAIM)

    match = models.ForeignKey(Match, models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    deal = models.PositiveSmallIntegerField()
    # Who decided. The move's own `seat` says whose card it was.
    seat = models.PositiveSmallIntegerField()
    move = models.JSONField()
    by = models.CharField(max_length=8, choices=By)
    at = models.DateTimeField()
    think_ms = models.PositiveBigIntegerField()

    class Meta:
        verbose_name = _("logged move")
        verbose_name_plural = _("logged moves")
        ordering = ["match_id", "number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_move")]

    def __str__(self) -> str:
        return f"move {self.number}"


class Event(AppendOnly):
    """What happened at a table besides moves."""

    class Kind(models.TextChoices):
        CONNECTED = "connected", _("Connected")
        DISCONNECTED = "disconnected", _("Disconnected")
        TIMED_OUT = "timed_out", _("Ran out of time")
        LEFT = "left", _("Left the table")
        COVERED = "covered", _("A bot took the seat")
        RETURNED = "returned", _("Took the seat back")
        UNSEATED = "unseated", _("The seat was given to a bot for good")
        OUTAGE = "outage", _("Given time for a fault of the server")
        PAUSED = "paused", _("Paused")
        RESUMED = "resumed", _("Resumed")
        CLOCK_STOPPED = "clock_stopped", _("Clock stopped")
        CLOCK_STARTED = "clock_started", _("Clock started")

    match = models.ForeignKey(Match, models.PROTECT, related_name="events")
    kind = models.CharField(max_length=16, choices=Kind)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    moves_before = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()


class BaseResult(AppendOnly):
    """One revision of a table's result, from `placing.outcome`. The latest is official."""

    revision = models.PositiveIntegerField()
    void = models.BooleanField(default=False)
    put_last = models.JSONField(default=list)
    # By seat: a `Forfeit`, or "". None in results from before forfeits were ranked.
    forfeits = models.JSONField(null=True)
    totals = models.JSONField()
    burns = models.JSONField()
    places = models.JSONField(null=True)
    payouts = models.JSONField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"result {self.revision}"


class Result(BaseResult):
    """Of a match. Revision 1 is the result of play, and each ruling adds one."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="results")
    cause = models.CharField(max_length=100)

    class Meta:
        ordering = ["match_id", "revision"]
        indexes = [models.Index(fields=["match"], condition=Q(revision__gt=1), name="result_ruled")]
        constraints = [
            models.UniqueConstraint(fields=["match", "revision"], name="one_result_a_revision"),
            models.UniqueConstraint(fields=["match", "cause"], name="one_result_a_cause"),
        ]

    @property
    def owed(self) -> list[int]:
        """What each seat's payouts add up to. A void match gives the burnt points back."""
        return list(self.burns if self.void else self.payouts)


class Pulse(models.Model):
    """When a web process, or the sweep, was last known to be working."""

    name = models.CharField(max_length=40, primary_key=True)
    at = models.FloatField()

    def __str__(self) -> str:
        return self.name


class Outage(models.Model):
    """A time, in Unix seconds, when a part of the site was down. It is on nobody's clock."""

    began = models.FloatField(unique=True)
    ended = models.FloatField(db_index=True)

    def __str__(self) -> str:
        return f"outage of {self.ended - self.began:.0f} s"

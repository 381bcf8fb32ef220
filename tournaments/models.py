import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.matches.models import BaseResult, DealSet, Level, Match, Terms, new_code
from games.rules import GAMES
from kagitoyna.core.append_only import AppendOnly
from tournaments.engine import valid_settings

CHECK_IN = timedelta(minutes=30)
MOST_TEXT_LENGTH = 300


def new_seed() -> int:
    return secrets.randbits(62)


class Tournament(Terms):
    """`private` means found by its link only. A pair counts as one entrant everywhere."""

    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        LEAGUE = "league", _("League")
        KNOCKOUT = "knockout", _("Knockout")

    class Phase(models.TextChoices):
        OPEN = "open", _("Registration is open")
        CHECK_IN = "check_in", _("Check-in is open")
        BREAK = "break", pgettext_lazy("tournament", "Break")
        SEATING = "seating", _("The tables are drawn")
        PLAYING = "playing", pgettext_lazy("tournament", "In play")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")

    UPCOMING = (Phase.OPEN, Phase.CHECK_IN)
    RUNNING = (Phase.BREAK, Phase.SEATING, Phase.PLAYING)
    OVER = (Phase.FINISHED, Phase.CANCELLED)

    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(_("Tournament name"), max_length=60)
    description = models.TextField(_("Description"), max_length=1000, blank=True)
    organiser = models.ForeignKey(
        User, models.PROTECT, related_name="organised", verbose_name=_("Organiser")
    )
    format = models.CharField(_("Format"), max_length=16, choices=Format, default=Format.SWISS)
    # The rounds of a Swiss or a Lig, and how many go on from them to a knockout.
    rounds = models.PositiveSmallIntegerField(default=0)
    cut = models.PositiveSmallIntegerField(default=0)
    duplicate = models.BooleanField(default=False)
    cap = models.PositiveSmallIntegerField(default=64)
    starts_at = models.DateTimeField(_("Start time"))
    round_minutes = models.PositiveSmallIntegerField()
    break_seconds = models.PositiveSmallIntegerField(default=60)
    # What a moderator has hidden: see running/hiding.py.
    withheld = models.JSONField(null=True, blank=True, editable=False)
    # Of the lots and the seating. The deals have secrets of their own.
    seed = models.BigIntegerField(default=new_seed, editable=False)

    phase = models.CharField(
        pgettext_lazy("tournament", "State"),
        max_length=16,
        choices=Phase,
        default=Phase.OPEN,
        db_index=True,
    )
    round_number = models.PositiveSmallIntegerField(default=0)
    # When the break, the seating or the round's time ends. Outages before `timed_from` are in it.
    due_at = models.DateTimeField(null=True, blank=True)
    timed_from = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    # `revision` counts changes; open pages have been told of those up to `told_revision`.
    revision = models.PositiveIntegerField(default=0)
    told_revision = models.PositiveIntegerField(default=0)
    told_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:detail", args=[self.code])

    def clean(self) -> None:
        if self.game in GAMES and (faults := dict(valid_settings.faults(self))):
            raise ValidationError(faults)

    @property
    def hidden(self) -> bool:
        return self.withheld is not None

    @property
    def table_size(self) -> int:
        """How many entrants a table seats."""
        return len(self.sides)

    @property
    def in_pairs(self) -> bool:
        """Whether by the `partners` setting, or because the game is always played so."""
        return self.rules.has_partners(self.options)

    @property
    def upcoming(self) -> bool:
        return self.phase in self.UPCOMING

    @property
    def running(self) -> bool:
        return self.phase in self.RUNNING

    @property
    def over(self) -> bool:
        return self.phase in self.OVER

    @property
    def takes_entries(self) -> bool:
        """Until half-way: while at least half of the Swiss or Lig rounds are still to be drawn."""
        return self.upcoming or (self.running and 2 * self.round_number <= self.rounds)

    @property
    def seconds_left(self) -> int | None:
        """Until the start, or the end of the break, the seating or the round's time."""
        until = self.starts_at if self.upcoming else self.due_at
        counted_from = self.paused_at or timezone.now()
        return None if until is None else max(0, round((until - counted_from).total_seconds()))

    @property
    def about_to_draw(self) -> bool:
        """Whether a round is what comes next, and soon: this is where maintenance holds it."""
        return self.phase in (self.Phase.CHECK_IN, self.Phase.BREAK) and not self.paused_at

    @property
    def in_knockout(self) -> bool:
        return self.round_number > self.rounds

    @property
    def group(self) -> str:
        return f"tournament.{self.pk}"

    def may_be_run_by(self, user: User | None) -> bool:
        return user is not None and (
            user.pk == self.organiser_id or user.has_perm("tournaments.change_tournament")
        )


class Entrant(models.Model):
    class State(models.TextChoices):
        INVITED = "invited", _("Waiting for the partner")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", pgettext_lazy("entrant", "Entered")
        MISSED = "missed", _("Missed the check-in")
        AWAY = "away", pgettext_lazy("entrant", "Away")
        WITHDRAWN = "withdrawn", pgettext_lazy("entrant", "Withdrew")
        REMOVED = "removed", _("Disqualified")

    HOLDING_A_PLACE = (State.ENTERED, State.AWAY)
    LEFT = (State.MISSED, State.WITHDRAWN, State.REMOVED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(User, models.PROTECT, related_name="entries")
    partner = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="partner_entries"
    )
    state = models.CharField(max_length=16, choices=State)
    entered_at = models.DateTimeField(default=timezone.now)
    checked_in = models.BooleanField(default=False)
    # Set if a bot plays for the entrant throughout, as in a rehearsal.
    level = models.CharField(max_length=8, choices=Level, blank=True)
    # Drawn on joining the field. Only those with a lot are in the standings.
    lot = models.PositiveIntegerField(null=True, blank=True)
    # The tournament was over before leavers were ranked down, and its order stays as published.
    keeps_rank = models.BooleanField(default=False, db_default=False)
    # 1 to 3: a copy from the final standings, for profiles.
    trophy = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["entered_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry"),
            models.UniqueConstraint(
                fields=["tournament", "partner"], condition=~Q(state="invited"), name="one_pair"
            ),
            models.UniqueConstraint(fields=["tournament", "lot"], name="one_lot"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return " & ".join(person.name for person in self.people)

    @property
    def people(self) -> list[User]:
        return [self.user, self.partner] if self.partner else [self.user]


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
    deal_set = models.ForeignKey(DealSet, models.PROTECT, related_name="+")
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


class Act(AppendOnly):
    """The log of what the organiser did, and of rulings that an entrant gave."""

    class Kind(models.TextChoices):
        CREATE = "create", _("Created the tournament")
        EDIT = "edit", _("Changed the settings")
        START = "start", _("Ended the wait")
        PAUSE = "pause", _("Paused the tournament")
        RESUME = "resume", _("Resumed the tournament")
        EXTEND = "extend", _("Added time")
        REMOVE = "remove", _("Removed an entrant")
        READMIT = "readmit", _("Re-admitted an entrant")
        ANNOUNCE = "announce", _("Made an announcement")
        STOP_CLOCK = "stop_clock", _("Stopped a table's clock")
        START_CLOCK = "start_clock", _("Restarted a table's clock")
        ANSWER = "answer", _("Closed a call")
        CANCEL = "cancel", _("Cancelled the tournament")
        RULE = "rule", _("Gave a ruling")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="acts")
    # None where the tournament acted by itself.
    by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    entrant = models.ForeignKey(Entrant, models.PROTECT, null=True, blank=True, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, null=True, blank=True, related_name="+")
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    text = models.CharField(max_length=MOST_TEXT_LENGTH, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("organiser's act")
        verbose_name_plural = _("organisers' acts")

    def __str__(self) -> str:
        return str(_("Cleared the announcements")) if self.clears else self.get_kind_display()

    @property
    def shown_text(self) -> str:
        return "" if self.tournament.hidden else self.text

    @property
    def clears(self) -> bool:
        """An empty announcement takes the earlier ones down."""
        return self.kind == self.Kind.ANNOUNCE and not self.text

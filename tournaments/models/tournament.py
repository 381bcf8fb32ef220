import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.matches.models import Terms, new_code
from games.rules import GAMES
from tournaments import signals
from tournaments.engine import valid_settings

CHECK_IN = timedelta(minutes=30)
MOST_TEXT_LENGTH = 300
SHORT_ADDRESS_OUTLIVES = timedelta(days=7)
SHORT_CODE_LENGTH = 6
# None that is read as another from the back of a room.
SHORT_CODE_LETTERS = "abcdefghjkmnprstuvyz23456789"


def new_seed() -> int:
    return secrets.randbits(62)


def new_short_code() -> str:
    while True:
        code = "".join(secrets.choice(SHORT_CODE_LETTERS) for _place in range(SHORT_CODE_LENGTH))
        if not Tournament.objects.filter(short_code=code).exists():
            return code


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
    # Played in a room, where the organiser takes every step: see running/real_cards.
    real_cards = models.BooleanField(default=False, db_default=False)
    # Where the field does not divide, unranked people take the empty chairs and nobody has a bye.
    fill_ins = models.BooleanField(default=False, db_default=False)
    redraws = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    short_code = models.CharField(max_length=8, unique=True, null=True, blank=True, editable=False)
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

    @property
    def short_url(self) -> str:
        """To be typed from a wall. It can be guessed in the end, so it does not last."""
        is_stale = self.ended_at and self.ended_at < timezone.now() - SHORT_ADDRESS_OUTLIVES
        if self.short_code and not is_stale:
            return reverse("tournaments:short", args=[self.short_code])
        return self.get_absolute_url()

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
        is_early = self.running and 2 * self.round_number <= self.rounds
        return self.upcoming or (is_early and not self.real_cards)

    @property
    def next_round(self) -> int:
        """The first that has not started."""
        return self.round_number + (self.phase != self.Phase.SEATING)

    @property
    def takes_latecomers(self) -> bool:
        """With real cards: while a Swiss or Lig round, or an Eleme's first, is still to start."""
        return not self.over and self.next_round <= max(self.rounds, 1)

    @property
    def gives_byes(self) -> bool:
        return self.real_cards and not self.fill_ins

    @property
    def filler_name(self) -> str:
        return str(_("Fill-in") if self.real_cards else _("Bot"))

    @property
    def seconds_left(self) -> int | None:
        """Until the start, or the end of the break, the seating or the round's time."""
        until = self.starts_at if self.upcoming else self.due_at
        counted_from = self.paused_at or timezone.now()
        return None if until is None else max(0, round((until - counted_from).total_seconds()))

    @property
    def about_to_draw(self) -> bool:
        """Whether a round is what comes next, and soon: this is where maintenance holds it."""
        is_waiting = self.phase in (self.Phase.CHECK_IN, self.Phase.BREAK)
        return is_waiting and not (self.paused_at or self.real_cards)

    @property
    def in_knockout(self) -> bool:
        return self.round_number > self.rounds

    @property
    def group(self) -> str:
        return f"tournament.{self.pk}"

    def may_be_run_by(self, user: User | None) -> bool:
        return user is not None and (
            user.pk == self.organiser_id
            or user.has_perm("tournaments.change_tournament")
            or any(
                yes for _by, yes in signals.asking_who_runs.send(None, tournament=self, user=user)
            )
        )

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User, game_choices
from games.matches.clock.timing import USUAL_TURN_SECONDS
from games.rules import GAMES
from tournaments.engine import valid_settings
from tournaments.models.tournament import Tournament


class Series(models.Model):
    """A tournament of the site's own that repeats. One of it is always there to be entered."""

    class Every(models.IntegerChoices):
        HOUR = 1, _("Every hour")
        THREE_HOURS = 3, _("Every three hours")
        DAY = 24, _("Every day")
        WEEK = 168, _("Every week")

    name = models.CharField(_("Tournament name"), max_length=60)
    description = models.TextField(_("Description"), max_length=1000, blank=True)
    game = models.CharField(_("Game"), max_length=16, choices=game_choices)
    format = models.CharField(
        _("Format"), max_length=16, choices=Tournament.Format, default=Tournament.Format.SWISS
    )
    rounds = models.PositiveSmallIntegerField(_("Number of rounds"), default=3)
    hands = models.PositiveSmallIntegerField(_("Number of hands"), default=5)
    cap = models.PositiveSmallIntegerField(_("Most entrants"), default=64)
    duplicate = models.BooleanField(_("Duplicate deals"), default=False)
    rated = models.BooleanField(_("For points"), default=False)
    first_at = models.DateTimeField(_("First start"))
    hours = models.PositiveSmallIntegerField(_("Repeats"), choices=Every, default=Every.DAY)
    active = models.BooleanField(_("Running"), default=True)
    organiser = models.ForeignKey(
        User, models.PROTECT, related_name="+", verbose_name=_("Organiser"), editable=False
    )
    latest = models.OneToOneField(
        Tournament, models.SET_NULL, null=True, related_name="+", editable=False
    )
    # When the latest was to start, whatever has become of it.
    made_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("repeating tournament")
        verbose_name_plural = _("repeating tournaments")

    def __str__(self) -> str:
        return self.name

    @property
    def period(self) -> timedelta:
        return timedelta(hours=self.hours)

    def settings(self) -> dict[str, Any]:
        """Those of each of its tournaments, but the start."""
        names = ("name", "description", "game", "format", "hands", "cap", "duplicate", "rated")
        rounds = 0 if self.format == Tournament.Format.KNOCKOUT else self.rounds
        return {name: getattr(self, name) for name in names} | {"rounds": rounds}

    def clean(self) -> None:
        if self.game in GAMES and None not in (self.hands, self.rounds, self.cap):
            minutes = valid_settings.usual_round_minutes(GAMES[self.game], self.hands)
            timing = {"turn_seconds": USUAL_TURN_SECONDS, "round_minutes": minutes}
            faults = dict(valid_settings.faults(Tournament(**self.settings(), **timing)))
            faults.pop("round_minutes", None)
            if faults:
                raise ValidationError(faults)

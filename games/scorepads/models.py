import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import game_choices
from games.matches.models import new_code
from games.rules import GAMES
from games.rules.game import AnyGame
from games.rules.paper import at_real_cards, papers
from games.rules.setup import Options, Setup
from games.rules.sheet import Sheet

MOST_TITLE_LENGTH = 120


class Pad(models.Model):
    """One table's yazboz. It belongs to whoever has its links, and to no account."""

    code = models.CharField(_("Code"), max_length=16, unique=True, default=new_code)
    write_key = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    game = models.CharField(_("Game"), max_length=16, choices=game_choices)
    chosen = models.JSONField(default=dict)  # the game's options
    title = models.CharField(_("Heading"), max_length=MOST_TITLE_LENGTH, blank=True)
    names = models.JSONField(_("Players"))  # by seat
    lines = models.JSONField(default=list)  # as in a record's `paper`
    # Each `writing.Change` that was made, so that none is made twice and all can see corrections.
    changes = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)
    # Another app made it, seats it, takes its result and deletes it. `back` is that app's page.
    managed = models.BooleanField(default=False)
    back = models.CharField(max_length=200, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    locked = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("score sheet")
        verbose_name_plural = _("score sheets")

    def __str__(self) -> str:
        return self.title or self.rules.title

    def get_absolute_url(self) -> str:
        return reverse("scorepads:read", args=[self.code])

    @property
    def read_url(self) -> str:
        return self.get_absolute_url()

    @property
    def write_url(self) -> str:
        return reverse("scorepads:write", args=[self.write_key])

    @property
    def group(self) -> str:
        return f"pad.{self.code}"

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def options(self) -> Options:
        return msgspec.convert(self.chosen, self.rules.options_type)

    @property
    def setup(self) -> Setup:
        return at_real_cards(self.rules, self.options)

    @property
    def sheet(self) -> Sheet:
        return self.sheets()[-1]

    def sheets(self) -> list[Sheet]:
        """The empty sheet, and the sheet after each line."""
        return list(papers()[self.game].sheets(self.setup, self.lines))

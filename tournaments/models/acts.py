from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from kagitoyna.core.append_only import AppendOnly
from tournaments.models.entrants import Entrant, Person
from tournaments.models.rounds import Table
from tournaments.models.tournament import MOST_TEXT_LENGTH, Tournament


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
        DRAW = "draw", _("Drew the tables")
        REDRAW = "redraw", _("Drew the tables again")
        UNDRAW = "undraw", _("Took back the draw")
        BEGIN = "begin", _("Started the round")
        SWAP = "swap", _("Changed seats")
        LATECOMER = "latecomer", _("Added a latecomer")
        CAME = "came", _("Checked an entrant in")
        LEFT = "left", _("Checked an entrant out")
        SUBSTITUTE = "substitute", _("Put in a substitute")
        NEW_SLIP = "new_slip", _("Gave a table a new link")
        RENAME = "rename", _("Corrected a name")
        ERASE = "erase", _("Erased a name")
        CLAIM = "claim", _("Gave a name to an account")
        UNCLAIM = "unclaim", _("Took a name from an account")
        FINISH = "finish", _("Ended the tournament early")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="acts")
    # None where the tournament acted by itself.
    by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    entrant = models.ForeignKey(Entrant, models.PROTECT, null=True, blank=True, related_name="+")
    # With whom `entrant` changed seats, or whom it replaced. No name is copied: it may be erased.
    other = models.ForeignKey(Entrant, models.PROTECT, null=True, blank=True, related_name="+")
    person = models.ForeignKey(Person, models.PROTECT, null=True, blank=True, related_name="+")
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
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

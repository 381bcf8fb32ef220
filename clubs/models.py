from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.matches.models import Match, Terms, new_code
from games.rooms.models import Room
from kagitoyna.rosters.names import MOST_NAME_LENGTH, same_key
from tournaments.models import Person, Tournament

MOST_TITLE_LENGTH = 60
MOST_DESCRIPTION_LENGTH = 1000
MOST_NIGHTS = 60


@cache
def zone_choices() -> list[tuple[str, str]]:
    known = (name for name in available_timezones() if "/" in name or name == "UTC")
    return [(name, name.replace("_", " ")) for name in sorted(known)]


def usual_zone() -> str:
    return settings.TIME_ZONE


class Club(Terms):
    """Its terms are the house rules of its table, whose rooms are always private."""

    class SeenBy(models.TextChoices):
        ALL = "all", _("Everyone: it is in the list of clubs")
        LINK = "link", _("Whoever has its link")
        MEMBERS = "members", _("Its members only")

    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(_("Club name"), max_length=MOST_TITLE_LENGTH)
    description = models.TextField(_("Description"), max_length=MOST_DESCRIPTION_LENGTH, blank=True)
    owner = models.ForeignKey(
        User,
        models.PROTECT,
        related_name="owned_clubs",
        verbose_name=pgettext_lazy("club", "Owner"),
    )
    seen_by = models.CharField(
        _("Who sees the club"), max_length=16, choices=SeenBy, default=SeenBy.LINK
    )
    by_approval = models.BooleanField(_("Joining needs approval"), default=False)
    zone = models.CharField(_("Time zone"), max_length=64, default=usual_zone)
    # What a moderator has hidden: see hiding.py.
    withheld = models.JSONField(null=True, blank=True, editable=False)
    founded_at = models.DateTimeField(_("Founded"), default=timezone.now)
    # The row stays for the cases that point to it, with no text.
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.code])

    @property
    def hidden(self) -> bool:
        return self.withheld is not None

    @property
    def listed(self) -> bool:
        return self.seen_by == self.SeenBy.ALL

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)


class Members(models.QuerySet["Member"]):
    def present(self) -> "Members":
        return self.filter(state=Member.State.PRESENT)

    def named(self) -> "Members":
        return self.exclude(state=Member.State.ERASED)


class Member(models.Model):
    """A name on the club's list, with or without an account. The row outlasts the membership."""

    class State(models.TextChoices):
        PRESENT = "present", _("Member")
        LEFT = "left", pgettext_lazy("member", "Left")
        REMOVED = "removed", pgettext_lazy("member", "Removed")
        ERASED = "erased", pgettext_lazy("member", "Erased")

    # These come back only by approval, even to an open club.
    KEPT_OUT = (State.REMOVED, State.ERASED)

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.CharField(max_length=MOST_NAME_LENGTH)
    name_key = models.TextField(editable=False)
    user = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="memberships"
    )
    # The owner is one too.
    helper = models.BooleanField(default=False)
    state = models.CharField(max_length=16, choices=State, default=State.PRESENT)
    joined_at = models.DateTimeField(default=timezone.now)
    # When they last had the table's page open.
    seen_at = models.DateTimeField(null=True, blank=True)

    objects = Members.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_membership"),
            models.UniqueConstraint(
                fields=["club", "name_key"], condition=~Q(state="erased"), name="one_name_a_club"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def call(self, name: str) -> "Member":
        self.name, self.name_key = name, same_key(name)
        return self

    @property
    def is_present(self) -> bool:
        return self.state == self.State.PRESENT


class Application(models.Model):
    """An account asks to join, or says that a name on the list is theirs."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="applications")
    user = models.ForeignKey(User, models.CASCADE, related_name="club_applications")
    name = models.CharField(max_length=MOST_NAME_LENGTH)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_application")]

    def __str__(self) -> str:
        return self.name


class Appearance(models.Model):
    """Says which member a name in one of the club's tournaments is."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="appearances")
    person = models.OneToOneField(Person, models.CASCADE, related_name="appearance")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"appearance {self.pk}"


class TableRoom(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="rooms")
    room = models.OneToOneField(Room, models.CASCADE, related_name="club_room")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"room {self.room_id}"


class TableMatch(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="matches")
    match = models.OneToOneField(Match, models.CASCADE, related_name="club_match")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"match {self.match_id}"


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(_("Season name"), max_length=MOST_TITLE_LENGTH)
    nights = models.PositiveSmallIntegerField(_("Number of nights"), default=10)
    # None if every night counts.
    best = models.PositiveSmallIntegerField(_("Nights that count"), null=True, blank=True)
    # Before all its nights were played.
    ended_early = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        default_permissions = ()

    def __str__(self) -> str:
        return gettext("Season") if self.club.hidden else self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:season", args=[self.club.code, self.code])


class Weekly(models.Model):
    """Each week brings a copy of its latest event, at the same time on the club's clocks."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="weeklies")
    day = models.DateField()
    time = models.TimeField()
    # When to make the event of `day`. None once it has stopped.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"weekly {self.pk}"

    @property
    def starts_at(self) -> datetime:
        return datetime.combine(self.day, self.time, self.club.tzinfo)


class Event(models.Model):
    """A tournament of a club. In a season it is called a night."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="club_event")
    season = models.ForeignKey(
        Season, models.SET_NULL, null=True, blank=True, related_name="events"
    )
    members_only = models.BooleanField(default=True)
    weekly = models.ForeignKey(
        Weekly, models.SET_NULL, null=True, blank=True, related_name="events"
    )
    # Its name in calendars, which a weekly event has before it is made.
    uid = models.CharField(max_length=64, unique=True, default=new_code)
    reminded_at = models.DateTimeField(null=True, blank=True)
    # How many have a placing.
    players = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.tournament)

    @property
    def finished(self) -> bool:
        return self.tournament.phase == Tournament.Phase.FINISHED


class Placing(models.Model):
    """One player's line of an event's final standings: a copy, which seasons/placings.py keeps."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="placings")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, null=True, blank=True, related_name="+")
    place = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"place {self.place}"

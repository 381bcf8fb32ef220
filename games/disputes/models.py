"""Players appear here as seats, so a name that is changed or erased is changed here too."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from clubs.models import Club
from games.matches.models import Match, Seat
from kagitoyna.core.append_only import AppendOnly
from tournaments.models import Tournament

MOST_TEXT_LENGTH = 2000


class Case(models.Model):
    """Everything that is disputed about one match, or else about a name or a published text."""

    class State(models.TextChoices):
        OPEN = "open", _("Waiting for a moderator")
        CLAIMED = "claimed", _("Under review")
        ASKED = "asked", _("Waiting for an answer")
        RULED = "ruled", _("Ruled")
        APPEALED = "appealed", _("Under appeal")
        CLOSED = "closed", _("Appeal decided")

    SETTLED = (State.RULED, State.CLOSED)
    UNRULED = (State.OPEN, State.CLAIMED)

    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="case")
    # Without a match: whose name it is, or who organises `tournament` or owns `club`.
    person = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="cases_about"
    )
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, blank=True, related_name="cases"
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="cases")
    state = models.CharField(max_length=16, choices=State, default=State.OPEN, db_index=True)
    moderator = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="cases")
    # Who may follow it: those who reported, were asked, or were affected by a ruling.
    parties = models.ManyToManyField(Seat, related_name="cases")
    waiting_since = models.DateTimeField(default=timezone.now)
    # Counts what a moderator must have read: reports, answers, appeals and rulings.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("case")
        verbose_name_plural = _("cases")
        default_permissions = ("view",)
        permissions = [("settle_case", "Can claim cases and rule on them")]
        constraints = [
            models.CheckConstraint(
                condition=Q(match=None, person__isnull=False) | Q(match__isnull=False, person=None),
                name="case_of_a_match_or_a_person",
            ),
            models.UniqueConstraint(
                fields=["person"],
                condition=Q(tournament=None, club=None, state__in=("open", "claimed")),
                name="one_waiting_case_a_name",
            ),
            models.UniqueConstraint(
                fields=["tournament"],
                condition=Q(state__in=("open", "claimed")),
                name="one_waiting_case_a_tournament",
            ),
            models.UniqueConstraint(
                fields=["club", "person"],
                condition=Q(state__in=("open", "claimed")),
                name="one_waiting_case_a_club",
            ),
        ]

    def __str__(self) -> str:
        return gettext("Case %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        if self.match:
            return reverse("disputes:case", args=[self.match.code])
        return reverse("disputes:conduct_case", args=[self.pk])

    @property
    def disputed_match(self) -> Match:
        """For code that only a match's case reaches."""
        assert self.match
        return self.match

    @property
    def subject(self) -> User | Tournament | Club:
        """For code that only the other cases reach."""
        assert self.person
        return self.tournament or self.club or self.person

    @property
    def topic(self) -> str:
        if self.match:
            return self.match.get_game_display()
        return self.subject.shown_name if isinstance(self.subject, User) else str(self.subject)

    @property
    def is_settled(self) -> bool:
        return self.state in self.SETTLED


class Report(models.Model):
    class Kind(models.TextChoices):
        SCORING = "scoring", pgettext_lazy("report", "Scoring")
        DISCONNECTION = "disconnection", pgettext_lazy("report", "Disconnection")
        COLLUSION = "collusion", pgettext_lazy("report", "Collusion")
        STALLING = "stalling", pgettext_lazy("report", "Stalling")
        ABUSE = "abuse", pgettext_lazy("report", "Abuse")
        NAME = "name", pgettext_lazy("report", "A name")
        TEXT = "text", pgettext_lazy("report", "A tournament's text")
        CLUB = "club", pgettext_lazy("report", "A club's text")

    OUTSIDE_A_MATCH = (Kind.NAME, Kind.TEXT, Kind.CLUB)

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, blank=True, related_name="reports")
    # Outside a match: who reported, and the name or the text as it then stood.
    by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="reports")
    quoted = models.TextField(blank=True)
    kind = models.CharField(max_length=16, choices=Kind)
    concerns = models.ManyToManyField(Seat, related_name="reported_in", blank=True)
    # From 0, as in the record.
    deal = models.PositiveSmallIntegerField(null=True, blank=True)
    move = models.PositiveSmallIntegerField(null=True, blank=True)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_kind_display()


class Question(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="questions")
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="questions")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    answer = models.TextField(blank=True)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"question {self.pk}"


class Ruling(AppendOnly):
    """A ruling is in force until a later one reverses it."""

    class Kind(models.TextChoices):
        DISMISS = "dismiss", pgettext_lazy("ruling", "Dismiss")
        WARN = "warn", pgettext_lazy("ruling", "Warn")
        VOID = "void", pgettext_lazy("ruling", "Void the match")
        PUT_LAST = "put_last", pgettext_lazy("ruling", "Put a player last")
        ADJUST = "adjust", pgettext_lazy("ruling", "Adjust points")
        MUTE = "mute", pgettext_lazy("ruling", "Mute")
        SUSPEND = "suspend", pgettext_lazy("ruling", "Suspend")
        RENAME = "rename", pgettext_lazy("ruling", "Remove the name")
        HIDE = "hide", pgettext_lazy("ruling", "Hide the tournament")
        HIDE_CLUB = "hide_club", pgettext_lazy("ruling", "Hide the club")
        UPHOLD = "uphold", pgettext_lazy("ruling", "Reject the appeal")
        REVERSE = "reverse", pgettext_lazy("ruling", "Reverse a ruling")

    class Term(models.IntegerChoices):
        HOUR = 1, _("1 hour")
        DAY = 24, _("1 day")
        DAYS = 72, _("3 days")
        WEEK = 168, _("1 week")
        MONTH = 720, _("30 days")
        YEAR = 8760, _("1 year")

    case = models.ForeignKey(Case, models.PROTECT, related_name="rulings")
    moderator = models.ForeignKey(User, models.PROTECT, related_name="rulings")
    kind = models.CharField(max_length=16, choices=Kind)
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, blank=True, related_name="rulings")
    amount = models.IntegerField(null=True, blank=True)
    hours = models.PositiveIntegerField(choices=Term, null=True, blank=True)
    reverses = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="reversal"
    )
    reason = models.TextField()
    # The points that it moved, by seat.
    changes = models.JSONField()
    # Of the preview that was confirmed, so that one preview gives one ruling.
    fingerprint = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return str(_OUTCOMES[self.Kind(self.kind)]) % {
            "name": self.seat or (self.person and self.person.shown_name),
            "amount": f"{self.amount or 0:+}",
            "term": self.get_hours_display(),
            "ruling": self.reverses,
        }

    @property
    def person(self) -> User | None:
        return self.seat.user if self.seat else self.case.person

    @property
    def key(self) -> str:
        """The cause of its result, ledger entry, sanction or change of name."""
        return f"ruling:{self.pk}"

    @classmethod
    def with_key(cls, key: str) -> "Ruling | None":
        kind, _colon, number = key.partition(":")
        return cls.objects.filter(pk=number).first() if kind == "ruling" else None


_OUTCOMES = {
    Ruling.Kind.DISMISS: _("The report is dismissed"),
    Ruling.Kind.WARN: _("%(name)s is warned"),
    Ruling.Kind.VOID: _("The match is void"),
    Ruling.Kind.PUT_LAST: _("%(name)s is put last"),
    Ruling.Kind.ADJUST: _("%(name)s gets %(amount)s points"),
    Ruling.Kind.MUTE: _("%(name)s is muted for %(term)s"),
    Ruling.Kind.SUSPEND: _("%(name)s is suspended for %(term)s"),
    Ruling.Kind.RENAME: _("The name of %(name)s is removed"),
    Ruling.Kind.HIDE: _("The tournament is hidden"),
    Ruling.Kind.HIDE_CLUB: _("The club is hidden"),
    Ruling.Kind.UPHOLD: _("The appeal is rejected and the ruling stands"),
    Ruling.Kind.REVERSE: _("Reversed: %(ruling)s"),
}


class Appeal(models.Model):
    """`against` was the case's latest ruling; the appeal covers the earlier ones, but no later."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="appeals")
    # Outside a match there is none, and the appeal is that of the case's person.
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, blank=True, related_name="appeals")
    against = models.ForeignKey(Ruling, models.PROTECT, related_name="appeals")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["seat", "against"], name="one_appeal")]

    def __str__(self) -> str:
        return f"appeal {self.pk}"


class Act(AppendOnly):
    """The log of what moderators did."""

    class Kind(models.TextChoices):
        OPENED = "opened", _("Opened the case")
        CLAIMED = "claimed", _("Claimed the case")
        TOOK_OVER = "took_over", _("Took the case over")
        RELEASED = "released", _("Gave the case back")
        ASKED = "asked", _("Asked a question")
        RULED = "ruled", _("Gave a ruling")
        FORGAVE = "forgave", _("Forgave a walk-out")

    moderator = models.ForeignKey(User, models.PROTECT, related_name="acts")
    kind = models.CharField(max_length=16, choices=Kind)
    case = models.ForeignKey(Case, models.PROTECT, null=True, blank=True, related_name="acts")
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, blank=True, related_name="+")
    ruling = models.ForeignKey(Ruling, models.PROTECT, null=True, blank=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("moderator's act")
        verbose_name_plural = _("moderators' acts")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.get_kind_display()


class NetworkTrace(models.Model):
    """A keyed hash of the network that a seat was played from. The address is never stored."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="networks")
    digest = models.CharField(max_length=32)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["seat", "digest"], name="one_trace")]

    def __str__(self) -> str:
        return f"trace {self.pk}"


class WalkOutCheck(models.Model):
    """Marks a match whose walk-outs have been counted."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="walk_out_check")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"check of match {self.match_id}"


class WalkOut(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="walk_out")
    minutes = models.PositiveIntegerField(default=0)
    forgiven = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("walk-out")
        verbose_name_plural = _("walk-outs")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return str(self.seat)

    @property
    def key(self) -> str:
        return f"walk-out:{self.seat_id}"

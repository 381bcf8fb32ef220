"""Who is in a tournament."""

from collections.abc import Iterable

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.matches.models import Level
from tournaments.models.tournament import Tournament

# Stored like any other name, and so not translated.
ERASED_NAME = "Silinmiş ad"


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
    # With real cards, these three are a copy of what its present persons say.
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="entries")
    partner = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="partner_entries"
    )
    written = models.JSONField(default=list, db_default=[], blank=True)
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
        return " & ".join(name for name, _account in self.named)

    @property
    def named(self) -> list[tuple[str, User | None]]:
        """Each of its people by name, with any account."""
        if not self.written:
            return [(account.name, account) for account in self.people]
        return [
            (written or (account.name if account else ERASED_NAME), account)
            for written, account in zip(self.written, (self.user, self.partner), strict=False)
        ]

    @property
    def people(self) -> list[User]:
        """Those who have an account."""
        return [account for account in (self.user, self.partner) if account]

    def take_people(self, persons: Iterable["Person"]) -> None:
        """`persons` are in the order of their slots."""
        first, *second = listed = list(persons)
        self.written = [person.written for person in listed]
        self.user, self.partner = first.user, second[0].user if second else None


class Person(models.Model):
    """Someone who plays for an entrant with real cards, or did until a substitute came."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="persons")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="persons")
    # 1 for the second of a pair.
    slot = models.PositiveSmallIntegerField(default=0)
    # As the organiser wrote it. Empty for an account that entered by itself.
    written = models.CharField(max_length=60, blank=True)
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    erased = models.BooleanField(default=False)
    # The last round that was theirs, once they have been replaced.
    until_round = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_name_an_account"),
            models.UniqueConstraint(
                fields=["entrant", "slot"], condition=Q(until_round=None), name="one_person_a_slot"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.written or (self.user.name if self.user else ERASED_NAME)


def playing_in(round_number: int, persons: Iterable[Person]) -> list[Person]:
    """Of one entrant's persons, by slot."""
    found: dict[int, Person] = {}
    for person in sorted(persons, key=lambda each: each.pk):
        if person.until_round is None or person.until_round >= round_number:
            found.setdefault(person.slot, person)
    return [found[slot] for slot in sorted(found)]


class Claim(models.Model):
    """An account says that a written name is theirs. It stands until the organiser answers."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["person", "user"], name="one_claim")]

    def __str__(self) -> str:
        return f"claim to {self.person}"

"""What the apps below tell the tournaments."""

from typing import Any

from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import erasing, exporting, renamed
from games.matches.signals import match_ended, result_revised
from games.scorepads import signals as pads
from games.scorepads.models import Pad
from kagitoyna.core import push
from kagitoyna.core.errors import Refused
from tournaments import store
from tournaments.models import Claim, Entrant, Person, Table, Tournament
from tournaments.reporting import places
from tournaments.running import entries
from tournaments.running.real_cards import names


@receiver([match_ended, result_revised])
def hurry_tournament(match_id: int, **_signal: Any) -> None:
    tables = Table.objects.filter(match_id=match_id)
    for tournament_id in tables.values_list("round__tournament_id", flat=True):
        store.hurry(tournament_id)


@receiver(pads.changed)
def tell_desk(pad: Pad, **_signal: Any) -> None:
    """The desk polls for the hands, but a table that has sent its result is waiting."""
    if pad.sent_at:
        for tournament in Tournament.objects.filter(drawn_rounds__tables__pad=pad).only("pk"):
            push.poke(tournament.group, store.TOPIC)


@receiver(exporting)
def export_entries(user: User, **_signal: Any) -> dict[str, Any]:
    entered = _entries_of(user).values(
        "state", "trophy", name=F("tournament__name"), code=F("tournament__code")
    )
    return {
        "tournaments_entered": list(entered),
        "real_card_names": list(
            Person.objects.filter(user=user).values("written", code=F("tournament__code"))
        ),
        "real_card_claims": list(
            Claim.objects.filter(user=user).values(
                "at", name=F("person__written"), code=F("person__tournament__code")
            )
        ),
        "real_card_results": places.results_of(user),
        "tournaments_organised": list(
            user.organised.values("name", "code", "description", "withheld")
        ),
    }


@receiver(erasing)
def leave_tournaments(user: User, **_signal: Any) -> None:
    if own := user.organised.exclude(phase__in=Tournament.OVER).first():
        words = _("You are the organiser of %(tournament)s. Let it end or cancel it first.")
        raise Refused(words % {"tournament": own})
    present = _entries_of(user).exclude(state__in=Entrant.LEFT)
    for entrant in present.exclude(tournament__phase__in=Tournament.OVER):
        if entrant.state == Entrant.State.INVITED and entrant.partner_id == user.pk:
            entries.decline(entrant.tournament_id, user, entrant.pk)
        else:
            entries.withdraw(entrant.tournament_id, user)
    drop_kept_standings(user)
    Claim.objects.filter(user=user).delete()
    names.erase(Person.objects.filter(user=user).values_list("pk", flat=True))


@receiver(renamed)
def drop_kept_standings(user: User, **_signal: Any) -> None:
    """They would go on showing the old name."""
    Tournament.objects.filter(entrants__in=_entries_of(user)).update(revision=F("revision") + 1)
    names.follow_account(user)


def _entries_of(user: User) -> QuerySet[Entrant]:
    return Entrant.objects.filter(Q(user=user) | Q(partner=user))

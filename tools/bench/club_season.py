"""A club with a finished season of any size. Its nights have final places and no rounds."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from clubs import founding, members
from clubs.models import Appearance, Event, Member, Placing, Season
from clubs.seasons import planning
from clubs.seasons.scoring import points_for
from tournaments.models import Entrant, Person, Tournament


@transaction.atomic
def season(owner: User, size: int, nights: int, players: int) -> Season:
    """Of `size` members, `players` come each night."""
    club, rng = founding.found(owner, "batak", name="Örnek kulüp"), Random(size)
    members.add(club.pk, owner, [f"Örnek Üye {number}" for number in range(1, size)])
    made = planning.save(club.pk, owner, None, name="Örnek", nights=nights, best=nights // 2)
    listed = list(club.members.all())
    for week in range(nights):
        tournament = Tournament.objects.create(
            name=f"Örnek gece {week + 1}",
            organiser=owner,
            game=club.game,
            real_cards=True,
            phase=Tournament.Phase.FINISHED,
            starts_at=timezone.now() - timedelta(weeks=nights - week),
            round_minutes=30,
        )
        night = club.events.create(tournament=tournament, season=made, players=players)
        _place(night, rng.sample(listed, players))
    return made


def pages(made: Season) -> dict[str, str]:
    club, own = [made.club.code], [made.club.code, made.code]
    return {
        "club": reverse("clubs:club", args=club),
        "club_members": reverse("clubs:members", args=club),
        "club_events": reverse("clubs:events", args=club),
        "season": reverse("clubs:season", args=own),
        "season_csv": reverse("clubs:season_file", args=[*own, "csv"]),
    }


def _place(night: Event, in_order: list[Member]) -> None:
    tournament = night.tournament
    entrants = Entrant.objects.bulk_create(
        Entrant(tournament=tournament, state=Entrant.State.ENTERED) for _member in in_order
    )
    people = Person.objects.bulk_create(
        Person(tournament=tournament, entrant=entrant, written=member.name)
        for entrant, member in zip(entrants, in_order, strict=True)
    )
    Appearance.objects.bulk_create(
        Appearance(member=member, person=person)
        for member, person in zip(in_order, people, strict=True)
    )
    Placing.objects.bulk_create(
        Placing(event=night, person=person, place=at, points=points_for(at, len(people) - at))
        for at, person in enumerate(people, 1)
    )

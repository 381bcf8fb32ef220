"""The copy of an event's final standings that its season is added up from."""

from clubs import appearances
from clubs.models import Event, Placing
from clubs.seasons.scoring import points_for
from tournaments.models import Tournament
from tournaments.reporting.places import final_places


def note(event: Event, tournament: Tournament) -> None:
    """In the transaction that finishes or corrects the tournament, so the two never differ."""
    places = final_places(tournament)
    behind = event.players = sum(len(place.people) for place in places)
    placings = []
    for place in places:
        behind -= len(place.people)
        earned = {"place": place.rank, "points": points_for(place.rank, behind)}
        for who in place.people:
            # A written name can gain or lose its account later.
            whose = {"person_id": who.person_id} if who.person_id else {"user_id": who.user_id}
            placings.append(Placing(event=event, **whose, **earned))
    event.placings.all().delete()
    Placing.objects.bulk_create(placings)
    event.save(update_fields=["players"])
    appearances.recheck(event)

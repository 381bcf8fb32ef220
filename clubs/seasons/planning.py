"""Opening a season, changing it, and which nights belong to it."""

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from clubs import access, members
from clubs.models import Club, Event, Season
from kagitoyna.core.errors import Refused
from tournaments.models import Tournament

MOST_SEASONS = 100


def save(club_id: int, by: User, season_id: int | None, **fields: object) -> Season:
    """A new season, or a change to one. `fields` are those of `Season`."""
    with access.helping(club_id, by) as club:
        members.check_may_write(club, by)
        if season_id is None and club.seasons.count() >= MOST_SEASONS:
            raise Refused(_("A club has %(most)d seasons at most.") % {"most": MOST_SEASONS})
        season = Season(club=club) if season_id is None else _season(club, season_id)
        for name, value in fields.items():
            setattr(season, name, value)
        if season_id and (held := nights_of(season).count()) > season.nights:
            raise Refused(_("This season has %(held)d nights already.") % {"held": held})
        season.save()
        return season


def delete(club_id: int, by: User, season_id: int) -> None:
    """Its events stay, in no season."""
    with access.helping(club_id, by) as club:
        club.seasons.filter(pk=season_id).delete()


def nights_of(season: Season) -> QuerySet[Event]:
    held = season.events.exclude(tournament__phase=Tournament.Phase.CANCELLED)
    return held.select_related("tournament").order_by("tournament__starts_at", "pk")


def with_room(club: Club) -> QuerySet[Season]:
    """The seasons that can take another night, the newest first."""
    held = Count("events", filter=~Q(events__tournament__phase=Tournament.Phase.CANCELLED))
    open_ = club.seasons.filter(ended_early=False).annotate(held=held)
    return open_.filter(held__lt=F("nights")).order_by("-pk")


def check_room(club: Club, season: Season | None) -> None:
    if season and not with_room(club).filter(pk=season.pk).exists():
        words = _("%(season)s takes no more nights. Change its settings, or choose another season.")
        raise Refused(words % {"season": season})


def _season(club: Club, season_id: int) -> Season:
    if season := club.seasons.filter(pk=season_id).first():
        return season
    raise Refused(_("That is no longer there. Nothing was changed."))

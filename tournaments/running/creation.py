"""Creating a tournament, and changing its settings before it starts."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from games.matches.clock.timing import USUAL_TURN_SECONDS
from games.rules import GAMES
from kagitoyna.core.errors import Forbidden, Refused
from tournaments.engine import valid_settings
from tournaments.models import CHECK_IN, Act, Entrant, Tournament, new_short_code
from tournaments.running import entries, hiding, organising

# What one tournament can take over from another.
SETTINGS = (
    *("name", "description", "format", "rounds", "cut", "duplicate", "cap"),
    *("round_minutes", "break_seconds", "real_cards", "fill_ins"),
)


def settings_of(tournament: Tournament) -> dict[str, Any]:
    """For `create`: all but the start."""
    return tournament.terms() | {name: getattr(tournament, name) for name in SETTINGS}


@transaction.atomic
def create(organiser: User, **settings: Any) -> Tournament:
    """`settings` are fields of `Tournament`. Impossible ones raise `ValidationError`."""
    if organiser.is_guest:
        raise Forbidden(_("Tournaments are for accounts. Log in or register first."))
    sanctions.check_may_play(organiser)
    defaults = {"starts_at": timezone.now(), "turn_seconds": USUAL_TURN_SECONDS}
    tournament = Tournament(organiser=organiser, **defaults | settings)
    _complete(tournament, organiser, was_rated=False)
    tournament.save()
    organising.log(tournament, organiser, Act.Kind.CREATE)
    return tournament


def edit(tournament_id: int, by: User, **settings: Any) -> None:
    with organising.acting(tournament_id, by) as tournament:
        if not tournament.upcoming:
            raise Refused(_("The settings cannot change once the tournament has started."))
        agreed, was_rated = _entered_for(tournament), tournament.rated
        was_to_start = tournament.starts_at
        if tournament.paused_at and settings.get("starts_at") not in (None, tournament.starts_at):
            # The new time must not be put off by the part of the pause that came before it.
            tournament.paused_at = timezone.now()
        for name, value in settings.items():
            setattr(tournament, name, value)
        if any(getattr(tournament, name) != held for name, held in hiding.IN_ITS_PLACE.items()):
            hiding.check_not_hidden(tournament)
        if _entered_for(tournament) != agreed and tournament.entrants.exists():
            raise Refused(_("People have entered, so the game and its points cannot change."))
        if tournament.entrants.filter(state=Entrant.State.ENTERED).count() > tournament.cap:
            raise Refused(_("The cap cannot be lower than the number who have a place."))
        _complete(tournament, by, was_rated=was_rated)
        entries.fill_places(tournament)
        organising.log(tournament, by, Act.Kind.EDIT)
        # The form has no seconds.
        if abs(tournament.starts_at - was_to_start).total_seconds() >= 60:
            organising.tell_of_new_start(tournament)


def _entered_for(tournament: Tournament) -> tuple[object, ...]:
    """A list of names does for any game, so a secretary who chose the wrong one can change it."""
    if tournament.real_cards:
        return (tournament.in_pairs,)
    return tournament.game, tournament.partners, tournament.rated


def _complete(tournament: Tournament, by: User, *, was_rated: bool) -> None:
    if tournament.rated and not was_rated and not by.is_staff:
        raise Forbidden(_("Only staff can make a tournament count for points."))
    if not tournament.round_minutes and (rules := GAMES.get(tournament.game)):
        tournament.round_minutes = valid_settings.usual_round_minutes(rules, tournament.hands)
    tournament.full_clean()
    if tournament.real_cards:
        tournament.short_code = tournament.short_code or new_short_code()
        tournament.phase, tournament.paused_at = Tournament.Phase.OPEN, None
    elif tournament.starts_at > timezone.now() + CHECK_IN:
        if tournament.pk:
            # Having been here for the old time says nothing about the new one.
            tournament.entrants.update(checked_in=False)
        tournament.phase = Tournament.Phase.OPEN
    elif tournament.pk is None:
        tournament.phase = Tournament.Phase.CHECK_IN

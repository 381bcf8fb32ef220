"""What an organiser can do. Each act is checked, done and logged under the tournament's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import sanctions
from accounts.models import User
from games.matches import control
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.maintenance.notice import check_matches_may_start
from tournaments import store
from tournaments.models import Act, Entrant, Tournament
from tournaments.running import entries, hiding, impartiality, tables
from tournaments.running.draw import LEAST_ENTRANTS
from tournaments.running.real_cards import seating

Kind, Phase, State = Act.Kind, Tournament.Phase, Entrant.State


def check_organiser(tournament: Tournament, user: User | None) -> None:
    if not tournament.may_be_run_by(user):
        raise Forbidden(_("Only the organiser can do that."))


@contextmanager
def acting(tournament_id: int, by: User, *, when_over: bool = False) -> Iterator[Tournament]:
    with store.changing(tournament_id) as tournament:
        check_organiser(tournament, by)
        sanctions.check_may_play(by)
        if tournament.over and not when_over:
            raise Refused(_("The tournament is over."))
        yield tournament
        store.hurry(tournament_id)


def log(tournament: Tournament, by: User | None, kind: str, **details: Any) -> None:
    Act.objects.create(tournament=tournament, by=by, kind=kind, **details)


def start_now(tournament_id: int, by: User) -> None:
    """End the wait for the start, or a break."""
    with acting(tournament_id, by) as tournament:
        if tournament.real_cards:
            raise Refused(_("With real cards, draw the round and then start it."))
        if tournament.paused_at:
            raise Refused(_("The tournament is paused. Resume it first."))
        check_matches_may_start()
        if tournament.upcoming:
            if entries.ready(tournament).count() < LEAST_ENTRANTS:
                raise Refused(_("At least two entrants must check in first."))
            tournament.starts_at = timezone.now()
        elif tournament.phase == Phase.BREAK:
            tournament.due_at = timezone.now()
        else:
            raise Refused(_("The round has already begun."))
        log(tournament, by, Kind.START)


def pause(tournament_id: int, by: User) -> None:
    """Every clock stops: the countdown, the round's and the turns'."""
    with acting(tournament_id, by) as tournament:
        _check_has_clock(tournament)
        if tournament.paused_at is None:
            tournament.paused_at = timezone.now()
            for match_id in store.tables_in_play(tournament).values_list("match_id", flat=True):
                control.stop_clock(match_id)
            _log_for_all(tournament, by, Kind.PAUSE)


def resume(tournament_id: int, by: User) -> None:
    with acting(tournament_id, by) as tournament:
        if tournament.paused_at:
            end_pause(tournament, by, timezone.now())


def end_pause(tournament: Tournament, by: User | None, now: datetime) -> None:
    assert tournament.paused_at
    if tournament.due_at:
        tournament.due_at += now - tournament.paused_at
        tournament.timed_from = now
    else:
        tournament.starts_at = now + max(tournament.starts_at - tournament.paused_at, timedelta(0))
    tournament.paused_at = None
    unheld = store.tables_in_play(tournament).filter(held=False)
    for match_id in unheld.values_list("match_id", flat=True):
        control.start_clock(match_id)
    _log_for_all(tournament, by, Kind.RESUME)


def extend(tournament_id: int, by: User, minutes: int) -> None:
    """Put off whatever comes next: the start, the end of the break or the round's time limit."""
    with acting(tournament_id, by) as tournament:
        _check_has_clock(tournament)
        if store.current_tables(tournament).filter(out_of_time=True, round__closed=False).exists():
            raise Refused(_("The time has run out, and the bots are already finishing the tables."))
        if tournament.phase == Phase.SEATING and store.tables_in_play(tournament).exists():
            raise Refused(_("The tables are opening. Add the time when the round has begun."))
        # The minutes count from now at the earliest: a time that has passed is not one to add to.
        now, more = tournament.paused_at or timezone.now(), timedelta(minutes=minutes)
        if tournament.due_at:
            tournament.due_at = max(tournament.due_at, now) + more
        else:
            tournament.starts_at = max(tournament.starts_at, now) + more
            tell_of_new_start(tournament)
        _log_for_all(tournament, by, Kind.EXTEND, minutes=minutes)


def remove(tournament_id: int, by: User, entrant_id: int, reason: str = "") -> None:
    with acting(tournament_id, by) as tournament:
        entrant = entrant_in(tournament, entrant_id)
        impartiality.check_tournament(by, tournament)
        if entrant.state != State.REMOVED:
            entries.take_out(tournament, entrant, State.REMOVED)
            text = gettext_noop("The organiser removed you from %(tournament)s.")
            store.tell(tournament, entrant, text)
            log(tournament, by, Kind.REMOVE, entrant=entrant, text=reason)
            text = gettext_noop("%(name)s, who plays in %(tournament)s, disqualified an entrant.")
            impartiality.tell_entrants(tournament, by, text)


def readmit(tournament_id: int, by: User, entrant_id: int) -> None:
    """Someone who is in the standings comes back at once; anyone else as a new entry."""
    with acting(tournament_id, by) as tournament:
        entrant = entrant_in(tournament, entrant_id)
        impartiality.check_tournament(by, tournament)
        if entrant.state in (State.ENTERED, State.WAITING):
            return
        if entrant.state == State.WITHDRAWN:
            raise Refused(_("Someone who withdrew can only come back by entering again."))
        if entrant.lot is not None:
            entrant.state, entrant.checked_in = State.ENTERED, True
            entrant.save()
        elif tournament.takes_entries:
            entries.queue(tournament, entrant)
        else:
            raise Refused(_("It is too late to admit someone who has not played."))
        forfeited = store.tables_in_play(tournament).filter(
            chairs__entrant=entrant, chairs__forfeited=True
        )
        text = gettext_noop("You are back in %(tournament)s.")
        if forfeited.exists():
            text = gettext_noop("You are back in %(tournament)s, but your match stays forfeited.")
        store.tell(tournament, entrant, text)
        store.poke_tables(forfeited)
        log(tournament, by, Kind.READMIT, entrant=entrant)
        seating.follow_field(tournament)


def announce(tournament_id: int, by: User, text: str) -> None:
    sanctions.check_may_chat(by)
    with acting(tournament_id, by) as tournament:
        hiding.check_not_hidden(tournament)
        _log_for_all(tournament, by, Kind.ANNOUNCE, text=text)
        # Later on the entrants are on its pages, where they read it.
        if tournament.phase == Phase.OPEN:
            _tell_all(tournament, gettext_noop("%(tournament)s has a new announcement."))


def clear_announcements(tournament_id: int, by: User) -> None:
    with acting(tournament_id, by, when_over=True) as tournament:
        latest = tournament.acts.filter(kind=Kind.ANNOUNCE).first()
        if latest is None:
            raise Refused(_("There is no announcement to clear."))
        if not latest.clears:
            _log_for_all(tournament, by, Kind.ANNOUNCE)


def cancel(tournament_id: int, by: User, reason: str = "") -> None:
    with acting(tournament_id, by) as tournament:
        if store.tables_in_play(tournament).exists():
            impartiality.check_tournament(by, tournament)
        call_off(tournament, by, reason)


def call_off(tournament: Tournament, by: User | None, reason: str) -> None:
    """Matches in play end void. Finished ones stand, and nobody gets a trophy."""
    for match_id in store.tables_in_play(tournament).values_list("match_id", flat=True):
        control.abandon(match_id)
    tables.open_deals(tournament)
    tournament.phase, tournament.ended_at = Phase.CANCELLED, timezone.now()
    tournament.due_at = tournament.paused_at = None
    _tell_all(tournament, gettext_noop("%(tournament)s was cancelled."))
    _log_for_all(tournament, by, Kind.CANCEL, text=reason)


def tell_of_new_start(tournament: Tournament) -> None:
    _tell_all(tournament, gettext_noop("The start of %(tournament)s has been moved."))


def _tell_all(tournament: Tournament, text: str) -> None:
    for entrant in tournament.entrants.exclude(state__in=(*Entrant.LEFT, State.INVITED)):
        store.tell(tournament, entrant, text)


def _log_for_all(tournament: Tournament, by: User | None, kind: str, **details: Any) -> None:
    log(tournament, by, kind, **details)
    store.poke_tables(store.current_tables(tournament))


def _check_has_clock(tournament: Tournament) -> None:
    if tournament.real_cards and tournament.phase != Phase.PLAYING:
        raise Refused(_("No round is being played, so no clock is running."))


def entrant_in(tournament: Tournament, entrant_id: int) -> Entrant:
    entrant = tournament.entrants.exclude(state=State.INVITED).filter(pk=entrant_id).first()
    if entrant is None:
        raise Refused(_("That entrant is not in this tournament."))
    return entrant

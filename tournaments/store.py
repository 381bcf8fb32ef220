"""The one way to change a tournament: lock its row, change, save, tell the open pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.notices import notify
from games.matches.store import group_of
from kagitoyna.core import push
from kagitoyna.core.celery import wake
from tournaments.models import Entrant, Table, Tournament

ADVANCE_TASK = "tournaments.tasks.advance"
TOPIC = "tournament"
# Changes closer together than this share one poke; the sweep sends the last.
POKE_GAP = timedelta(seconds=1)
# Open pages spread their requests over this long for each entrant.
SPREAD_SECONDS_AN_ENTRANT = 0.03


@contextmanager
def locked(tournament_id: int) -> Iterator[Tournament]:
    """An exception changes nothing. Whoever changes something adds one to `revision`."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        before = tournament.revision, tournament.told_revision
        phase = tournament.phase
        yield tournament
        _poke_if_due(tournament, at_once=tournament.phase != phase)
        if (tournament.revision, tournament.told_revision) != before:
            tournament.save()


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    with locked(tournament_id) as tournament:
        yield tournament
        tournament.revision += 1


def spread_seconds(entrants: int) -> float:
    return entrants * SPREAD_SECONDS_AN_ENTRANT


def hurry(tournament_id: int, after: float = 0) -> None:
    wake(ADVANCE_TASK, tournament_id, after=after)


def begin_phase(tournament: Tournament, phase: str, now: datetime, seconds: float) -> None:
    tournament.phase = phase
    tournament.timed_from, tournament.due_at = now, now + timedelta(seconds=seconds)


def tables_of(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(round__tournament=tournament)


def current_tables(tournament: Tournament) -> QuerySet[Table]:
    return tables_of(tournament).filter(round__number=tournament.round_number)


def tables_to_start(tournament: Tournament) -> QuerySet[Table]:
    """A table whose result was typed in gets no match."""
    return current_tables(tournament).filter(match=None, seen_revision=0)


def tables_in_play(tournament: Tournament) -> QuerySet[Table]:
    return current_tables(tournament).filter(match__isnull=False, match__ended_at=None)


def poke_tables(tables: QuerySet[Table]) -> None:
    """Refresh the tournament's bar on these tables' pages."""
    for match_id in tables.exclude(match=None).values_list("match_id", flat=True):
        push.poke(group_of(match_id), TOPIC)


def tell(tournament: Tournament, entrant: Entrant, text: str, **params: str | int) -> None:
    url = tournament.get_absolute_url()
    for user_id in filter(None, (entrant.user_id, entrant.partner_id)):
        notify(user_id, text, url, tournament=tournament.name, **params)


def _has_rested(tournament: Tournament, now: datetime) -> bool:
    """A crowd's pages ask seldom, and would do nothing with more pokes."""
    if tournament.told_at is None:
        return True
    rest = now - tournament.told_at
    return (
        rest >= POKE_GAP and rest.total_seconds() >= spread_seconds(tournament.entrants.count()) / 3
    )


def _poke_if_due(tournament: Tournament, *, at_once: bool) -> None:
    now = timezone.now()
    if tournament.told_revision != tournament.revision and (
        at_once or _has_rested(tournament, now)
    ):
        tournament.told_revision, tournament.told_at = tournament.revision, now
        push.poke(tournament.group, TOPIC)

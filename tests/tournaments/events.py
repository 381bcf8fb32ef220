"""Tournaments for tests, taken through the real services."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import User
from games.matches import control, presence, store, turns
from tournaments.rehearsal import autoplay
from tournaments.reporting import report
from tournaments.running import creation, progress
from tournaments.store import current_tables, tables_in_play


def people(count, prefix="p"):
    return [User.objects.create_user(f"{prefix}{number}") for number in range(count)]


def organiser():
    return User.objects.get_or_create(username="Düzenleyen", is_staff=True)[0]


def created(**settings):
    rounds = 0 if settings.get("format") == "knockout" else 2
    usual = {"name": "Kış Kupası", "game": "batak", "hands": 1, "rounds": rounds, "seed": 1}
    return creation.create(organiser(), **usual | settings)


def started(count, level="", **settings):
    """With its first round in play."""
    tournament = created(**settings)
    autoplay.enter_all(tournament, people(count), level)
    autoplay.start_round(tournament)
    return tournament


def drawn(count, prefix="p", **settings):
    """With its first round drawn, and no table started."""
    tournament = created(**settings)
    autoplay.enter_all(tournament, people(count, prefix))
    settle(tournament)
    return tournament


def later(**delta):
    return timezone.now() + timedelta(**delta)


def settle(tournament, now=None):
    """Do all that is due by `now`."""
    while progress.advance(tournament.pk, now):
        pass
    tournament.refresh_from_db()


def finish_table(table, absent=()):
    """Everyone but `absent` sits down, and bots play the cards."""
    for seat in table.match.seats.exclude(user=None).exclude(user__in=absent):
        presence.connect(table.match_id, seat.user_id, "test:1", "")
    control.hand_to_bots(table.match_id)
    play_by_bots(table)


def play_by_bots(table):
    rng = Random(table.number)
    for _turn in range(1000):
        if turns.advance(table.match_id, rng).ended:
            return
    raise AssertionError(f"{table} is waiting for a person")


def finish_round(tournament, absent=()):
    for table in tables_in_play(tournament):
        finish_table(table, absent)
    settle(tournament)


def standings(tournament):
    return report.build(tournament).standings


def row_of(tournament, user):
    return next(row for row in standings(tournament) if user in row.people)


def table_of(tournament, user):
    return current_tables(tournament).filter(chairs__entrant__user=user).first()


def entry(tournament, user):
    return tournament.entrants.get(user=user)


def users(tournament):
    return [entrant.user for entrant in tournament.entrants.all()]


def live_at(table):
    return store.load(table.match_id)

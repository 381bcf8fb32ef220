"""Members, and nights whose order is known."""

from datetime import timedelta
from random import Random

from django.urls import reverse
from django.utils import timezone

from clubs import entering, events, joining, members
from clubs.seasons import planning, standings
from tests.tables import account
from tournaments import store
from tournaments.rehearsal import real_cards
from tournaments.running.real_cards import results

FOUR = ["Ayşe Kaya", "Işık Er", "İlker Öz", "Şule Ak"]


def url(route, club, *more):
    return reverse(f"clubs:{route}", args=[club.code, *more])


def joined(club, name, called=""):
    joining.join(club.pk, user := account(name), called)
    return user


def member(club, name):
    return members.holder_of(club, name)


def season_of(club, **fields):
    return planning.save(club.pk, club.owner, None, **{"name": "Kış Ligi"} | fields)


def event_of(club, **fields):
    usual = {"name": "Salı 1", "game": "batak", "hands": 1, "rounds": 1, "real_cards": True}
    usual["starts_at"] = timezone.now() + timedelta(days=2)
    return events.create(club.pk, club.owner, **usual | fields)


def night(club, season, order):
    """One table, which ends in this order of names."""
    members.add(club.pk, club.owner, order)
    event = event_of(club, season=season)
    entering.enter(event, club.owner, [member(club, name).pk for name in order])
    return play(event, order)


def play(event, order):
    real_cards.play(event.tournament, None, Random(1))
    correct(event, order)
    return event


def correct(event, order):
    tournament = event.tournament
    table = store.tables_of(tournament).get()
    totals = [10 - order.index(chair.entrant.name) for chair in table.chairs.all()]
    why = {"replaces": table.seen_revision, "reason": "Yanlış yazılmış."}
    results.type_totals(tournament.pk, event.club.owner, table.pk, totals, **why)


def totals(season):
    return [(line.name, line.total) for line in standings.table_of(season).lines]

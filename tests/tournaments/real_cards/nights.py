"""Nights with real cards, taken through the real services."""

from django.urls import reverse

from games.scorepads import writing
from tests.tournaments.events import created, organiser
from tournaments.reporting import report
from tournaments.running.real_cards import field, results, rounds
from tournaments.store import current_tables


def listed(count, **settings):
    """Everyone is here. Entrant n is "Ad n", and in pairs their partner "Eş n"."""
    night = created(real_cards=True, **settings)
    names = ("Ad", "Eş")[: 1 + night.in_pairs]
    entries = [[field.Named(f"{name} {n}") for name in names] for n in range(1, count + 1)]
    return do(field.add, night, entries, here=True)


def drawn(count, **settings):
    return draw(listed(count, **settings))


def do(act, night, *args, **more):
    act(night.pk, organiser(), *args, **more)
    night.refresh_from_db()
    return night


def draw(night):
    return do(rounds.draw, night, night.next_round)


def score(night):
    """Every table that is out: the first seat wins, and the last loses."""
    for table in current_tables(night).filter(seen_revision=0):
        do(results.type_totals, night, table.pk, [9, 7, 5, 3][: night.rules.seats])
    return night


def last_round(night):
    return report.build(night).rounds[-1]


def seating(night):
    return [[side.name for side in table.sides] for table in last_round(night).tables]


def byes(night):
    return [side.name for side in last_round(night).byes]


def points(night):
    return {row.name: row.points for row in report.build(night).standings}


def person(night, name):
    return night.persons.get(written=name)


def write_hand(table, tricks=(7, 3, 2, 1), was=None):
    line = {"declarer": 0, "bid": 5, "tricks": list(tricks)}
    table.pad.refresh_from_db()
    change = writing.Change(f"change-{table.pad.version}", 0, line, was)
    pad = writing.write(table.pad.write_key, change)
    return writing.send_result(pad.write_key, pad.version)


def url(route, night, *more):
    return reverse(f"tournaments:{route}", args=[night.code, *more])

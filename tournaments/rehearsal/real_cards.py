"""A night with real cards and made-up names and scores, for the demo, tests and benchmarks."""

from random import Random

from django.urls import reverse

from accounts.models import User
from games.rules import GAMES
from games.scorepads.layout import LAYOUTS
from tournaments import store
from tournaments.models import Table, Tournament
from tournaments.running import creation
from tournaments.running.real_cards import field, results, rounds

Phase = Tournament.Phase


def sample(organiser: User, *, entrants: int) -> Tournament:
    """A Swiss with one round played and its second drawn."""
    settings = {"game": next(iter(GAMES)), "hands": 5, "rounds": 3, "private": True, "seed": 1}
    tournament = creation.create(organiser, name="Örnek gece", real_cards=True, **settings)
    names = [[field.Named(f"Örnek Oyuncu {number}")] for number in range(1, entrants + 1)]
    field.add(tournament.pk, organiser, names)
    play(tournament, 1, Random(entrants))
    rounds.draw(tournament.pk, organiser, 2)
    tournament.refresh_from_db()
    return tournament


def pages(tournament: Tournament) -> dict[str, str]:
    """By name, the addresses of a round's pages."""

    def at(route: str, *more: str) -> str:
        return reverse(f"tournaments:{route}", args=[tournament.code, *more])

    return {
        "desk": at("desk"),
        "people": at("desk") + "?tab=people",
        "page": at("detail"),
        "projector": at("projector"),
        "slips": at("slips"),
        **{f"printed_{what}": at("print", what) for what in ("tables", "names", "standings")},
    }


def play(tournament: Tournament, count: int | None, rng: Random) -> None:
    """Everybody comes, and plays `count` more rounds, or else all that are left."""
    by, pk = tournament.organiser, tournament.pk
    tournament.refresh_from_db()
    if tournament.upcoming:
        field.check_in_all(pk, by)
    last = None if count is None else tournament.round_number + count
    while not tournament.over and tournament.round_number != last:
        if tournament.phase not in (Phase.SEATING, Phase.PLAYING):
            rounds.draw(pk, by, tournament.next_round)
            tournament.refresh_from_db()
        for table in store.current_tables(tournament).filter(seen_revision=0):
            _score(tournament, table, rng)
        tournament.refresh_from_db()


def _score(tournament: Tournament, table: Table, rng: Random) -> None:
    totals = [0] * tournament.rules.seats
    for seats in LAYOUTS[tournament.game].columns(tournament.rules, tournament.options):
        total = rng.randint(0, 6 * tournament.hands)
        for seat in seats:
            totals[seat] = total
    results.type_totals(tournament.pk, tournament.organiser, table.pk, totals)

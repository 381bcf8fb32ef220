"""The rehearsal itself, once `command` has set Django up."""

from argparse import Namespace
from random import Random
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.utils import translation
from tqdm import tqdm

from accounts.models import User
from games.matches.models import Level
from tournaments.engine import valid_settings
from tournaments.engine.seating.history import table_sizes
from tournaments.engine.seating.knockout import tables_by_round
from tournaments.models import Tournament
from tournaments.rehearsal import autoplay
from tournaments.reporting import exports, report
from tournaments.running import creation

SETTINGS = ("game", "format", "rounds", "hands", "duplicate", "partners", "cut")
RULES = ("fouls", "house_rules")


@translation.override("en")
def rehearse(arguments: Namespace) -> dict[str, Any]:
    # Nothing here has to outlive a power cut.
    connection.cursor().execute("PRAGMA synchronous=OFF")
    call_command("migrate", verbosity=0)
    rng = Random(f"rehearsal:{arguments.seed}")
    tournament = creation.create(
        User.objects.create_user("Organiser"),
        name="Rehearsal",
        cap=valid_settings.MOST_ENTRANTS,
        seed=rng.getrandbits(62),
        **{name: getattr(arguments, name) for name in (*SETTINGS, *RULES)},
    )
    width = len(str(arguments.players))
    names = (f"Bot{number:0{width}}" for number in range(1, arguments.players + 1))
    autoplay.enter_all(tournament, map(User.objects.create_user, names), Level.ORTA.value)
    with tqdm(total=_tables_to_play(tournament), desc="rehearse", unit="table") as bar:
        autoplay.play_out(tournament, rng, bar.update)
    return exports.as_json(tournament, report.build(tournament), with_codes=False)


def _tables_to_play(tournament: Tournament) -> int:
    entrants, size = tournament.entrants.count(), tournament.table_size
    in_knockout = min(entrants, tournament.cut) if tournament.rounds else entrants
    qualifying = tournament.rounds * len(table_sizes(entrants, size))
    return qualifying + (sum(tables_by_round(in_knockout, size)) if in_knockout else 0)

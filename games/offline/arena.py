"""Play one bot, or one pair, against another level, and write the share of matches that it won.

Without --game, --bot and --against, plays each level against the next weaker one in every game.
"""

import gc
import math
import os
import secrets
import signal
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from typing import NamedTuple

from tqdm import tqdm

from games.bots import LEVELS, bots_of
from games.offline import console, house_rules
from games.offline.matches import BotMatch
from games.rules import GAMES
from games.rules.seats import BySeat
from games.rules.setup import Options

Z_95 = 1.959964


class MatchUp(NamedTuple):
    game: str
    bot: str
    against: str
    options: Options
    seed: int


class Outcome(NamedTuple):
    """One match, for the bot on trial."""

    share: float
    decisions: int
    seconds: float
    slowest: float


def main(argv: list[str]) -> int:
    parser = console.parser_for("arena", __doc__)
    parser.add_argument("--game", type=console.game, choices=GAMES, help="(default: all)")
    parser.add_argument("--bot", type=console.level, help="(default: usta, then orta)")
    parser.add_argument("--against", type=console.level, help="(default: the next weaker level)")
    parser.add_argument(
        "--matches", type=console.whole_number(1, 10**7), default=1000, help="(default: 1000)"
    )
    parser.add_argument("--seed", type=int, help="repeats an earlier run (default: a fresh one)")
    parser.add_argument(
        "--jobs", type=console.whole_number(1, 1024), help="processes (default: one a core)"
    )
    console.add_table_options(parser)
    arguments = parser.parse_args(argv)
    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    jobs = min(arguments.jobs or _cores(), arguments.matches)
    for game in [arguments.game] if arguments.game else GAMES:
        options = console.table_options(parser, arguments, game)
        for bot, against in _pairings(arguments.bot, arguments.against):
            match_up = MatchUp(game, bot, against, options, seed)
            console.write_line(run(match_up, arguments.matches, jobs))
    return 0


def run(match_up: MatchUp, matches: int, jobs: int) -> dict[str, object]:
    label = f"{match_up.game}: {match_up.bot} against {match_up.against}"
    outcomes = list(tqdm(_outcomes(match_up, matches, jobs), label, matches, unit="match"))
    # Summed exactly, so that the order in which the matches end does not show.
    share = math.fsum(outcome.share for outcome in outcomes) / matches
    decisions = sum(outcome.decisions for outcome in outcomes)
    rules = GAMES[match_up.game]
    return {
        "game": match_up.game,
        "bot": match_up.bot,
        "against": match_up.against,
        "hands": match_up.options.hands,
        "partners": rules.has_partners(match_up.options),
        **house_rules.chosen(rules, match_up.options),
        "matches": matches,
        "seed": match_up.seed,
        "chance": round(1 / len(rules.sides(match_up.options)), 4),
        "won": round(share, 4),
        "interval_95": [round(bound, 4) for bound in wilson_interval(share, matches)],
        "decisions": decisions,
        "cpu_ms_mean": round(1000 * sum(outcome.seconds for outcome in outcomes) / decisions, 3),
        "cpu_ms_max": round(1000 * max(outcome.slowest for outcome in outcomes), 3),
    }


def share_won(places: BySeat, seats: set[int]) -> float:
    """The part of first place that these seats took; a tie splits it."""
    return sum(places[seat] == 1 for seat in seats) / places.count(1)


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    weight = Z_95**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def _pairings(bot: str | None, against: str | None) -> list[tuple[str, str]]:
    return [
        (level, against or LEVELS[max(0, LEVELS.index(level) - 1)])
        for level in ([bot] if bot else ["usta", "orta"])
    ]


def _outcomes(match_up: MatchUp, matches: int, jobs: int) -> Iterator[Outcome]:
    # Once here, so that the workers do not all compile the same code.
    _warm_up(match_up)
    play = partial(_play, match_up)
    if jobs == 1:
        yield from map(play, range(matches))
        return
    with Pool(jobs, _start_worker, (match_up,)) as pool:
        yield from pool.imap_unordered(play, range(matches))


def _start_worker(match_up: MatchUp) -> None:
    # Ctrl-C is for the parent, which ends the pool.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _warm_up(match_up)


def _warm_up(match_up: MatchUp) -> None:
    if "usta" in (match_up.bot, match_up.against):
        bots_of(match_up.game).warm_up()
    # As in a worker: a collection that walked the compiler's objects would stall one decision.
    gc.freeze()


def _play(match_up: MatchUp, number: int) -> Outcome:
    rules = GAMES[match_up.game]
    own = set(rules.side_of(match_up.options, number % rules.seats))
    levels = [match_up.bot if seat in own else match_up.against for seat in range(rules.seats)]
    match = BotMatch(match_up.game, levels, match_up.options, match_up.seed, number)
    places = match.play().places
    assert places
    seconds = [spent for seat in own for spent in match.seconds[seat]]
    return Outcome(share_won(places, own), len(seconds), sum(seconds), max(seconds))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

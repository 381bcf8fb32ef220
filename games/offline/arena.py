"""Play one bot, or one pair, against another level or program, and write the share that it won.

Without --game, --bot and --against, plays each level against the next weaker one in every game.
"""

import gc
import math
import os
import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache, partial
from multiprocessing import Pool
from statistics import fmean, variance
from typing import NamedTuple

from tqdm import tqdm

from games.bots import LEVELS, bots_of
from games.offline import console, house_rules
from games.offline.matches import BotMatch
from games.offline.outsider import Outsider, OutsiderError, Program, program
from games.rules import GAMES
from games.rules.seats import BySeat
from games.rules.setup import Options

Z_95 = 1.959964
# With fewer, their spread says too little.
FEWEST_GROUPS = 30

Player = str | Program
# The programs that this process has started.
_outsiders = ExitStack()


class MatchUp(NamedTuple):
    game: str
    bot: Player
    against: Player
    options: Options
    seed: int
    rotate: bool = False


class Outcome(NamedTuple):
    """One match, for the bot on trial."""

    share: float
    decisions: int
    seconds: float
    slowest: float


def main(argv: list[str]) -> int:
    parser = console.parser_for("arena", __doc__)
    parser.add_argument("--game", type=console.game, choices=GAMES, help="(default: all)")
    for name, usual in ("bot", "usta, then orta"), ("against", "the next weaker level"):
        either = parser.add_mutually_exclusive_group()
        either.add_argument(f"--{name}", type=console.level, help=f"(default: {usual})")
        either.add_argument(
            f"--{name}-program",
            dest=name,
            type=program,
            metavar="COMMAND",
            help="instead, a program that answers as `suggest` does",
        )
    parser.add_argument("--rotate", action="store_true", help="play each deal from every side")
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
            match_up = MatchUp(game, bot, against, options, seed, arguments.rotate)
            try:
                console.write_line(run(match_up, arguments.matches, jobs))
            except OutsiderError as error:
                sys.exit(f"The arena stopped: {error}")
    return 0


def run(match_up: MatchUp, matches: int, jobs: int) -> dict[str, object]:
    label = f"{match_up.game}: {match_up.bot} against {match_up.against}"
    rules = GAMES[match_up.game]
    group = len(rules.sides(match_up.options)) if match_up.rotate else 1
    matches = math.ceil(matches / group) * group
    outcomes = list(tqdm(_outcomes(match_up, matches, jobs), label, matches, unit="match"))
    shares = [outcome.share for outcome in outcomes]
    share = math.fsum(shares) / matches
    decisions = sum(outcome.decisions for outcome in outcomes)
    return {
        "game": match_up.game,
        "bot": str(match_up.bot),
        "against": str(match_up.against),
        "hands": match_up.options.hands,
        "partners": rules.has_partners(match_up.options),
        **house_rules.chosen(rules, match_up.options),
        "matches": matches,
        "seed": match_up.seed,
        **({"rotate": True} if match_up.rotate else {}),
        "chance": round(1 / len(rules.sides(match_up.options)), 4),
        "won": round(share, 4),
        "interval_95": [round(bound, 4) for bound in wilson_interval(share, worth(shares, group))],
        "decisions": decisions,
        "cpu_ms_mean": round(1000 * sum(outcome.seconds for outcome in outcomes) / decisions, 3),
        "cpu_ms_max": round(1000 * max(outcome.slowest for outcome in outcomes), 3),
    }


def share_won(places: BySeat, seats: set[int]) -> float:
    """The part of first place that these seats took; a tie splits it."""
    return sum(places[seat] == 1 for seat in seats) / places.count(1)


def worth(shares: list[float], group: int) -> float:
    """How many unrelated matches would be as sure as these, where each `group` shares its deals."""
    means = [fmean(shares[start : start + group]) for start in range(0, len(shares), group)]
    if group == 1 or len(means) < FEWEST_GROUPS or not (spread := variance(means)):
        return len(shares)
    return fmean(means) * (1 - fmean(means)) * len(means) / spread


def wilson_interval(share: float, trials: float) -> tuple[float, float]:
    weight = Z_95**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def _pairings(bot: Player | None, against: Player | None) -> list[tuple[Player, Player]]:
    if isinstance(bot, Program) or isinstance(against, Program):
        return [(bot or "usta", against or "usta")]
    return [
        (level, against or LEVELS[max(0, LEVELS.index(level) - 1)])
        for level in ([bot] if bot else ["usta", "orta"])
    ]


def _outcomes(match_up: MatchUp, matches: int, jobs: int) -> Iterator[Outcome]:
    # Once here, so that the workers do not all compile the same code.
    _warm_up(match_up)
    play = partial(_play, match_up)
    if jobs == 1:
        with _outsiders:
            _outsiders.callback(_seated.cache_clear)
            yield from map(play, range(matches))
        return
    with Pool(jobs, _start_worker, (match_up,)) as pool:
        yield from pool.imap(play, range(matches))


def _start_worker(match_up: MatchUp) -> None:
    # Ctrl-C is for the parent, which ends the pool. A worker's programs then lose their input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _warm_up(match_up)


def _warm_up(match_up: MatchUp) -> None:
    if "usta" in (match_up.bot, match_up.against):
        bots_of(match_up.game).warm_up()
    # As in a worker: a collection that walked the compiler's objects would stall one decision.
    gc.freeze()


@cache
def _seated(player: Player) -> str | Outsider:
    return _outsiders.enter_context(Outsider(player)) if isinstance(player, Program) else player


def _play(match_up: MatchUp, number: int) -> Outcome:
    rules = GAMES[match_up.game]
    own = set(rules.side_of(match_up.options, number % rules.seats))
    deals = number // len(rules.sides(match_up.options)) if match_up.rotate else number
    players = [
        _seated(match_up.bot if at in own else match_up.against) for at in range(rules.seats)
    ]
    match = BotMatch(match_up.game, players, match_up.options, match_up.seed, deals)
    places = match.play().places
    assert places
    seconds = [spent for seat in own for spent in match.seconds[seat]]
    return Outcome(share_won(places, own), len(seconds), sum(seconds), max(seconds))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

"""Finding puzzles, and only when somebody is running out: a quiet site spends nothing on it."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import Any

import msgspec
from django.db.models import F

from games import bots
from games.bots.advice import Advice
from games.matches.models import Level, Match
from games.offline.matches import BotMatch
from games.puzzles.models import Puzzle, Supply
from games.replays.boards import BOARDS
from games.replays.positions import as_text
from games.replays.story import Story
from games.rules import GAMES
from games.rules.game import AnyGame, View
from games.rules.moves import Move, move_to_json
from games.rules.record import Step, parse_record, steps
from kagitoyna.core import precedence
from kagitoyna.core.celery import wake
from kagitoyna.core.errors import Refused

TASK = "games.puzzles.tasks.sweep"
BATCH = 5
MOST_PUZZLES = 20_000
# Of a deal's decisions, so that one deal is a short step.
MOST_TRIED = 12


def want_more(game: str) -> None:
    Supply.objects.get_or_create(game=game)
    has_room = Puzzle.objects.filter(game=game).count() < MOST_PUZZLES
    if has_room and Supply.objects.filter(game=game, wanted=0).update(wanted=BATCH):
        wake(TASK)


def supply(rng: Random) -> Iterator[int]:
    """A step is one deal, and gives one puzzle at most."""
    for game in list(Supply.objects.filter(wanted__gt=0).values_list("game", flat=True)):
        wanting = Supply.objects.filter(game=game, wanted__gt=0)
        while bots.is_ready(Level.USTA, game) and (row := wanting.first()):
            deal = _played_here(row, rng) or _played_by_bots(GAMES[game], rng)
            if _mine(GAMES[game], deal, rng):
                wanting.update(wanted=F("wanted") - 1)
            yield 1


def clearly_best(view: View, seed: int) -> tuple[Advice, dict[str, float]] | None:
    """The coach's move and every other one's cost, if it would blame each of them in a review."""
    board = BOARDS[view.game]
    if board.picks(view) or len(options := board.options(view)) < 2:
        return None
    best, costs = bots.advise(view, seed), {}
    if best.move not in options:
        return None
    for move in (move for move in options if move != best.move):
        judgement = bots.judge(view, move, seed)
        if judgement.better.move != best.move or not judgement.cost:
            return None
        costs[as_text(move)] = judgement.cost
    return best, costs


def _played_here(row: Supply, rng: Random) -> list[Step]:
    """A deal of the next public match whose deals are open."""
    shown = Match.objects.filter(private=False, deal_set__opened_at__isnull=False)
    later = shown.filter(game=row.game, status=Match.Status.FINISHED, pk__gt=row.after)
    if match := later.order_by("pk").first():
        Supply.objects.filter(pk=row.pk).update(after=match.pk)
        with suppress(Refused):
            return rng.choice(Story(match).deals)
    return []


def _played_by_bots(rules: AnyGame, rng: Random) -> list[Step]:
    levels = [Level.ORTA] * rules.seats
    match = BotMatch(
        rules.name, levels, rules.options_type(hands=1, apart=True), rng.getrandbits(64), 0
    )
    match.play()
    return list(steps(parse_record(match.record())))


def _mine(rules: AnyGame, deal: list[Step], rng: Random) -> bool:
    decisions = list(pairwise(deal))
    for before, after in rng.sample(decisions, min(MOST_TRIED, len(decisions))):
        view, seed = rules.view(before.state, rules.turn(before.state)), rng.getrandbits(31)
        with precedence.spare_core():
            found = clearly_best(view, seed)
        if found and _can_be_missed(view, found[0].move, after.move, seed):
            return _keep(rules.name, before.state, *found)
    return False


def _can_be_missed(view: View, best: Move, made: Move | None, seed: int) -> bool:
    return made != best or bots.choose(Level.ACEMI, view, seed) != best


def _keep(game: str, state: Any, best: Advice, costs: dict[str, float]) -> bool:
    position = msgspec.json.encode(state)
    advice = {"move": move_to_json(best.move), "reason": best.reason, "params": best.params}
    fields = {"game": game, "position": position.decode(), "best": advice, "costs": costs}
    digest = hashlib.sha256(position).hexdigest()
    return Puzzle.objects.get_or_create(digest=digest, defaults=fields)[1]

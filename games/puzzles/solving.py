"""Which puzzle a person gets next, and what their answer comes to."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots.advice import Advice, Judgement
from games.puzzles import mining
from games.puzzles.models import Attempt, Puzzle
from games.replays.positions import as_text
from games.rules import GAMES
from games.rules.moves import Move
from kagitoyna.core.errors import Refused

# With no more than this left for somebody, more are looked for.
FEW = 3


class Record(NamedTuple):
    solved: int
    tried: int


def next_for(user: User | None, game: str) -> Puzzle | None:
    tried = Attempt.objects.filter(user=user.pk if user else 0, puzzle=OuterRef("pk"))
    left = list(
        Puzzle.objects.filter(~Exists(tried), game=game).only("game").order_by("pk")[: FEW + 1]
    )
    if len(left) <= FEW:
        mining.want_more(game)
    return left[0] if left else None


def answer(puzzle: Puzzle, user: User, move: Move) -> Judgement:
    """Only the first answer counts."""
    best = puzzle.best
    advice = Advice(GAMES[puzzle.game].parse_move(best["move"]), best["reason"], best["params"])
    cost = 0 if move == advice.move else puzzle.costs.get(as_text(move))
    if cost is None:
        raise Refused(_("Choose one of the moves that are shown."))
    puzzle.attempts.get_or_create(user=user, defaults={"solved": not cost})
    return Judgement(advice, cost)


def record_of(user: User | None, game: str) -> Record:
    attempts = Attempt.objects.filter(user=user.pk if user else 0, puzzle__game=game)
    counts = attempts.aggregate(right=Count("pk", filter=Q(solved=True)), tried=Count("pk"))
    return Record(counts["right"], counts["tried"])

"""Making a costly decision again, and hearing what the coach says of the new choice."""

from typing import Any, NamedTuple

from games import bots
from games.bots.advice import Judgement
from games.matches.models import Match
from games.replays import asking
from games.replays.advice import seed_for, tip_of
from games.replays.boards import BOARDS, Tip
from games.replays.story import Moment, Story
from games.rules.game import View
from games.rules.moves import Move, move_to_json

TASK = "games.replays.tasks.verdict"


class Verdict(NamedTuple):
    chosen: Tip
    cost: float
    is_best: bool
    best: Tip


def verdict_on(match: Match, story: Story, moment: Moment, move: Move) -> Verdict:
    sent = match.pk, *moment, move_to_json(move)
    judgement = asking.ask(lambda: _think(match.code, story, moment, move), TASK, *sent)
    return verdict_of(judgement, story.decision_at(moment).view, move)


def verdict_of(judgement: Judgement, view: View, move: Move) -> Verdict:
    chosen, is_best = BOARDS[view.game].named(move, view), move == judgement.better.move
    return Verdict(chosen, judgement.cost, is_best, tip_of(judgement.better, view))


def answer(match_id: int, moment: Moment, move: dict[str, Any], key: str) -> None:
    """A worker's part."""
    match = Match.objects.get(pk=match_id)
    asking.reply(key, _think(match.code, Story(match), moment, match.rules.parse_move(move)))


def _think(code: str, story: Story, moment: Moment, move: Move) -> object:
    """With the review's own seed, so that the two agree."""
    view = story.decision_at(moment).view
    return asking.think(view.game, lambda: bots.judge(view, move, seed_for(code, moment)))

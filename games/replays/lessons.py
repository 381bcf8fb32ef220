"""The few findings of a review that are worth a player's time."""

from typing import Any, NamedTuple

from games.bots.advice import Advice
from games.replays.advice import tip_of
from games.replays.boards import BOARDS, Tip
from games.replays.models import Review
from games.replays.story import Moment, Story
from games.rules.cards import Card, Cards
from games.rules.game import View
from games.rules.moves import cards_named

MOST_LESSONS = 5


class Lesson(NamedTuple):
    moment: Moment
    title: str
    cost: float
    view: View  # what the player could see then
    hand: list[tuple[Card, str]]  # each card with its mark: "better", "made" or none
    made: str
    better: Tip


def lessons_of(review: Review, story: Story) -> list[Lesson]:
    """Costliest first. A mistake repeated within one deal is shown once."""
    distinct: dict[tuple[int, str], dict[str, Any]] = {}
    for finding in sorted(review.findings, key=lambda finding: -finding["cost"]):
        distinct.setdefault((finding["deal"], finding["reason"]), finding)
    return [_lesson(finding, story) for finding in list(distinct.values())[:MOST_LESSONS]]


def _lesson(finding: dict[str, Any], story: Story) -> Lesson:
    moment, view, move = story.decision_at(Moment(finding["deal"], finding["move"]))
    advised = story.rules.parse_move(finding["better"])
    better = tip_of(Advice(advised, finding["reason"], finding["params"]), view)
    board = BOARDS[view.game]
    return Lesson(
        moment=moment,
        title=story.chapters[moment.deal].title,
        cost=finding["cost"],
        view=view,
        hand=_marked(board.chosen_from(view), better=better.cards, made=cards_named(move)),
        made=board.said(story.shots(moment.deal)[moment.frame])[0],
        better=better._replace(move=board.missed(advised)),
    )


def _marked(hand: Cards, **marks: Cards) -> list[tuple[Card, str]]:
    marked = [(card, "") for card in hand]
    for mark, cards in marks.items():
        for card in cards:
            if (card, "") in marked:
                marked[marked.index((card, ""))] = (card, mark)
    return marked

"""How well a reviewed seat played, as one figure. docs/coach.md states the method."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.replays.boards import BOARDS
from games.replays.models import Review
from games.replays.story import Story
from kagitoyna.core.errors import Refused


def accuracy(choices: int, costs: Sequence[float], bad_loss: float) -> float | None:
    """A sound choice weighs 1, and a costly one 1 more for each `bad_loss` that it cost."""
    sound = max(choices - len(costs), 0)
    costly = sum(1 + cost / bad_loss for cost in costs)
    return round(100 * sound / (sound + costly), 1) if sound + costly else None


def measures(story: Story, seat: int, findings: list[dict[str, Any]]) -> dict[str, Any]:
    """The fields of a `Review` that is done."""
    views = (story.decision_at(moment).view for moment in story.own_moments(seat))
    choices = sum(len(story.rules.legal_moves(view)) > 1 for view in views)
    costs = [finding["cost"] for finding in findings]
    bad_loss = BOARDS[story.rules.name].bad_loss
    return {"choices": choices, "accuracy": accuracy(choices, costs, bad_loss)}


def measure_old_reviews() -> Iterator[int]:
    """Those that were done before a review had the figure."""
    unmeasured = Review.objects.filter(state=Review.State.DONE, choices=None)
    while review := unmeasured.select_related("seat__match").first():
        try:
            found = measures(Story(review.seat.match), review.seat.index, review.findings)
        except Refused:
            found = {"choices": 0}
        yield unmeasured.filter(pk=review.pk).update(**found)

"""The job behind "Maçı incele". It works in short batches, so that reviews share the queue."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games import bots
from games.matches.models import LoggedMove, Seat
from games.replays import accuracy
from games.replays.advice import seed_for
from games.replays.models import Review
from games.replays.story import Decision, Story
from games.rules.moves import move_to_json
from kagitoyna.core import precedence
from kagitoyna.core.celery import wake

BATCH = 20
PATIENCE = timedelta(seconds=30)

logger = logging.getLogger(__name__)


def start(seat: Seat) -> Review:
    """The seat's one review. Asking again restarts only one that failed."""
    own = seat.match.moves.filter(seat=seat.index, by=LoggedMove.By.PLAYER)
    review, is_new = Review.objects.get_or_create(
        seat=seat, defaults={"decisions": own.count(), "due_at": _later()}
    )
    failed = Review.objects.filter(pk=review.pk, state=Review.State.FAILED)
    if is_new or failed.update(state=Review.State.WORKING, due_at=_later()):
        review.refresh_from_db()
        _wake(review.pk, review.judged)
    return review


def work(review_id: int, judged: int) -> None:
    """Judge the batch after `judged`. Of two runs for one batch, only one is stored and goes on."""
    unchanged = Review.objects.filter(pk=review_id, state=Review.State.WORKING, judged=judged)
    review = unchanged.select_related("seat__match").first()
    if review is None:
        return
    match = review.seat.match
    if not bots.bots_of(match.game).is_warm():
        # Compiling here would hold the GIL against the tables of an embedded site.
        unchanged.update(due_at=timezone.now())
        return
    try:
        story = Story(match)
        waiting = list(story.own_moments(review.seat.index))[judged:]
        found = [_finding(match.code, story.decision_at(moment)) for moment in waiting[:BATCH]]
        findings = review.findings + [finding for finding in found if finding["cost"] > 0]
        more = len(waiting) > BATCH
        measured = {} if more else accuracy.measures(story, review.seat.index, findings)
    except Exception:
        logger.exception("The review of %s failed", match)
        unchanged.update(state=Review.State.FAILED)
        return
    stored = unchanged.update(
        state=Review.State.WORKING if more else Review.State.DONE,
        judged=judged + len(found),
        findings=findings,
        due_at=_later(),
        **measured,
    )
    if stored and more:
        _wake(review_id, judged + len(found))


def sweep() -> None:
    stalled = Review.objects.filter(state=Review.State.WORKING, due_at__lte=timezone.now())
    for review_id, judged in list(stalled.values_list("pk", "judged")):
        if stalled.filter(pk=review_id).update(due_at=_later()):
            _wake(review_id, judged)


def _finding(code: str, decision: Decision) -> dict[str, Any]:
    view = decision.view
    with precedence.spare_core():
        judgement = bots.judge(view, decision.move, seed_for(code, decision.moment))
    return {
        **decision.moment._asdict(),
        "cost": judgement.cost,
        "better": move_to_json(judgement.better.move),
        "reason": judgement.better.reason,
        "params": judgement.better.params,
    }


def _later() -> datetime:
    return timezone.now() + PATIENCE


def _wake(review_id: int, judged: int) -> None:
    wake("games.replays.tasks.work", review_id, judged)

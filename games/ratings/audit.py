"""Works every rating out again from the results, and says where the stored ones differ."""

import math
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Subquery

from games.matches.models import Match
from games.ratings import skill
from games.ratings.models import Change, Rating, Step
from games.ratings.skill import Move, Skill
from games.ratings.steps import Footing, is_contested, table_of
from kagitoyna.core.steps import batches

STEPS_A_QUERY = 200


class Rerun:
    """The ratings of one game, step by step. `ruled` are the matches with more than one."""

    def __init__(self, ruled: set[int]) -> None:
        self.skills: dict[int, Skill] = defaultdict(Skill)
        self.held: dict[int, dict[int, float]] = defaultdict(dict)
        self.ruled = ruled
        self.earlier: dict[int, tuple[Footing, dict[int, Move]]] = {}

    def differences(self, step: Step) -> Iterator[str]:
        match = step.match
        owners = [seat.user_id for seat in match.seats.all()]
        people = [owner for owner in owners if owner]
        present = Footing({p: self.skills[p] for p in people}, {p: self.held[p] for p in people})
        footing, before = self.earlier.get(match.pk, (present, {}))
        result = next(
            (each for each in match.results.all() if each.revision == step.revision), None
        )
        if result is None:
            yield f"match {match.code}: the ratings follow result {step.revision}, which is missing"
            return
        now = skill.moves(table_of(match, owners, result, step.walked_out), *footing)
        if match.pk in self.ruled:
            self.earlier[match.pk] = deepcopy(footing), now
        stored = {change.rating.user_id: change for change in step.changes.all()}
        for person in people:
            move = skill.corrected(now.get(person), before.get(person))
            due = self.skills[person] = skill.after(self.skills[person], move)
            for opponent, gain in move.gains.items():
                self.held[person][opponent] = self.held[person].get(opponent, 0) + gain
            change = stored.get(person)
            if not (change and all(map(math.isclose, (change.mean, change.doubt), due))):
                yield f"match {match.code}: account {person} should stand at {due.mean:.1f}"


def differences() -> Iterator[str]:
    counted = Step.objects.values("match").annotate(steps=Count("pk"))
    # Steps that come during the audit are left to the next one.
    last = Step.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    ruled = set(counted.filter(steps__gt=1).values_list("match", flat=True))
    games: dict[str, Rerun] = defaultdict(lambda: Rerun(ruled))
    for batch in batches(Step.objects.filter(pk__lte=last), size=STEPS_A_QUERY):
        for step in _with_all_they_read(batch):
            yield from games[step.match.game].differences(step)
    yield from stale_ratings()
    yield from _unfollowed_matches()


def _with_all_they_read(batch: list[Any]) -> Iterator[Step]:
    steps = Step.objects.filter(pk__range=(batch[0][0], batch[-1][0])).order_by("pk")
    changes = Prefetch("changes", Change.objects.select_related("rating"))
    read = steps.select_related("match").defer("match__live")
    return iter(read.prefetch_related("match__seats", "match__results", changes))


def stale_ratings() -> Iterator[str]:
    latest = Change.objects.filter(rating=OuterRef("pk")).order_by("-step")[:1]
    for batch in batches(Rating.objects.all()):
        ratings = Rating.objects.filter(pk__range=(batch[0][0], batch[-1][0])).annotate(
            due=Subquery(latest.values("mean")), due_doubt=Subquery(latest.values("doubt"))
        )
        agreeing = ratings.filter(mean=F("due"), doubt=F("due_doubt"))
        for rating in ratings.exclude(pk__in=agreeing.values("pk")).select_related("user"):
            name = rating.user.username
            yield f"account {name}: the {rating.game} rating is not what its changes lead to"


def _unfollowed_matches() -> Iterator[str]:
    followed = Step.objects.filter(match=OuterRef("pk"), revision=OuterRef("rated_revision"))
    marked = Match.objects.filter(rated=True, rated_revision__gt=0).defer("live")
    for batch in batches(marked, size=STEPS_A_QUERY):
        skipped = marked.filter(~Exists(followed), pk__range=(batch[0][0], batch[-1][0]))
        for match in skipped.prefetch_related("seats"):
            if is_contested(match, [seat.user_id for seat in match.seats.all()]):
                yield f"match {match.code}: the ratings have not followed its result"

"""From a paid result to the ratings. As in the ledger, a ruling posts its difference."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db.models import F, QuerySet

from games.matches import signals, store
from games.matches.live import AnyLive
from games.matches.models import Match, Result
from games.ratings import skill
from games.ratings.models import Change, Rating, Rivalry, Step
from games.ratings.skill import Move, Side, Skill, Table
from kagitoyna.core.celery import wake

TASK = "games.ratings.tasks.sweep"


class Footing(NamedTuple):
    """How a match's people stood when it was first rated."""

    skills: dict[int, Skill]
    held: dict[int, dict[int, float]]


def unrated() -> QuerySet[Match]:
    """A result is paid once its deals are open, so no rating gives a secret score away."""
    return Match.objects.filter(rated=True, rated_revision__lt=F("paid_revision"))


def catch_up() -> Iterator[int]:
    """In the order that the matches ended, those from before there were ratings too."""
    while match_id := unrated().order_by("ended_at").values_list("pk", flat=True).first():
        follow(match_id)
        yield 1


def reconsider(match_id: int) -> None:
    """For when the result stands, and something else that the rating reads has changed."""
    Match.objects.filter(pk=match_id).update(rated_revision=0)
    wake(TASK)


def follow(match_id: int) -> None:
    with store.changing(match_id) as live:
        if match := unrated().defer("live").filter(pk=match_id).first():
            owners = list(match.seats.values_list("user", flat=True))
            if is_contested(match, owners):
                _take_step(match, owners, live)
            Match.objects.filter(pk=match_id).update(rated_revision=match.paid_revision)


def is_contested(match: Match, owners: Sequence[int | None]) -> bool:
    """Whether accounts sat on opposing sides."""
    return sum(any(owners[seat] for seat in side) for side in match.sides) > 1


def table_of(
    match: Match, owners: Sequence[int | None], result: Result, walked_out: Iterable[int]
) -> Table:
    """`owners` are the accounts by seat. A void match has no sides."""
    sides = []
    for seats in () if result.void else match.sides:
        if people := tuple(owner for seat in seats if (owner := owners[seat])):
            sides.append(Side(people, len(seats) - len(people), result.places[seats[0]]))
    forfeited = (seat for seat, why in enumerate(result.forfeits or ()) if why)
    return Table(sides, frozenset(owners[seat] or 0 for seat in (*walked_out, *forfeited)))


def _take_step(match: Match, owners: Sequence[int | None], live: AnyLive) -> None:
    ratings = _locked({owner for owner in owners if owner}, match.game)
    rivalries = Rivalry.objects.filter(rating__in=ratings.values(), opponent__in=ratings)
    pairs = {(each.rating_id, each.opponent_id): each for each in rivalries}
    present = Footing(
        {person: rating.skill for person, rating in ratings.items()},
        {
            person: {other: each.held for (own, other), each in pairs.items() if own == rating.pk}
            for person, rating in ratings.items()
        },
    )
    earlier = list(match.rating_steps.order_by("pk"))
    footing = _footing_of(earlier[0]) if earlier else present
    walked_out = sorted(signals.ask(signals.asking_who_walked_out, match=match) or ())
    step = Step.objects.create(match=match, revision=match.paid_revision, walked_out=walked_out)
    results = {result.revision: result for result in match.results.all()}

    def moves_of(one: Step) -> dict[int, Move]:
        return skill.moves(table_of(match, owners, results[one.revision], one.walked_out), *footing)

    now, before = moves_of(step), moves_of(earlier[-1]) if earlier else {}
    at, changes = results[step.revision].at, []
    for person, rating in ratings.items():
        move = skill.corrected(now.get(person), before.get(person))
        stood = {"before": rating.skill, "held": present.held[person]}
        _move(rating, move, (person in now) - (person in before), pairs)
        changes.append(
            Change(step=step, rating=rating, mean=rating.mean, doubt=rating.doubt, at=at, **stood)
        )
        start = footing.skills[person].mean
        shown = round(start + now[person].gain) - round(start) if person in now else None
        live.sitters[owners.index(person)].rating_change = shown
    Change.objects.bulk_create(changes)
    Rivalry.objects.bulk_create(
        pairs.values(),
        update_conflicts=True,
        update_fields=["held", "meetings"],
        unique_fields=["rating", "opponent"],
    )


def _move(rating: Rating, move: Move, counted: int, pairs: dict[tuple[int, int], Rivalry]) -> None:
    """`counted` is 1 for a match that now counts, and -1 for one that no longer does."""
    for opponent, gain in move.gains.items():
        was = pairs.get((rating.pk, opponent), Rivalry())
        now = pairs[rating.pk, opponent] = Rivalry(rating=rating, opponent_id=opponent)
        now.held, now.meetings = was.held + gain, was.meetings + counted
        rating.opponents += bool(now.meetings) - bool(was.meetings)
    rating.mean, rating.doubt = skill.after(rating.skill, move)
    rating.matches += counted
    rating.ranked = rating.is_settled and rating.user.is_active
    rating.save()


def _locked(user_ids: set[int], game: str) -> dict[int, Rating]:
    """In order of account, so that two transactions never wait on each other."""
    fresh = [Rating(user_id=user_id, game=game) for user_id in sorted(user_ids)]
    Rating.objects.bulk_create(fresh, ignore_conflicts=True)
    rows = Rating.objects.filter(user__in=user_ids, game=game).select_related("user")
    locked = rows.select_for_update(no_key=True, of=["self"]).order_by("user")
    return {rating.user_id: rating for rating in locked}


def _footing_of(step: Step) -> Footing:
    rows = list(step.changes.values_list("rating__user", "before", "held"))
    return Footing(
        {person: Skill(*before) for person, before, _held in rows},
        {person: {int(other): won for other, won in held.items()} for person, _, held in rows},
    )

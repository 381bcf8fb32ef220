"""Starting a match."""

import time
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import ledger, names
from accounts.models import User
from accounts.names import BOT_NAMES
from games.matches import deals, play, signals, store
from games.matches.clock import timing
from games.matches.live import Live, Sitter
from games.matches.models import DealSet, Level, Match, Seat
from games.matches.settlement import results
from games.rules import RULES_VERSION
from games.rules.setup import STARTING_POINTS, Setup
from kagitoyna.core.errors import Refused
from kagitoyna.maintenance.notice import check_matches_may_start

BOT_POINTS = 1600


class Player(NamedTuple):
    """A person, or a bot of some level. With both, the bot plays for the person throughout."""

    user: User | None = None
    level: str = ""
    name: str = ""


@transaction.atomic
def start_match(
    players: Sequence[Player],
    kind: str,
    deal_set: DealSet | None = None,
    *,
    bot_seed: int | None = None,
    host_id: int | None = None,
    **terms: Any,
) -> Match:
    """`terms` are the fields of `Terms`, and `code`."""
    # A tournament waits before its draw, so that no round is left half started.
    if kind != Match.Kind.TOURNAMENT:
        check_matches_may_start()
    practice = kind in Match.ALONE and not terms.get("rated")
    deal_set = deals.seal((deal_set or deals.create()).pk, practice=practice)
    terms["watchable"] = deal_set.is_open or not deal_set.shared
    match = Match.objects.create(kind=kind, deal_set=deal_set, rules_version=RULES_VERSION, **terms)
    accounts = [player.user.pk for player in players if player.user and not player.user.is_guest]
    # In this order, or a payout in between would be in neither.
    unpaid = results.points_once_paid(accounts, match.game)
    held = ledger.balances(accounts, match.game) | unpaid
    seats = [_seat(match, at, player, held) for at, player in enumerate(_told_apart(players))]
    _save(seats)
    points = tuple(seat.points_before for seat in seats)
    setup = Setup.of(deal_set.shuffler.first_dealer(match.rules.seats), match.options, points)
    ratings = signals.ask(signals.asking_ratings, user_ids=accounts, game=match.game) or {}
    now = time.time()
    live = Live(
        id=match.pk,
        code=match.code,
        game=match.game,
        kind=kind,
        rated=match.rated,
        turn_seconds=match.turn_seconds,
        deal_set_id=deal_set.pk,
        commitment=deal_set.commitment,
        started_at=now,
        attended_at=now,
        sitters=[_sitter(seat, ratings.get(seat.user_id, "")) for seat in seats],
        bot_seed=bot_seed,
        host_id=host_id if match.private and not match.rated else None,
        state=match.rules.start(setup),
    )
    live.state = live.as_played_here(live.state)
    play.deal(live, deal_set)
    store.save(live)
    if timing.server_is_next(live):
        store.wake_for_next(live)
    return store.match_at(match.code) or match


def running_rated_match(user: User) -> Match | None:
    return Match.objects.filter(seats__user=user, seats__holds_rated=True).first()


def busy_refusal(user: User) -> Refused:
    return Refused(_("%(name)s is already in a match for points.") % {"name": user.name})


def _told_apart(players: Sequence[Player]) -> Iterator[Player]:
    """Each person with their name. A second guest called Ali is Ali 2."""
    taken: list[str] = []
    for player in players:
        if user := player.user:
            name = given = player.name or user.name or names.NAMELESS
            if user.is_guest:
                numbers = count(2)
                while any(names.alike(name, other) for other in taken):
                    name = f"{given} {next(numbers)}"
                taken.append(name)
            player = player._replace(name=name)
        yield player


def _seat(match: Match, index: int, player: Player, points: dict[int, int]) -> Seat:
    user = player.user
    seat = Seat(match=match, index=index, user=user, level=player.level, arrived=bool(player.level))
    if user is None:
        seat.name, seat.points_before = BOT_NAMES[index], BOT_POINTS
        seat.level = Level.USTA if match.rated else player.level or Level.ORTA
        return seat
    seat.name, seat.guest, seat.holds_rated = player.name, user.is_guest, match.rated
    seat.points_before = points.get(user.pk, STARTING_POINTS)
    return seat


def _save(seats: list[Seat]) -> None:
    try:
        with transaction.atomic():
            Seat.objects.bulk_create(seats)
    except IntegrityError:
        people = [seat.user for seat in seats if seat.user]
        raise busy_refusal(next(filter(running_rated_match, people), people[-1])) from None


def _sitter(seat: Seat, rating: str) -> Sitter:
    who = seat.name, seat.points_before, seat.user_id, seat.guest, seat.level
    look = seat.user.look if seat.user else ""
    return Sitter(*who, arrived=seat.arrived, look=look, rating=rating)

"""What test_across.py sets up and looks at, in a process that has a stack's settings."""

import time

from msgspec.structs import replace

from accounts import ledger
from games.disputes import moderators
from games.matches import deals, store
from games.matches.models import Match
from games.rules.seats import put
from tests import tables
from tests.disputes import court
from tools.players import people
from tools.players.wire import Ticket


def reported_match(moves=None):
    """Played for `moves`, or else to the known result of tests/disputes/court.py.

    Returns the seats' tickets and ids, the case's address, and a moderator's session.
    """
    *players, moderator = people.log_in(5)
    moderators.appoint(moderator.user)
    known = {"deal_set": deals.create(court.SECRET)} if moves is None else {}
    match = tables.table(*(one.user for one in players), rated=True, turn_seconds=600, **known)
    court.paid(court.play(match, moves))
    case = court.report(match, players[3].user)
    tickets = [Ticket(match.code, match.game, player.session) for player in players]
    seats = list(match.seats.values_list("pk", flat=True))
    return tickets, seats, f"/admin/disputes/case/{case.pk}/change/", moderator.session


def points_and_revisions(code):
    match = Match.objects.get(code=code)
    points = [ledger.balance(seat.user_id, match.game) for seat in match.seats.all()]
    return points, match.results.count()


def yanik_turn(hand):
    """The ticket of the seat on turn, which holds `hand`."""
    players = people.log_in(4)
    match = tables.table(*(one.user for one in players), game="yanik", turn_seconds=600)
    with store.changing(match.pk) as live:
        dealt = live.state.hand
        held = put(dealt.held, live.turn, tuple(hand.split()))
        live.state = replace(live.state, hand=replace(dealt, held=held))
    return Ticket(match.code, "yanik", players[live.turn].session)


def run_the_clock_out(code):
    with store.changing(Match.objects.get(code=code).pk) as live:
        # From now, so that no earlier outage gives the turn a fresh clock.
        live.clock_from = live.deadline = time.time()


def log_of(code):
    moves = Match.objects.get(code=code).moves.all()
    return [(logged.move["type"], logged.by) for logged in moves]

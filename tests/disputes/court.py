"""Matches with a known result, and cases about them."""

from accounts import ledger
from games import bots
from games.disputes import books, checks, filing, moderators, rulings
from games.disputes.models import Case, Ruling
from games.matches import actions, deals
from games.matches.settlement import results
from games.rules.moves import move_to_json
from tests.tables import account, table, until_a_person_is_on_turn

# One hand of Batak in which, if each plays its first legal move, seats 0 to 3 end in that order.
SECRET = f"{52:064x}"
AS_PLAYED = [1501, 1500, 1500, 1499]


def moderator(name):
    moderators.appoint(user := account(name))
    return user


def known_table(players, **terms):
    return table(*players, **{"rated": True, "deal_set": deals.create(SECRET)} | terms)


def play(match, moves=None):
    """People make this many moves, or all that are left. Nothing is paid."""
    while moves != 0 and not (live := until_a_person_is_on_turn(match)).ended:
        move = move_to_json(bots.simple_move(live.rules.view(live.state, live.turn)))
        actions.act(match.pk, live.sitters[live.turn].user_id, {**move, "version": live.version})
        moves = moves and moves - 1
    match.refresh_from_db()
    return match


def paid(match):
    results.pay(match.pk)
    match.refresh_from_db()
    return match


def report(match, user, kind="collusion", text="Anlaşmalı oynadılar.", **more):
    return filing.file_report(match, user, kind, text, **more)


def seat_of(case, index):
    return case.match.seats.get(index=index)


def proposal(by, case, kind, seat=None, **fields):
    case = Case.objects.get(pk=case.pk)
    seat = None if seat is None else seat_of(case, seat)
    return Ruling(case=case, moderator=by, kind=kind, seat=seat, reason="Gerekçe.", **fields)


def rule(by, case, kind, seat=None, **fields):
    """Preview and confirm. Every ruling must do as previewed, and leave the books in order."""
    ruling = proposal(by, case, kind, seat, **fields)
    effect = rulings.preview(ruling)
    rulings.confirm(ruling, effect.fingerprint)
    case.refresh_from_db()
    for row in effect.seats:
        if row.balance is not None:
            assert ledger.balance(row.seat.user_id, case.match.game) == row.new_balance
    if case.match.ended_at:
        assert not any(check.differences for check in checks.check_match(case.match_id))
    assert not list(books.differences())
    return ruling


def balances(players, game="batak"):
    return [ledger.balance(player.pk, game) for player in players]


def places(case):
    return list(case.match.seats.values_list("place", flat=True))

"""The way of a move. Sockets, POSTs, bots and timeouts all end in `make_move`."""

import time

from games.matches import store
from games.matches.clock import timing
from games.matches.live import AnyLive, Foul, Happening
from games.matches.models import DealSet, LoggedMove
from games.matches.settlement import results
from games.rules.draft import Draft
from games.rules.moves import Move, type_of
from games.rules.refusal import Refusal

RECENT_HAPPENINGS = 6
FOULS_KEPT = 60


def make_move(live: AnyLive, move: Move, by: LoggedMove.By, version: int) -> None:
    """Inside `store.changing`. `version` is that of the table which the mover saw."""
    check_version(live, version)
    rules, before, now = live.rules, live.state, time.time()
    after = rules.apply(before, move)
    store.log_move(live, move, by, now)
    live.state = after
    live.moves += 1
    live.turn_moves += 1
    live.draft = Draft()
    kind, public = type_of(move), move if isinstance(move, rules.public_moves) else None
    card, meld = getattr(public, "card", None), getattr(public, "meld", None)
    _happened(live, now, Happening(live.version + 1, kind, move.seat, by.value, card, meld))
    if rules.is_foul(before, live.state):
        foul = Foul(rules.view(before, None).hand_number, move.seat, kind, by.value, card)
        live.fouls = (*live.fouls, foul)[-FOULS_KEPT:]
    if live.turn is None:
        _end_hand(live, rules.result(before).burns, now)
    elif rules.ends_turn(before, live.state):
        timing.start_turn(live, now)
    elif not live.timed_out:
        live.timed_out = live.turn_moves >= timing.MOST_MOVES_A_TURN
        timing.pause_for_bot(live, now)


def check_version(live: AnyLive, version: int) -> None:
    if live.ended:
        raise Refusal("match_over")
    if version != live.version:
        raise Refusal("stale")


def deal(live: AnyLive, deal_set: DealSet | None = None) -> None:
    rules, now = live.rules, time.time()
    due = rules.next_deal(live.state)
    assert due
    shuffler = (deal_set or DealSet.objects.get(pk=live.deal_set_id)).shuffler
    live.state = rules.deal(live.state, shuffler.deck(rules.pack, *due))
    live.deals += 1
    live.recent = ()
    for sitter in live.sitters:
        sitter.ready = False
    _happened(live, now, Happening(live.version + 1, "deal"))
    timing.start_turn(live, now, dealt=True)


def claim(live: AnyLive, seat: int) -> None:
    """From here the server plays every seat's cards, to the end of the hand."""
    now, live.claimed_by = time.time(), seat
    _happened(live, now, Happening(live.version + 1, "claim", seat))
    timing.start_turn(live, now, dealt=True)


def give_up_draft(live: AnyLive, by: LoggedMove.By) -> None:
    if live.draft.groups:
        for move in live.rules.give_up(live.state, live.draft):
            make_move(live, move, by, live.version)
        live.draft = Draft()
        live.version += 1


def _happened(live: AnyLive, now: float, happening: Happening) -> None:
    live.version, live.moved_at = happening.version, now
    live.recent = (*live.recent, happening)[-RECENT_HAPPENINGS:]


def _end_hand(live: AnyLive, burns_before: tuple[int, ...], now: float) -> None:
    result = live.rules.result(live.state)
    results.charge_burns(live, burns_before, result.burns)
    timing.pause_for_sheet(live, now)
    if result.finished:
        results.end(live)

"""One hand of Batak, from the deal to its scores."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.rules.batak.auction import Call, Calls, Contract, check_bid, contract_of, next_caller
from games.rules.batak.trick import Trick, playable, why_not
from games.rules.cards import Cards, in_order, suit_of, without
from games.rules.moves import Bid, Move, Pass, Play, Trump
from games.rules.refusal import Refusal
from games.rules.seats import SEATS, ZEROS, BySeat, after, deal_out, put

Phase = Literal["auction", "trump", "play", "over"]


class Line(Struct, frozen=True, array_like=True):
    """A scored hand on the yazboz."""

    declarer: int
    bid: int
    trump: str
    won: BySeat
    scores: BySeat


class Hand(Struct, frozen=True):
    dealer: int
    held: tuple[Cards, ...]
    turn: int | None
    phase: Phase = "auction"
    calls: Calls = ()
    contract: Contract | None = None
    trump: str | None = None
    trump_played: bool = False
    trick: Trick | None = None
    tricks: tuple[Trick, ...] = ()
    won: BySeat = ZEROS


def deal_hand(deck: Cards, dealer: int) -> Hand:
    held, _ = deal_out(deck, dealer, (13,) * 4)
    return Hand(dealer, tuple(map(in_order, held)), turn=after(dealer))


def advance(hand: Hand, move: Move) -> Hand:
    match hand.phase, move:
        case "auction", Bid(tricks=tricks):
            check_bid(hand.calls, tricks)
            return _call(hand, Call(move.seat, tricks))
        case "auction", Pass():
            return _call(hand, Call(move.seat, None))
        case "trump", Trump(suit=suit):
            return replace(hand, phase="play", trump=suit, trick=Trick(move.seat))
        case "play", Play(card=card):
            return _play(hand, move.seat, card)
        case _, Bid() | Pass() | Trump() | Play():
            due = {"auction": "must_bid", "trump": "must_name_trump"}
            raise Refusal(due.get(hand.phase, "must_play"))
    raise Refusal("wrong_game")


def playable_now(hand: Hand, seat: int) -> Cards:
    if hand.turn != seat or hand.trick is None or hand.trump is None:
        return ()
    return playable(hand.held[seat], hand.trick.cards, hand.trump, hand.trump_played)


def score(hand: Hand) -> Line:
    """B8."""
    assert hand.contract and hand.trump
    declarer, bid = hand.contract.declarer, hand.contract.bid
    scores = tuple(
        hand.won[seat] if hand.won[seat] >= (bid if seat == declarer else 1) else -bid
        for seat in SEATS
    )
    return Line(declarer, bid, hand.trump, hand.won, scores)


def _call(hand: Hand, call: Call) -> Hand:
    calls = (*hand.calls, call)
    if contract := contract_of(calls, hand.dealer):
        return replace(hand, calls=calls, contract=contract, phase="trump", turn=contract.declarer)
    return replace(hand, calls=calls, turn=next_caller(calls))


def _play(hand: Hand, seat: int, card: str) -> Hand:
    assert hand.trick and hand.trump
    rest = without(hand.held[seat], [card])
    allowed = playable_now(hand, seat)
    if card not in allowed:
        raise why_not(card, allowed, hand.trick.cards)
    trick = Trick(hand.trick.leader, (*hand.trick.cards, card))
    played = replace(
        hand,
        held=put(hand.held, seat, rest),
        trump_played=hand.trump_played or suit_of(card) == hand.trump,
    )
    if len(trick.cards) < 4:
        return replace(played, trick=trick, turn=after(seat))
    winner = trick.winner(hand.trump)
    taken = replace(
        played, tricks=(*hand.tricks, trick), won=put(hand.won, winner, hand.won[winner] + 1)
    )
    if rest:
        return replace(taken, trick=Trick(winner), turn=winner)
    return replace(taken, trick=None, turn=None, phase="over")

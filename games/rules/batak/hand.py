"""One hand of Batak, from the deal to its scores."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.rules.batak.auction import (
    IHALELI,
    Auction,
    Call,
    Calls,
    Contract,
    check_bid,
    contract_of,
    next_caller,
)
from games.rules.batak.trick import Trick, playable, why_not
from games.rules.cards import Cards, in_order, suit_of, without
from games.rules.moves import Bid, Move, Pass, Play, Trump
from games.rules.refusal import Refusal
from games.rules.seats import ZEROS, BySeat, after, deal_out, put

Phase = Literal["auction", "trump", "bury", "play", "over"]


class Line(Struct, frozen=True, array_like=True):
    """A scored hand on the yazboz. With no auction it has `said`, no declarer and a bid of 0."""

    declarer: int | None
    bid: int
    trump: str
    won: BySeat
    scores: BySeat
    said: BySeat = ()


class Hand(Struct, frozen=True):
    dealer: int
    held: tuple[Cards, ...]
    turn: int | None  # whose card or call is due
    phase: Phase = "auction"
    calls: Calls = ()
    contract: Contract | None = None
    trump: str | None = None
    trump_played: bool = False
    trick: Trick | None = None
    tricks: tuple[Trick, ...] = ()
    won: BySeat = ZEROS
    kitty: Cards = ()  # what was left of the deck
    buried: Cards = ()


def deal_hand(deck: Cards, dealer: int, seats: int = 4, size: int = 13) -> Hand:
    held, kitty = deal_out(deck, dealer, (size,) * seats)
    first = after(dealer, 1, seats)
    return Hand(dealer, tuple(map(in_order, held)), first, won=(0,) * seats, kitty=in_order(kitty))


def advance(hand: Hand, move: Move, auction: Auction = IHALELI) -> Hand:
    match hand.phase, move:
        case "auction", Bid(tricks=tricks):
            check_bid(hand.calls, tricks, auction)
            return _call(hand, Call(move.seat, tricks), auction)
        case "auction", Pass():
            return _call(hand, Call(move.seat, None), auction)
        case "trump", Trump(suit=suit):
            return lead_from(replace(hand, trump=suit), move.seat)
        case "play", Play(card=card):
            return _play(hand, move.seat, card)
        case _, Bid() | Pass() | Trump() | Play():
            raise out_of_phase(hand)
    raise Refusal("wrong_game")


def out_of_phase(hand: Hand) -> Refusal:
    """What the seat on turn has to do instead."""
    due = {"auction": "must_bid", "trump": "must_name_trump", "bury": "must_bury"}
    return Refusal(due.get(hand.phase, "must_play"))


def lead_from(hand: Hand, seat: int) -> Hand:
    return replace(hand, phase="play", trick=Trick(seat, (), len(hand.held)), turn=seat)


def playable_now(hand: Hand, seat: int) -> Cards:
    if hand.turn != seat or hand.trick is None or hand.trump is None:
        return ()
    return playable(hand.held[seat], hand.trick.cards, hand.trump, hand.trump_played)


def contract_scores(declarer: int, bid: int, won: BySeat, defence: int = 1) -> BySeat:
    """B8, for seats or for sides. `defence` is the tricks that each of the others needs."""
    return tuple(
        taken if taken >= (bid if at == declarer else defence) else -bid
        for at, taken in enumerate(won)
    )


def score(hand: Hand) -> Line:
    """B8."""
    assert hand.contract and hand.trump
    declarer, bid = hand.contract.declarer, hand.contract.bid
    return Line(declarer, bid, hand.trump, hand.won, contract_scores(declarer, bid, hand.won))


def _call(hand: Hand, call: Call, auction: Auction) -> Hand:
    calls = (*hand.calls, call)
    if contract := contract_of(calls, hand.dealer, auction):
        return replace(hand, calls=calls, contract=contract, phase="trump", turn=contract.declarer)
    return replace(hand, calls=calls, turn=next_caller(calls, auction))


def _play(hand: Hand, seat: int, card: str) -> Hand:
    assert hand.trick and hand.trump
    rest = without(hand.held[seat], [card])
    allowed = playable_now(hand, seat)
    if card not in allowed:
        raise why_not(card, allowed, hand.trick.cards)
    trick = replace(hand.trick, cards=(*hand.trick.cards, card))
    played = replace(
        hand,
        held=put(hand.held, seat, rest),
        trump_played=hand.trump_played or suit_of(card) == hand.trump,
    )
    if len(trick.cards) < trick.seats:
        return replace(played, trick=trick, turn=after(seat, 1, trick.seats))
    winner = trick.winner(hand.trump)
    taken = replace(
        played, tricks=(*hand.tricks, trick), won=put(hand.won, winner, hand.won[winner] + 1)
    )
    if rest:
        return lead_from(taken, winner)
    return replace(taken, trick=None, turn=None, phase="over")

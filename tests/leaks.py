"""Which cards a text names, and which a seat may know, worked out from the record alone."""

import re

from games.matches.models import Match
from games.matches.records import record_of
from games.rules import GAMES
from games.rules.moves import Bury, Discard, Trump, cards_named, parse_move
from games.rules.seats import partner_of
from games.rules.setup import Setup

SUITS = {"Maça": "S", "Kupa": "H", "Karo": "D", "Sinek": "C"}
RANKS = {"10": "T", "Vale": "J", "Kız": "Q", "Papaz": "K", "As": "A"}
CODE = re.compile(r"\b(?:[2-9TJQKA][SHDC]|JK)\b")
NAME = re.compile(rf"\b({'|'.join(SUITS)}) ([2-9]|{'|'.join(RANKS)})\b")
# What a joker on the table stands for follows from its neighbours, and says nothing of any hand.
STAND_IN = re.compile(r"Joker \([^)]*\)")


def cards_in(text):
    spoken = NAME.findall(STAND_IN.sub("", text))
    return {*CODE.findall(text), *(RANKS.get(rank, rank) + SUITS[suit] for suit, rank in spoken)}


def known_by_version(code, seat):
    """For each version of a finished match without drafts: the cards held or seen face up."""
    match = Match.objects.get(code=code)
    record, rules = record_of(match), GAMES[match.game]
    state = rules.start(Setup.of(record["first_dealer"], match.options, tuple(record["points"])))
    # The yazboz goes on naming a card whose discard was a foul.
    known, fouled = [[]], set()
    for deal in record["deals"]:
        state, shown = rules.deal(state, tuple(deal["deck"])), set(fouled)
        known.append(_held(rules, state, seat))
        for move in map(parse_move, deal["moves"]):
            before, state = state, rules.apply(state, move)
            if isinstance(move, Discard) and rules.is_foul(before, state):
                fouled.add(move.card)
            if not isinstance(move, Bury) or move.seat == seat:
                shown.update(cards_named(move))
            if isinstance(move, Trump) and match.game == "batak-esli":
                shown.update(rules.held(state)[partner_of(move.seat)])
            if rules.turn(state) is None and match.game == "batak-gommeli":
                shown.update(deal["deck"])
            known.append([*shown, *_held(rules, state, seat)])
    return known


def _held(rules, state, seat):
    return [] if seat is None else list(rules.held(state)[seat])

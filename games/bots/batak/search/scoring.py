"""What a finished hand is worth to a seat, in points and for the match."""

import math

from games.bots.batak.position import Position
from games.bots.batak.search.compiler import compiled, count
from games.bots.batak.search.table import Table

# In points a hand: how far totals drift apart, and what `usta` gains for each ordinary opponent.
DRIFT = 2.8
EDGE = 0.25
# What the highest total gains in a hand.
PACE = 3.0
# Beside first place, each seat beaten counts a little, and each point still less.
FOR_A_PLACE = 0.05
FOR_A_POINT = 0.001


@compiled
def score(table: Table, seat: int) -> int:
    """B8."""
    needed = table.bid if seat == table.declarer else 1
    return table.won[seat] if table.won[seat] >= needed else -table.bid


@compiled
def margin(table: Table, seat: int) -> float:
    """The seat's score less the mean of the other three."""
    others = 0
    for step in range(1, 4):
        others += score(table, (seat + step) & 3)
    return score(table, seat) - others / 3


@compiled
def hands_to_come(position: Position, top: int, pace: float) -> int:
    """After this one, which leaves the highest total at `top`. A target may make them fewer."""
    if position.target == 0:
        return position.hands_after
    return min(position.hands_after, max(math.ceil((position.target - top) / pace), 0))


@compiled
def prospects(table: Table, position: Position) -> float:
    """Mostly the seat's chance of winning the match."""
    seat, top = position.seat, position.totals[0] + score(table, 0)
    for other in range(1, 4):
        top = max(top, position.totals[other] + score(table, other))
    hands = hands_to_come(position, top, PACE)
    own = position.totals[seat] + score(table, seat) + EDGE * count(table.ordinary) * hands
    spread = max(DRIFT * math.sqrt(hands), 0.1)
    all_odds, beaten = 1.0, 0.0
    for step in range(1, 4):
        other = (seat + step) & 3
        behind = position.totals[other] + score(table, other) - own
        odds = math.exp(min(max(behind / spread, -40.0), 40.0))
        all_odds += odds
        beaten += 1 / (1 + odds)
    return 1 / all_odds + FOR_A_PLACE * beaten + FOR_A_POINT * margin(table, seat)

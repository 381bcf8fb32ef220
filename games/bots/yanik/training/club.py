"""A compiled sparring partner in the manner of `orta`, whose habits vary from hand to hand."""

import numpy as np

from games.bots.yanik.usta.bits import compiled, completions, count, value
from games.bots.yanik.usta.lays import gain, held, held_value, list_lays, lose
from games.bots.yanik.usta.records import CLOSED, Desk, Record
from games.bots.yanik.usta.search import discards, fouls_among
from games.bots.yanik.usta.shape import live, shape_of

LOOSE_CARD = 40.0


@compiled
def club_score(scene: Record, lay: Record, desk: Desk, an_out: float) -> float:
    """Until it opens, it builds its own melds and ignores the table's."""
    table = lay.up, lay.down, lay.side, lay.swaps
    if lay.opened == CLOSED:
        lay.up = lay.down = lay.side = lay.swaps = 0
    shape = shape_of(scene, lay, desk.triples, desk.packings)
    lay.up, lay.down, lay.side, lay.swaps = table
    loose = shape.loose_one
    points = value(loose) + value(shape.loose_two) + LOOSE_CARD * shape.loose
    pairs = count(lay.two) + lay.jokers
    for_pairs = 20 * pairs if lay.opened == CLOSED and pairs >= 3 and not shape.melds else 0
    return an_out * live(scene, completions(loose)) + for_pairs - points


@compiled
def club_turn(scene: Record, desk: Desk, an_out: float) -> tuple[int, int, float]:
    """Lays all that it can. Returns the lay, the discard and the score of what is kept."""
    lays = desk.lays
    chosen, least = 0, 9999
    for index in range(list_lays(scene, lays, desk.keys, desk.slots, desk.triples)):
        lay = lays[index]
        left = held_value(lay) + (100 if held(lay) > 1 else -2 * held_value(lay))
        if not lay.opening and left < least:
            chosen, least = index, left
    lay = lays[chosen]
    cards = discards(scene, lay)
    if cards & ~fouls_among(scene, lay):
        cards &= ~fouls_among(scene, lay)
    thrown, best = 0, -9999.0
    while cards:
        card = cards & -cards
        cards ^= card
        lose(lay, card)
        score = club_score(scene, lay, desk, an_out) + np.random.random()
        gain(lay, card)
        if score > best:
            thrown, best = card, score
    return chosen, thrown, best

"""Weighs every way to play out a turn, and every card that a draw could bring."""

from games.bots.compiler import entry_point
from games.bots.yanik.usta.bits import JOKER_VALUE, WILD, compiled, less, value
from games.bots.yanik.usta.features import ABOUT_TO_DRAW, describe_hand, describe_scene
from games.bots.yanik.usta.lays import gain, held, held_value, list_lays, lose, survey
from games.bots.yanik.usta.network import weigh_scene, worth
from games.bots.yanik.usta.records import (
    MOST_CHOICES,
    Array,
    Desk,
    Network,
    Record,
)
from games.rules.yanik.values import FOUL_COST, LIMIT

# How many cards that could be laid a choice may hold back, unless it lays nothing at all.
MOST_HELD_BACK = 3
# After so many takes in a row it draws, so that the stock always runs down.
MOST_TAKES_RUNNING = 8
# The network's own error must not talk it out of a finish.
FINISH_BONUS = 6.0
# These rule a choice out, unless every choice shares the fault.
FOUL = 2000.0
THROWN_BACK = 1000.0


@compiled
def discards(scene: Record, lay: Record) -> int:
    """The cards that may be thrown (Y6)."""
    cards = lay.one | (WILD if lay.jokers else 0)
    if not lay.limited:
        return cards
    within, rest, total = 0, cards, held_value(lay)
    while rest:
        card = rest & -rest
        rest ^= card
        kept = total - (JOKER_VALUE if card == WILD else value(card))
        if scene.totals[0] + kept * lay.opened <= LIMIT:
            within |= card
    return within if within else cards


@compiled
def fouls_among(scene: Record, lay: Record) -> int:
    """The cards that it would be a foul to throw (Y10)."""
    return lay.up | lay.down | lay.side | WILD if scene.with_fouls and held(lay) > 1 else 0


@compiled
def list_choices(scene: Record, network: Network, desk: Desk, most: int) -> int:
    """Fills in up to `most` ways to end the turn from desk.lays[0], and returns how many."""
    lays, choices, features = desk.lays, desk.choices, desk.features
    triples, packings, wide, narrow = desk.triples, desk.packings, desk.wide, desk.narrow
    positions = list_lays(scene, lays, desk.keys, desk.slots, triples)
    rows, of_scene = desk.rows, desk.of_scene
    describe_scene(scene, features)
    weigh_scene(network, features, rows, of_scene)
    fewest = 99
    for index in range(positions):
        if not lays[index].opening:
            fewest = min(fewest, held(lays[index]))
    found, clean = 0, False
    # Laying nothing is always weighed; then the smallest hands, so that a finish is never cut off.
    for size in range(fewest - 1, fewest + MOST_HELD_BACK + 1):
        for index in range(1, positions) if size >= fewest else range(1):
            lay = lays[index]
            if index and (lay.opening or held(lay) != size):
                continue
            cards, fouls = discards(scene, lay), fouls_among(scene, lay)
            clean |= cards & ~fouls != 0
            if clean:
                cards &= ~fouls
            while cards and found < min(most, MOST_CHOICES):
                card = cards & -cards
                cards ^= card
                lose(lay, card)
                describe_hand(scene, lay, card, triples, packings, features)
                choice = choices[found]
                choice.lay, choice.card = index, card
                choice.worth = choice.rank = worth(network, features, rows, of_scene, wide, narrow)
                if not held(lay):
                    choice.rank += FINISH_BONUS
                elif card & fouls:
                    choice.worth -= FOUL_COST
                    choice.rank -= FOUL
                elif card == scene.taken:
                    choice.rank -= THROWN_BACK
                gain(lay, card)
                found += 1
    return found


@compiled
def best_choice(choices: Array, found: int) -> int:
    best = 0
    for index in range(found):
        if choices[index].rank > choices[best].rank:
            best = index
    return best


@compiled
def guess_at_draw(scene: Record, network: Network, desk: Desk) -> float:
    """What the network alone makes of desk.lays[0] drawing from the stock."""
    survey(desk.lays[0])
    describe_scene(scene, desk.features)
    describe_hand(scene, desk.lays[0], ABOUT_TO_DRAW, desk.triples, desk.packings, desk.features)
    weigh_scene(network, desk.features, desk.rows, desk.of_scene)
    return worth(network, desk.features, desk.rows, desk.of_scene, desk.wide, desk.narrow)


@entry_point
def weigh_turn(scene: Record, network: Network, desk: Desk, most: int) -> int:
    return list_choices(scene, network, desk, most)


@entry_point
def weigh_draw(scene: Record, network: Network, desk: Desk, most: int) -> tuple[float, float]:
    """The mean worth of the best turn after each live card, and the network's guess at it."""
    guess = guess_at_draw(scene, network, desk)
    one, two, jokers = scene.live_one, scene.live_two, scene.live_jokers
    cards = one | (WILD if jokers else 0)
    total, unseen = 0.0, 0
    scene.stock -= 1
    while cards:
        card = cards & -cards
        cards ^= card
        scene.live_one, scene.live_two = less(one, two, card)
        scene.live_jokers = jokers - (card == WILD)
        gain(desk.lays[0], card)
        best = best_choice(desk.choices, list_choices(scene, network, desk, most))
        lose(desk.lays[0], card)
        copies = jokers if card == WILD else 2 if card & two else 1
        total += copies * desk.choices[best].worth
        unseen += copies
    scene.live_one, scene.live_two, scene.live_jokers = one, two, jokers
    scene.stock += 1
    return total / unseen, guess

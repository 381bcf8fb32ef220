"""Plays hands at compiled speed, and notes the positions that the network's seats chose."""

from typing import NamedTuple

import numpy as np
from numba import njit

from games.bots.yanik.training.club import LOOSE_CARD, club_score, club_turn
from games.bots.yanik.usta.bits import ALL, WILD, compiled, count, less
from games.bots.yanik.usta.features import describe_hand
from games.bots.yanik.usta.lays import gain, held, held_value, lose
from games.bots.yanik.usta.records import CLOSED, LAY, PAIRS, SCENE, Array, Desk, Record
from games.bots.yanik.usta.search import (
    MOST_TAKES_RUNNING,
    best_choice,
    fouls_among,
    guess_at_draw,
    list_choices,
)
from games.rules.yanik.turn import MOST_DISCARDS
from games.rules.yanik.values import FOUL_COST

MOST_WEIGHED = 64
# Who has a seat: the club player, or a place in the league. The first of the league is learning.
CLUB, LEARNER = -1, 0


class Notes(NamedTuple):
    """A row for each noted position, and the number of rows in `used[0]`."""

    features: Array
    episode: Array  # 4 × the hand's number + the seat
    used: Array


@njit
def play_hands(
    setups: Array,
    players: Array,
    league: Array,
    desk: Desk,
    noise: float,
    seed: int,
    notes: Notes,
) -> tuple[Array, Array]:
    """Each hand's scores and finisher. A setup is a scene, whose `caught` is brought up to date."""
    np.random.seed(seed)
    deck = np.full(106, WILD)
    for index in range(104):
        deck[index] = 1 << (index % 4 * 16 + index // 8)
    scores, finishers = np.zeros((len(setups), 4), np.int64), np.zeros(len(setups), np.int64)
    for number in range(len(setups)):
        np.random.shuffle(deck)
        finishers[number] = _play_hand(
            setups[number],
            players[number],
            deck,
            league,
            desk,
            noise,
            notes,
            number,
            scores[number],
        )
    return scores, finishers


@njit
def _play_hand(
    setup: Record,
    players: Array,
    deck: Array,
    league: Array,
    desk: Desk,
    noise: float,
    notes: Notes,
    number: int,
    scores: Array,
) -> int:
    hands, scenes = np.zeros(4, LAY), np.zeros(2, SCENE)
    scenes[0] = setup
    public, scene, lays = scenes[0], scenes[1], desk.lays
    for index in range(40):
        gain(hands[index % 4], deck[index])
    public.stock = 66
    public.live_one, public.live_two, public.live_jokers = ALL, ALL, 2
    passed = np.zeros(4, np.int64)
    an_out = 1 + 4 * np.random.random(4)
    eagerness = np.where(np.random.random(4) < 0.15, 0.35, 0.8) * LOOSE_CARD
    first = np.random.randint(4)
    lays[0] = hands[0]
    top, finisher, takes_running = 0, -1, 0
    for turn in range(MOST_DISCARDS):
        seat = (first + turn) % 4
        root, hand, network = lays[0], hands[seat], league[max(players[seat], 0)]
        root.one, root.two, root.jokers = hand.one, hand.two, hand.jokers
        root.opened, root.limited = hand.opened, 0
        scenes[1] = scenes[0]
        _look(scene, public, hands, seat)
        scene.passed, scene.taken = passed[(seat + 1) % 4], top

        takes = False
        may_take = top != 0 and takes_running < MOST_TAKES_RUNNING
        if may_take and players[seat] != CLUB:
            gain(root, top)
            found = list_choices(scene, network, desk, MOST_WEIGHED)
            taking = desk.choices[best_choice(desk.choices, found)].rank
            lose(root, top)
            drawing = guess_at_draw(scene, network, desk)
            takes = taking > drawing + noise * np.random.standard_normal()
            if not takes and players[seat] == LEARNER:
                _note(notes, desk.features, 4 * number + seat)
        elif may_take:
            gain(root, top)
            chosen, card, taking = club_turn(scene, desk, an_out[seat])
            lose(root, top)
            gained = taking - club_score(scene, root, desk, an_out[seat])
            used = count(top & lays[chosen].one) + count(top & lays[chosen].two)
            used = used <= count(top & root.one) + count(top & root.two)
            takes = card != top and (gained > eagerness[seat] or (chosen > 0 and used))
        takes_running = takes_running + 1 if takes else 0
        if takes:
            gain(root, top)
            public.takes[seat] += 1
            scene.takes[0] += 1
            public.seen[seat] |= top & ALL
        else:
            card = deck[106 - public.stock]
            gain(root, card)
            _reveal(scene, card & ALL, card == WILD)
            public.stock -= 1
            passed[seat] |= top & ALL
            scene.stock, scene.taken = public.stock, 0
        hands[seat] = lays[0]

        if players[seat] != CLUB:
            found = list_choices(scene, network, desk, MOST_WEIGHED)
            for index in range(found):
                desk.choices[index].rank += noise * np.random.standard_normal()
            choice = desk.choices[best_choice(desk.choices, found)]
            chosen, top = choice.lay, choice.card
        else:
            chosen, top, _ = club_turn(scene, desk, an_out[seat])
        lay = lays[chosen]
        public.fouls[seat] += top & fouls_among(scene, lay) != 0
        lose(lay, top)
        if players[seat] == LEARNER:
            describe_hand(scene, lay, top, desk.triples, desk.packings, desk.features)
            _note(notes, desk.features, 4 * number + seat)
        _publish(public, seat, hand, lay, scene.taken)
        public.thrown[seat] |= top & ALL
        hands[seat] = lays[chosen]
        lays[0] = hands[seat]
        if not held(hands[seat]):
            finisher = seat
        if finisher >= 0 or not public.stock:
            break
    _score(public, hands, finisher, top, scores)
    for seat in range(4):
        setup.caught[seat] += hands[seat].opened != CLOSED and seat != finisher
    return finisher


@compiled
def _look(scene: Record, public: Record, hands: Array, seat: int) -> None:
    """Turns a copy of the public scene into this seat's own."""
    for step in range(4):
        other = (seat + step) % 4
        scene.totals[step], scene.fouls[step] = public.totals[other], public.fouls[other]
        scene.counts[step], scene.opened[step] = held(hands[other]), hands[other].opened
        scene.takes[step], scene.thrown[step] = public.takes[other], public.thrown[other]
        scene.seen[step], scene.seen_jokers[step] = public.seen[other], public.seen_jokers[other]
        scene.caught[step] = public.caught[other]
    hand = hands[seat]
    one, two = less(hand.one, hand.two, public.seen[seat])
    _reveal(scene, one, hand.jokers - public.seen_jokers[seat])
    _reveal(scene, two, 0)


@compiled
def _reveal(scene: Record, cards: int, jokers: int) -> None:
    scene.live_one, scene.live_two = less(scene.live_one, scene.live_two, cards)
    scene.live_jokers = max(scene.live_jokers - jokers, 0)


@compiled
def _publish(public: Record, seat: int, before: Record, after: Record, taken: int) -> None:
    """Shows the table the cards that left a hand in this turn."""
    left_one = before.one & ~after.one | before.two & ~after.two
    left_two = before.two & ~after.one
    unseen_one, unseen_two = less(left_one, left_two, public.seen[seat])
    public.seen[seat] &= ~left_one
    known = public.seen_jokers[seat] + (taken == WILD) + after.jokers - before.jokers
    public.seen_jokers[seat] = max(known, 0)
    _reveal(public, unseen_one, max(-known, 0))
    _reveal(public, unseen_two, 0)


@compiled
def _score(public: Record, hands: Array, finisher: int, last: int, scores: Array) -> None:
    for_all = 0 if finisher < 0 else int(last == WILD) + int(hands[finisher].opened == PAIRS)
    for seat in range(4):
        doublings = for_all + int(hands[seat].opened == PAIRS)
        scores[seat] = (held_value(hands[seat]) << doublings) + FOUL_COST * public.fouls[seat]
    if public.partners and finisher >= 0:
        scores[(finisher + 2) % 4] = 0


@compiled
def _note(notes: Notes, features: Array, episode: int) -> None:
    row = notes.used[0]
    if row < len(notes.episode):
        for index in range(len(features)):
            notes.features[row, index] = features[index]
        notes.episode[row] = episode
        notes.used[0] += 1

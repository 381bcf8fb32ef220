"""One round of training: play hands, then fit the recent rounds by temporal differences."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from games.bots.compiler import aligned
from games.bots.yanik.training.fit import BATCH, POINTS, Model
from games.bots.yanik.training.selfplay import CLUB, LEARNER, Notes, play_hands
from games.bots.yanik.training.standing import carry_on, pool_of, rewards
from games.bots.yanik.usta.records import (
    FEATURES,
    MOST_LATER_HANDS,
    NETWORK,
    SCENE,
    Array,
    new_desk,
)
from games.rules.setup import DEFAULT_HANDS

# Burns level the totals, so the last hands decide a match and get most of the practice.
LATER_HANDS = (0, 1, 2, MOST_LATER_HANDS)
EARLY_SHARES, LATE_SHARES = (0.15, 0.1, 0.1, 0.65), (0.36, 0.32, 0.2, 0.12)
EARLY_HANDS = 3
ROUNDS_KEPT = 3
# The shares of matches against three club players, and against itself. The rest mix all kinds.
AGAINST_CLUB, AGAINST_ITSELF = 0.3, 0.45
WITH_PARTNERS = 0.3
PAST_SELVES = 8
TRACE = 0.4  # the λ of TD(λ)


class Played(NamedTuple):
    """Noted positions in order of episode, and each episode's outcome in its last row."""

    features: Array
    is_last: Array
    outcomes: Array


# Positions, and what the network should have said of each.
Examples = tuple[Array, Array]


def _players(league: int, partners: Array, rng: np.random.Generator) -> Array:
    """By match and seat. Partners are mostly alike."""
    shape = len(partners), 4
    kinds = rng.integers(3, size=shape)
    past = rng.integers(league, size=shape)
    players = np.where(kinds == 2, past, np.where(kinds, LEARNER, CLUB))
    table = rng.random(len(partners))
    players[table < AGAINST_CLUB + AGAINST_ITSELF] = LEARNER
    players[table < AGAINST_CLUB] = CLUB
    players[:, 0] = LEARNER
    alike = partners & (rng.random(len(partners)) < 0.6)
    players[alike, 2:] = players[alike, :2]
    return players


def play_round(league: Array, matches: int, noise: float, rng: np.random.Generator) -> Played:
    """Whole matches give true totals; each hand then pretends to a random place in its match."""
    hands = matches * DEFAULT_HANDS
    setups = np.zeros((DEFAULT_HANDS, matches), SCENE)
    for number, setup in enumerate(setups):
        shares = EARLY_SHARES if number < EARLY_HANDS else LATE_SHARES
        setup["later_hands"] = rng.choice(LATER_HANDS, matches, p=shares)
        setup["hands_seen"] = number
    setups["partners"] = partners = np.arange(matches) < WITH_PARTNERS * matches
    setups["with_fouls"] = rng.random(matches) > 0.06
    players = _players(len(league), partners, rng)
    notes = Notes(
        np.empty((hands * 80, FEATURES), np.float32), np.empty(hands * 80, int), np.zeros(1, int)
    )
    scores, finishers = np.empty((hands, 4), int), np.empty(hands, int)
    desk = new_desk()
    for number, setup in enumerate(setups):
        noted, span = notes.used[0], slice(number * matches, (number + 1) * matches)
        seed = int(rng.integers(2**31))
        scores[span], finishers[span] = play_hands(setup, players, league, desk, noise, seed, notes)
        notes.episode[noted : notes.used[0]] += 4 * span.start
        if number + 1 < DEFAULT_HANDS:
            pairs = zip(
                setup["totals"].tolist(), (setup["totals"] + scores[span]).tolist(), strict=True
            )
            setups[number + 1]["caught"] = setup["caught"]
            setups[number + 1]["totals"] = [carry_on(tuple(a), tuple(b)) for a, b in pairs]
    return _sort_out(notes, setups.ravel(), scores, finishers)


def _sort_out(notes: Notes, setups: Array, scores: Array, finishers: Array) -> Played:
    order = np.argsort(notes.episode[: notes.used[0]], kind="stable")
    episode = notes.episode[order]
    is_last = np.append(episode[1:] != episode[:-1], True)
    ended = episode[is_last]
    hand, seat = ended // 4, ended % 4
    outcomes = np.zeros((len(episode), 3), np.float32)
    gains = rewards(setups, scores, ended, pool_of(setups, scores))
    penalties = np.minimum(scores[hand, seat], 120)
    outcomes[is_last] = np.stack((gains / POINTS, 2 * (finishers[hand] == seat), penalties / 40), 1)
    return Played(notes.features[order], is_last, outcomes)


def fit(
    model: Model,
    recent: Sequence[Examples],
    rate: float,
    averaging: float,
    rng: np.random.Generator,
) -> None:
    """The newest round comes last."""
    for features, targets in recent:
        order = rng.permutation(len(features))
        for start in range(0, len(order) - BATCH, BATCH):
            rows = order[start : start + BATCH]
            model.learn(features[rows], targets[rows], rate, averaging)


@njit
def _returns(predicted: Array, is_last: Array, outcomes: Array) -> Array:
    targets = outcomes.copy()
    for row in range(len(targets) - 2, -1, -1):
        if not is_last[row]:
            for output in range(targets.shape[1]):
                onward = targets[row + 1, output]
                targets[row, output] = TRACE * onward + (1 - TRACE) * predicted[row + 1, output]
    return targets


def train(rounds: int, matches: int, seed: int) -> Iterator[Model]:
    """The model after each round. Exploration, the step and the averaging all calm down."""
    rng = np.random.default_rng(seed)
    model = Model(np.zeros((1, FEATURES), np.float32), rng)
    recent: deque[Examples] = deque(maxlen=ROUNDS_KEPT)
    league, members = aligned(NETWORK, 1 + PAST_SELVES), 1
    for number in range(rounds):
        left = 1 - number / rounds
        # The first rounds teach the plainest things, which need few examples.
        size = matches if left < 0.85 else matches // 4
        league[LEARNER] = model.network()
        if 1 - left > (members + 1) / (PAST_SELVES + 2):
            league[members] = league[LEARNER]
            members += 1
        features, is_last, outcomes = play_round(league[:members], size, 0.15 + 0.7 * left**2, rng)
        if number == 0:
            model = Model(features, rng)
        recent.append((features, _returns(model.predict(features), is_last, outcomes)))
        fit(model, recent, 1e-4 + 1.5e-3 * left**2, 2.5e-5 + 5e-3 * left**6, rng)
        yield model

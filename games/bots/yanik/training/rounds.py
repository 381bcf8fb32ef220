"""One round of training: play hands, then fit the recent rounds by temporal differences."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from games.bots.yanik.training.fit import BATCH, POINTS, Model
from games.bots.yanik.training.selfplay import Notes, play_hands
from games.bots.yanik.training.standing import carry_on, pool_of, rewards
from games.bots.yanik.usta.records import (
    FEATURES,
    MOST_LATER_HANDS,
    SCENE,
    Array,
    Network,
    new_desk,
)
from games.rules.setup import DEFAULT_HANDS

# Burns level the totals, so the last hands decide a match and get most of the practice.
LATER_HANDS = (0, 1, 2, MOST_LATER_HANDS)
EARLY_SHARES, LATE_SHARES = (0.15, 0.1, 0.1, 0.65), (0.36, 0.32, 0.2, 0.12)
EARLY_HANDS = 3
ROUNDS_KEPT = 6
TRACE = 0.5  # the λ of TD(λ)


class Played(NamedTuple):
    """Noted positions in order of episode, and each episode's outcome in its last row."""

    features: Array
    is_last: Array
    outcomes: Array


def play_round(network: Network, matches: int, noise: float, rng: np.random.Generator) -> Played:
    """Whole matches give true totals; each hand then pretends to a random place in its match."""
    hands = matches * DEFAULT_HANDS
    setups = np.zeros((DEFAULT_HANDS, matches), SCENE)
    for number, setup in enumerate(setups):
        shares = EARLY_SHARES if number < EARLY_HANDS else LATE_SHARES
        setup["later_hands"] = rng.choice(LATER_HANDS, matches, p=shares)
    setups["partners"] = rng.random(matches) < 0.1
    setups["with_fouls"] = rng.random(matches) > 0.06
    learners = rng.random((matches, 4)) < np.where(rng.random((matches, 1)) < 0.15, 0.6, 0)
    learners[:, 0] = True
    notes = Notes(
        np.empty((hands * 40, FEATURES), np.float32), np.empty(hands * 40, int), np.zeros(1, int)
    )
    scores, finishers = np.empty((hands, 4), int), np.empty(hands, int)
    desk = new_desk()
    for number, setup in enumerate(setups):
        noted, span = notes.used[0], slice(number * matches, (number + 1) * matches)
        seed = int(rng.integers(2**31))
        scores[span], finishers[span] = play_hands(
            setup, learners, network, desk, noise, seed, notes
        )
        notes.episode[noted : notes.used[0]] += 4 * span.start
        if number + 1 < DEFAULT_HANDS:
            pairs = zip(
                setup["totals"].tolist(), (setup["totals"] + scores[span]).tolist(), strict=True
            )
            setups[number + 1]["totals"] = [carry_on(tuple(a), tuple(b)) for a, b in pairs]
    return _sort_out(notes, setups.ravel(), scores, finishers)


def _sort_out(notes: Notes, setups: Array, scores: Array, finishers: Array) -> Played:
    order = np.argsort(notes.episode[: notes.used[0]], kind="stable")
    episode = notes.episode[order]
    is_last = np.append(episode[1:] != episode[:-1], True)
    ended = episode[is_last]
    hand, seat = ended // 4, ended % 4
    outcomes = np.zeros((len(episode), 3), np.float32)
    gains = rewards(setups, scores, ended, pool_of(setups["totals"], scores))
    penalties = np.minimum(scores[hand, seat], 120)
    outcomes[is_last] = np.stack((gains / POINTS, 2 * (finishers[hand] == seat), penalties / 40), 1)
    return Played(notes.features[order].astype(np.float16), is_last, outcomes)


def fit(
    model: Model, recent: Sequence[Played], rate: float, averaging: float, rng: np.random.Generator
) -> None:
    features = np.concatenate([played.features for played in recent])
    targets = np.concatenate(
        [_returns(model.predict(p.features), p.is_last, p.outcomes) for p in recent]
    )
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
    model = Model(np.zeros((1, FEATURES)), rng)
    recent: deque[Played] = deque(maxlen=ROUNDS_KEPT)
    for number in range(rounds):
        left = 1 - number / rounds
        # The first rounds teach the plainest things, which need few examples.
        size = matches if left < 0.8 else max(matches // 4, 1)
        recent.append(play_round(model.network(), size, 0.2 + left, rng))
        if number == 0:
            model = Model(recent[0].features, rng)
        fit(model, recent, 1e-4 + 1.5e-3 * left**2, 5e-5 + 5e-3 * left**5, rng)
        yield model

"""The order and the size of the lessons, and how the weights move in them."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm, trange

from games.bots.batak.counting import plays
from games.bots.batak.position import BIT_OF, WORTHS, bits_of, position_of
from games.bots.batak.search import policy
from games.bots.batak.search.policy import Network
from games.bots.batak.search.table import SUIT, blank_table
from games.bots.batak.training.practice import declare, imitate, practise
from games.bots.batak.training.sparring import finished_hands
from games.rules.batak.view import BatakView
from games.rules.seats import SEATS

# Keeps the running means away from denormal numbers, which are slow.
FLOOR = np.float32(1e-12)
# A tiny run takes one in so many of every lesson.
TINY = 500
# A suit's worth is moved only as far as its hands outweigh so many.
STEADYING = 20


class Trainer:
    def __init__(self, seed: int, networks: NDArray[np.void] | None = None) -> None:
        self.random = np.random.default_rng(seed)
        self.networks = policy.blank_network() if networks is None else networks
        self.weights = self.networks.view(np.float32)
        self.weights[:] = self.random.normal(0, 0.1, self.weights.size)
        self.used = np.zeros(self.weights.size, bool)

    def play(self, steps: int, hands: int, rate: float, sparring: bool) -> None:
        self._learn(
            lambda network, gradient: practise(
                network, gradient, WORTHS, hands, sparring, int(self.random.integers(2**32))
            ),
            steps,
            rate,
        )

    def watch(self, examples: int, steps: int, hands: int, rate: float) -> None:
        views = finished_hands(examples, int(self.random.integers(2**32)))
        watched = np.array([_as_row(view) for view in tqdm(views, total=examples)])
        self._learn(
            lambda network, gradient: imitate(
                network, gradient, blank_table(), self.random.choice(watched, hands)
            ),
            steps,
            rate,
        )

    def value_suits(self, hands: int) -> NDArray[np.float64]:
        """`WORTHS`, corrected by least squares to the tricks that the master takes."""
        rows = declare(self.networks[0], WORTHS, hands, int(self.random.integers(2**32)))
        suits = rows[:, :1] >> 16 * np.arange(4) & SUIT
        places = np.arange(4) == rows[:, 1:2], suits >> 8, np.bitwise_count(suits)
        cells = np.ravel_multi_index(places, WORTHS.shape)
        errors = rows[:, 2] - WORTHS.flat[cells].sum(axis=1)
        together, sums = STEADYING * np.eye(WORTHS.size), np.zeros(WORTHS.size)
        np.add.at(together, (cells[:, :, None], cells[:, None, :]), 1)
        np.add.at(sums, cells, errors[:, None])
        return WORTHS + np.linalg.solve(together, sums).reshape(WORTHS.shape)

    def save(self, path: Path, **more: Any) -> None:
        # Rows that no position reaches are zeroed, so that the file packs well.
        self.weights[~self.used] = 0
        rows, output = self.networks["rows"][0], self.networks["output"][0]
        with path.open("wb") as file:
            np.savez_compressed(file, rows=rows.astype(np.float16), output=output, **more)

    def _learn(self, lesson: Callable[[Network, Network], None], steps: int, rate: float) -> None:
        """Adam, with a rate that falls to zero."""
        gradients = policy.blank_network(self.networks.dtype)
        slopes = gradients.view(np.float32)
        momentum, energy = np.zeros_like(slopes), np.zeros_like(slopes)
        for step in trange(1, steps + 1, unit="step"):
            slopes[:] = 0
            lesson(self.networks[0], gradients[0])
            self.used |= slopes != 0
            momentum += 0.1 * (slopes - momentum + FLOOR)
            energy += 0.002 * (slopes * slopes - energy + FLOOR)
            stride = rate * (1 - step / (steps + 1)) * math.sqrt(1 - 0.998**step)
            self.weights += stride * momentum / (np.sqrt(energy) + 0.01)


def _as_row(view: BatakView) -> list[int]:
    position, played = position_of(view), list(plays(view))
    dealt = [bits_of(card for player, card, _ in played if player == seat) for seat in SEATS]
    contract = [position[name] for name in ("declarer", "bid", "trump")]
    return [*dealt, *contract, *(BIT_OF[card] for _, card, _ in played)]


def train(seed: int, tiny: bool, path: Path) -> None:
    trainer, share = Trainer(seed), TINY if tiny else 1
    trainer.play(steps=16_000 // share, hands=128, rate=0.01, sparring=False)
    trainer.watch(examples=12_000 // share, steps=1000 // share, hands=64, rate=0.01)
    trainer.play(steps=5000 // share, hands=320, rate=0.007, sparring=True)
    trainer.save(path, worths=trainer.value_suits(400_000 // share))

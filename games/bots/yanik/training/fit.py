"""The network in NumPy, with Adam. Only its first output, the worth, is kept for play."""

import numpy as np

from games.bots.compiler import aligned
from games.bots.yanik.usta.records import FEATURES, NARROW, NETWORK, WIDE, Array, Network

OUTPUTS = 3  # the worth, and two that steady the fit: finishing, and the hand's penalty
POINTS = 25.0  # the worth of one unit of the first output
BATCH = 1024
DECAY = 0.05


class Model:
    def __init__(self, sample: Array, rng: np.random.Generator) -> None:
        self.mean = sample.mean(axis=0, dtype=np.float32)
        self.scale = 1 / np.maximum(sample.std(axis=0, dtype=np.float32), 0.4)
        shapes = ((FEATURES, WIDE), (WIDE, NARROW), (NARROW, OUTPUTS))
        self.layers = [
            (rng.standard_normal((inputs + 1, units)) * 0.7 / inputs**0.5).astype(np.float32)
            for inputs, units in shapes
        ]
        # The running mean of the weights is far less noisy than the weights, so it is what plays.
        self.averaged = [layer.copy() for layer in self.layers]
        self.momentum = [np.zeros_like(layer) for layer in self.layers]
        self.spread = [np.full_like(layer, 1e-4) for layer in self.layers]

    def levels(self, features: Array, layers: list[Array]) -> list[Array]:
        levels = [(features - self.mean) * self.scale]
        for layer in layers:
            level = levels[-1] @ layer[:-1]
            level += layer[-1]
            levels.append(level if layer is layers[-1] else np.maximum(level, 0, out=level))
        return levels

    def predict(self, features: Array) -> Array:
        starts = range(0, len(features), BATCH)
        return np.concatenate(
            [self.levels(features[at : at + BATCH], self.averaged)[-1] for at in starts]
        )

    def learn(self, features: Array, targets: Array, rate: float, averaging: float) -> None:
        levels = self.levels(features, self.layers)
        error = (levels.pop() - targets) / len(targets)
        for layer, momentum, spread in reversed(
            list(zip(self.layers, self.momentum, self.spread, strict=True))
        ):
            below = levels.pop()
            slope = np.vstack((below.T @ error, error.sum(axis=0)))
            if levels:
                error = (error @ layer[:-1].T) * (below > 0)
            momentum += 0.1 * (slope - momentum)
            spread += 0.002 * (slope * slope + 1e-12 - spread)
            layer -= rate * (momentum / np.sqrt(spread) + DECAY * layer)
        for averaged, layer in zip(self.averaged, self.layers, strict=True):
            averaged += averaging * (layer - averaged)

    def network(self) -> Network:
        """For play: it reads raw features, and answers in points."""
        first, second, third = self.averaged
        weights = first[:-1] * self.scale[:, None]
        network = aligned(NETWORK)[0]
        network["first"] = np.vstack((weights, first[-1] - self.mean @ weights))
        network["second"], network["third"] = second, third[:-1, 0] * POINTS
        network["bias"][0] = third[-1, 0] * POINTS
        return network

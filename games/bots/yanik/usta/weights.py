"""The network's weights on disk."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.compiler import aligned
from games.bots.yanik.usta.records import NETWORK, Network

WEIGHTS = Path(__file__).with_name("weights.npz")
_LAYERS = ("first", "second", "third", "bias")


@cache
def load_network(path: Path = WEIGHTS) -> Network:
    network = aligned(NETWORK)
    with np.load(path) as layers:
        for name in _LAYERS:
            network[name] = layers[name]
    return network[0]


def save_network(network: Network, path: Path) -> None:
    with path.open("wb") as file:
        np.savez(file, **{name: network[name] for name in _LAYERS})

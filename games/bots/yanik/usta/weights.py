"""The network's weights on disk."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.yanik.usta.records import Network

WEIGHTS = Path(__file__).with_name("weights.npz")


@cache
def load_network(path: Path = WEIGHTS) -> Network:
    with np.load(path) as layers:
        return Network(*(layers[name] for name in Network._fields))


def save_network(network: Network, path: Path) -> None:
    with path.open("wb") as file:
        np.savez(file, **network._asdict())

"""The one list of games, in the order that the site shows them. See docs/architecture.md."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")

NAMES = (
    "batak",
    "yanik",
    "batak-esli",
    "batak-gommeli",
    "batak-kozmaca",
)


def folder_of(name: str) -> str:
    """What a game's three folders are called: its name, as Python can import it."""
    return name.replace("-", "_")


def load(layer: str, name: str, module: str = "") -> ModuleType:
    """A game's part of `rules`, `bots` or `tables`. Each layer asks for its own alone."""
    return import_module(f"games.{layer}.{folder_of(name)}.{module}".rstrip("."))


def has(layer: str, name: str, module: str) -> bool:
    """Whether a game has a part that it may go without."""
    return find_spec(f"games.{layer}.{folder_of(name)}.{module}") is not None


class Parts(Mapping[str, T]):
    """One value of each game, by name. Loaded on first use, since it imports whoever asks."""

    def __init__(self, layer: str, module: str, attribute: str) -> None:
        self._layer, self._module, self._attribute = layer, module, attribute
        self._loaded: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._loaded and name in NAMES:
            self._loaded[name] = getattr(load(self._layer, name, self._module), self._attribute)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)

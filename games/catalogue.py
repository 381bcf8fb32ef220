"""The one list of games, in the order that the site shows them. See docs/new-game.md."""

from importlib import import_module
from types import ModuleType

NAMES = (
    "batak",
    "yanik",
)


def folder_of(name: str) -> str:
    """What a game's three folders are called: its name, as Python can import it."""
    return name.replace("-", "_")


def load(layer: str, name: str, module: str = "") -> ModuleType:
    """A game's part of `rules`, `bots` or `tables`. Each layer asks for its own alone."""
    return import_module(f"games.{layer}.{folder_of(name)}.{module}".rstrip("."))

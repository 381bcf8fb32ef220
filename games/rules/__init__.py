"""The rules of the games as plain functions over immutable states. docs/rules.md numbers them."""

from games import catalogue
from games.rules.batak.game import Batak as Batak  # a released name
from games.rules.game import AnyGame
from games.rules.yanik.game import Yanik as Yanik  # a released name

RULES_VERSION = 1
GAMES: dict[str, AnyGame] = {
    name: catalogue.load("rules", name, "game").RULES for name in catalogue.NAMES
}

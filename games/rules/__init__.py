"""The rules of both games as plain functions over immutable states. docs/rules.md numbers them."""

from games.rules.batak.game import Batak
from games.rules.game import AnyGame
from games.rules.yanik.game import Yanik

RULES_VERSION = 1
GAMES: dict[str, AnyGame] = {"batak": Batak(), "yanik": Yanik()}

from tests.matches.conftest import later

__all__ = ["later"]

# Its tests run in a copy of the project that has the game: see test_new_game.py.
collect_ignore = ["new_game"]

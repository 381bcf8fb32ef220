from importlib import import_module

from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "games.puzzles"

    def ready(self) -> None:
        import_module("games.puzzles.receivers")

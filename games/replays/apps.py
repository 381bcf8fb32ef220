from importlib import import_module

from django.apps import AppConfig


class ReplaysConfig(AppConfig):
    name = "games.replays"

    def ready(self) -> None:
        import_module("games.replays.receivers")

from importlib import import_module

from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        import_module("games.daily.receivers")

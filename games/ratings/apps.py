from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.ratings"

    def ready(self) -> None:
        import_module("games.ratings.receivers")

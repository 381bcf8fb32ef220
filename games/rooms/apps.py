from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RoomsConfig(AppConfig):
    name = "games.rooms"
    verbose_name = _("Rooms")

    def ready(self) -> None:
        import_module("games.rooms.receivers")

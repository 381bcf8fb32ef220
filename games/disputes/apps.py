from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import pgettext_lazy


class DisputesConfig(AppConfig):
    name = "games.disputes"
    verbose_name = pgettext_lazy("admin", "Disputes")

    def ready(self) -> None:
        from games.disputes.moderators import create_group

        import_module("games.disputes.receivers")
        post_migrate.connect(create_group, sender=self)

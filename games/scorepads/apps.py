from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ScorepadsConfig(AppConfig):
    name = "games.scorepads"
    verbose_name = _("Score sheets")

"""The entry point of a web process."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kagitoyna.settings")

from kagitoyna.routing import application  # isort: skip
from games.matches import watch

watch.start()

__all__ = ["application"]

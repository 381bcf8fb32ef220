"""The entry point of a web process."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kagitoyna.settings")

from kagitoyna.routing import application  # isort: skip
from games.matches.clock import watch
from kagitoyna.core import precedence
from kagitoyna.core.database import use_pool

use_pool()
precedence.put_people_first()
watch.start()

__all__ = ["application"]

"""The tests' settings with PostgreSQL in place of SQLite; docs/compatibility.md has the command."""

import os

from kagitoyna.core.database import PREPARING
from kagitoyna.runtime import environment

# The tests' settings clear DATABASE_URL, so pytest's workers inherit it under another name.
_url = os.environ.setdefault("TESTS_DATABASE_URL", os.environ["DATABASE_URL"])

from tests.settings import *  # noqa: E402, F403

DATABASES = {"default": environment.database(_url)}
DATABASES["default"]["OPTIONS"] = dict(PREPARING)

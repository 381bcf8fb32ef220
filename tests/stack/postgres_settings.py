"""The tests' settings with PostgreSQL in place of SQLite; docs/compatibility.md has the command."""

import os

from kagitoyna import environment
from kagitoyna.database import PREPARING

# The tests' settings clear DATABASE_URL, so pytest's workers inherit it under another name.
_url = os.environ.setdefault("TESTS_DATABASE_URL", os.environ["DATABASE_URL"])

from tests.settings import *  # noqa: E402, F403

DATABASES = {"default": environment.database(_url)}
DATABASES["default"]["OPTIONS"] = dict(PREPARING)

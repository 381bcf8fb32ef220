"""The tests' settings with PostgreSQL in place of SQLite; docs/deployment.md has the command."""

import os

from kagitoyna import environment

# Read first, because the tests' settings clear it.
_database = environment.database(os.environ["DATABASE_URL"])

from tests.settings import *  # noqa: E402, F403

DATABASES = {"default": _database}

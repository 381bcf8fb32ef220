"""Text that a request can carry, but PostgreSQL cannot keep and UTF-8 cannot write."""

import re

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def is_storable(text: str) -> bool:
    """It has no NUL and no lone surrogate."""
    return not _UNSTORABLE.search(text)

"""Which scripts a script imports, so that a page can ask for them all at once, or early."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

_IMPORT = re.compile(r'^import (?:[^"]* from )?"(\.[^"]+)";', re.MULTILINE)


@cache
def modules_of(name: str) -> tuple[str, ...]:
    """The static module `name`, and all that it needs."""
    source = Path(finders.find(name) or name).read_text(encoding="utf-8")
    folder = posixpath.dirname(name)
    imported = [posixpath.normpath(f"{folder}/{path}") for path in _IMPORT.findall(source)]
    return tuple(dict.fromkeys([name, *(each for one in imported for each in modules_of(one))]))

"""How compiled searches are cached. Importing this loads Numba."""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])


def entry_point(function: F, **options: Any) -> F:
    """For a function that Python calls. It is cached on disk together with all that it calls."""
    # Numba notices changes only in the function's own file, but names the cache after this.
    sources = sorted(Path(inspect.getfile(function)).parent.glob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
    function.__qualname__ += "_" + digest.hexdigest()[:12]
    try:
        return cast(F, njit(cache=True, nogil=True, **options)(function))
    except RuntimeError:
        # Neither the package nor the user's cache directory can be written.
        return cast(F, njit(nogil=True, **options)(function))

"""How compiled searches are cached. Importing this loads Numba."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])


def entry_point(function: F, **options: Any) -> F:
    """For a function that Python calls. It is cached on disk together with all that it calls."""
    # Numba notices changes only in the function's own file, but names the cache after this.
    family = function.__module__.removeprefix("games.bots.").split(".")[0].split("_")[0]
    function.__qualname__ += "_" + _digest_of_sources(family)
    try:
        return cast(F, njit(cache=True, nogil=True, **options)(function))
    except RuntimeError:
        # Neither the package nor the user's cache directory can be written.
        return cast(F, njit(nogil=True, **options)(function))


def aligned(kind: np.dtype[np.void], count: int = 1) -> NDArray[np.void]:
    """Zeroed records on a cache line's edge, so that no row of weights is split across lines."""
    size = kind.itemsize * count
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(kind)


@cache
def _digest_of_sources(family: str) -> str:
    """Of the rules too, because their constants are frozen into the compiled code."""
    games = Path(__file__).parents[1]
    sources = sorted(
        path
        for layer in ("bots", "rules")
        for part in ("*.py", f"{family}*/**/*.py")
        for path in (games / layer).glob(part)
    )
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]

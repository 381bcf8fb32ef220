"""How the search is compiled, and the bit instructions that Numba lacks."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.core.cgutils import false_bit
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))


def compiled(function: F) -> F:
    """For a function that other compiled functions call."""
    return cast(F, njit(no_cfunc_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry_point(function: F) -> F:
    """For a function that Python calls. It is cached on disk together with all that it calls."""
    # Numba notices changes only in the function's own file, but names the cache after this.
    function.__qualname__ += "_" + hashlib.sha256(_SOURCES).hexdigest()[:12]
    try:
        return cast(F, njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        # Neither the package nor the user's cache directory can be written.
        return cast(F, njit(**_OPTIONS)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(typed))


count = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(lambda builder, bits: builder.cttz(bits, false_bit))
# -1 for no bits.
highest = _instruction(
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, false_bit))
)

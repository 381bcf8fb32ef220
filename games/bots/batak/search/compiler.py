"""How the search is compiled, and the bit instructions that Numba lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.core.cgutils import false_bit
from numba.extending import intrinsic

from games.bots import compiler

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """For a function that other compiled functions call."""
    return cast(F, njit(forceinline=True, **_OPTIONS)(function))


def entry_point(function: F) -> F:
    """For a function that Python calls. It is cached, and runs without the GIL."""
    return compiler.entry_point(function, **_OPTIONS)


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

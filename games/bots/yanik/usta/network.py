"""The network's arithmetic. A layer's sums stay in vector registers, and zeros are passed over."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from games.bots.yanik.usta.bits import compiled
from games.bots.yanik.usta.features import SCENE_FEATURES
from games.bots.yanik.usta.records import FEATURES, NARROW, WIDE, Array, Network

_ZERO, _LANES = np.float32(0), 16
_VECTOR, _INDEX = ir.VectorType(ir.FloatType(), _LANES), ir.IntType(64)


def _vectors(builder: Any, floats: Any, width: int) -> list[Any]:
    first = builder.bitcast(floats, _VECTOR.as_pointer())
    return [builder.gep(first, [_INDEX(at)]) for at in range(width // _LANES)]


def _layer(field: str) -> Callable[[Network, Array, Array, int, int, Array, Array], None]:
    """Writes `base` plus each level's row of weights, times it, into `out`.

    The levels are those from `start` to `end`, and `rows` is scratch space.
    """

    def typed(
        _: Any, network: Any, levels: Any, rows: Any, start: Any, end: Any, base: Any, out: Any
    ) -> Any:
        width = network.typeof(field).shape[1]

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
            levels, rows, base, out = (
                context.make_array(signature.args[at])(context, builder, values[at]).data
                for at in (1, 2, 5, 6)
            )
            record = builder.bitcast(values[0], cgutils.voidptr_t)
            weights = builder.gep(record, [_INDEX(network.offset(field))])
            weights = builder.bitcast(weights, ir.FloatType().as_pointer())
            sums = [
                cgutils.alloca_once_value(builder, builder.load(each, align=4))
                for each in _vectors(builder, base, width)
            ]
            with cgutils.for_range(
                builder, _list_nonzero(builder, levels, rows, *values[3:5])
            ) as loop:
                row = builder.load(builder.gep(rows, [loop.index]))
                level = _in_every_lane(builder, builder.load(builder.gep(levels, [row])))
                own = builder.gep(weights, [builder.mul(row, _INDEX(width))])
                for total, each in zip(sums, _vectors(builder, own, width), strict=True):
                    term = builder.fmul(level, builder.load(each, align=4), flags=["fast"])
                    builder.store(builder.fadd(builder.load(total), term, flags=["fast"]), total)
            for total, each in zip(sums, _vectors(builder, out, width), strict=True):
                builder.store(builder.load(total), each, align=4)

        return types.void(network, levels, rows, types.int64, types.int64, base, out), emit

    return cast(Callable[[Network, Array, Array, int, int, Array, Array], None], intrinsic(typed))


def _list_nonzero(builder: Any, levels: Any, rows: Any, start: Any, end: Any) -> Any:
    """With no branch, because the processor could not foresee it."""
    found = cgutils.alloca_once_value(builder, _INDEX(0))
    with cgutils.for_range(builder, end, start) as loop:
        level, so_far = builder.load(builder.gep(levels, [loop.index])), builder.load(found)
        builder.store(loop.index, builder.gep(rows, [so_far]))
        counts = builder.zext(builder.fcmp_unordered("!=", level, level.type(0)), _INDEX)
        builder.store(builder.add(so_far, counts), found)
    return builder.load(found)


def _in_every_lane(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), _LANES)(None))


_first, _second = _layer("first"), _layer("second")


@compiled
def weigh_scene(network: Network, features: Array, rows: Array, of_scene: Array) -> None:
    """The part of the first layer that all of a turn's choices share."""
    _first(network, features, rows, 0, SCENE_FEATURES, network.first[FEATURES], of_scene)


@compiled
def worth(
    network: Network, features: Array, rows: Array, of_scene: Array, wide: Array, narrow: Array
) -> float:
    """What a position is worth to the seat's match, in points of this hand."""
    _first(network, features, rows, SCENE_FEATURES, FEATURES, of_scene, wide)
    for unit in range(WIDE):
        wide[unit] = max(wide[unit], _ZERO)
    _second(network, wide, rows, 0, WIDE, network.second[WIDE], narrow)
    total, third = network.bias[0], network.third
    for unit in range(NARROW):
        total += max(narrow[unit], _ZERO) * third[unit]
    return total

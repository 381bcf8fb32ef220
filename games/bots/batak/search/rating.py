"""The network's arithmetic as vector instructions. Left to itself, the compiler adds one by one."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _typed(_context: Any, network: Any, role: Any, features: Any) -> Any:
    _roles, count, values, width = network.typeof("rows").shape
    row = ir.VectorType(ir.FloatType(), width)
    zeros, whole = row([0.0] * width), ir.IntType(64)

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        record, role, features = arguments

        def load(field: str, index: Any) -> Any:
            bytes_ = builder.bitcast(record, ir.IntType(8).as_pointer())
            start = builder.gep(bytes_, [whole(network.offset(field))])
            rows = builder.bitcast(start, row.as_pointer())
            return builder.load(builder.gep(rows, [index]), align=4)

        first, total = builder.mul(role, whole(count * values)), zeros
        for feature in range(count):
            value = builder.and_(builder.extract_value(features, feature), whole(values - 1))
            index = builder.add(builder.add(first, whole(feature * values)), value)
            total = builder.fadd(total, load("rows", index), flags=["fast"])
        total = builder.select(builder.fcmp_ordered(">", total, zeros), total, zeros)
        return _sum(builder, builder.fmul(total, load("output", role)))

    return types.float32(network, types.int64, features), emit


def _sum(builder: Any, vector: Any) -> Any:
    while (half := vector.type.count // 2) >= 1:
        places = ir.VectorType(ir.IntType(32), half)
        low, high = (places(list(range(start, start + half))) for start in (0, half))
        vector = builder.fadd(*(builder.shuffle_vector(vector, vector, at) for at in (low, high)))
    return builder.extract_element(vector, ir.IntType(32)(0))


# Sums the row that each feature picks for the role, cuts off at zero, and weighs the units.
rating = cast(Callable[[Any, int, tuple[int, ...]], np.float32], intrinsic(_typed))

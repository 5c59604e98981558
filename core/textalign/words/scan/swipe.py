"""Gotoh's recurrence in 16-bit integers, for one text against 32 at once (Rognes's SWIPE).

The operations on lanes are LLVM's portable vector instructions, so they become AVX2 or NEON.
Sums saturate and do not wrap.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from textalign.arrays import Floats, Int8s, Int16s, Int32s, Ints
from textalign.compiled import kernel

LANES = 32
BLOCK = 16
"""Terms whose profile is built at once."""
LOWEST, HIGHEST = -32768, 32767

_VECTOR = ir.VectorType(ir.IntType(16), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("lanes")
register_model(_LanesType)(lambda manager, type_: models.PrimitiveModel(manager, type_, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of the `arguments[1]`th group of 32 numbers in a contiguous array."""
    array = signature.args[0]
    data = context.make_array(array)(context, builder, arguments[0]).data
    group = ir.VectorType(ir.IntType(array.dtype.bitwidth), LANES)
    return builder.gep(builder.bitcast(data, group.as_pointer()), [arguments[1]])


def _load(_: Any, array: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sext(
            builder.load(_address(context, builder, signature, arguments), align=1), _VECTOR
        )

    return _lanes(array, types.intp), build


def _store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return types.void(array, types.intp, _lanes), build


def _splat(_: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _lanes(types.int16), build


def _lanewise(name: str) -> Callable[[Any, Any], Any]:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        shape = ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR])
        function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.v{LANES}i16")
        return builder.call(function, arguments)

    operation: Callable[[Any, Any], Any] = intrinsic(lambda _, a, b: (_lanes(a, b), build))
    return operation


def _transpose(_: Any, table: Any, columns: Any, first: Any, out: Any, at: Any) -> Any:
    """Copy `table[columns[lane], first + k]` to lane `lane` of `out[first + k, at]`, for k < 16."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def element(argument: int, *indices: Any, size: int = 0) -> Any:
            kind = signature.args[argument]
            array = context.make_array(kind)(context, builder, arguments[argument])
            pointer = cgutils.get_item_pointer(context, builder, kind, array, indices)
            vector = ir.VectorType(ir.IntType(8), size)
            return builder.bitcast(pointer, vector.as_pointer()) if size else pointer

        def shuffle(a: Any, b: Any, order: list[int]) -> Any:
            return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), LANES)(order))

        def source(lane: int) -> Any:
            term = builder.sext(builder.load(element(1, index(lane))), index)
            return builder.load(element(0, term, arguments[2], size=BLOCK), align=1)

        index = context.get_value_type(types.intp)
        rows = [shuffle(source(k), source(k + BLOCK), [*range(LANES)]) for k in range(BLOCK)]
        # Four rounds of interleaving transpose 16 by 16 bytes, in each half of the vectors.
        zips = [
            [
                half + start + k + side
                for half in (0, BLOCK)
                for k in range(8)
                for side in (0, LANES)
            ]
            for start in (0, 8)
        ]
        for _ in range(4):
            rows = [shuffle(rows[k], rows[k + 8], order) for k in range(8) for order in zips]
        for k, row in enumerate(rows):
            where = builder.add(arguments[2], index(k)), arguments[4], index(0)
            builder.store(row, element(3, *where, size=LANES), align=1)

    return types.void(table, columns, types.intp, out, types.intp), build


load, store, splat, transpose = map(intrinsic, (_load, _store, _splat, _transpose))
plus, minus, larger = _lanewise("sadd.sat"), _lanewise("ssub.sat"), _lanewise("smax")


@kernel()
def round_up(table: Floats, scale: np.float32, shift: np.float32, out: Int8s) -> None:
    for i in range(len(table)):
        source, target = table[i], out[i]
        for j in range(len(source)):
            target[j] = np.int32(np.ceil(source[j] * scale - shift))


@kernel()
def build_profile(table: Int8s, terms: int, strip: Int32s, profile: Int8s) -> None:
    """For each of the first `terms` terms, its scores against a strip of the lanes."""
    for first in range(0, terms, BLOCK):
        for j in range(len(strip)):
            transpose(table, strip[j], first, profile, j)


@kernel()
def sweep(
    profile: Int8s,
    terms: Int32s,
    ends: Ints,
    start: int,
    width: int,
    lengths: Ints,
    open_: int,
    extend: int,
    local: bool,
    edge: Int16s,
    scores: Int16s,
) -> None:
    """Align the texts in `terms` with columns `start` to `start + width` of the lanes.

    `edge` carries each row's `h` and `e` from strip to strip.
    """
    opening, extending = splat(open_), splat(extend)
    lowest = 0 if local else LOWEST
    floor = splat(lowest)
    state = np.empty((width, 2, LANES), np.int16)
    for text in range(len(ends) - 1):
        for j in range(width):
            store(state, 2 * j, splat(max(lowest, -open_ - extend * (start + j))))
            store(state, 2 * j + 1, splat(max(LOWEST, -2 * open_ - extend * (start + j))))
        corner = splat(max(lowest, -open_ - extend * (start - 1)) if start else 0)
        best = load(scores, text)
        for i in range(ends[text], ends[text + 1]):
            if start:
                left, e = load(edge, 2 * i), load(edge, 2 * i + 1)
            else:
                left = splat(max(lowest, -open_ - extend * (i - ends[text])))
                e = minus(left, opening)
            diagonal, corner, h = corner, left, left
            row = terms[i] * profile.shape[1]
            for j in range(width):
                f = load(state, 2 * j + 1)
                h = larger(plus(diagonal, load(profile, row + j)), f)
                h = larger(larger(h, floor) if local else h, e)
                diagonal = load(state, 2 * j)
                store(state, 2 * j, h)
                best = larger(best, h) if local else best
                opened = minus(h, opening)
                e = larger(minus(e, extending), opened)
                store(state, 2 * j + 1, larger(minus(f, extending), opened))
            store(edge, 2 * i, h)
            store(edge, 2 * i + 1, e)
        if local:
            store(scores, text, best)
        else:
            for lane in range(LANES):
                if start < lengths[lane] <= start + width:
                    scores[text, lane] = state[lengths[lane] - start - 1, 0, lane]

"""Portable SIMD for Numba: LLVM vectors of float32, loaded and stored at raw addresses.

Numba's own vectorizer will not keep a block of sums in registers across a loop, which is where
the kernel's speed comes from. These functions can be called only from compiled code.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import models, overload, register_model


def _has_wide_registers() -> bool:
    # The processor that Numba compiles for, which NUMBA_CPU_FEATURES can change.
    return "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2]


LANES = 16 if _has_wide_registers() else 8
VECTOR_BYTES = 4 * LANES
CACHE_LINE = 64

# Callers leave out an intrinsic's first argument, which its type hints cannot say.
intrinsic: Any = extending.intrinsic
_FLOAT, _INT = ir.FloatType(), ir.IntType(32)


class Floats(types.Type):
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"Floats{lanes}")


@register_model(Floats)
class _FloatsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Floats) -> None:
        super().__init__(manager, numba_type, ir.VectorType(_FLOAT, numba_type.lanes))


def _pick(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_INT, len(lanes))(lanes))


def _as_vectors(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """The arguments, with each plain number repeated in every lane."""
    lanes = signature.return_type.lanes
    vectors = []
    for value, kind in zip(values, signature.args, strict=True):
        if not isinstance(kind, Floats):
            number = context.cast(builder, value, kind, types.float32)
            first = builder.insert_element(ir.VectorType(_FLOAT, lanes)(None), number, _INT(0))
            value = _pick(builder, first, first, [0] * lanes)
        vectors.append(value)
    return vectors


def _lanewise(emit: Callable[..., Any], *kinds: Any) -> Any:
    result = next((kind for kind in kinds if isinstance(kind, Floats)), Floats(LANES))
    return result(*kinds), lambda context, builder, signature, values: emit(
        builder, *_as_vectors(context, builder, signature, values)
    )


def _define_operator(symbol: Any, instruction: str) -> None:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        # "contract" lets a product and a sum fuse into one instruction.
        return getattr(builder, instruction)(left, right, flags=("contract",))

    apply = intrinsic(lambda typing, left, right: _lanewise(emit, left, right))

    @overload(symbol, strict=False, jit_options={"forceinline": True})
    def _(left: Any, right: Any) -> Any:
        if isinstance(left, Floats) or isinstance(right, Floats):
            return lambda left, right: apply(left, right)
        return None


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


@intrinsic
def splat(typing: Any, number: Any) -> Any:
    return _lanewise(lambda builder, vector: vector, number)


@intrinsic
def if_less(typing: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    def emit(builder: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", left, right), then, otherwise)

    return _lanewise(emit, left, right, then, otherwise)


def _loader(result: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = context.get_value_type(result)
        return builder.load(builder.inttoptr(values[0], kind.as_pointer()), align=4)

    return intrinsic(lambda typing, address: (result(types.intp), emit))


load = _loader(Floats(LANES))
load_eight = _loader(Floats(8))
load_one = _loader(types.float32)


@intrinsic
def store(typing: Any, address: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[1], builder.inttoptr(values[0], values[1].type.as_pointer()), align=4)

    return types.void(types.intp, vector), emit


@intrinsic
def prefetch(typing: Any, address: Any) -> Any:
    """Start to fetch a cache line that is about to be written."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        pointer = builder.inttoptr(values[0], cgutils.voidptr_t)
        builder.call(function, [pointer, _INT(1), _INT(3), _INT(1)])

    return types.void(types.intp), emit


@intrinsic
def lane_sums(typing: Any, vectors: Any) -> Any:
    """Eight lanes, of which lane k is the sum of all lanes of vectors[k], or zero."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        level = cgutils.unpack_tuple(builder, values[0])
        level += [level[0].type(None)] * (8 - len(level))
        # Each round adds the halves of every vector's share of lanes, and packs two into one.
        share = LANES
        while share > 1:
            half, total = share // 2, min(2 * LANES, 8 * share)
            low = [lane for lane in range(total) if lane % share < half]
            high = [lane + half for lane in low]
            level = [
                builder.fadd(_pick(builder, a, b, low), _pick(builder, a, b, high))
                for a, b in zip(level[::2], level[1::2] or level, strict=True)
            ]
            share = half
        return level[0]

    return Floats(8)(vectors), emit


@intrinsic
def split_exponent(typing: Any, vector: Any) -> Any:
    """Positive numbers as (m, e) with value m * 2**e and m from 1 up to 2."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        floats, integers = values[0].type, ir.VectorType(_INT, vector.lanes)
        bits = builder.bitcast(values[0], integers)
        exponent = builder.sub(builder.lshr(bits, integers(23)), integers(127))
        mantissa = builder.sub(bits, builder.shl(exponent, integers(23)))
        parts = [builder.bitcast(mantissa, floats), builder.sitofp(exponent, floats)]
        return context.make_tuple(builder, signature.return_type, parts)

    return types.UniTuple(vector, 2)(vector), emit

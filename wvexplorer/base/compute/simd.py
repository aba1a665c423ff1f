"""Sixteen float32 values as one number inside kernels, and raw access to memory.

LLVM lowers the arithmetic to AVX-512, AVX2 or NEON. `+ - * /` work lane by lane; `splat` brings a scalar in.
Rows that kernels walk are padded to whole lanes and aligned to cache lines: see `aligned_zeros`.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from wvexplorer.base.compute.jit import helper

# isort: split
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16
_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(_FLOAT, LANES), ir.VectorType(_INT, LANES)


def padded(length: int) -> int:
    return -(-length // LANES) * LANES


def aligned_zeros(*shape: int) -> np.ndarray:
    """A float32 array that begins on a cache line."""
    size = math.prod(shape)
    memory = np.zeros(size + LANES, np.float32)
    skip = -memory.ctypes.data % 64 // 4
    return memory[skip : skip + size].reshape(shape)


class _Lanes(types.Type):
    def __init__(self, count: int) -> None:
        super().__init__(f"Lanes{count}")
        self.count, self.floats = count, ir.VectorType(_FLOAT, count)


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.floats)


_lanes, _pointer = _Lanes(LANES), types.CPointer(types.float32)


def _primitive(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a function of (builder, *LLVM values) callable from kernels, which cast its arguments to `parameters`.

    The class `_Lanes` stands for as many lanes as the argument in its place has.
    """

    def decorate(emit: Callable[..., Any]) -> Any:
        def typed(*given: Any) -> Any:
            kinds = {_Lanes: given[parameters.index(_Lanes)]} if _Lanes in parameters else {}
            returned, *taken = (kinds.get(kind, kind) for kind in (result, *parameters))
            return returned(*taken), lambda context, builder, signature, values: emit(builder, *values)

        by_arity = (lambda _, a: typed(a), lambda _, a, b: typed(a, b), lambda _, a, b, c: typed(a, b, c))
        return intrinsic(by_arity[len(parameters) - 1])

    return decorate


def _llvm(builder: Any, name: str, result: Any, *values: Any, **flags: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values, **flags)


def _at(builder: Any, pointer: Any, offset: Any, floats: Any = _FLOATS) -> Any:
    return builder.bitcast(builder.gep(pointer, [offset]), floats.as_pointer())


def _spread(builder: Any, value: Any, floats: Any) -> Any:
    first = builder.insert_element(floats(ir.Undefined), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, floats.count)([0] * floats.count))


# Memory


@_primitive(_pointer, types.int64)
def floats_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, _FLOAT.as_pointer())


@_primitive(types.CPointer(types.int32), types.int64)
def _ints_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, _INT.as_pointer())


@_primitive(types.CPointer(types.uint16), types.int64)
def shorts_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, ir.IntType(16).as_pointer())


@intrinsic
def address(_: Any, array: Any, index: Any) -> Any:
    """Where `array[index]` begins."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        fields = context.make_array(array)(context, builder, values[0])
        stride = builder.extract_value(fields.strides, 0)
        return builder.add(builder.ptrtoint(fields.data, stride.type), builder.mul(stride, values[1]))

    return types.int64(array, types.int64), emit


@helper
def row(array: np.ndarray, index: int) -> Any:
    return floats_at(address(array, index))


@helper
def int_row(array: np.ndarray, index: int) -> Any:
    return _ints_at(address(array, index))


@_primitive(_lanes, _pointer, types.int64)
def load(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.load(_at(builder, pointer, offset), align=4)


@_primitive(types.void, _pointer, types.int64, _Lanes)
def store(builder: Any, pointer: Any, offset: Any, value: Any) -> None:
    builder.store(value, _at(builder, pointer, offset, value.type), align=4)


@_primitive(types.void, _pointer, types.int64, _Lanes)
def add_to(builder: Any, pointer: Any, offset: Any, value: Any) -> None:
    place = _at(builder, pointer, offset, value.type)
    builder.store(builder.fadd(builder.load(place, align=4), value, flags=["contract"]), place, align=4)


def _prefetch(writing: bool) -> Any:
    def emit(builder: Any, pointer: Any, offset: Any) -> None:
        place = builder.bitcast(builder.gep(pointer, [offset]), ir.IntType(8).as_pointer())
        _llvm(builder, "llvm.prefetch.p0", ir.VoidType(), place, _INT(int(writing)), _INT(3), _INT(1))

    return _primitive(types.void, _pointer, types.int64)(emit)


prefetch, prefetch_shared = _prefetch(True), _prefetch(False)  # the first takes the line from other cores


# A loop that holds many values at once takes only as many lanes as one register has, so that they all fit.


@intrinsic
def register_zero(_: Any) -> Any:
    """Zeros in sixteen lanes with AVX-512, and otherwise in eight."""
    features = cpu_target.target_context.codegen().magic_tuple()[2]
    kind = _Lanes(LANES if "+avx512f" in features else LANES // 2)
    return kind(), lambda *_: kind.floats(None)


@_primitive(types.int64, _Lanes)
def count(builder: Any, like: Any) -> Any:
    return ir.IntType(64)(like.type.count)


@_primitive(_Lanes, _Lanes, _pointer, types.int64)
def load_like(builder: Any, like: Any, pointer: Any, offset: Any) -> Any:
    return builder.load(_at(builder, pointer, offset, like.type), align=4)


@_primitive(_Lanes, _Lanes, types.float32)
def splat_like(builder: Any, like: Any, value: Any) -> Any:
    return _spread(builder, value, like.type)


@_primitive(_lanes, _Lanes)
def _widen(builder: Any, x: Any) -> Any:
    """Filled up to sixteen lanes with -0, whose additions the compiler can drop."""
    return builder.shuffle_vector(x, x.type([-0.0] * x.type.count), _INTS(list(range(LANES))))


# bfloat16, the upper half of a float32, for values that pass between cores. An offset counts floats, two values each.


@_primitive(_Lanes, _Lanes, _pointer, types.int64)
def load_halved(builder: Any, like: Any, pointer: Any, offset: Any) -> Any:
    ints, shorts = (ir.VectorType(ir.IntType(bits), like.type.count) for bits in (32, 16))
    bits = builder.zext(builder.load(_at(builder, pointer, offset, shorts), align=2), ints)
    return builder.bitcast(builder.shl(bits, ints([16] * ints.count)), like.type)


@_primitive(types.void, _pointer, types.int64, _Lanes)
def store_halved(builder: Any, pointer: Any, offset: Any, value: Any) -> None:
    ints, shorts = (ir.VectorType(ir.IntType(bits), value.type.count) for bits in (32, 16))
    rounded = builder.add(builder.bitcast(value, ints), ints([1 << 15] * ints.count))
    bits = builder.trunc(builder.lshr(rounded, ints([16] * ints.count)), shorts)
    builder.store(bits, _at(builder, pointer, offset, shorts), align=2)


# Counters that threads share: the int64 at an address


def _counter(builder: Any, place: Any) -> Any:
    return builder.inttoptr(place, place.type.as_pointer())


@_primitive(types.int64, types.int64)
def atomic_read(builder: Any, place: Any) -> Any:
    return builder.load_atomic(_counter(builder, place), "acquire", 8, typ=place.type)


@_primitive(types.void, types.int64, types.int64)
def atomic_add(builder: Any, place: Any, amount: Any) -> None:
    builder.atomic_rmw("add", _counter(builder, place), amount, "acq_rel")


@_primitive(types.boolean, types.int64, types.int64, types.int64)
def atomic_replace(builder: Any, place: Any, old: Any, new: Any) -> Any:
    """Write `new` if the counter still holds `old`, and say whether it did."""
    return builder.extract_value(builder.cmpxchg(_counter(builder, place), old, new, "acq_rel", "acquire"), 1)


# Arithmetic


@_primitive(_lanes, types.float32)
def splat(builder: Any, value: Any) -> Any:
    """The same value in every lane."""
    return _spread(builder, value, _FLOATS)


def _define(name: str, instruction: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values, flags=["contract"])  # lets a * b + c become one instruction

    for function in (getattr(operator, name), getattr(operator, "i" + name)):
        type_callable(function)(lambda _: lambda x, y: x if isinstance(x, _Lanes) and x == y else None)
        lower_builtin(function, _Lanes, _Lanes)(emit)


for _name, _instruction in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _define(_name, _instruction)


@_primitive(_lanes, _lanes, _lanes)
def below(builder: Any, x: Any, y: Any) -> Any:
    """1 in the lanes where x < y, else 0."""
    return builder.select(builder.fcmp_ordered("<", x, y), _FLOATS([1.0] * LANES), _FLOATS([0.0] * LANES))


@_primitive(_lanes, _lanes, _lanes)
def differs(builder: Any, x: Any, y: Any) -> Any:
    """1 in the lanes where x and y differ, else 0."""
    return builder.uitofp(builder.fcmp_ordered("!=", x, y), _FLOATS)


@_primitive(types.int64, types.int64)
def trailing_zeros(builder: Any, x: Any) -> Any:
    """The logarithm of a power of two: a shift by it is much quicker than a division."""
    return builder.cttz(x, ir.IntType(1)(1))


@_primitive(types.int64, types.boolean, types.int64, types.int64)
def either(builder: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes if condition else no` without a jump, for a condition that the processor cannot guess."""
    chosen = builder.select(condition, yes, no)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@_primitive(_lanes, _lanes, _lanes, _lanes)
def clamp(builder: Any, x: Any, low: Any, high: Any) -> Any:
    """NaN stays NaN."""
    x = builder.select(builder.fcmp_ordered("<", x, low), low, x)
    return builder.select(builder.fcmp_ordered(">", x, high), high, x)


@_primitive(types.float32, _lanes)
def total(builder: Any, x: Any) -> Any:
    return _llvm(builder, "llvm.vector.reduce.fadd.v16f32", _FLOAT, _FLOAT(0), x, fastmath=("reassoc", "nsz"))


def _fold(evens: list[int], odds: list[int]) -> Any:
    def emit(builder: Any, x: Any, y: Any) -> Any:
        return builder.fadd(builder.shuffle_vector(x, y, _INTS(evens)), builder.shuffle_vector(x, y, _INTS(odds)))

    return _primitive(_lanes, _lanes, _lanes)(emit)


# Sixteen horizontal sums cost far less together than apart. Both folds use only shuffles that every processor has.
_WITHIN = [4 * quarter + source for quarter in range(4) for source in (0, 2, LANES, LANES + 2)]
_ACROSS = [8 * quarter + lane for quarter in range(4) for lane in range(4)]
_fold_within = _fold(_WITHIN, [lane + 1 for lane in _WITHIN])
_fold_across = _fold(_ACROSS, [lane + 4 for lane in _ACROSS])
totals = _fold_across  # from two results of `gather_eight`, their sixteen totals in order


@helper
def gather_eight(a: Any, b: Any, c: Any, d: Any, e: Any, f: Any, g: Any, h: Any) -> Any:
    """Squeeze eight unfinished sums into one value, for `totals`."""
    first = _fold_within(_fold_within(_widen(a), _widen(b)), _fold_within(_widen(c), _widen(d)))
    second = _fold_within(_fold_within(_widen(e), _widen(f)), _fold_within(_widen(g), _widen(h)))
    return _fold_across(first, second)


@_primitive(_lanes, types.float32, types.float32)
def halves(builder: Any, first: Any, second: Any) -> Any:
    """One value in the first eight lanes, and another in the rest."""
    both = builder.insert_element(builder.insert_element(_FLOATS(ir.Undefined), first, _INT(0)), second, _INT(1))
    return builder.shuffle_vector(both, both, _INTS([0] * 8 + [1] * 8))


@_primitive(_lanes, _lanes)
def last_of_halves(builder: Any, x: Any) -> Any:
    """Each half filled with its last lane."""
    return builder.shuffle_vector(x, x, _INTS([7] * 8 + [15] * 8))


def _every(value: float) -> Any:
    return _FLOATS([float(np.float32(value))] * LANES)


def _polynomial(builder: Any, x: Any, coefficients: list[float]) -> Any:
    result = _every(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        result = _llvm(builder, "llvm.fmuladd.v16f32", _FLOATS, result, x, _every(coefficient))
    return result


@_primitive(_lanes, _lanes)
def exp(builder: Any, x: Any) -> Any:
    """For |x| < 80, to about 1e-6: a whole power of two, times a Taylor series for the rest."""
    shifter = _every(1.5 * 2**23)  # adding it rounds to a whole number, which lands in the low bits
    shifted = builder.fadd(builder.fmul(x, _every(1 / math.log(2))), shifter)
    rest = builder.fsub(x, builder.fmul(builder.fsub(shifted, shifter), _every(math.log(2))))
    exponent = builder.shl(builder.add(builder.bitcast(shifted, _INTS), _INTS([127] * LANES)), _INTS([23] * LANES))
    series = _polynomial(builder, rest, [1 / math.factorial(n) for n in range(7)])
    return builder.fmul(series, builder.bitcast(exponent, _FLOATS))


@_primitive(_lanes, _lanes)
def log(builder: Any, x: Any) -> Any:
    """For x > 0, to about 1e-6: the exponent's share, plus 2 artanh((m - 1) / (m + 1)) for the mantissa m."""
    bits, shift = builder.bitcast(x, _INTS), _INTS([23] * LANES)
    exponent = builder.ashr(builder.sub(bits, _INTS([int(np.float32(0.5**0.5).view(np.int32))] * LANES)), shift)
    mantissa = builder.bitcast(builder.sub(bits, builder.shl(exponent, shift)), _FLOATS)
    z = builder.fdiv(builder.fsub(mantissa, _every(1)), builder.fadd(mantissa, _every(1)))
    series = builder.fmul(z, _polynomial(builder, builder.fmul(z, z), [2, 2 / 3, 2 / 5, 2 / 7]))
    return builder.fadd(builder.fmul(builder.sitofp(exponent, _FLOATS), _every(math.log(2))), series)

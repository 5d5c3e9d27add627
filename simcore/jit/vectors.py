"""The machine forms of `lanes.py`: LLVM's vectors, which it fits to the processor at hand."""

import functools
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model, typeof_impl
from numba.np.numpy_support import from_dtype

from simcore.jit import lanes
from simcore.jit.intrinsics import LANE, WORD, intrinsic
from simcore.jit.record import BLOCK
from simcore.jit.references import SCALARS, Reference, element
from simcore.jit.settings import has_feature

_ELEMENTS = {
    types.int8: ir.IntType(8),
    types.int16: ir.IntType(16),
    types.int32: LANE,
    types.int64: WORD,
    types.float32: ir.FloatType(),
    types.float64: ir.DoubleType(),
}
_PERMUTATIONS = ("llvm.x86.avx2.permps", "llvm.x86.avx2.permd")  # for real and for whole numbers
_PAIR_PRODUCTS = {16: "llvm.x86.avx2.pmadd.ub.sw", 32: "llvm.x86.avx2.pmadd.wd"}  # by the bits in a lane
_AVX2_BITS, _AVX2_LANES = 256, 8


class Vector(types.Type):
    def __init__(self, scalar: Any, width: int) -> None:
        self.scalar, self.width = scalar, width
        self.real = isinstance(scalar, types.Float)
        self.machine = ir.VectorType(_ELEMENTS[scalar], width)
        super().__init__(f"{width} lanes of {scalar}")

    @property
    def number(self) -> Any:
        """The type of one lane once it is read."""
        return types.float64 if self.real else types.int64


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, kind.machine)


typeof_impl.register(lanes.Lanes)(lambda one, _: Vector(from_dtype(one.values.dtype), len(one.values)))
lower_constant(Vector)(lambda context, builder, kind, one: kind.machine(one.values.tolist()))


def _common(*kinds: Any, real: bool = False) -> Vector:
    vectors = [kind for kind in kinds if isinstance(kind, Vector)]
    if len({vector.width for vector in vectors}) != 1:
        raise TypeError(f"lanes of one width are needed, not {kinds}")
    real |= any(isinstance(getattr(kind, "scalar", kind), types.Float) for kind in kinds)
    return Vector(types.float32 if real else max(vector.scalar for vector in vectors), vectors[0].width)


def _shuffle(builder: Any, values: Any, places: Any) -> Any:
    return builder.shuffle_vector(values, values, ir.VectorType(LANE, len(places))(list(places)))


def _convert(context: Any, builder: Any, value: Any, given: Any, wanted: Vector) -> Any:
    """Lanes, or a number, as lanes of another type."""
    if not isinstance(given, Vector):
        number = context.cast(builder, value, given, wanted.scalar)
        return _shuffle(
            builder, builder.insert_element(wanted.machine(None), number, LANE(0)), [0] * wanted.width
        )
    if given == wanted:
        return value
    if given.real and not wanted.real:
        raise TypeError(f"{given} do not fit in {wanted}")
    wider = wanted.scalar.bitwidth > given.scalar.bitwidth
    whole = builder.sitofp if wanted.real else builder.sext if wider else builder.trunc
    return ((builder.fpext if wider else builder.fptrunc) if given.real else whole)(value, wanted.machine)


def _all_as(context: Any, builder: Any, kind: Vector, args: Any, kinds: Any) -> list[Any]:
    return [_convert(context, builder, arg, given, kind) for arg, given in zip(args, kinds, strict=True)]


def _truths(builder: Any, bits: Any, width: int) -> Any:
    return builder.bitcast(builder.trunc(bits, ir.IntType(width)), ir.VectorType(ir.IntType(1), width))


def _compare(builder: Any, sign: str, first: Any, second: Any) -> Any:
    whole = isinstance(first.type.element, ir.IntType)
    return (builder.icmp_signed if whole else builder.fcmp_ordered)(sign, first, second)


def _extreme(builder: Any, sign: str, first: Any, second: Any) -> Any:
    return builder.select(_compare(builder, sign, first, second), first, second)


def _llvm(builder: Any, name: str, *args: Any) -> Any:
    vector = args[0].type
    kind = ir.FunctionType(vector, [arg.type for arg in args])
    name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


# ---- Operators


def _operator(function: Any, work: Callable[..., Any], compares: bool = False, real: bool = False) -> None:
    class Template(AbstractTemplate):
        def generic(self, args: Any, keywords: Any) -> Any:
            if len(args) != 2 or not any(isinstance(arg, Vector) for arg in args):
                return None
            return (types.int64 if compares else _common(*args, real=real))(*map(types.unliteral, args))

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = _common(*signature.args, real=real)
        result = work(builder, kind, *_all_as(context, builder, kind, args, signature.args))
        return builder.zext(builder.bitcast(result, ir.IntType(kind.width)), WORD) if compares else result

    infer_global(function)(Template)
    for number in (types.Number, types.Boolean):
        lower_builtin(function, Vector, number)(lower)
        lower_builtin(function, number, Vector)(lower)
    lower_builtin(function, Vector, Vector)(lower)


def _instruction(name: str, builder: Any, kind: Vector, first: Any, second: Any) -> Any:
    return getattr(builder, "f" * kind.real + name)(first, second)


for _name, _machine in (
    *((name, name) for name in ("add", "sub", "mul", "and_", "or_", "xor")),
    *(("truediv", "div"), ("lshift", "shl"), ("rshift", "ashr")),
):
    for _function in (getattr(operator, _name), getattr(operator, f"i{_name.rstrip('_')}")):
        _operator(_function, functools.partial(_instruction, _machine), real=_machine == "div")

for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _operator(getattr(operator, _name), lambda b, _, *pair, s=_sign: _compare(b, s, *pair), compares=True)

_operator(lanes.lesser, lambda builder, _, *pair: _extreme(builder, "<", *pair))
_operator(lanes.greater, lambda builder, _, *pair: _extreme(builder, ">", *pair))


@infer_global(operator.getitem)
class _GetLane(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return args[0].number(args[0], types.int64) if isinstance(args[0], Vector) else None


@lower_builtin(operator.getitem, Vector, types.int64)
def _get_lane(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    return context.cast(builder, builder.extract_element(*args), kind.scalar, kind.number)


# ---- From numbers and rows, and back


def _stored(row: Reference, width: int) -> Vector:
    if width > row.ctype._length_:
        raise TypeError(f"{width} lanes do not fit in {row}")
    return Vector(SCALARS[row.ctype._type_], width)


def _loaded(row: Reference, width: int) -> Vector:
    stored = _stored(row, width)
    return Vector(types.float32 if stored.real else max(stored.scalar, types.int32), width)


def _access(context: Any, builder: Any, kind: Reference, row: Any, start: Any, width: int, data: Any) -> Any:
    """Load so many places of a row, or with `data` store them."""
    element(context, builder, kind, row, builder.add(start, WORD(width - 1)))  # for its bounds check
    place, stored = element(context, builder, kind, row, start), _stored(kind, width)
    pointer, align = builder.bitcast(place.pointer, stored.machine.as_pointer()), stored.scalar.bitwidth // 8
    return builder.load(pointer, align=align) if data is None else builder.store(data, pointer, align=align)


@intrinsic(lanes.block, lambda row, start: _loaded(row, BLOCK)(row, types.int64))
@intrinsic(lanes.lanes, lambda row: _loaded(row, row.ctype._length_)(row))
def _lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, kind = signature.args[0], signature.return_type
    data = _access(context, builder, row, args[0], [*args, WORD(0)][1], kind.width, None)
    return _convert(context, builder, data, _stored(row, kind.width), kind)


@intrinsic(lanes.short_block, lambda row, start: _stored(row, 2 * BLOCK)(row, types.int64))
@intrinsic(lanes.shorts, lambda row: _stored(row, row.ctype._length_)(row))
def _shorts(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    start, width = [*args, WORD(0)][1], signature.return_type.width
    return _access(context, builder, signature.args[0], args[0], start, width, None)


def _type_lanes_of(*numbers: Any) -> Any:
    real = any(isinstance(number, types.Float) for number in numbers)
    kind = Vector(types.float32 if real else types.int32, len(numbers))
    return kind(*[kind.number] * kind.width)


@intrinsic(lanes.lanes_of, _type_lanes_of)
def _lanes_of(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.return_type
    values = kind.machine(None)
    for lane, number in enumerate(args):
        number = context.cast(builder, number, kind.number, kind.scalar)
        values = builder.insert_element(values, number, LANE(lane))
    return values


@intrinsic(lanes.put_block, lambda row, start, numbers: types.none(row, types.int64, numbers))
@intrinsic(lanes.put, lambda row, numbers: types.none(row, numbers))
def _put(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, kind = signature.args[0], signature.args[-1]
    data = _convert(context, builder, args[-1], kind, _stored(row, kind.width))
    _access(context, builder, row, args[0], [WORD(0), *args[1:-1]][-1], kind.width, data)
    return context.get_dummy_value()


@intrinsic(
    lanes.put_members, lambda row, _, numbers, bits: types.none(row, types.int64, numbers, types.int64)
)
def _put_members(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, place, numbers, bits = args
    width = numbers.type.count
    by_table = has_feature("avx2") and not has_feature("avx512f")  # for which LLVM would go lane by lane
    fits = signature.args[2].scalar.bitwidth == 32 and (width == 4 or width % _AVX2_LANES == 0)
    if not (by_table and fits):
        truths, spoilt = _truths(builder, bits, width), numbers.type(ir.Undefined)
        data = _llvm(builder, "experimental.vector.compress", numbers, truths, spoilt)
        _access(context, builder, signature.args[0], row, place, width, data)
        return context.get_dummy_value()
    step = min(width, _AVX2_LANES)
    for first in range(0, width, step):
        some = builder.and_(builder.lshr(bits, WORD(first)), WORD(2**step - 1))
        data = _permute(builder, _part(builder, numbers, first, step), _members(builder, some, step))
        _access(context, builder, signature.args[0], row, place, step, data)
        place = builder.add(place, builder.ctpop(some))
    return context.get_dummy_value()


def _members(builder: Any, bits: Any, width: int) -> Any:
    """The members of a set of up to eight bits, side by side, from a table."""
    table = builder.module.globals.get("members")
    if table is None:
        listed = (bytes(k for k in range(8) if some >> k & 1).ljust(8, b"\0") for some in range(256))
        data = cgutils.make_bytearray(b"".join(listed))
        table = cgutils.global_constant(builder, "members", data, linkage="linkonce_odr")
        table.align = 8
    line = builder.gep(table, [WORD(0), builder.mul(bits, WORD(8))])
    places = builder.load(builder.bitcast(line, ir.VectorType(ir.IntType(8), width).as_pointer()), align=1)
    return builder.zext(places, ir.VectorType(LANE, width))


# ---- Across lanes


def _part(builder: Any, values: Any, first: int, width: int) -> Any:
    """So many lanes from `first` on, going round as often as it takes."""
    return _shuffle(builder, values, [(first + lane) % values.type.count for lane in range(width)])


def _join(builder: Any, first: Any, second: Any) -> Any:
    width = 2 * first.type.count
    return builder.shuffle_vector(first, second, ir.VectorType(LANE, width)(list(range(width))))


def _permute(builder: Any, numbers: Any, places: Any) -> Any:
    """`pick` by AVX2's instructions. LLVM folds them if the places are constant."""
    count, wanted = numbers.type.count, places.type.count
    if wanted > _AVX2_LANES:
        halves = (_part(builder, places, first, wanted // 2) for first in (0, wanted // 2))
        return _join(builder, *(_permute(builder, numbers, half) for half in halves))
    if count > _AVX2_LANES:
        halves = (_part(builder, numbers, first, count // 2) for first in (count // 2, 0))
        upper = builder.icmp_signed(
            "!=", builder.and_(places, places.type([count // 2] * wanted)), places.type(None)
        )
        return builder.select(upper, *(_permute(builder, half, places) for half in halves))
    name = _PERMUTATIONS[numbers.type.element == LANE]
    pair = [_part(builder, values, 0, _AVX2_LANES) for values in (numbers, places)]
    kind = ir.FunctionType(pair[0].type, [values.type for values in pair])
    return _part(
        builder, builder.call(cgutils.get_or_insert_function(builder.module, kind, name), pair), 0, wanted
    )


@intrinsic(lanes.pick, lambda numbers, places: Vector(numbers.scalar, places.width)(numbers, places))
def _pick(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    (numbers, places), kind = args, signature.args[0]
    if has_feature("avx2") and kind.scalar.bitwidth == 32:
        return _permute(builder, numbers, places)
    places = builder.and_(places, places.type([kind.width - 1] * places.type.count))
    picked = signature.return_type.machine(None)
    for lane in map(LANE, range(places.type.count)):
        number = builder.extract_element(numbers, builder.extract_element(places, lane))
        picked = builder.insert_element(picked, number, lane)
    return picked


@intrinsic(lanes.joined, lambda *pair: Vector(_common(*pair).scalar, 2 * pair[0].width)(*pair))
def _joined(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    pair = _all_as(context, builder, _common(*signature.args), args, signature.args)
    return _join(builder, *pair)


@intrinsic(lanes.paired, lambda numbers: Vector(types.int32, numbers.width // 2)(numbers))
def _paired(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.bitcast(args[0], signature.return_type.machine)


def _multiply_pairs(builder: Any, pair: list[Any]) -> Any:
    """`pair_products` by AVX2's instruction."""
    width, bits = pair[0].type.count, pair[0].type.element.width
    if width * bits > _AVX2_BITS:
        halves = ([_part(builder, one, start, width // 2) for one in pair] for start in (0, width // 2))
        return _join(builder, *(_multiply_pairs(builder, half) for half in halves))
    halved = ir.VectorType(ir.IntType(bits // 2), 2 * width)
    kind = ir.FunctionType(pair[0].type, [halved, halved])
    function = cgutils.get_or_insert_function(builder.module, kind, _PAIR_PRODUCTS[bits])
    return builder.call(function, [builder.bitcast(one, halved) for one in reversed(pair)])


@intrinsic(lanes.pair_products, lambda first, second: first(first, types.unliteral(second)))
def _pair_products(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.return_type
    pair = _all_as(context, builder, kind, args, signature.args)
    if has_feature("avx2") and kind.width * kind.scalar.bitwidth >= _AVX2_BITS:
        return _multiply_pairs(builder, pair)
    half = kind.machine([kind.scalar.bitwidth // 2] * kind.width)
    firsts = (builder.ashr(builder.shl(one, half), half) for one in pair)
    return builder.add(builder.mul(*firsts), builder.mul(*(builder.ashr(one, half) for one in pair)))


@intrinsic(lanes.whole, lambda numbers: Vector(types.int32, numbers.width)(numbers))
def _whole(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.fptosi(args[0], signature.return_type.machine)


@intrinsic(lanes.where, lambda bits, *pair: _common(*pair)(types.int64, *map(types.unliteral, pair)))
def _where(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.return_type
    pair = _all_as(context, builder, kind, args[1:], signature.args[1:])
    return builder.select(_truths(builder, args[0], kind.width), *pair)


@intrinsic(lanes.sizes, lambda bit_sets: bit_sets(bit_sets))
def _sizes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _llvm(builder, "ctpop", args[0])


def _folding(function: Any, join: Callable[..., Any]) -> None:
    @intrinsic(function, lambda numbers: numbers.number(numbers))
    def fold(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind, values = signature.args[0], args[0]
        while half := values.type.count // 2:
            halves = (_shuffle(builder, values, range(start, start + half)) for start in (0, half))
            values = join(builder, kind, *halves)
        return context.cast(builder, builder.extract_element(values, LANE(0)), kind.scalar, kind.number)


_folding(lanes.summed, functools.partial(_instruction, "add"))
_folding(lanes.united, functools.partial(_instruction, "or_"))
_folding(lanes.highest, lambda builder, _, *pair: _extreme(builder, ">", *pair))
_folding(lanes.least, lambda builder, _, *pair: _extreme(builder, "<", *pair))


def _added_across(builder: Any, first: Any, second: Any, *patterns: list[int]) -> Any:
    """Two shuffles, added. A pattern is for every four lanes: 0 to 3 of `first`, and 4 to 7 of `second`."""
    width = first.type.count
    places = ([at + k % 4 + k // 4 * width for at in range(0, width, 4) for k in one] for one in patterns)
    return builder.add(*(builder.shuffle_vector(first, second, first.type(one)) for one in places))


@intrinsic(lanes.sums_of, lambda *four: Vector(types.int32, 4)(*four))
def _sums_of(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    def narrowed(values: Any, width: int) -> Any:
        while (half := values.type.count // 2) >= width:
            values = builder.add(_part(builder, values, 0, half), _part(builder, values, half, half))
        return values

    four = [narrowed(values, 8) for values in args]
    pairs = (_added_across(builder, *four[at : at + 2], [0, 4, 1, 5], [2, 6, 3, 7]) for at in (0, 2))
    return narrowed(_added_across(builder, next(pairs), next(pairs), [0, 1, 4, 5], [2, 3, 6, 7]), 4)

"""The machine forms of `primitives.py` and of `call`."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model, typeof_impl

from simcore.jit import primitives
from simcore.jit.calls import call
from simcore.jit.record import Record
from simcore.jit.references import Reference, value_type

WORD = ir.IntType(64)
LANE = ir.IntType(32)
int64 = types.int64


def intrinsic(function: Callable[..., Any], typer: Callable[..., Any]) -> Callable[..., Any]:
    """Compile calls of `function`, typed by `typer`, as the decorated code generator says."""

    class Template(AbstractTemplate):
        def generic(self, args: Any, keywords: Any) -> Any:
            return typer(*args)

    infer_global(function)(Template)
    return lower_builtin(function, types.VarArg(types.Any))


# ---- Loops


class _Members(types.SimpleIteratorType):
    pass


class _Each(types.SimpleIteratorType):
    pass


@register_model(_Members)
@register_model(_Each)
class _IteratorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@intrinsic(primitives.each, lambda count: _Each("each", int64)(int64))
def _each(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    state = cgutils.alloca_once(builder, WORD, size=2)  # the next number, then the count
    builder.store(WORD(0), state)
    builder.store(args[0], builder.gep(state, [WORD(1)]))
    return state


@lower_builtin("iternext", _Each)
@iternext_impl(RefType.UNTRACKED)
def _next_of_each(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    builder.block.heads_each = True
    number, count = builder.load(args[0]), builder.load(builder.gep(args[0], [WORD(1)]))
    result.set_valid(builder.icmp_signed("<", number, count))
    result.yield_(number)
    builder.store(builder.add(number, WORD(1)), args[0])


def unroll_each(module: ir.Module) -> None:
    """Ask LLVM to unroll the loops over `each`. The request goes on the jumps back to a loop's head."""
    for function in module.functions:
        jumps = [block.terminator for block in function.blocks]
        for head in (block for block in function.blocks if hasattr(block, "heads_each")):
            loop = ir.MDValue(module, [], name=str(len(module.metadata)))
            loop.operands = (loop, module.add_metadata(["llvm.loop.unroll.full"]))
            _entry, *returns = (jump for jump in jumps if head in jump.operands)
            for jump in returns:
                jump.set_metadata("llvm.loop", loop)


@intrinsic(primitives.members, lambda bits: _Members("members", int64)(int64))
def _members(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.alloca_once_value(builder, args[0])


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    bits = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", bits, WORD(0)))
    result.yield_(builder.cttz(bits, cgutils.false_bit))
    builder.store(builder.and_(bits, builder.sub(bits, WORD(1))), args[0])


# ---- Bit sets


@intrinsic(primitives.lowest, lambda bits: int64(int64))
def _lowest(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.cttz(args[0], cgutils.false_bit)


@intrinsic(primitives.size, lambda bits: int64(int64))
def _size(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


@intrinsic(primitives.either, lambda *_: int64(types.boolean, int64, int64))
def _either(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    chosen = builder.select(*args)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@intrinsic(primitives.wrap, lambda number: types.unliteral(number)(types.unliteral(number)))
def _wrap(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return args[0]


# ---- Whole records


@intrinsic(primitives.assign, lambda target, source: types.none(target, target))
def _assign(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.raw_memmove(builder, args[0], args[1], WORD(ctypes.sizeof(signature.args[0].ctype)), 1)
    return context.get_dummy_value()


@intrinsic(primitives.fill, lambda target, *fields: types.none(target, *[int64] * len(fields)))
def _fill(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    record = signature.args[0].ctype
    word = ir.IntType(8 * ctypes.sizeof(record))(0)
    for (name, ctype), value in zip(record._fields_, args[1:], strict=True):
        field = builder.zext(builder.trunc(value, ir.IntType(8 * ctypes.sizeof(ctype))), word.type)
        word = builder.or_(word, builder.shl(field, word.type(8 * getattr(record, name).offset)))
    builder.store(word, builder.bitcast(args[0], word.type.as_pointer()), align=1)
    return context.get_dummy_value()


@intrinsic(primitives.clear, lambda target: types.none(target))
def _clear(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.memset(builder, args[0], WORD(ctypes.sizeof(signature.args[0].ctype)), 0)
    return context.get_dummy_value()


class _RecordClass(types.Dummy):
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(f"class {ctype.__module__}.{ctype.__name__}")


register_model(_RecordClass)(models.OpaqueModel)
typeof_impl.register(type(Record))(lambda ctype, _: _RecordClass(ctype))


@intrinsic(primitives.overlay, lambda memory, kind: value_type(kind.ctype)(memory, kind))
def _overlay(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    memory, kind = signature.args
    if ctypes.sizeof(kind.ctype) > ctypes.sizeof(memory.ctype):
        raise TypeError(f"{kind} does not fit in {memory}")
    return args[0]


@intrinsic(primitives.record_at, lambda address, kind: value_type(kind.ctype)(int64, kind))
def _record_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.inttoptr(args[0], cgutils.voidptr_t)


@intrinsic(call, lambda *args: int64(*(arg if isinstance(arg, Reference) else int64 for arg in args)))
def _call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    convention, kinds = context.call_conv, signature.args[1:]
    callee = builder.inttoptr(args[0], convention.get_function_type(int64, kinds).as_pointer())
    status, result = convention.call_function(builder, callee, int64, kinds, args[1:])
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result

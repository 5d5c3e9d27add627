"""numba's view of records and rows: a bare pointer, with no shape to carry and nothing to count."""

import ctypes
import functools
import operator
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin, models, register_model

SCALARS: dict[Any, Any] = {
    ctypes.c_bool: types.boolean,
    ctypes.c_int8: types.int8,
    ctypes.c_uint8: types.uint8,
    ctypes.c_int16: types.int16,
    ctypes.c_int32: types.int32,
    ctypes.c_int64: types.int64,
    ctypes.c_float: types.float32,
    ctypes.c_double: types.float64,
}
_WIDENED = {types.Integer: types.int64, types.Float: types.float64}


class Reference(types.Type):
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(ctype.__name__)

    @property
    def key(self) -> Any:
        return self.ctype


class RecordReference(Reference):
    pass


class RowReference(Reference):
    pass


@register_model(RecordReference)
@register_model(RowReference)
class _ReferenceModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Reference) -> None:
        super().__init__(manager, kind, cgutils.voidptr_t)


@functools.cache
def value_type(ctype: Any) -> Any:
    """The numba type of a field once it is read. Numbers all widen to 64 bits."""
    if ctype in SCALARS:
        return _WIDENED.get(type(SCALARS[ctype]), SCALARS[ctype])
    return RowReference(ctype) if issubclass(ctype, ctypes.Array) else RecordReference(ctype)


class _Place(NamedTuple):
    pointer: Any
    ctype: Any


def _read(context: Any, builder: Any, place: _Place) -> Any:
    if place.ctype not in SCALARS:
        return place.pointer
    stored = SCALARS[place.ctype]
    data = builder.load(builder.bitcast(place.pointer, context.get_data_type(stored).as_pointer()))
    value = context.data_model_manager[stored].from_data(builder, data)
    return context.cast(builder, value, stored, value_type(place.ctype))


def _write(context: Any, builder: Any, place: _Place, value: Any, given: Any) -> None:
    stored = SCALARS[place.ctype]
    data = context.data_model_manager[stored].as_data(builder, context.cast(builder, value, given, stored))
    builder.store(data, builder.bitcast(place.pointer, data.type.as_pointer()))


def _field(builder: Any, kind: Reference, record: Any, name: str) -> _Place:
    offset, ctype = cgutils.intp_t(getattr(kind.ctype, name).offset), dict(kind.ctype._fields_)[name]
    return _Place(builder.gep(record, [offset], inbounds=True), ctype)


def element(context: Any, builder: Any, kind: Reference, row: Any, index: Any) -> _Place:
    if context.enable_boundscheck:
        with cgutils.if_unlikely(
            builder, builder.icmp_unsigned(">=", index, index.type(kind.ctype._length_))
        ):
            context.call_conv.return_user_exc(builder, IndexError, ("invalid index",))
    offset = builder.mul(index, ir.Constant(index.type, ctypes.sizeof(kind.ctype._type_)), flags=["nsw"])
    return _Place(builder.gep(row, [offset], inbounds=True), kind.ctype._type_)


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordReference

    def generic_resolve(self, kind: Reference, name: str) -> Any:
        ctype = dict(kind.ctype._fields_).get(name)
        return None if ctype is None else value_type(ctype)


@lower_getattr_generic(RecordReference)
def _get_field(context: Any, builder: Any, kind: Reference, record: Any, name: str) -> Any:
    return _read(context, builder, _field(builder, kind, record, name))


@lower_setattr_generic(RecordReference)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    place = _field(builder, signature.args[0], args[0], name)
    _write(context, builder, place, args[1], signature.args[1])


def _indexes_row(args: Any) -> bool:
    return isinstance(args[0], RowReference) and isinstance(args[1], types.Integer)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return value_type(args[0].ctype._type_)(args[0], types.int64) if _indexes_row(args) else None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return (
            types.none(args[0], types.int64, value_type(args[0].ctype._type_)) if _indexes_row(args) else None
        )


@lower_builtin(operator.getitem, RowReference, types.int64)
def _get_element(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _read(context, builder, element(context, builder, signature.args[0], args[0], args[1]))


@lower_builtin(operator.setitem, RowReference, types.int64, types.Any)
def _set_element(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    place = element(context, builder, signature.args[0], args[0], args[1])
    _write(context, builder, place, args[2], signature.args[2])
    return context.get_dummy_value()

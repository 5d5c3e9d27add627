"""Records: fixed blocks of named fields that Python and compiled code share by reference.

A record is a ctypes structure declared with annotations. Plain Python reads its fields as ordinary
numbers, and `simcore.jit` teaches numba to read the same memory, so a rule runs alike either way.
"""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Protocol, Self, TypeVar, get_args, get_origin

T = TypeVar("T")

LINE = 64  # bytes in a cache line
BLOCK = 16  # so many numbers are worked on at once; see `jit/lanes.py`

Byte = Annotated[int, ctypes.c_int8]
Count = Annotated[int, ctypes.c_uint8]
Short = Annotated[int, ctypes.c_int16]
Wide = Annotated[int, ctypes.c_int64]
Real = Annotated[float, ctypes.c_float]

_PLAIN: dict[Any, Any] = {int: ctypes.c_int32, float: ctypes.c_double, bool: ctypes.c_bool}


class Row(Protocol[T]):
    """A field that holds a fixed number of values. Compiled code can index it and nothing else."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


@dataclass(frozen=True)
class _Length:
    length: int


def row(length: int) -> Any:
    """Give a `Row` field its length: `active: Row[int] = row(4)`."""
    return _Length(length)


def _ctype(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[1]
    return _PLAIN.get(annotation, annotation)


if TYPE_CHECKING:
    from _ctypes import _PyCStructType as _StructureClass
else:
    _StructureClass = type(ctypes.Structure)


def _fills_lines(ctype: Any) -> bool:
    """Whether this is read in whole cache lines, or holds something that is."""
    if issubclass(ctype, ctypes.Array):
        element: Any = ctype._type_
        return (
            _fills_lines(element)
            if issubclass(element, ctypes.Structure)
            else ctypes.sizeof(ctype) % LINE == 0
        )
    return any(_fills_lines(field) for _, field in getattr(ctype, "_fields_", ()))


class _RecordClass(_StructureClass):
    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        fields: list[tuple[str, Any]] = []
        end = 0

        def add(field: str, ctype: Any) -> None:
            nonlocal end
            fields.append((field, ctype))
            end += -end % ctypes.alignment(ctype) + ctypes.sizeof(ctype)

        def finish_line() -> None:
            if end % LINE:
                add(f"_padding_{end}", ctypes.c_int8 * (-end % LINE))

        for field, annotation in cls.__annotations__.items():
            is_row = get_origin(annotation) is Row
            ctype = (
                _ctype(get_args(annotation)[0]) * namespace[field].length if is_row else _ctype(annotation)
            )
            if _fills_lines(ctype):
                finish_line()
            add(field, ctype)
        if any(_fills_lines(ctype) for _, ctype in fields):
            finish_line()
        if fields:
            cls._fields_ = fields


class Record(ctypes.Structure, metaclass=_RecordClass):
    """The base of every record. A new one is all zeros; `int` fields hold 32 bits."""

    def keep(self, other: object) -> None:
        """Let something live as long as this record or a `copy` of it, which holds its address."""
        vars(self).setdefault("kept", []).append(other)

    @classmethod
    def aligned(cls) -> Self:
        """A new one that starts on a cache line, as its long rows then do. Lanes are read faster so."""
        memory = bytearray(ctypes.sizeof(cls) + LINE)
        return cls.from_buffer(memory, -ctypes.addressof(ctypes.c_char.from_buffer(memory)) % LINE)

    def copy(self) -> Self:
        twin = type(self).from_buffer_copy(self)
        vars(twin).update(vars(self))
        return twin

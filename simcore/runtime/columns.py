"""Arrow columns from numpy arrays and back.

These go through buffers because `pyarrow.array` imports pandas, which takes longer than a small run.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray


def numbers(values: NDArray[Any], dtype: DTypeLike = np.int32, null: int | None = None) -> pa.Array:
    """A column of `dtype`, which is null wherever the value is `null`."""
    data = np.ascontiguousarray(values, dtype)
    valid = None if null is None else pa.py_buffer(np.packbits(data != null, bitorder="little"))
    return pa.Array.from_buffers(pa.from_numpy_dtype(data.dtype), len(data), [valid, pa.py_buffer(data)])


def categories(values: NDArray[Any], names: Mapping[int, str]) -> pa.DictionaryArray:
    """A column of names, null for -1. Every name is a category, whether it occurs or not."""
    distinct = list(dict.fromkeys(names.values()))
    codes = np.full(max(names, default=0) + 2, -1, np.int16)  # the spare last entry answers for -1
    codes[list(names)] = [distinct.index(name) for name in names.values()]
    encoded = [name.encode(errors="replace") for name in distinct]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    labels = pa.StringArray.from_buffers(len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))
    return pa.DictionaryArray.from_arrays(numbers(codes[values], np.int16, null=-1), labels)


def to_numpy(column: pa.Array, dtype: DTypeLike, null: int = -1) -> NDArray[Any]:
    """A column of numbers as an array, with `null` in place of nulls."""
    if not (pa.types.is_signed_integer(column.type) or pa.types.is_floating(column.type)):
        column = column.cast(pa.int64())  # only if need be: the first cast loads all of pyarrow.compute
    kind = "f" if pa.types.is_floating(column.type) else "i"
    valid, data = column.buffers()
    rows = slice(column.offset, column.offset + len(column))
    values = np.frombuffer(data, f"{kind}{column.type.byte_width}", rows.stop)[rows].astype(dtype, copy=False)
    if not column.null_count:
        return values
    return np.where(np.unpackbits(np.frombuffer(valid, np.uint8), bitorder="little")[rows], values, null)

"""A run on disk: `run.json`, and one folder of Parquet files for each table.

A chunk is a range of games, with a file named after that range in every table's folder. It counts only
when all of those files are there.
"""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from simcore.errors import BadInput
from simcore.files import write_files

FORMAT = 2  # the newest; 2 added the table `moves` to runs of Anachrony
INFO = "run.json"

_CHUNK_NAME = re.compile(r"([0-9]{13})-([0-9]{13})\.parquet")


class DamagedChunk(BadInput):
    """A chunk is missing, or is not as it was written."""


class Survey(NamedTuple):
    """What a careful reading of a run's folder found."""

    sound: list[range]  # in order, perhaps with gaps between them
    faults: list[str]  # each names a file or some games
    unsound: list[range]  # the chunks that have files, but do not count


def write_info(folder: Path, info: Mapping[str, Any]) -> None:
    write_files(folder, {INFO: json.dumps(info, indent=1) + "\n"}, durable=True)


def read_info(folder: Path) -> dict[str, Any]:
    path = folder / INFO
    try:
        if not folder.exists():
            raise BadInput(f"{folder} is not a run: there is no such folder")
        if not folder.is_dir():
            raise BadInput(f"{folder} is not a run: it is a file, and a run is a folder")
        if not path.is_file():
            raise BadInput(f"{folder} is not a run: it holds no {INFO}")
        text = path.read_bytes()
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}") from None
    return versioned_json(text, str(path), FORMAT)


def versioned_json(content: bytes, name: str, newest: int) -> dict[str, Any]:
    try:
        values = json.loads(content)
    except (ValueError, RecursionError):
        raise BadInput(f"{name} is damaged: it is not valid JSON") from None
    if not isinstance(values, dict) or type(values.get("format")) is not int:
        raise BadInput(f"{name} is damaged, or not from anasim: it has no format number")
    if values["format"] > newest:
        raise BadInput(
            f"{name} has format {values['format']}, and this anasim reads up to {newest}: upgrade anasim"
        )
    return values


def check_info(folder: Path, info: Mapping[str, Any], shape: type[msgspec.Struct]) -> None:
    try:
        msgspec.convert(info, shape)
    except msgspec.ValidationError as error:
        raise BadInput(f"{folder / INFO} is damaged: {error}") from None


def chunk_path(folder: Path, table: str, games: range) -> Path:
    """Named by its first and last game, so that the order of the names is the order of the games."""
    return folder / table / f"{games[0]:013d}-{games[-1]:013d}.parquet"


def write_chunk(folder: Path, games: range, files: Mapping[str, bytes]) -> None:
    """Write what `encode` gave: all of it, or none. The first table appears last, so its games are in all."""
    contents = {str(chunk_path(Path(), table, games)): files[table] for table in reversed(list(files))}
    new = [folder / place for place in contents if not (folder / place).exists()]
    try:
        write_files(folder, contents)
    except BaseException:
        for path in new:
            path.unlink(missing_ok=True)
        raise


def remove_chunk(folder: Path, tables: Sequence[str], games: range) -> None:
    for table in tables:
        chunk_path(folder, table, games).unlink(missing_ok=True)


def encode(tables: Mapping[str, pa.Table]) -> dict[str, bytes]:
    """The content of each table's file."""
    return {name: _parquet(table) for name, table in tables.items()}


def _parquet(table: pa.Table) -> bytes:
    # Packing whole numbers as differences takes half the time of a dictionary and zstd, for half more bytes.
    whole = [field.name for field in table.schema if pa.types.is_integer(field.type)]
    others = [name for name in table.column_names if name not in whole]
    file = pa.BufferOutputStream()
    pq.write_table(
        table,
        file,
        compression=dict.fromkeys(whole, "none") | dict.fromkeys(others, "zstd"),
        use_dictionary=[name for name in others if table[name].type != pa.binary()],
        column_encoding=dict.fromkeys(whole, "DELTA_BINARY_PACKED"),
        write_statistics=["game"],
        write_page_checksum=True,
    )
    return bytes(file.getvalue())


def finished_chunks(folder: Path, tables: Sequence[str]) -> list[range]:
    """The chunks that count, in order from game 0. Only the last may be unfinished."""
    stored = {table: _chunks_of(folder / table) for table in tables}
    found = sorted(set().union(*stored.values()), key=lambda games: games.start)
    finished: list[range] = []
    for games in found:
        expected = finished[-1].stop if finished else 0
        if games.start != expected:
            raise DamagedChunk(
                f"{folder} is damaged: a chunk starts at game {games.start}, not at {expected}"
            )
        lacking = [table for table in tables if games not in stored[table]]
        if not lacking:
            finished.append(games)
        elif games != found[-1]:
            raise DamagedChunk(f"{folder} is damaged: {chunk_path(folder, lacking[0], games)} is missing")
    return finished


def _chunks_of(table: Path) -> set[range]:
    names = (_CHUNK_NAME.fullmatch(path.name) for path in table.glob("*.parquet"))
    return {games for name in names if name and (games := range(int(name[1]), int(name[2]) + 1))}


def read_chunk(folder: Path, table: str, games: range, columns: Sequence[str] | None = None) -> pa.Table:
    path = chunk_path(folder, table, games)
    try:
        # Python opens it, since pyarrow takes only names in UTF-8. So pyarrow's own threads must not read it:
        # one that lets go of a Python object while Python exits aborts the process.
        with (
            path.open("rb") as data,
            pq.ParquetFile(data, pre_buffer=False, page_checksum_verification=True) as file,
        ):
            for column in set(columns or ()) - set(file.schema_arrow.names):
                raise BadInput(f"{path} has no column {column!r}")
            return file.read(columns, use_threads=False)
    except FileNotFoundError:
        raise DamagedChunk(f"{path} is missing") from None
    except PermissionError:
        raise BadInput(f"{path} cannot be read: permission denied") from None
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, UnicodeDecodeError):
        raise DamagedChunk(f"{path} is damaged: it cannot be read as Parquet") from None


def survey(folder: Path, schemas: Mapping[str, pa.Schema | None]) -> Survey:
    """Read every file of these tables, and check its checksums, its games and any schema that is given."""
    stored = {table: _chunks_of(folder / table) for table in schemas}
    found = sorted(set().union(*stored.values()), key=lambda games: (games.start, -games.stop))
    result = Survey([], [], [])
    first_table, seen = next(iter(schemas)), 0
    for games in found:
        if games.start > seen:
            result.faults.append(f"{folder} lacks games {seen:,} to {games.start - 1:,}")
        seen = max(seen, games.stop)
        try:
            if result.sound and games.start < result.sound[-1].stop:
                raise DamagedChunk(f"{chunk_path(folder, first_table, games)} overlaps another chunk")
            for table, schema in schemas.items():
                if games not in stored[table]:
                    raise DamagedChunk(f"{chunk_path(folder, table, games)} is missing")
                _check_file(folder, table, games, schema, one_row_each=table == first_table)
            result.sound.append(games)
        except DamagedChunk as fault:
            result.faults.append(str(fault))
            result.unsound.append(games)
    return result


def columns_of(schema: pa.Schema) -> list[tuple[str, pa.DataType]]:
    """Names and types, less the width of a dictionary's indices: pyarrow before 20 reads those back wider."""
    return [(field.name, getattr(field.type, "value_type", field.type)) for field in schema]


def _check_file(folder: Path, table: str, games: range, schema: pa.Schema | None, one_row_each: bool) -> None:
    rows, path = read_chunk(folder, table, games), chunk_path(folder, table, games)
    if "game" not in rows.column_names or (schema and columns_of(rows.schema) != columns_of(schema)):
        raise DamagedChunk(f"{path} is damaged: it has other columns than the run")
    ends = [rows["game"][row].as_py() for row in (0, -1) if len(rows)]
    if any(game is None or game not in games for game in ends) or (one_row_each and len(rows) != len(games)):
        raise DamagedChunk(f"{path} is damaged: it holds other games than its name says")

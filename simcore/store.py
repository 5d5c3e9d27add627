"""A run on disk: `run.json`, and one folder of Parquet files for each table.

A chunk is a range of games, with a file named after that range in every table's folder. It counts only
when all of those files are there.
"""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from simcore.errors import BadInput
from simcore.folders import draft_of, write_whole

FORMAT = 1
INFO = "run.json"

_CHUNK_NAME = re.compile(r"([0-9]{13})-([0-9]{13})\.parquet")


def start_run(folder: Path, info: Mapping[str, Any]) -> None:
    """Write the first `run.json`. Of two runs that found the same folder empty, only one gets past this."""
    try:
        draft_of(folder / INFO).touch(exist_ok=False)
        if (folder / INFO).exists():
            draft_of(folder / INFO).unlink()
            raise FileExistsError
    except FileExistsError:
        raise BadInput(f"--out {folder} has just been taken by another run") from None
    write_info(folder, info)


def write_info(folder: Path, info: Mapping[str, Any]) -> None:
    write_whole(folder / INFO, json.dumps(info, indent=1) + "\n")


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
    try:
        info = json.loads(text)
    except (ValueError, RecursionError):
        raise BadInput(f"{path} is damaged: it is not valid JSON") from None
    if not isinstance(info, dict) or type(info.get("format")) is not int:
        raise BadInput(f"{path} is damaged, or not from anasim: it has no format number")
    if info["format"] > FORMAT:
        raise BadInput(
            f"{path} has format {info['format']}, and this anasim reads up to {FORMAT}: upgrade anasim"
        )
    return info


def chunk_path(folder: Path, table: str, games: range) -> Path:
    """Named by its first and last game, so that the order of the names is the order of the games."""
    return folder / table / f"{games[0]:013d}-{games[-1]:013d}.parquet"


def write_chunk(folder: Path, games: range, tables: Mapping[str, pa.Table]) -> None:
    """Write every table of a chunk, or, if that fails, none."""
    paths = [chunk_path(folder, name, games) for name in tables]
    try:
        for path, table in zip(paths, tables.values(), strict=True):
            path.parent.mkdir(exist_ok=True)
            with draft_of(path).open("wb") as file:
                _write_parquet(table, file)
        for path in paths:
            draft_of(path).replace(path)
    except BaseException:
        for path in paths:
            draft_of(path).unlink(missing_ok=True)
            path.unlink(missing_ok=True)
        raise


def _write_parquet(table: pa.Table, file: BinaryIO) -> None:
    pq.write_table(
        table,
        file,
        compression="zstd",
        use_dictionary=[name for name in table.column_names if name != "game"],
        column_encoding={"game": "DELTA_BINARY_PACKED"},
        write_statistics=["game"],
        write_page_checksum=True,
    )


def finished_chunks(folder: Path, tables: Sequence[str]) -> list[range]:
    """The chunks that count, in order from game 0. Only the last may be unfinished."""
    stored = {table: _chunks_of(folder / table) for table in tables}
    found = sorted(set().union(*stored.values()), key=lambda games: games.start)
    finished: list[range] = []
    for games in found:
        expected = finished[-1].stop if finished else 0
        if games.start != expected:
            raise BadInput(f"{folder} is damaged: a chunk starts at game {games.start}, not at {expected}")
        lacking = [table for table in tables if games not in stored[table]]
        if not lacking:
            finished.append(games)
        elif games != found[-1]:
            raise BadInput(f"{folder} is damaged: {chunk_path(folder, lacking[0], games)} is missing")
    return finished


def _chunks_of(table: Path) -> set[range]:
    names = (_CHUNK_NAME.fullmatch(path.name) for path in table.glob("*.parquet"))
    return {games for name in names if name and (games := range(int(name[1]), int(name[2]) + 1))}


def read_chunk(folder: Path, table: str, games: range, columns: Sequence[str] | None = None) -> pa.Table:
    path = chunk_path(folder, table, games)
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            for column in set(columns or ()) - set(file.schema_arrow.names):
                raise BadInput(f"{path} has no column {column!r}")
            return file.read(columns)
    except (pa.ArrowException, OSError, UnicodeDecodeError):
        raise BadInput(f"{path} is damaged: it cannot be read as Parquet") from None

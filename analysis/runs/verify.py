"""Whether this anasim plays the games of a stored run: play some again, and compare every value."""

import functools
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa

from analysis.engine.executor import Assignment, Jobs, Playable, play_pieces, tables_of
from analysis.engine.provenance import Info, same_code
from simcore.errors import BadInput
from simcore.runtime import store
from simcore.runtime.columns import to_numpy

SAMPLE_GAMES = 10_000
SAMPLE_SECONDS = 20.0  # slow strategies are tried on fewer games


def sample(chunks: Sequence[range]) -> list[range]:
    """The latest games of a run."""
    picked: list[range] = []
    for chunk in reversed(chunks):
        if room := SAMPLE_GAMES - sum(map(len, picked)):
            picked.append(chunk[-room:])
    return picked


def check_repeats(
    match: Playable,
    info: Info,
    code: Info,
    folder: Path,
    chunks: Sequence[range],
    tried: Sequence[range],
    jobs: Jobs = None,
) -> None:
    """Raise `BadInput` unless the `tried` games, each range within one of the `chunks`, are as stored."""
    read = functools.lru_cache(8)(functools.partial(store.read_chunk, folder))
    with closing(
        play_pieces([Assignment(match, games.start, len(games)) for games in tried], jobs)
    ) as pieces:
        deadline = time.monotonic() + SAMPLE_SECONDS
        for games, results in pieces:
            chunk = next(chunk for chunk in chunks if games.start in chunk)
            for table, rows in tables_of(match, results).items():
                if difference := _difference(table, rows_of(read(table, chunk), games), rows):
                    raise BadInput(f"{folder} does not repeat: {difference}, so {why_different(info, code)}")
            if time.monotonic() > deadline:
                return


def rows_of(table: pa.Table, games: range) -> pa.Table:
    if "game" not in table.column_names or not len(table):
        return table
    numbers = np.concatenate([to_numpy(part, np.int64) for part in table["game"].chunks])
    start, stop = np.searchsorted(numbers, [games.start, games.stop])
    return table.slice(start, stop - start)


def _difference(table: str, stored: pa.Table, played: pa.Table) -> str | None:
    if store.columns_of(stored.schema) != store.columns_of(played.schema):
        return f"its table {table} has other columns than are written now"
    if stored.equals(played):
        return None
    for was, now in zip(stored.to_pylist(), played.to_pylist(), strict=False):
        for column in was:
            if repr(was[column]) != repr(now[column]):  # as text, so that NaN equals NaN
                if isinstance(now[column], bytes):
                    return f"game {now['game']} has other moves"
                return f"in game {now['game']}, {column} is {was[column]} in the run and {now[column]} now"
    return None if len(stored) == len(played) else f"its table {table} holds other rows than are played now"


def why_different(info: Info, code: Info) -> str:
    """Why the games that `info` describes come out otherwise with this `code`, and what to do about it."""
    if same_code(info, code):
        return "the run was edited or a strategy does not always play alike"
    return (
        f"it needs the other code that played it (anasim {info['version']}, signature {info['signature']}; "
        f"this is {code['version']}, {code['signature']}): install that, or play anew with " + info["command"]
    )

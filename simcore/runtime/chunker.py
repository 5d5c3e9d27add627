"""Gathering a stream of results into chunks, which are saved while the next ones play."""

import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

CHUNK_GAMES = 16_384
CHUNK_SECONDS = 30.0  # slow games are saved in smaller chunks, so that a kill costs no more than this

# One array of records for each table, in order of their field `game`. The first has one record a game.
Piece = Sequence[NDArray[Any]]


def save_in_chunks(
    pieces: Iterable[Piece], save: Callable[[range, Piece], None], chunk_games: int = CHUNK_GAMES
) -> None:
    """Call `save(games, records)` for each chunk in turn, on a thread that no interrupt reaches.

    If `pieces` fails or is interrupted, the games that it had delivered are saved first.
    """
    gathered: list[Piece] = []
    room, due = chunk_games, time.monotonic() + CHUNK_SECONDS
    saving: Future[None] | None = None

    def flush() -> None:
        nonlocal gathered, room, due, saving
        if saving:
            saving.result()
        chunk, gathered, room = gathered, [], chunk_games
        due = time.monotonic() + CHUNK_SECONDS
        if chunk:
            saving = writer.submit(_join_and_save, chunk, save)

    with ThreadPoolExecutor(1, thread_name_prefix="save") as writer:
        try:
            for piece in pieces:
                while len(piece[0]) > room:
                    head, piece = _split(piece, room)
                    gathered.append(head)
                    flush()
                gathered.append(piece)
                room -= len(piece[0])
                if not room or time.monotonic() >= due:
                    flush()
        finally:
            flush()
            if saving:
                saving.result()


def _split(piece: Piece, count: int) -> tuple[Piece, Piece]:
    game = piece[0]["game"][count]
    cuts = [(records, np.searchsorted(records["game"], game)) for records in piece]
    return [records[:cut] for records, cut in cuts], [records[cut:] for records, cut in cuts]


def _join_and_save(chunk: list[Piece], save: Callable[[range, Piece], None]) -> None:
    joined = join_pieces(chunk)
    chunk.clear()
    numbers = joined[0]["game"]
    save(range(int(numbers[0]), int(numbers[-1]) + 1), joined)


def join_pieces(pieces: Sequence[Piece]) -> Piece:
    return [join_records(parts) for parts in zip(*pieces, strict=True)]


def join_records(parts: Sequence[NDArray[Any]]) -> NDArray[Any]:
    if len(parts) == 1:
        return parts[0]
    # As plain bytes: numpy would copy records field by field, many times slower.
    return np.concatenate([np.ascontiguousarray(part).view(np.uint8) for part in parts]).view(parts[0].dtype)

"""A run's ledger: every good and VP of its games, by Era and source."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from analysis.engine import options, terminal
from analysis.engine.provenance import this_code
from analysis.runs.stored_run import MOVES, StoredRun, recited_match, tables_in
from analysis.runs.verify import why_different
from simcore.anachrony.driving.ledger.reciter import MovesDoNotFit, Reciter
from simcore.anachrony.driving.ledger.sources import GOODS, source_names
from simcore.errors import BadInput
from simcore.runtime.columns import categories, numbers
from simcore.runtime.threads import interruptibly, play_series

_PIECE_GAMES = 1024
_HOLDINGS = ["score" if good == "vp" else good for good in GOODS]  # the columns of `players`


def ledger_of(run: StoredRun, games: int | Iterable[int] | None, jobs: options.Number | None) -> pd.DataFrame:
    place = run.folder or "this run"
    if MOVES not in tables_in(run.info):
        raise BadInput(
            f"{place} is from before runs kept their moves, so it has no ledger: "
            f"play it again with {run.info['command']}"
        )
    run.require_games()
    wanted, threads = _game_numbers(games, run.games_played), options.job_count(jobs)
    match = recited_match(run.info, run.folder)
    terminal.announce_compiling()
    reciters = interruptibly(lambda: [Reciter(match) for _ in range(min(threads, len(wanted)))])
    names = source_names(match.rulebook)
    try:
        pieces = [piece for chunk in _chunks(run, wanted) for piece in _recited(reciters, names, *chunk)]
    except MovesDoNotFit as error:
        cause = why_different(run.info, this_code())
        raise BadInput(f"game {error.game} of {place} does not repeat, so {cause}") from None
    whole = pa.concat_tables(pieces)
    pieces.clear()
    return whole.to_pandas(self_destruct=True, split_blocks=True)


def _game_numbers(games: int | Iterable[int] | None, played: int) -> NDArray[np.int64]:
    if games is None:
        return np.arange(played)
    if isinstance(games, str) or not isinstance(games, Iterable):
        return np.arange(min(options.whole_number(games, "games", 1, options.MAX_GAMES), played))
    listed = list(games)
    for game in listed:
        if isinstance(game, bool) or not isinstance(game, Integral) or not 0 <= int(game) < played:
            raise BadInput(f"the games of this run are numbered from 0 to {played - 1:,}, not {game!r}")
    if not listed:
        raise BadInput("games is empty: give how many games to recite, or their numbers")
    return np.unique(np.array(listed, np.int64))


def _chunks(run: StoredRun, wanted: NDArray[np.int64]) -> Iterator[tuple[pa.Table, pa.Table]]:
    """The wanted games' moves and final holdings. A chunk that has none of them is not read."""
    first = 0
    for batch in run.batches(1):
        own = wanted[slice(*np.searchsorted(wanted, [first, first + batch.games_played]))]
        first += batch.games_played
        if len(own):
            moves, players = (
                pa.concat_tables(batch.arrow_chunks(*what))
                for what in ((MOVES, None), ("players", ["game", *_HOLDINGS]))
            )
            moves, players = (each.filter(np.isin(each["game"].to_numpy(), own)) for each in (moves, players))
            if len(moves) != len(own) or len(players) != len(own) * run.info["settings"]["players"]:
                raise BadInput(f"{run.folder} is damaged: its tables do not hold each game once")
            yield moves, players


def _recited(
    reciters: list[Reciter], names: dict[int, str], moves: pa.Table, players: pa.Table
) -> Iterator[pa.Table]:
    games = moves["game"].to_numpy()
    stored = np.column_stack([players[name].to_numpy() for name in _HOLDINGS])
    stored = stored.reshape(len(games), -1, len(GOODS))

    def recite(reciter: Reciter, _: int, piece: range) -> pa.Table:
        own = slice(piece.start, piece.stop)
        rows = reciter.rows(moves[own])
        _check_totals(rows, stored[own], games[own])
        return pa.table(
            {
                "game": numbers(games[own][rows["game"]], np.int64),
                "seat": numbers(rows["seat"]),
                "era": numbers(rows["era"]),
                "source": categories(rows["source"], names),
                "good": categories(rows["good"], dict(enumerate(GOODS))),
                "amount": numbers(rows["amount"]),
            }
        )

    with closing(play_series(reciters, [range(len(games))], recite, _PIECE_GAMES)) as pieces:
        yield from (table for _, table in pieces)


def _check_totals(rows: NDArray[Any], stored: NDArray[Any], games: NDArray[Any]) -> None:
    """Moves can be legal and yet make another game, so each player's rows must add up to what is stored."""
    _, seats, goods = stored.shape
    cells = (rows["game"] * seats + (rows["seat"] - 1)) * goods + rows["good"]
    wrong = np.bincount(cells, rows["amount"], stored.size).reshape(stored.shape) != stored
    if wrong.any():
        raise MovesDoNotFit(int(games[wrong.any(axis=(1, 2)).argmax()]))

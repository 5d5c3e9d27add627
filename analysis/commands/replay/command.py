"""Telling a game of a run, and making sure that it is the game that was played."""

import os
from typing import Any

from analysis.commands.replay.narrator import tell
from analysis.commands.replay.story import Replay
from analysis.engine.options import Number, whole_number
from analysis.runs.stored_run import TABLES, Run, open_run
from simcore.errors import BadInput
from simcore.runtime import store


def replay(run: Run | str | os.PathLike[str], game: Number, trust: bool = False) -> Replay:
    """Tell a game of a run, or of a run's folder. Code stored with a strategy is run only with `trust`."""
    opened = run if isinstance(run, Run) else open_run(run)
    place = opened.folder or "this run"
    if not opened.games_played:
        raise BadInput(f"{place} holds no finished games")
    number = whole_number(game, "--game", 0, opened.games_played - 1)
    match = opened.match(trust, number)
    stored_game, stored_players = (_rows(opened, table, number) for table in ("games", "players"))
    told = tell(match, number)
    found = [{"eras": told.final["era"], "decisions": len(told.moves())}]
    found += [{"seat": seat, **score} for seat, score in enumerate(told.scores, 1)]
    stored = [*stored_game, *stored_players]
    if len(stored) != len(found):
        raise BadInput(f"{place} is damaged: its tables do not hold game {number} once")
    for row, values in zip(stored, found, strict=True):
        for key, value in values.items():
            if row.get(key) != value:
                whose = f" of seat {values['seat']}" if "seat" in values else ""
                raise BadInput(
                    f"game {number} of {place} does not repeat: {key}{whose} is {row.get(key)} in the run "
                    f"and {value} now, so the run was edited or a strategy does not always play alike"
                )
    return told


def _rows(run: Run, table: str, number: int) -> list[dict[str, Any]]:
    """One game's rows. Of a run on disk, only the chunk that holds them is read."""
    chunks = run.arrow_chunks(table)
    if folder := run.folder:
        stored = store.finished_chunks(folder, TABLES)
        chunks = (store.read_chunk(folder, table, games) for games in stored if number in games)
    return [
        chunk.slice(place, 1).to_pylist()[0]
        for chunk in chunks
        for place, game in enumerate(chunk["game"].to_pylist())
        if game == number
    ]

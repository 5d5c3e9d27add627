"""Telling a game of a run, and making sure that it is the game that was played."""

import os
from pathlib import Path

from analysis.commands.replay.narrator import tell
from analysis.commands.replay.saved import open_history, read_saved
from analysis.commands.replay.story import Replay
from analysis.commands.run.command import Run, open_run
from analysis.engine.options import Number, whole_number
from analysis.engine.provenance import this_code
from analysis.runs.stored_run import MOVES, recited_match, tables_in
from analysis.runs.verify import why_different
from simcore.errors import BadInput
from simcore.runtime import store


def replay(run: Run | str | os.PathLike[str], game: Number, trust: bool = False) -> Replay:
    """Tell a game of a run, or of a run's folder.

    A run of format 1 has no moves, so its strategies play the game again: code among them needs `trust`.
    `run` may also be the file of a game that the lab saved, which holds only game 0.
    """
    if not isinstance(run, Run) and os.fspath(run).endswith(".json") and not _is_of_a_run(Path(run)):
        whole_number(game, "--game", 0, 0)
        saved = read_saved(run)
        return tell(open_history(saved).match, saved.game, saved.moves)
    opened = run if isinstance(run, Run) else open_run(run)
    opened.require_games()
    place, number = opened.folder or "this run", whole_number(game, "--game", 0, opened.games_played - 1)

    def different(what: str) -> BadInput:
        return BadInput(
            f"game {number} of {place} does not repeat: {what}, so {why_different(opened.info, this_code())}"
        )

    if MOVES in tables_in(opened.info):
        match = recited_match(opened.info, opened.folder)
        choices = b"".join(row["choices"] for row in opened.rows_of(MOVES, number))
        try:
            told = tell(match, number, choices)
        except BadInput as error:
            raise different(str(error)) from None
    else:
        told = tell(opened.match(trust, number), number)
    found = [{"eras": told.final["era"], "decisions": len(told.moves())}]
    found += [{"seat": seat, **score} for seat, score in enumerate(told.scores, 1)]
    stored = [*opened.rows_of("games", number), *opened.rows_of("players", number)]
    if len(stored) != len(found):
        raise BadInput(f"{place} is damaged: its tables do not hold game {number} once")
    for row, values in zip(stored, found, strict=True):
        for key, value in values.items():
            if row.get(key) != value:
                whose = f" of seat {values['seat']}" if "seat" in values else ""
                raise different(f"{key}{whose} is {row.get(key)} in the run and {value} now")
    return told


def _is_of_a_run(path: Path) -> bool:
    return path.is_dir() or path.name == store.INFO

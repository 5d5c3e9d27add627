"""Short ways to call the engine."""

import pytest

from analysis.commands.run import command
from analysis.engine.setup import Setup
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from analysis.runs import recording


def run_match(match, games, jobs=None, out=None, on_progress=False, chunk_games=recording.CHUNK_GAMES):
    """`jobs` is a number of threads, or a cluster."""
    with pytest.MonkeyPatch.context() as patch, Workspace(out=out, progress=on_progress) as work:
        patch.setattr(recording, "CHUNK_GAMES", chunk_games)
        work.open()
        work.jobs = jobs
        return command.run_match(work, match, Stop(games), work.folder, Setup())


def interrupt_after(games):
    """A `progress` function that raises KeyboardInterrupt, once so many games are finished."""
    counts = []

    def count(more):
        counts.append(more)
        if sum(counts) >= games:
            raise KeyboardInterrupt

    return count

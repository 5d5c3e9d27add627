"""The second process of a long run's report. This loads little, so that the process can start early."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

from analysis.engine.sharing import Spare, spare_process
from simcore.runtime.threads import available_cores

LONG_RUN = 200_000  # games, from which a second process is worth its start

_started: ContextVar[Spare] = ContextVar("spare", default=None)


@contextlib.contextmanager
def spare_for(games: int) -> Iterator[Spare]:
    """None for a short run or a single core. Inside another such block, it is that block's process."""
    if _started.get() or games < LONG_RUN or available_cores() == 1:
        yield _started.get()
        return
    with spare_process("analysis.commands.report.assembly") as spare:
        token = _started.set(spare)
        try:
            yield spare
        finally:
            _started.reset(token)


def games_asked(info: object) -> int:
    """From a `run.json` that has not been checked yet."""
    match info:
        case {"settings": {"games": int(games)}}:
            return games
    return 0

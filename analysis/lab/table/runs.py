"""The runs that lie anywhere in the lab's folder. Nothing that is stored with one is ever run."""

import functools
from pathlib import Path
from typing import NamedTuple

from analysis.commands.replay.command import replay
from analysis.commands.replay.history import History
from analysis.commands.run.command import open_run
from analysis.lab.folder import Folder
from analysis.runs.stored_run import recited_match
from simcore.errors import BadInput
from simcore.runtime import store


class Listed(NamedTuple):
    place: str  # in the lab's folder
    games: int = 0
    strategies: str = ""
    failure: str = ""


def listed(folder: Folder) -> list[Listed]:
    found = []
    for path in folder.find(f"*/**/{store.INFO}"):
        place = path.parent.relative_to(folder.root).as_posix()
        try:
            if "study" not in store.read_info(folder.place(place)):
                run = open_run(folder.place(place))
                names = ", ".join(each["name"] for each in run.info["strategies"])
                found += [Listed(place, run.games_played, names)] * bool(run.games_played)
        except BadInput as error:
            found.append(Listed(place, failure=str(error)))
    return found


def history_of(folder: Folder, place: str, game: int) -> History:
    path = folder.place(place)
    if not all(map(folder.holds, path.rglob("*"))):
        raise BadInput("this run links to files outside the lab's folder")
    store.read_info(path)
    return _history(path.absolute(), game, (path / store.INFO).stat().st_mtime_ns)


@functools.lru_cache(4)
def _history(path: Path, game: int, _written: int) -> History:
    run = open_run(path)
    if game >= run.games_played > 0:
        raise BadInput(f"this run has only the games 0 to {run.games_played - 1}")
    moves = replay(run, game).moves()
    return History(recited_match(run.info, path), game, moves)

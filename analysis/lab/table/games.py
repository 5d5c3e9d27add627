"""The games in `games/`, each a numbered file, and the deleted ones in `games/deleted/`.

Those lately used are also kept open.
"""

import contextlib
import re
import threading
from collections import OrderedDict
from collections.abc import Iterator
from pathlib import Path

from analysis.commands.replay.saved import SavedGame, read_saved
from analysis.commands.replay.sitting import Sitting
from analysis.lab.opened import Lab
from analysis.lab.table import sheets
from simcore.errors import BadInput

_KEPT_OPEN = 6
_GAMES, _DELETED = "games", "games/deleted"


class Games:
    """Hold `lock` while using an open game: another tab, or its review, may be changing it."""

    def __init__(self, lab: Lab) -> None:
        self.lock = threading.RLock()
        self._folder = lab.folder
        self._open: OrderedDict[int, tuple[tuple[int, int], Sitting]] = OrderedDict()

    def path(self, number: int) -> Path:
        return self._folder.place(_place(number))

    def listed(self) -> dict[int, SavedGame | BadInput]:
        """The newest first. A file that cannot be read has the reason."""
        found: dict[int, SavedGame | BadInput] = {}
        for number in reversed(self._numbers()):
            try:
                found[number] = read_saved(self.path(number))
            except BadInput as error:
                found[number] = error
        return found

    def add(self, saved: SavedGame) -> int:
        with self.lock:
            number = max(self._numbers() + self.deleted(), default=0) + 1
            self._folder.write({_place(number): saved.json()})
            return number

    def deleted(self) -> list[int]:
        return self._numbers(_DELETED)

    def delete(self, number: int) -> None:
        self._move(number, _GAMES, _DELETED)

    def restore(self, number: int) -> None:
        self._move(number, _DELETED, _GAMES)

    def _move(self, number: int, source: str, target: str) -> None:
        """A finished game leaves its sheet, or comes back to it."""
        old, new = (self._folder.place(_place(number, part)) for part in (source, target))
        with self.lock:
            if not old.is_file():
                raise BadInput(f"there is no game {number} in {source}/")
            if new.exists():
                raise BadInput(f"there is already a game {number} in {target}/")
            new.parent.mkdir(exist_ok=True)
            old.rename(new)
            with contextlib.suppress(BadInput):  # a damaged game names no sheet
                if (saved := read_saved(new)).endings:
                    sheets.write(self._folder, saved, self._readable())

    def _readable(self) -> dict[int, SavedGame]:
        return {number: each for number, each in self.listed().items() if isinstance(each, SavedGame)}

    def open(self, number: int) -> Sitting:
        with self.lock:
            if not self.path(number).is_file():
                raise BadInput(f"the lab has no game {number}")
            stamp, sitting = self._open.pop(number, (None, None))
            if sitting is None or stamp != self._stamp(number):
                sitting = Sitting(read_saved(self.path(number)))
            self._keep_open(number, sitting)
            return sitting

    @contextlib.contextmanager
    def changing(self, number: int) -> Iterator[Sitting]:
        """Saves the game afterwards. If anything fails, it is again what its file says."""
        with self.lock:
            sitting = self.open(number)
            del self._open[number]
            ended = sitting.saved.endings
            yield sitting
            if sitting.saved.endings != ended:
                sheets.write(self._folder, sitting.saved, self._readable() | {number: sitting.saved})
            self._folder.write({_place(number): sitting.saved.json()})
            self._keep_open(number, sitting)

    def _keep_open(self, number: int, sitting: Sitting) -> None:
        self._open[number] = self._stamp(number), sitting
        if len(self._open) > _KEPT_OPEN:
            self._open.popitem(last=False)

    def _stamp(self, number: int) -> tuple[int, int]:
        status = self.path(number).stat()
        return status.st_mtime_ns, status.st_size

    def _numbers(self, part: str = _GAMES) -> list[int]:
        stems = (path.stem for path in self._folder.find(f"{part}/*.json"))
        return sorted(int(stem) for stem in stems if re.fullmatch("[1-9][0-9]{0,8}", stem))


def _place(number: int, part: str = _GAMES) -> str:
    return f"{part}/{number}.json"

"""`state.json`: how far a question has come, and what it found. It can always be made again by going on."""

from pathlib import Path
from typing import Literal

import msgspec

from simcore.files import write_files

NAME = "state.json"


class State(msgspec.Struct):
    format: Literal[1] = 1
    ending: Literal["", "answered", "failed"] = ""
    stages: list[str] = []  # so far
    compiling: bool = False
    done: int = 0
    total: int = 0
    unit: str = ""
    seconds_left: float | None = None
    found: list[tuple[str, str]] = []  # headlines with their details. A note has no headline.
    notes: list[str] = []  # what the command said on standard error, ending with the cause of a failure

    def going_on(self) -> "State":
        """For a new start, at which only the count is still of use."""
        return State(done=self.done, total=self.total, unit=self.unit)


def read_state(folder: Path) -> State:
    try:
        return msgspec.json.decode((folder / NAME).read_bytes(), type=State)
    except (OSError, ValueError):
        return State()


def write_state(folder: Path, state: State, durable: bool = False) -> None:
    write_files(folder, {NAME: msgspec.json.encode(state)}, durable)

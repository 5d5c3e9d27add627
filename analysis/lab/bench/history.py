"""A variant's earlier and undone texts. The rule file is the truth: an edit by hand is one more step."""

import hashlib
from typing import Any, NamedTuple

from analysis.lab.opened import Lab
from analysis.lab.stored import read_stored, write_stored
from analysis.lab.variants import history_place
from simcore.config.userfiles import read_bytes
from simcore.errors import BadInput

MOST_STEPS = 200
BY_HAND = "The file was edited outside the lab"
_ANY_BYTES = "surrogateescape"  # so that undo gives back a file in another encoding too


class Step(NamedTuple):
    note: str  # what it changed
    text: str  # the whole file after it


def _content(data: Any) -> tuple[list[Step], int]:
    steps = [Step(str(step["note"]), step["text"]) for step in data["steps"]]
    for step in steps:
        step.text.encode(errors=_ANY_BYTES)
    return steps, range(len(steps)).index(int(data["at"]))


class History:
    def __init__(self, lab: Lab, name: str) -> None:
        self._lab, self._name, self.problem = lab, name, ""
        with lab.writing:  # the file and its history are written one after the other
            content = read_bytes(lab.variants.files(name)[0])
            try:
                stored = read_stored(lab.folder, history_place(name), _content)
            except BadInput as error:
                stored, self.problem = None, f"{error}, so undo starts afresh from here"
        text = content.decode(errors=_ANY_BYTES)
        self.revision = hashlib.sha256(content).hexdigest()[:16]
        self.steps, self.at = stored or ([Step("", text)], 0)
        if self.steps[self.at].text != text:
            self._append(Step(BY_HAND, text))

    @property
    def to_undo(self) -> str:
        return self.steps[self.at].note if self.at else ""

    @property
    def to_redo(self) -> str:
        return self.steps[self.at + 1].note if self.at + 1 < len(self.steps) else ""

    def save(self, text: str, note: str) -> None:
        self._append(Step(note, text))
        self._write()

    def move(self, steps: int) -> None:
        self.at += steps
        self._write()

    def _append(self, step: Step) -> None:
        self.steps = [*self.steps[: self.at + 1], step][-MOST_STEPS - 1 :]
        self.at = len(self.steps) - 1

    def _write(self) -> None:
        """The rule file first: if the lab is killed in between, the step counts as an edit by hand."""
        self._lab.variants.overwrite(self._name, self.steps[self.at].text.encode(errors=_ANY_BYTES))
        data = {"at": self.at, "steps": [step._asdict() for step in self.steps]}
        write_stored(self._lab.folder, history_place(self._name), data, over_unread=bool(self.problem))

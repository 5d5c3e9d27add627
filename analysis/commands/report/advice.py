"""What to do about a finding: an edit to try, and the commands that try it and that tell more."""

import re
import shlex
from typing import Any

import pandas as pd

from analysis.commands.patching.edits import edit_in_words
from analysis.commands.patching.ladders import first_step
from analysis.commands.patching.remedies import FAIR, STRONG, WEAK
from analysis.commands.report.subjects import Subject
from analysis.commands.whatif.answer import value_text
from analysis.engine.setup import shell_word
from analysis.pages.model import Line
from analysis.pages.words import percent
from analysis.runs.stored_run import StoredRun

# An option and its value, which keeps any quotes that it has.
_OPTION = re.compile(r""" --(\w+) ((?:"[^"]*"|'[^']*'|[^\s"'])+)""")
_VERDICTS = {FAIR: ", which is about fair", STRONG: ", which is too often", WEAK: ", which is too seldom"}


def edit(run: StoredRun, subject: Subject, remedies: pd.DataFrame | None) -> list[Line]:
    """One line, or none. A subject that is not in `remedies`, from `find_remedies`, gets an untested edit."""
    for row in [] if remedies is None else remedies.to_dict("records"):
        if (row["kind"], row["group"]) == (subject.kind, subject.name):
            return [Line("Tested edit", _tested(row), _compare(run, row["set"]))]
    if (step := first_step(run.rulebook, subject.kind, subject.name, subject.too_strong)) is None:
        return []
    key, value = step
    words = f"{edit_in_words(run.rulebook, key, value)}."
    return [Line("Untested edit", words, _compare(run, f"{key}={value_text(value)}"))]


def why(run: StoredRun, subject: Subject) -> Line:
    return Line("More", "", _command(["why", shell_word(subject.name)], _options(run)))


def _tested(remedy: dict[Any, Any]) -> str:
    low, high = (f"{100 * remedy[end]:.1f}" for end in ("low", "high"))
    rate = f"{percent(remedy['win_rate'])} ({low} to {high})"
    return f"{remedy['edit']}. In fresh games it then wins {rate}{_VERDICTS.get(remedy['verdict'], '')}."


def _options(run: StoredRun) -> list[tuple[str, str]]:
    """Those of the run's own command that say who plays which game."""
    return [
        (name, value)
        for name, value in _OPTION.findall(run.info["command"])
        if name not in ("games", "seed") and (name, value) != ("players", "4")
    ]


def _compare(run: StoredRun, edit: str) -> str:
    """The run's rules against the same with the edit, which is `KEY=VALUE`."""
    options = _options(run)
    if sets := [value for name, value in options if name == "set"]:
        # A baseline takes only files. So the run's rules are a variant too, which repeats its last change.
        arms = [f"now:{shlex.split(sets[-1])[0]}", f"edited:{edit}"]
        return _command(["compare"], options + [("variant", shell_word(arm)) for arm in arms])
    baseline = [("baseline", file) for name, file in options if name == "rules"]
    return _command(["compare"], [("set", shell_word(edit)), *baseline, *options])


def _command(words: list[str], options: list[tuple[str, str]]) -> str:
    return " ".join(["anasim", *words, *(f"--{name} {value}" for name, value in options)])

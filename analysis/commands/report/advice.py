"""What to do about a finding: an edit to try, and the commands that try it and that tell more."""

import re
from typing import Any

import pandas as pd

from analysis.commands.patching.edits import edit_in_words
from analysis.commands.patching.remedies import first_step
from analysis.commands.report.subjects import Subject
from analysis.engine.setup import shell_word
from analysis.pages.model import Line
from analysis.pages.words import percent
from analysis.runs.stored_run import StoredRun

# An option and its value, which keeps any quotes that it has.
_OPTION = re.compile(r""" --(\w+) ((?:"[^"]*"|'[^']*'|[^\s"'])+)""")


def advice(run: StoredRun, subject: Subject, remedies: pd.DataFrame | None) -> list[Line]:
    """`remedies` is a table of `find_remedies`. A subject that is not in it gets an untested edit."""
    lines = []
    if remedies is not None and len(own := remedies.query("kind == @subject.kind & group == @subject.name")):
        best = own.to_dict("records")[0]
        lines.append(Line("Tested edit", _tested(best), _compare(run, *best["set"].split("=", 1))))
    elif step := first_step(run.rulebook, subject.kind, subject.name, subject.too_strong):
        lines.append(Line("Untested edit", f"{edit_in_words(run.rulebook, *step)}.", _compare(run, *step)))
    return [*lines, Line("More", "", _command(["why", shell_word(subject.name)], _options(run)))]


def _tested(remedy: dict[Any, Any]) -> str:
    low, high = (f"{100 * remedy[end]:.1f}" for end in ("low", "high"))
    return f"{remedy['edit']}. In fresh games it then wins {percent(remedy['win_rate'])} ({low} to {high})."


def _options(run: StoredRun) -> list[tuple[str, str]]:
    """Those of the run's own command that say who plays which game."""
    return [
        (name, value)
        for name, value in _OPTION.findall(run.info["command"])
        if name not in ("games", "seed") and (name, value) != ("players", "4")
    ]


def _compare(run: StoredRun, key: str, value: object) -> str:
    """The run's rules against the same with the edit."""
    options = _options(run)
    if any(name == "set" for name, _ in options):  # a baseline takes only files
        arms = {"now": run.rulebook.get(key), "edited": value}
        more = [("variant", shell_word(f"{name}:{key}={each}")) for name, each in arms.items()]
        return _command(["compare"], options + more)
    baseline = [("baseline", file) for name, file in options if name == "rules"]
    return _command(["compare"], [("set", shell_word(f"{key}={value}")), *baseline, *options])


def _command(words: list[str], options: list[tuple[str, str]]) -> str:
    return " ".join(["anasim", *words, *(f"--{name} {value}" for name, value in options)])

"""`--resume`: take up a stored run, if this command would play the same games."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from analysis.engine import options, terminal
from analysis.engine.executor import OnProgress, workforce
from analysis.runs import recording
from analysis.runs.stored_run import (
    TABLES,
    Run,
    played_by_this_code,
    read_run_info,
    stored_match,
    stored_rulebook,
    this_code,
)
from analysis.runs.verify import check_repeats, sample
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.tables import to_tables
from simcore.errors import BadInput
from simcore.runtime import store
from simcore.runtime.folders import check_writable, draft_of, lock_folder
from strategies import catalog

_FAULTS_NAMED = 10


def never_began(folder: Path) -> bool:
    """Whether the folder has no `run.json`, as after a kill in the first second. Clears a draft of it."""
    if os.path.lexists(folder / store.INFO):
        return False
    if os.path.lexists(draft := draft_of(folder / store.INFO)):
        with lock_folder(folder):
            draft.unlink(missing_ok=True)
    return True


def resume(
    folder: Path,
    games: int | None,
    precision: float | None,
    given: Mapping[str, Any],
    trust: bool,
    threads: int,
    scheduler: str | None,
    progress: bool | OnProgress,
) -> Run:
    """Finish, mend or extend a run. Nothing in its folder changes until every check has passed."""
    store.read_info(folder)  # what is no run is told so, not locked
    with lock_folder(folder):
        stored = read_run_info(folder)
        match = _agreed_match(stored, folder, given, trust)
        check_writable(folder)
        same_code = played_by_this_code(stored)
        sound, faults, debris = _survey(match, folder, same_code)
        held, done = (sound[-1].stop if sound else 0), sum(map(len, sound))
        if games is not None and games < held:
            raise BadInput(f"--games is {games:,}, but {folder} already holds {held:,}: a run never shrinks")
        if games is None and precision is None:
            games, precision = stored["settings"]["games"], stored["settings"].get("precision")
        games = max(held, recording.games_to_plan(match, games, precision) or 0)
        info = recording.aimed(stored if sound else stored | this_code(), games, precision)
        recording.check_fits(match, folder, games - done)

        with workforce(threads, scheduler) as jobs:
            # Even this code is tried on one game, in case `run.json` was edited.
            tried = [games[:1] for games in sound[:1]] if same_code else sample(sound)
            check_repeats(match, stored, folder, sound, tried, jobs)
            _tell(faults)
            for path in debris:
                path.unlink()
            if "strategy" in given:  # which mends a lost or damaged copy of its network
                catalog.store_files(match.entrants, folder)
            if info != stored:
                store.write_info(folder, info)
            with terminal.progress(recording.label(match, precision), games, progress, done=done) as advance:
                return recording.record(match, info, folder, sound, jobs, advance)


def _agreed_match(info: Mapping[str, Any], folder: Path, given: Mapping[str, Any], trust: bool) -> Match:
    """The run's match. A strategy that the user names again needs no `trust`."""

    def refuse(option: str, has: str) -> BadInput:
        return BadInput(f"{option} differs from the run in {folder}, which has {has}: leave it out to resume")

    rulebook, settings = stored_rulebook(info, folder), info["settings"]
    if (
        given.keys() & {"rules", "set"}
        and options.make_rulebook(given.get("rules"), given.get("set")) != rulebook
    ):
        changes = [f"{key}={json.dumps(value)}" for key, _, value in rulebook.changes()]
        raise refuse(
            "--rules or --set", ", ".join(changes[:3] + ["..."] * (len(changes) > 3)) or "the printed rules"
        )
    wanted = options.read_options(rulebook, settings["players"], given)
    entrants = wanted.pop("entrants", ())
    specs = json.loads(json.dumps([dict(entrant.spec) for entrant in entrants]))
    if specs and specs != [strategy["spec"] for strategy in info["strategies"]]:
        names = ", ".join(strategy["name"] for strategy in info["strategies"])
        raise refuse("--strategy", f"{names}, as they were when it began")
    match = stored_match(info, folder, trust, entrants)
    for field, value in wanted.items():
        if value != getattr(match, field):
            has = info["seed"] if field == "seed" else settings[field]
            shown = ",".join(has) if isinstance(has, list) else has
            raise refuse(f"--{field}", f"--{field} {shown}" if shown != "" else f"no --{field}")
    return match


def _survey(match: Match, folder: Path, same_code: bool) -> store.Survey:
    if not same_code:  # then other columns are no sign of damage
        return store.survey(folder, dict.fromkeys(TABLES))
    from simcore.anachrony.driving.batch import no_results

    return store.survey(folder, {name: rows.schema for name, rows in to_tables(match, no_results()).items()})


def _tell(faults: list[str]) -> None:
    for fault in faults[:_FAULTS_NAMED]:
        terminal.note(f"{fault}; those games are played again.")
    if more := faults[_FAULTS_NAMED:]:
        terminal.note(f"So are those of {len(more):,} more damaged chunks.")

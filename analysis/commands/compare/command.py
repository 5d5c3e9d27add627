"""`anasim compare`: what moves when the rules change, or between two stored runs."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from analysis.commands.compare import page, retuning, standings
from analysis.commands.compare.outcome import Arm, Outcome, precision_note, summary
from analysis.commands.compare.pairing import COUNTS, games_in, play_pairs
from analysis.commands.compare.stored import cautions, is_solo, stored_effects, why_not_paired
from analysis.commands.compare.variants import Variant, Variants, read_variants, rule_differences
from analysis.commands.run.command import Run, open_run
from analysis.commands.tunings import Effort, changed_text, over_tunings, read_effort
from analysis.commands.whatif.answer import Answer, about, read_games, rules_text, write_folder
from analysis.engine import options
from analysis.engine.command import command
from analysis.engine.options import Files, Number
from analysis.engine.stopping import Stop, read_precision
from analysis.engine.workspace import Workspace
from analysis.pages.about import belief
from analysis.pages.caveats import caveats, match_caveats
from analysis.pages.model import Facts, Section
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput

GAMES = 200_000


@command()
def compare(
    work: Workspace,
    *runs: Run | str | os.PathLike[str],
    games: Number | None = None,
    precision: str | float | None = None,
    baseline: Files = None,
    variant: Variants = None,
    retune: bool = False,
    tunings: Number | None = None,
    tuning_games: Number | None = None,
) -> Answer:
    """Play a baseline and its variants on the same seeds, or read two `runs`, and tell what moved.

    `variant` also takes a dict from names to a file, a list, or a dict of changes. The `table` is
    `effects.csv`, and `tables["scoreboard"]` has each version's worst gaps. Without `out` nothing is written.
    """
    setup, named = work.setup, read_variants(variant)
    if runs:
        unused = ("runs", "boards") if setup["boards"] == "a" else ("runs",)
        _refuse(
            {*setup.given, *["resume"] * work.resumed}.difference(unused),
            "does not go with stored runs, whose games are played already",
        )
        return _of_runs(work, runs)
    if not retune:
        _refuse(setup.options.keys() & {"tunings", "tuning_games"}, "needs --retune")
    target = None if precision is None else read_precision(precision)
    stop = Stop(read_games(games) if games is not None else None if target else GAMES, target)
    base = setup.match(rules=options.text_list(baseline, "--baseline"), set=None)
    files, sets = options.text_list(setup["rules"], "--rules"), options.assignments(setup["set"])
    variants = {
        name: setup.match(rules=files + own.files, set=sets + own.sets)
        for name, own in (named or {"variant": Variant([], [])}).items()
    }
    practice = retuning.TUNING_GAMES if tuning_games is None else tuning_games
    effort = read_effort(base.entrants, tunings, practice) if retune else None
    if isinstance(variant, Mapping):  # on the command line, a name ends at ":" or "="
        names = (re.sub("[:=]", " ", name) for name in named)
        texts = zip(names, named.values(), strict=True)
        setup.options["variant"] = [f"{name}:{text}" for name, own in texts for text in own.files + own.sets]
    work.begin(base, list(variants.values()), stop, effort)
    outcome = _play(work, base, variants, stop, effort)
    return _answer(outcome, about(work.describe(base), outcome.games), work.folder)


def _play(
    work: Workspace, base: Match, variants: Mapping[str, Match], stop: Stop, effort: Effort | None
) -> Outcome:
    matches, notes = [base, *variants.values()], []
    tables = play_pairs(work, matches, stop)
    games = games_in(tables[0])
    arms = [
        Arm(name, rule_differences(base.rulebook, match.rulebook), _uncounted(table))
        for (name, match), table in zip(variants.items(), tables, strict=True)
    ]
    solo = any(entrant.chronobot for entrant in base.entrants)
    unadapted = {name: [table] for name, table in zip(variants, tables, strict=True)}
    boards = [standings.scoreboard(unadapted, (solo, solo))]
    if effort:
        rounds, changed = retuning.adapted_rounds(work, matches, effort, games)
        arms = [replace(arm, adapted=over_tunings(each)) for arm, each in zip(arms, rounds, strict=True)]
        boards.append(standings.scoreboard(dict(zip(variants, rounds, strict=True)), (solo, solo)))
        notes.append(_tuning_note(effort, changed, len(matches)))
    if stop.precision and (note := precision_note(arms, stop.precision)):
        notes.append(note)
    fair = None if solo else 1 / base.players
    played = f"{games:,} games of each arm, seed {base.seed}"
    return Outcome(
        arms, boards, played, rules_text(base.rulebook.changes()), fair, True, notes + match_caveats(*matches)
    )


def _uncounted(effects: pd.DataFrame) -> pd.DataFrame:
    return effects.drop(columns=COUNTS, errors="ignore")


def _refuse(names: Iterable[str], reason: str) -> None:
    for name in sorted(names):
        raise BadInput(f"--{name.replace('_', '-')} {reason}")


def _tuning_note(effort: Effort, changed: int, arms: int) -> str:
    text = (
        f"The players adapted to each arm, the baseline too, in {effort.tunings} independent tunings of "
        f"{effort.games:,} games, and the intervals include their spread. "
    )
    return text + changed_text(changed, effort.tunings * arms)


def _of_runs(work: Workspace, given: Sequence[Run | str | os.PathLike[str]]) -> Answer:
    for run in given:
        if isinstance(run, str) and (run.endswith(".toml") or "=" in run) and not os.path.isdir(run):
            option = "--rules" if run.endswith(".toml") else "--set"
            raise BadInput(f"{run} is not the folder of a run: did you mean {option} {run}?")
    if len(given) != 2:
        raise BadInput(f"compare takes two stored runs, the baseline and then the variant, not {len(given)}")
    first, second = runs = [run if isinstance(run, Run) else open_run(run) for run in given]
    reason, counts = why_not_paired(first, second), [run.games_played for run in runs]
    played = f"{min(counts):,} games of each run, seed {first.info['seed']}"
    played = f"{counts[0]:,} games against {counts[1]:,}" if reason else played
    facts = {
        arm: f"{run.folder or 'In memory'}: {run.info['command']}"
        for arm, run in zip(("Baseline", "Variant"), runs, strict=True)
    }
    work.open()
    effects = stored_effects(first, second)
    arm = Arm("variant", rule_differences(first.rulebook, second.rulebook), _uncounted(effects))
    boards = [standings.scoreboard({arm.name: [effects]}, (is_solo(first), is_solo(second)))]
    notes = cautions(*runs) + caveats(first.info, second.info)
    outcome = Outcome([arm], boards, played, rules_text(first.info["rule_changes"]), None, not reason, notes)
    return _answer(outcome, Section("About", [belief(first.info), Facts(facts)]), work.folder)


def _answer(outcome: Outcome, last: Section, folder: Path | None) -> Answer:
    tables = {"effects": outcome.table(), "scoreboard": outcome.scoreboards[-1]}
    if outcome.arms[0].adapted is not None:
        tables["effects_before_adapting"] = outcome.table(before_adapting=True)
        tables["scoreboard_before_adapting"] = outcome.scoreboards[0]
    report = folder and write_folder(
        folder, tables, "What if the rules change?", outcome.games, [*page.sections(outcome), last]
    )
    return Answer(summary(outcome), tables, report)

"""`anasim compare`: what moves when the rules change, or between two stored runs."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from analysis.commands.compare import page, retuning
from analysis.commands.compare.outcome import Arm, Outcome, precision_note, summary
from analysis.commands.compare.pairing import games_in, play_pairs
from analysis.commands.compare.stored import cautions, stored_effects, why_not_paired
from analysis.commands.compare.variants import Variant, Variants, read_variants, rule_differences
from analysis.commands.run.command import Run, open_run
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

    `variant` also takes a dict from names to a file, a list, or a dict of changes. The table is
    `effects.csv`. Without `out` nothing is written.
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
    effort = retuning.read_effort(base, tunings, tuning_games) if retune else None
    if isinstance(variant, Mapping):  # on the command line, a name ends at ":" or "="
        names = (re.sub("[:=]", " ", name) for name in named)
        texts = zip(names, named.values(), strict=True)
        setup.options["variant"] = [f"{name}:{text}" for name, own in texts for text in own.files + own.sets]
    work.begin(base, list(variants.values()), stop, effort)
    outcome = _play(work, base, variants, stop, effort)
    return _answer(outcome, about(work.describe(base), outcome.games), work.folder)


def _play(
    work: Workspace, base: Match, variants: Mapping[str, Match], stop: Stop, effort: retuning.Effort | None
) -> Outcome:
    matches, notes = [base, *variants.values()], []
    tables = play_pairs(work, matches, stop)
    games = games_in(tables[0])
    arms = [
        Arm(name, rule_differences(base.rulebook, match.rulebook), table)
        for (name, match), table in zip(variants.items(), tables, strict=True)
    ]
    if effort:
        tables, changed = retuning.adapted_effects(work, matches, effort, games)
        arms = [replace(arm, adapted=table) for arm, table in zip(arms, tables, strict=True)]
        notes.append(_tuning_note(effort, changed, len(matches)))
    if stop.precision and (note := precision_note(arms, stop.precision)):
        notes.append(note)
    fair = None if any(entrant.chronobot for entrant in base.entrants) else 1 / base.players
    played = f"{games:,} games of each arm, seed {base.seed}"
    return Outcome(
        arms, played, rules_text(base.rulebook.changes()), fair, notes=notes + match_caveats(*matches)
    )


def _refuse(names: Iterable[str], reason: str) -> None:
    for name in sorted(names):
        raise BadInput(f"--{name.replace('_', '-')} {reason}")


def _tuning_note(effort: retuning.Effort, changed: int, arms: int) -> str:
    text = (
        f"The players adapted to each arm, the baseline too, in {effort.tunings} independent tunings of "
        f"{effort.games:,} games, and the intervals include their spread. "
    )
    if not changed:
        return text + "No tuning found better weights, so nobody played differently: try more --tuning-games."
    return text + f"{changed} of the {effort.tunings * arms} tunings changed how the players play."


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
    arm = Arm("variant", rule_differences(first.rulebook, second.rulebook), stored_effects(first, second))
    notes = cautions(*runs) + caveats(first.info, second.info)
    outcome = Outcome([arm], played, rules_text(first.info["rule_changes"]), None, not reason, notes)
    return _answer(outcome, Section("About", [belief(first.info), Facts(facts)]), work.folder)


def _answer(outcome: Outcome, last: Section, folder: Path | None) -> Answer:
    tables = {"effects": outcome.table()}
    if outcome.arms[0].adapted is not None:
        tables["effects_before_adapting"] = outcome.table(before_adapting=True)
    report = folder and write_folder(
        folder, tables, "What if the rules change?", outcome.games, [*page.sections(outcome), last]
    )
    return Answer(summary(outcome), tables, report)

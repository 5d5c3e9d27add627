"""`anasim compare`: what moves when the rules change, or between two stored runs."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from analysis.commands.compare import page as compare_page
from analysis.commands.compare import retuning as adapting
from analysis.commands.compare.outcome import Arm, Outcome, precision_note, summary
from analysis.commands.compare.pairing import games_in, play_pairs
from analysis.commands.compare.stored import cautions, stored_effects, why_not_paired
from analysis.commands.whatif.answer import (
    Answer,
    Out,
    about,
    as_lists,
    command_for,
    optional_folder,
    read_games,
    rules_text,
    write_folder,
)
from analysis.commands.whatif.variants import Variant, Variants, read_variants, rule_differences
from analysis.engine import options
from analysis.engine.executor import Jobs, OnProgress, workforce
from analysis.engine.options import Changes, Files, Names, Number
from analysis.engine.stopping import read_precision
from analysis.pages.about import belief
from analysis.pages.caveats import caveats, match_caveats
from analysis.pages.model import Facts, Section
from analysis.runs.stored_run import Run, open_run
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput

GAMES = 200_000


def compare(
    *runs: Run | str | os.PathLike[str],
    games: Number | None = None,
    precision: str | float | None = None,
    baseline: Files = None,
    variant: Variants = None,
    rules: Files = None,
    set: Changes = None,
    retune: bool = False,
    tunings: Number | None = None,
    tuning_games: Number | None = None,
    players: Number | None = None,
    seed: Number | None = None,
    strategy: Files = None,
    paths: Names = None,
    leaders: Names = None,
    boards: str = "a",
    jobs: Number | None = None,
    scheduler: str | None = None,
    out: Out = None,
    progress: bool | OnProgress = False,
) -> Answer:
    """Play a baseline and its variants on the same seeds, or read two `runs`, and tell what moved.

    The options are those of `anasim compare`. `variant` also takes a dict from names to a file, a list, or
    a dict of changes. The table is `effects.csv`. Without `out` nothing is written.
    """
    given, named = as_lists(strategy, rules, set), read_variants(variant)
    baselines = options.text_list(baseline, "--baseline")
    tuning = {"tunings": tunings, "tuning-games": tuning_games}
    if runs:
        numbers = {"games": games, "precision": precision, "players": players, "seed": seed, **tuning}
        others = {"baseline": baselines, "variant": named, "paths": paths, "leaders": leaders, **given}
        others |= {"retune": retune, "boards": boards != "a"}
        chosen = numbers | {name: value for name, value in others.items() if value}
        _refuse(chosen, "does not go with stored runs, whose games are played already")
        return _of_runs(runs, out)
    if not retune:
        _refuse(tuning, "needs --retune")
    target = None if precision is None else read_precision(precision)
    count = read_games(games) if games is not None else None if target else GAMES
    match_under = partial(
        options.make_match,
        players=players,
        seed=options.pick_seed(seed),
        strategy=given["strategy"],
        paths=options.text_list(paths, "--paths"),
        leaders=options.text_list(leaders, "--leaders"),
        boards=boards,
    )
    base = match_under(rules=baselines)
    variants = {
        name: match_under(rules=given["rules"] + own.files, set=given["set"] + own.sets)
        for name, own in (named or {"variant": Variant([], [])}).items()
    }
    effort = adapting.read_effort(base, tunings, tuning_games) if retune else None

    with optional_folder(out) as folder:
        with workforce(jobs, scheduler) as workers:
            outcome = _play(base, variants, count, target, effort, workers, progress)
        words = ["compare", *(word for file in baselines for word in ("--baseline", file))]
        words += [f"--variant={name}:{text}" for name, own in named.items() for text in own.files + own.sets]
        if effort:
            words += ["--retune", "--tunings", str(effort.tunings), "--tuning-games", str(effort.games)]
        command = command_for(words, base, games_in(outcome.arms[0].unadapted), given)
        return _answer(outcome, about(base, command, outcome.games), folder)


def _play(
    base: Match,
    variants: Mapping[str, Match],
    games: int | None,
    precision: float | None,
    effort: adapting.Effort | None,
    jobs: Jobs,
    progress: bool | OnProgress,
) -> Outcome:
    matches, notes = [base, *variants.values()], []
    tables = play_pairs(base, matches[1:], games, jobs, progress, precision)
    games = games_in(tables[0])
    arms = [
        Arm(name, rule_differences(base.rulebook, match.rulebook), table)
        for (name, match), table in zip(variants.items(), tables, strict=True)
    ]
    if effort:
        tables, changed = adapting.adapted_effects(matches, effort, games, jobs, progress)
        arms = [replace(arm, adapted=table) for arm, table in zip(arms, tables, strict=True)]
        notes.append(_tuning_note(effort, changed, len(matches)))
    if precision and (note := precision_note(arms, precision)):
        notes.append(note)
    fair = None if any(entrant.chronobot for entrant in base.entrants) else 1 / base.players
    played = f"{games:,} games of each arm, seed {base.seed}"
    return Outcome(
        arms, played, rules_text(base.rulebook.changes()), fair, notes=notes + match_caveats(*matches)
    )


def _refuse(given: Mapping[str, object], reason: str) -> None:
    for name, value in given.items():
        if value is not None:
            raise BadInput(f"--{name} {reason}")


def _tuning_note(effort: adapting.Effort, changed: int, arms: int) -> str:
    text = (
        f"The players adapted to each arm, the baseline too, in {effort.tunings} independent tunings of "
        f"{effort.games:,} games, and the intervals include their spread. "
    )
    if not changed:
        return text + "No tuning found better weights, so nobody played differently: try more --tuning-games."
    return text + f"{changed} of the {effort.tunings * arms} tunings changed how the players play."


def _of_runs(given: Sequence[Run | str | os.PathLike[str]], out: Out) -> Answer:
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
    with optional_folder(out) as folder:
        arm = Arm("variant", rule_differences(first.rulebook, second.rulebook), stored_effects(first, second))
        notes = cautions(*runs) + caveats(first.info, second.info)
        outcome = Outcome([arm], played, rules_text(first.info["rule_changes"]), None, not reason, notes)
        return _answer(outcome, Section("About", [belief(first.info), Facts(facts)]), folder)


def _answer(outcome: Outcome, last: Section, folder: Path | None) -> Answer:
    tables = {"effects": outcome.table()}
    if outcome.arms[0].adapted is not None:
        tables["effects_before_adapting"] = outcome.table(before_adapting=True)
    report = folder and write_folder(
        folder, tables, "What if the rules change?", outcome.games, [*compare_page.sections(outcome), last]
    )
    return Answer(tables["effects"], summary(outcome), report)

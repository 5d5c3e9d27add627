"""Playing the full report's games. Its plain runs are stored under `runs/`, and the rest is summed up."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.commands.adapting import adapt
from analysis.commands.effects.worth import measure_worth
from analysis.commands.full_report import plan as p
from analysis.commands.full_report.plan import Plan
from analysis.commands.patching.remedies import find_remedies
from analysis.commands.report.comparisons import compare
from analysis.commands.report.findings import main_subjects
from analysis.commands.report.gathering import gather
from analysis.commands.report.groups import group_rates
from analysis.commands.report.threshold import MAIN_FINDINGS
from analysis.commands.risk.study import study_risk
from analysis.commands.run.command import Run, run_match
from analysis.engine import options, watching
from analysis.engine.collecting import Experiment, Played, collect
from analysis.engine.executor import Jobs, play
from analysis.engine.setup import Setup
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.wins import win_rates
from analysis.pages.words import counted
from simcore.anachrony.driving.family import SUBJECT, with_subject
from simcore.anachrony.driving.match import Match
from simcore.files import write_files
from simcore.runtime.folders import lock_folder
from strategies.recipes.files import recipe_text
from strategies.recipes.recipe import Recipe

STYLES = "mixed styles"
SCATTER = 0.2  # tuning starts from the main player's weights, each about this share off

# The numbers of the runs, which set their seeds. Those of fewer players come before.
_CHALLENGE, _TUNING, _TUNED, _STYLES = 5, 10, 20, 30
_CHECKS = {p.NOVICE: 3, options.DEFAULT_STRATEGY: 6} | dict.fromkeys(p.LEARNED, 7)
_FURTHER = {"expert": 8, "expert-2": 9}
_SLOW = {p.SEARCH: 4, p.MASTER: 40}
_PROBE_SECONDS, _PROBE_GAMES = 2, 8
_OVERHEAD, _PAGE_SECONDS = 1.15, 30  # summing up beside the playing, and drawing


@dataclass(frozen=True)
class Level:
    """Four players of another skill."""

    name: str
    games: int
    judged: pd.DataFrame  # from `compare`
    rates: pd.DataFrame  # from `group_rates`
    strength: list[pd.DataFrame]  # each of its strategies' win rate against three main players


@dataclass(frozen=True)
class Study:
    runs: dict[int, Run]  # by number of players, as is the next
    tables: dict[int, Tables]
    worth: Tables
    risk: dict[str, pd.DataFrame]
    levels: list[Level]


@dataclass(frozen=True)
class Player:
    plan: Plan
    work: Workspace
    folder: Path

    def study(self) -> Study:
        """All but the slow players and the edits."""
        plan = self.plan
        watching.stage("Playing with 4, 3 and 2 players")
        runs = {
            players: self._run(p.run_name(players), plan.matches[players], plan.share(share), [plan.strategy])
            for players, share in p.RUNS.items()
        }
        tables: dict[int, Tables] = {players: gather(run) for players, run in runs.items()}
        watching.stage("Measuring what each card is worth")
        worth = measure_worth(self.work, plan.trial)
        risk = study_risk(self.work, plan.risks)
        watching.stage("Trying the findings with other players")
        levels = [self._level(name, [[name]], _CHECKS[name], [name]) for name in plan.checks]
        if plan.mixes:
            levels.append(self._level(STYLES, plan.mixes, _STYLES, plan.styles))
        for number in range(1, plan.tuned_players + 1):
            file = str(self._tuned(number))
            levels.append(self._level(f"tuned-{number}", [[file]], _TUNED + number, [file]))
        levels += [self._level(name, [[name]], _FURTHER[name], []) for name in plan.further]
        return Study(runs, tables, worth, risk, levels)

    def remedies(self, study: Study) -> pd.DataFrame:
        """Tested edits for the main findings.

        They are picked with no threshold, since a resume may give another and must reach the same steps.
        """
        tables, games = study.tables[p.SEATS], self.plan.edit_games
        groups = main_subjects(compare(tables, 0), tables) if games else []
        watching.stage("Looking for edits")
        self.work.skip((MAIN_FINDINGS - len(groups)) * games)
        return find_remedies(self.work, self.plan.main, groups, games)

    def slow_level(self, name: str) -> Level:
        return self._level(name, [[name]], _SLOW[name], [], p.SLOW)

    def _run(self, name: str, match: Match, games: int, strategy: Sequence[str]) -> Run:
        (out := self.folder / p.RUNS_FOLDER / name).mkdir(parents=True, exist_ok=True)
        setup = Setup(options=self.work.setup.options | {"strategy": strategy})
        with lock_folder(out):
            return run_match(self.work, match, Stop(games), out, setup)

    def _level(
        self, name: str, tables: list[list[str]], number: int, members: list[str], share: float = p.LEVEL
    ) -> Level:
        games = self.plan.share(share / len(tables))
        runs = [
            self._run(
                name.replace(" ", "-") + f"-{place + 1}" * (len(tables) > 1),
                self.plan.seated(strategies, number + place),
                games,
                strategies,
            )
            for place, strategies in enumerate(tables)
        ]
        found, strength = gather(*runs), [self._strength(member) for member in members]
        return Level(
            name, games * len(runs), compare(found, self.plan.threshold), group_rates(found), strength
        )

    def _strength(self, strategy: str) -> pd.DataFrame:
        seated = self.plan.seated([strategy], _CHALLENGE)
        match = with_subject(replace(self.plan.main, seed=seated.seed), seated.entrants[SUBJECT])

        def measure(totals: Totals, played: Played) -> None:
            totals.add("wins", win_rates, played.own, "strategy")

        wins = collect(self.work, [Experiment([match], self.plan.share(p.CHALLENGE), measure)])[""]["wins"]
        return wins.astype({"strategy": str}).drop(columns=["fair", "p_value"])

    def _tuned(self, number: int) -> Path:
        name = f"strategies/tuned-{number}.toml"
        write_files(self.folder, {name: self.work.once(lambda: self._tune(number), self.plan.tuning_games)})
        return self.folder / name

    def _tune(self, number: int) -> str:
        """Tune from scattered weights: from the main player's own, tuning might return them as they are."""
        plan, played = self.plan, []
        seed, main = plan.seed_of(_TUNING + number), Recipe.from_spec(dict(plan.player.spec))
        chance = np.random.default_rng(seed)
        weights = {
            name: (np.array(weight) * chance.uniform(1 - SCATTER, 1 + SCATTER)).round(3).tolist()
            for name, weight in main.weights.items()
        }
        start = replace(main, weights=weights, description=f"Tuned from scattered weights of {main.name}")

        def advance(games: int) -> None:
            played.append(games)
            self.work.advance(games)

        recipe = adapt(
            start, plan.main, plan.tuning_games, seed=seed, jobs=self.work.jobs, on_progress=advance
        )
        self.work.advance(plan.tuning_games - sum(played))
        return recipe_text(recipe)


def time_needed(plan: Plan, jobs: Jobs) -> str:
    """In words, from a few seconds of play."""
    seconds = _PAGE_SECONDS + _OVERHEAD * _seconds_for(plan.main, plan.quick_games, jobs)
    for name in plan.slow:
        seconds += _seconds_for(plan.seated([name], _SLOW[name]), plan.share(p.SLOW), jobs)
    minutes = max(round(seconds / 60), 1)
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")


def _seconds_for(match: Match, games: int, jobs: Jobs) -> float:
    with closing(play(match, 0, max(games // 20, 1), jobs)) as pieces:
        began, played = time.monotonic(), 0
        for piece in pieces:
            played += len(piece.games)
            if (spent := time.monotonic() - began) > _PROBE_SECONDS and played >= _PROBE_GAMES:
                break
    return games * spent / played

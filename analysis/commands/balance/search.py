"""The stages of `balance`: measure, survey at random, refine the best patches, and confirm a few."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from analysis.commands.adapting import adapted_specs, can_adapt, with_specs
from analysis.commands.balance.annealing import Groups
from analysis.commands.balance.budget import Budget
from analysis.commands.balance.ownership import owner_of
from analysis.commands.balance.surrogate import Owners, Surrogate, Trial
from analysis.commands.patching.gaps import Gap, largest_gap
from analysis.commands.patching.levers import Lever, Patch, patched
from analysis.commands.patching.scoreboard import Scoreboard, Sums
from analysis.commands.tune.search import FEWEST_GAMES
from analysis.engine import watching
from analysis.engine.executor import Assignment, play, play_many
from analysis.engine.workspace import Workspace
from simcore.anachrony.driving.match import Entrant, Match
from strategies.recipes.recipe import is_learned

# Where each stage ends, as a share of the budget. The rest is time to write the page.
BASELINE, SURVEY, REFINING, CONFIRMING, RETUNING, RETUNED, STYLES = 0.04, 0.33, 0.6, 0.75, 0.85, 0.92, 0.98
ROUNDS, SIZES = 12, 6  # the most of refining, and of patch in each round
OPEN_ROUNDS = 2  # after these, a smaller patch is tried only if it may be even
THOROUGH = 100  # games of each random patch, for each further round. Below it, the search is a plain one.
SURVEY_PATCHES, SURVEY_GAMES = 600, (8, 4000)  # patches to aim for, and the fewest and most games of each
SURVEY_EDITS, THOROUGH_EDITS = 24, 12  # in a random patch, on average
MARGIN = 2.0  # standard errors that count against a patch when it is picked
HOPELESS = 4  # times the tolerance: the gap from which a patch of that size is not refined further
WORTH_AN_EDIT = 0.001  # of win rate
TUNING_PACE, LEARNING_PACE = 0.7, 0.25  # games a second, as shares of those of plain play
MAIN, AFTER_RETUNING = "main", "retuned"

_STAGE_GAMES = 1 << 44  # each stage has its own game numbers, which no run and no tuning has


@dataclass(frozen=True)
class Question:
    matches: Sequence[Match]  # one for each number of players
    styles: Sequence[Entrant]
    levers: Sequence[Lever]
    even: Sequence[str]  # kinds of group
    tolerance: float
    edits: int

    @property
    def players(self) -> list[int]:
        return [match.players for match in self.matches]

    def under(self, patch: Patch) -> list[Match] | None:
        rulebook = patched(self.matches[0].rulebook, patch, self.players)
        return [replace(match, rulebook=rulebook) for match in self.matches] if rulebook else None


@dataclass(frozen=True)
class Answer:
    patches: list[Patch]  # the empty one first, then from fewest edits to most even
    sums: dict[str, list[Sums]]  # by who played, for each patch, in the confirming games
    limit: float  # the gap that the regression expects to remain with any number of edits
    games: int


class Search:
    """All that has been played is in the checkpoint's state, so each stage goes on from where it stopped."""

    def __init__(self, question: Question, budget: Budget, work: Workspace) -> None:
        self.question, self.budget, self.work = question, budget, work
        self.board = Scoreboard(question.matches[0].rulebook, question.players)
        self.state: dict[str, Any] = {"played": 0, "seconds": 0.0, "stages": {}} | work.state

    def run(self) -> Answer:
        question, budget = self.question, self.budget
        for style in (None, *question.styles):  # compiling is no part of the budget
            play(_styled(question.matches, style)[0], 0, 0, self.work.jobs).close()
        budget.start(self.state["played"], self.state["seconds"])
        watching.stage("Measuring the game as it is")
        [baseline] = self._measure("baseline", 0, BASELINE, [question.matches])
        if "patches" not in self.state:
            even = self.gap(baseline).high <= question.tolerance
            patches, limit = ([], 0.0) if even else self._find(baseline)
            self._save(patches=[{}, *patches], limit=limit)
        arms = [question.under(patch) or [] for patch in self.state["patches"]]
        watching.stage("Confirming on fresh games")
        sums = {MAIN: self._measure("confirming", REFINING, CONFIRMING, arms)}
        watching.stage("Letting the players adapt to each patch")
        if retuned := self._retune(arms):
            sums[AFTER_RETUNING] = self._measure("retuned", RETUNING, RETUNED, retuned)
        watching.stage("Confirming with other players")
        marks = np.linspace(RETUNED, STYLES, len(question.styles) + 1)
        for place, style in enumerate(question.styles):
            styled = [_styled(arm, style) for arm in arms]
            sums[f"style {place}"] = self._measure(f"style {place}", marks[place], marks[place + 1], styled)
        budget.show(1)
        helping = self._helping(sums[MAIN])
        sums = {who: [played[place] for place in helping] for who, played in sums.items()}
        patches = [self.state["patches"][place] for place in helping]
        return Answer(patches, sums, self.state["limit"], budget.played)

    def _helping(self, confirmed: Sequence[Sums]) -> list[int]:
        """The places of the empty patch and of those that beat it: surely, if the search was thorough."""
        before, *gaps = map(self.gap, confirmed)
        bar = max(before.low, self.question.tolerance) if self._thorough else before.size
        return [0, *(place for place, gap in enumerate(gaps, 1) if gap.size < min(bar, before.size))]

    def gap(self, sums: Sums) -> Gap:
        return largest_gap(self.board, sums, self.question.even)

    @property
    def _thorough(self) -> int:
        """How many times THOROUGH the games of each random patch are."""
        return self.state["stages"].get("survey", {"games": 0})["games"] // THOROUGH

    def _save(self, **news: Any) -> None:
        self.state |= news | {"played": self.budget.played, "seconds": self.budget.elapsed}
        self.work.save(self.state)

    def _stage(self, name: str, **start: Any) -> tuple[dict[str, Any], int]:
        """A stage's record, and the number of its first game."""
        stages = self.state["stages"]
        return stages.setdefault(name, {"done": 0, **start}), (1 + list(stages).index(name)) * _STAGE_GAMES

    def _play(self, arms: Sequence[tuple[Sequence[Match], int]], games: int) -> list[Sums]:
        """So many games of each arm's matches, from the arm's first game."""
        assignments = [Assignment(match, first, games) for matches, first in arms for match in matches]
        with closing(play_many(assignments, self.work.jobs, self.budget.count)) as played:
            return [
                sum((self.board.count(m.players, next(played).players) for m in matches), self.board.empty())
                for matches, _ in arms
            ]

    def _measure(self, name: str, begin: float, end: float, arms: Sequence[Sequence[Match]]) -> list[Sums]:
        """Play all arms on the same deals."""
        stage, first = self._stage(name)
        stage.setdefault("sums", [self.board.empty().tolist()] * len(arms))
        if not stage.get("over"):
            for games in self.budget.slices(begin, end, stage["done"], sum(map(len, arms))):
                sums = self._play([(arm, first + stage["done"]) for arm in arms], games)
                stage |= {"done": stage["done"] + games, "sums": np.add(stage["sums"], sums).tolist()}
                self._save()
            stage["over"] = True
        return list(np.array(stage["sums"]))

    def _survey(self) -> list[Trial]:
        """Random patches of many edits each, so that every game tells about many keys."""
        question, budget = self.question, self.budget
        expected = min(budget.games, budget.speed * budget.seconds)
        each = (SURVEY - BASELINE) * expected / SURVEY_PATCHES / len(question.matches)
        stage, first = self._stage("survey", games=int(np.clip(each, *SURVEY_GAMES)), trials=[])
        games = stage["games"]
        for count in budget.slices(BASELINE, SURVEY, stage["done"], games * len(question.matches)):
            numbers = range(stage["done"], stage["done"] + count)
            patches, arms = zip(*map(self._random_patch, numbers), strict=True)
            sums = self._play([(arm, first + k * games) for arm, k in zip(arms, numbers, strict=True)], games)
            stage["trials"] += [[patch, own.tolist()] for patch, own in zip(patches, sums, strict=True)]
            stage["done"] += count
            self._save()
        return [Trial(patch, np.array(sums), True) for patch, sums in stage["trials"]]

    def _random_patch(self, number: int) -> tuple[Patch, list[Match]]:
        levers = self.question.levers
        chance = np.random.default_rng([self.question.matches[0].seed, number])
        share = min(0.7, (THOROUGH_EDITS if self._thorough else SURVEY_EDITS) / len(levers))
        patch = {lever.key: int(chance.choice(lever.values)) for lever in levers if chance.random() < share}
        while not (matches := self.question.under(patch)):  # some values do not go together
            del patch[list(patch)[chance.integers(len(patch))]]
        return patch, matches

    def _find(self, baseline: Sums) -> tuple[list[Patch], float]:
        """The patches to confirm, and the gap that no number of edits is expected to close."""
        question, kinds = self.question, self.board.groups["kind"]
        watching.stage("Trying random patches")
        trials = [Trial({}, baseline, False), *self._survey()]
        met = _met(trials)
        even = kinds.isin(question.even).to_numpy() & met
        watched = (kinds == "conditions").to_numpy() & met & ~even
        rounds = min(3 + self._thorough, ROUNDS) if self._thorough else 2
        watching.stage("Refining the best patches")
        marks = np.linspace(SURVEY, REFINING, rounds + 1)
        for turn in range(rounds):
            name = f"round {turn}"
            if name not in self.state["stages"]:
                if turn < rounds - 1:
                    self._stage(name, patches=self._propose(trials, even, watched, turn < OPEN_ROUNDS))
                else:  # only the leaders play on, so that no new patch can win by luck
                    self._stage(name, patches=self._shortlist(trials, even))
            if patches := self.state["stages"][name]["patches"]:
                arms = [question.under(patch) or [] for patch in patches]
                played = self._measure(name, marks[turn], marks[turn + 1], arms)
                for patch, sums in zip(patches, played, strict=True):
                    trials = _with_games(trials, patch, sums)
        shortlist = self._shortlist(trials, even)
        centre = shortlist[-1] if shortlist and self._thorough else {}
        return shortlist, self._fit(trials, centre).least_gap(even)

    def _propose(self, trials: Sequence[Trial], even: Groups, watched: Groups, every: bool) -> list[Patch]:
        """A patch of each size, for as long as more edits help. Each sets out from the best one so far."""
        question, front = self.question, self._front(trials, even)
        patches: list[Patch] = []
        for size in sorted({int(size) for size in np.linspace(1, question.edits, SIZES)}):
            gap, centre = [(gap, patch) for gap, patch in front if len(patch) <= size][-1]
            wanted = every or size == question.edits
            if not wanted and gap > HOPELESS * question.tolerance:
                continue
            model = self._fit(trials, centre)
            patch = model.best_patch(size, even, watched)
            enough = model.expected_gap(patch, even) <= question.tolerance
            patches += [patch] * (wanted or enough)
            if len(patch) < size - 1 and (enough or not self._thorough):
                break
        return _distinct([patch for patch in patches if patch and question.under(patch)])

    def _fit(self, trials: Sequence[Trial], centre: Patch) -> Surrogate:
        question, groups = self.question, self.board.groups
        first_seat = (groups["group"] == "Seat 1").argmax()
        games = np.array([trial.sums[first_seat, 0] for trial in trials])
        of_levers = [owner_of(question.matches[0].rulebook, lever.key) for lever in question.levers]
        owners = Owners(of_levers, groups[_met(trials)]) if self._thorough else None
        return Surrogate(question.levers, trials, games, self.board.fair, centre, owners)

    def _front(self, trials: Sequence[Trial], even: Groups) -> list[tuple[float, Patch]]:
        """The patches played that beat all with fewer edits, with their gaps. The first is the empty one."""
        model, scored = self._fit(trials, {}), []
        for place, trial in enumerate(trials):
            if not trial.surveyed:
                gaps, error = model.gaps(place)
                scored.append((len(trial.patch), abs(gaps[even]).max() + MARGIN * error, place))
        front: list[tuple[float, Patch]] = []
        for edits, gap, place in sorted(scored):
            if not front or (edits > len(front[-1][1]) and gap < front[-1][0] - WORTH_AN_EDIT):
                front.append((gap, trials[place].patch))
        return front

    def _shortlist(self, trials: Sequence[Trial], even: Groups) -> list[Patch]:
        """Of the front: the smallest patch, the first that is even, and the best."""
        front = self._front(trials, even)
        patches = [patch for _, patch in front[1:]]
        enough = [patch for gap, patch in front[1:] if gap <= self.question.tolerance]
        middle = enough[:1] if len(enough) > 1 else patches[-2:-1]
        return _distinct([*patches[:1], *middle, *patches[-1:]])

    def _retune(self, arms: Sequence[Sequence[Match]]) -> list[list[Match]]:
        """Each arm with players adapted to it, all with the same effort. Empty if they cannot be."""
        budget, matches = self.budget, [match for arm in arms for match in arm]
        tunable = len({entrant.name for entrant in matches[0].entrants if can_adapt(entrant)})
        if not tunable:
            return []
        learns = any(is_learned(entrant.spec) for entrant in matches[0].entrants)
        speed = budget.speed * (LEARNING_PACE if learns else TUNING_PACE)
        games = min((RETUNING - CONFIRMING) * budget.games, budget.seconds_until(RETUNING) * speed)
        stage, _ = self._stage("retuning", games=int(games / len(matches)), specs=[])
        if stage["games"] < FEWEST_GAMES * tunable:
            return []
        for match in matches[len(stage["specs"]) :]:
            stage["specs"].append(adapted_specs(self.work, match, stage["games"], None, budget.count))
            self._save()
        specs = iter(stage["specs"])
        return [[with_specs(self.work, match, next(specs)) for match in arm] for arm in arms]


def _met(trials: Sequence[Trial]) -> Groups:
    return np.sum([trial.sums[:, 0] for trial in trials], axis=0) > 0


def _distinct(patches: Sequence[Patch]) -> list[Patch]:
    return [patch for place, patch in enumerate(patches) if patch not in patches[:place]]


def _with_games(trials: list[Trial], patch: Patch, sums: Sums) -> list[Trial]:
    earlier = [trial for trial in trials if not trial.surveyed and trial.patch == patch]
    others = [trial for trial in trials if trial.surveyed or trial.patch != patch]
    return [*others, Trial(patch, sum((trial.sums for trial in earlier), sums), False)]


def _styled(matches: Sequence[Match], style: Entrant | None) -> list[Match]:
    return [replace(match, entrants=(style,) * match.players) if style else match for match in matches]

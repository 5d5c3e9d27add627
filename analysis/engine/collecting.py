"""`collect`: play arms on the same seeds, add up what is measured, and stop by a rule. It can be resumed."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analysis.engine.executor import Assignment, in_python, play_many
from analysis.engine.options import MAX_GAMES, check_subject
from analysis.engine.stopping import Stop, percent
from analysis.engine.workspace import Workspace
from analysis.estimates.saving import copied, from_plain, to_plain
from analysis.estimates.sums import Tables, Totals
from simcore.anachrony.driving.family import SUBJECT, Branch, Family, with_subject
from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.results import Results
from simcore.anachrony.driving.tables import to_tables
from simcore.runtime.chunker import CHUNK_GAMES
from strategies.recipes.recipe import is_slow

# An interrupt loses the chunk in hand, so slow players get small ones.
_PYTHON_CHUNK, _SLOW_CHUNK = 512, 16
_CHUNKS_AHEAD = 16  # asked for at once, so that games go on while a chunk is measured


class Played:
    """Some consecutive games of one arm, as a run's tables."""

    def __init__(self, tables: Mapping[str, pa.Table]) -> None:
        self._tables = tables
        self._earlier: dict[int, Played] = {}

    @cached_property
    def games(self) -> pd.DataFrame:
        return self._tables["games"].to_pandas()

    @cached_property
    def players(self) -> pd.DataFrame:
        return self._tables["players"].to_pandas()

    @cached_property
    def builds(self) -> pd.DataFrame:
        return self._tables["builds"].to_pandas()

    @property
    def moves(self) -> pa.Table:
        """Only if the match keeps them."""
        return self._tables["moves"]

    @cached_property
    def own(self) -> pd.DataFrame:
        """The rows of the player whom the arms change. They line up with `games`, and with other arms'."""
        return self._tables["players"].filter(pc.field("entrant") == SUBJECT).to_pandas()

    def of_players(self, columns: Sequence[str]) -> pd.DataFrame:
        """Some columns of `players`, which is quicker than all."""
        return self._tables["players"].select(columns).to_pandas()

    def before(self, game: int) -> "Played":
        if self._tables["games"]["game"][-1].as_py() < game:
            return self
        if game not in self._earlier:  # many experiments may stop at the same game
            early = pc.field("game") < game
            self._earlier[game] = Played({name: table.filter(early) for name, table in self._tables.items()})
        return self._earlier[game]


class Branched(NamedTuple):
    """Some consecutive games of a branch, of which only the subject's deal and result are known."""

    own: pd.DataFrame


def _branched(trunk: Played, endings: np.ndarray) -> Branched:
    deal = {name: trunk.own[name] for name in ("game", "seat", "path", "leader")}
    result = {name: trunk.own[name].to_numpy(copy=True) for name in ("win", "score")}
    for name, values in result.items():
        values[endings["game"] - deal["game"][0]] = endings[name]
    return Branched(pd.DataFrame({**deal, **result}, copy=False))


def with_handicap(match: Match, handicap: HandicapSpec) -> Match:
    """The arm in which the subject has a handicap."""
    check_subject(match)
    return with_subject(match, handicapped(match.entrants[SUBJECT], handicap))


class Experiment(NamedTuple):
    """Arms that play the same games. `measure(totals, *played)` adds a chunk of each to some estimates.

    Experiments of one `name` share their totals. An arm that is in several experiments is played once.
    A `branch` is one more arm: the first, with this handicap. It is played only from where it differs, and
    `measure` may ask no more of it than `Branched` has.
    """

    arms: Sequence[Match]
    games: int
    measure: Callable[..., None]
    name: str | int = ""
    first: int = 0  # the number of its first game
    branch: HandicapSpec | None = None

    def whole(self) -> "Experiment":
        """The same experiment, with its branch as an ordinary arm."""
        if self.branch is None:
            return self
        return self._replace(arms=(*self.arms, with_handicap(self.arms[0], self.branch)), branch=None)


_Step = tuple[Experiment, range]


@dataclass(frozen=True)
class _Reached:
    """All games before `begin` are in the totals, and so are `steps` of the way from there to `end`."""

    begin: int
    end: int
    steps: int
    totals: dict[Any, Totals]

    def tables(self) -> dict[Any, Tables]:
        return {name: totals.tables() for name, totals in self.totals.items()}


def collect(
    work: Workspace,
    experiments: Sequence[Experiment],
    precision: float | None = None,
    width: Callable[[Tables], float] = lambda _: 0.0,
    if_stopped: Callable[[dict[Any, Tables], BaseException], None] | None = None,
) -> dict[Any, Tables]:
    """The finished estimates, by the experiments' names.

    With a `precision`, play ends once the `width` of every experiment's tables is within it. If play is cut
    short, `if_stopped` gets the estimates so far, and the error.
    """
    stop, label = Stop(max((each.games for each in experiments), default=1), precision), ""
    experiments = [each if _may_branch(each) else each.whole() for each in experiments]
    saved, keep = work.step()
    at = _Reached(0, stop.goal(), 0, {})
    if saved:
        begin, end, steps = saved["place"]
        at = _Reached(begin, end, steps, {name: from_plain(sums) for name, sums in saved["totals"]})
        work.skip(games_to_play(experiments, range(at.begin)))
    kept = at

    def save() -> None:
        nonlocal kept
        if work.folder and at is not kept:
            totals = [[name, to_plain(totals)] for name, totals in at.totals.items()]
            keep({"place": [at.begin, at.end, at.steps], "totals": totals})
            kept = at

    try:
        while games := range(at.begin, at.end):
            with (
                work.progress(games_to_play(experiments, games), label),
                closing(_play(work, experiments, games, at.steps)) as chunks,
            ):
                for experiment, played in chunks:
                    # Measured into a copy, so that an interrupt finds a step either whole or not begun.
                    totals = copied(at.totals.get(experiment.name, Totals()))
                    experiment.measure(totals, *played)
                    at = replace(at, steps=at.steps + 1, totals=at.totals | {experiment.name: totals})
                    if work.save_is_due:
                        save()
            reached = max(map(width, at.tables().values())) if precision else 0.0
            at = _Reached(at.end, stop.goal(at.end, reached, leap=True), 0, at.totals)
            label = f"From +/-{reached:.2%} toward +/-{percent(precision or 0)}"
    except BaseException as error:
        if if_stopped and at.totals:
            if_stopped(at.tables(), error)
        raise
    finally:
        save()
    return at.tables()


def games_to_play(experiments: Sequence[Experiment], games: range = range(MAX_GAMES)) -> int:
    """How many games `collect` plays, counting every arm's."""
    return _count([(each, games[: max(each.games - games.start, 0)]) for each in experiments])


def _keys(experiment: Experiment, games: range) -> list[tuple[int, int]]:
    """For each arm of a step, its identity and its first game. Steps share the games of an equal key."""
    return [(id(match), experiment.first + games.start) for match in experiment.arms]


def _assignments(steps: Sequence[_Step]) -> dict[tuple[int, int], Assignment]:
    """What the steps need played, in order, by key."""
    wanted: dict[tuple[int, int], Assignment] = {}
    branches: dict[tuple[int, int], list[Branch]] = defaultdict(list)
    for experiment, games in steps:
        keys = _keys(experiment, games)
        for key, match in zip(keys, experiment.arms, strict=True):
            if key not in wanted or wanted[key].games < len(games):
                wanted[key] = Assignment(match, key[1], len(games))
        if experiment.branch:
            branches[keys[0]].append(Branch(experiment.branch, keys[0][1] + len(games)))
    for key, some in branches.items():
        wanted[key] = wanted[key]._replace(match=Family(**vars(wanted[key].match), branches=tuple(some)))
    return wanted


def _count(steps: Sequence[_Step]) -> int:
    return sum(assignment.size for assignment in _assignments(steps).values())


def _pace(experiment: Experiment) -> tuple[int, bool]:
    """The games in a chunk, and whether they need plain Python, and so a single thread."""
    python = in_python(experiment.arms)
    slow = any(is_slow(entrant.spec) for match in experiment.arms for entrant in match.entrants)
    return _SLOW_CHUNK if slow else _PYTHON_CHUNK if python else CHUNK_GAMES, python


def _may_branch(experiment: Experiment) -> bool:
    trunk = experiment.arms[0]
    return not (in_python([trunk]) or trunk.keeps_moves or any(is_slow(each.spec) for each in trunk.entrants))


def _endings(results: Results) -> Iterator[np.ndarray]:
    """Those of each branch in turn."""
    endings = results.endings
    branches = endings["branch"].copy()  # side by side, they are quicker to compare
    return (endings[branches == number] for number in itertools.count())


def _batches(experiments: Sequence[Experiment], games: range) -> Iterator[list[_Step]]:
    """The steps: a chunk of each experiment in turn, and then the next chunk of each."""
    for (size, _), alike in itertools.groupby(experiments, _pace):
        group = list(alike)
        starts = range(games.start, min(games.stop, max(each.games for each in group)), size)
        for place in range(0, len(starts), _CHUNKS_AHEAD):
            yield [
                (each, range(start, min(start + size, games.stop, each.games)))
                for start in starts[place : place + _CHUNKS_AHEAD]
                for each in group
                if start < each.games
            ]


def _play(
    work: Workspace, experiments: Sequence[Experiment], games: range, done: int
) -> Generator[tuple[Experiment, list[Played | Branched]], None, None]:
    """Each step but the first `done`: its experiment, and the games of its arms."""
    for batch in _batches(experiments, games):
        steps, done = batch[done:], max(done - len(batch), 0)
        work.skip(_count(batch) - _count(steps))
        uses = Counter(key for step in steps for key in _keys(*step))
        held: dict[tuple[int, int], tuple[Played, Iterator[np.ndarray]]] = {}
        with closing(play_many(list(_assignments(steps).values()), work.jobs, work.advance)) as results:
            for experiment, chunk in steps:
                keys = _keys(experiment, chunk)
                for key, match in zip(keys, experiment.arms, strict=True):
                    if key not in held:
                        records = next(results)
                        held[key] = Played(to_tables(match, records)), _endings(records)
                arms = [held[key][0].before(experiment.first + chunk.stop) for key in keys]
                branch = [_branched(arms[0], next(held[keys[0]][1]))] if experiment.branch else []
                yield experiment, [*arms, *branch]
                uses.subtract(keys)
                held = {key: held[key] for key in held if uses[key]}

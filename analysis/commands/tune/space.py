"""A recipe's weights and factors as the optimiser sees them, and candidates that are quick to seat."""

import ctypes
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from analysis.estimates.wilson import Floats
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap
from strategies import catalog
from strategies.heuristic.plan import MAX_FACTORS, Tuning
from strategies.recipes.files import MAX_WEIGHT, WEIGHT_NAMES
from strategies.recipes.recipe import Recipe

# A weight moves in three ways: its level, its tilt from early to last, and its bend in between.
SHAPES = np.array([[1.0, 1.0, 1.0], [0.8, 0.0, -0.8], [-0.4, 0.8, -0.4]])
LEAST_SIZE = 0.25
ZERO_SIZE = 0.5  # of a weight that starts at zero
MAX_FACTOR = 5.0

# The weights that get a factor in every circumstance. If there is no room for all, the last go without.
FACTORED = tuple(
    name
    for name in (
        *("bonus", "progress", "worker", "water", "energy", "titanium", "exosuit", "warp_gain"),
        *("power_plant_yield", "factory_yield", "life_support_yield", "lab_yield", "superproject_yield"),
        *("breakthrough", "time_travel", "morale", "neutronium", "uranium", "gold", "few_water"),
        *("power_plant", "factory", "life_support", "lab", "superproject", "printed_vp", "debt", "paradox"),
        *("first_genius", "tiring", "goods_bonus", "goods_condition", "evacuate_wait", "eras_after_impact"),
        *("end_when_ahead", "research_for_superproject"),
    )
    if name in WEIGHT_NAMES
)


class Space:
    """A point has three numbers for each free weight. Zero is the start, and 1 is the weight's size."""

    def __init__(self, start: Recipe, matches: Sequence[Match], factors: bool) -> None:
        self.start = start
        self.values = np.array([np.broadcast_to(start.weights.get(name, 0.0), 3) for name in WEIGHT_NAMES])
        solo = any(entrant.chronobot for match in matches for entrant in match.entrants)
        idle = [] if solo else [name for name in WEIGHT_NAMES if name.startswith("chronobot_")]
        self.free = [place for place, name in enumerate(WEIGHT_NAMES) if name not in (*start.fixed, *idle)]
        own = abs(self.values[self.free])
        largest = own.max(axis=1, keepdims=True)
        self.sizes = np.maximum(np.maximum(own, largest / 2), np.where(largest > 0, LEAST_SIZE, ZERO_SIZE))
        self.dimensions = 3 * len(self.free)

        self._rulebook = rulebook = matches[0].rulebook
        self._on_side_b = np.mean([match.boards == "b" for match in matches])
        self._paths = n.PATHS if self._on_side_b else ()
        counts = [match.players for match in matches]
        self._counts = {c: counts.count(c) / len(counts) for c in sorted(counts) if len(set(counts)) > 1}
        self.circumstances = [
            *(f"leader.{rulebook.item_keys[leader]}" for leader in rulebook.leader_paths),
            *(f"condition.{key}" for key in rulebook.condition_keys),
            *(f"side_b.{path}" for path in self._paths),
            *(f"players.{count}" for count in self._counts),
        ]
        self.factored = [name for name in FACTORED if factors and name not in start.fixed]
        taken = {(where, name) for where, table in start.factors.items() for name in table}
        while (
            self.factored
            and len(taken | {(c, name) for c in self.circumstances for name in self.factored}) > MAX_FACTORS
        ):
            self.factored.pop()
        self.factored_rows = [self.free.index(WEIGHT_NAMES.index(name)) for name in self.factored]

    def weights(self, points: Floats) -> Floats:
        """For each point, every weight at every stage."""
        values = np.repeat(self.values[None], len(points), axis=0)
        values[:, self.free] += points.reshape(len(points), -1, 3) @ SHAPES * self.sizes
        return values.clip(-MAX_WEIGHT, MAX_WEIGHT)

    def memberships(self, match: Match, players: Mapping[str, np.ndarray]) -> Floats:
        """By table, game and seat, whether each circumstance holds, less how often it does."""
        leaders = players["leader"][..., None] == list(self._rulebook.leader_paths)
        conditions = players["condition"][..., None] == np.arange(len(self._rulebook.condition_keys))
        side_b = (players["path"][..., None] == np.arange(len(self._paths))) & (match.boards == "b")
        counts = [(count == match.players) - share for count, share in self._counts.items()]
        kinds = (
            *(kind - kind.mean(axis=(0, 1, 2)) for kind in (leaders, conditions)),
            side_b - self._on_side_b / len(n.PATHS),
            np.broadcast_to(counts, (*leaders.shape[:3], len(counts))),
        )
        return np.concatenate(kinds, axis=3)

    def leverage(self, point: Floats) -> Floats:
        """How far, from -1 to 1, a factor on each factored weight acts like a step in its level."""
        levels = self.weights(point[None])[0, self.free] / self.sizes
        return levels.mean(axis=1)[self.factored_rows].clip(-1, 1)

    def recipe(self, point: Floats, log_factors: Floats) -> Recipe:
        """`log_factors` has a row for each circumstance and a column for each factored weight."""
        weights = dict(self.start.weights)
        for place, values in zip(self.free, self.weights(point[None])[0, self.free], strict=True):
            if (values != self.values[place]).any():
                weights[WEIGHT_NAMES[place]] = [round(value, 3) + 0.0 for value in values.tolist()]
        factors = {where: dict(table) for where, table in self.start.factors.items()}
        changes = np.exp(log_factors).clip(1 / MAX_FACTOR, MAX_FACTOR).tolist()
        for where, row in zip(self.circumstances, changes, strict=True):
            for name, change in zip(self.factored, row, strict=True):
                if change != 1:
                    table = factors.setdefault(where, {})
                    table[name] = round(min(max(table.get(name, 1.0) * change, -MAX_WEIGHT), MAX_WEIGHT), 3)
        return replace(self.start, weights=weights, factors=factors)


@dataclass
class Mould:
    """Makes candidates that differ from a recipe in their weights alone, by copying its state."""

    recipe: Recipe
    _ready: tuple[StrategyState, Handicap] | None = None

    def __reduce__(self) -> tuple[type["Mould"], tuple[Recipe]]:
        return Mould, (self.recipe,)  # its state holds addresses, which mean nothing in another process

    def candidate(self, weights: Floats) -> Entrant:
        return Entrant("candidate", {}, partial(self._prepare, weights))

    def _prepare(
        self, weights: Floats, rulebook: Rulebook, strategy: StrategyState, handicap: Handicap
    ) -> None:
        if self._ready is None:
            catalog.entrant_of(self.recipe).prepare(rulebook, strategy, handicap)
            self._ready = strategy.copy(), handicap.copy()
        for record, ready in zip((strategy, handicap), self._ready, strict=True):
            ctypes.memmove(ctypes.byref(record), ctypes.byref(ready), ctypes.sizeof(ready))
        tuning = Tuning.from_buffer(strategy.weights)  # type: ignore[arg-type]
        for stage, values in zip((tuning.early, tuning.late, tuning.last), weights.T, strict=True):
            np.asarray(memoryview(stage.values))[: len(values)] = values  # type: ignore[arg-type]

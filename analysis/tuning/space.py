"""A recipe's weights and factors as the optimiser sees them, and candidates that are quick to seat."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from simcore.anachrony import names as n
from simcore.anachrony.match import Entrant, Match
from simcore.anachrony.mind import Mind
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap
from strategies import catalog
from strategies.heuristic.plan import MAX_FACTORS, Tuning
from strategies.recipe import Recipe
from strategies.recipe_files import MAX_WEIGHT, WEIGHT_NAMES

Floats = NDArray[np.float64]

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


def circumstances(rulebook: Rulebook, matches: Sequence[Match]) -> list[list[str]]:
    """By kind, the circumstances that tell some of these matches' players from others."""
    counts, sides = {match.players for match in matches}, {match.boards for match in matches}
    return [
        [f"leader.{rulebook.item_keys[leader]}" for leader in rulebook.leader_paths],
        [f"condition.{key}" for key in rulebook.condition_keys],
        [f"side_b.{path}" for path in n.PATHS if "b" in sides],
        [f"players.{count}" for count in sorted(counts) if len(counts) > 1],
    ]


class Space:
    """A point has three numbers for each free weight. Zero is the start, and 1 is the weight's size."""

    def __init__(self, start: Recipe, matches: Sequence[Match], factors: bool) -> None:
        self.start = start
        self.values = np.array([np.broadcast_to(start.weights.get(name, 0.0), 3) for name in WEIGHT_NAMES])
        self.free = [place for place, name in enumerate(WEIGHT_NAMES) if name not in start.fixed]
        own = abs(self.values[self.free])
        largest = own.max(axis=1, keepdims=True)
        self.sizes = np.maximum(np.maximum(own, largest / 2), np.where(largest > 0, LEAST_SIZE, ZERO_SIZE))
        self.dimensions = 3 * len(self.free)

        self.kinds = circumstances(matches[0].rulebook, matches)
        self.circumstances = [name for kind in self.kinds for name in kind]
        self.factored = [name for name in FACTORED if factors and name not in start.fixed]
        taken = {(where, name) for where, table in start.factors.items() for name in table}
        while len(taken | {(c, name) for c in self.circumstances for name in self.factored}) > MAX_FACTORS:
            self.factored.pop()
        self.factored_rows = [self.free.index(WEIGHT_NAMES.index(name)) for name in self.factored]

    def weights(self, points: Floats) -> Floats:
        """For each point, every weight at every stage."""
        values = np.repeat(self.values[None], len(points), axis=0)
        values[:, self.free] += points.reshape(len(points), -1, 3) @ SHAPES * self.sizes
        return values.clip(-MAX_WEIGHT, MAX_WEIGHT)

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
    """Makes candidates that differ from a recipe in their weights alone, by copying its mind."""

    recipe: Recipe
    _ready: tuple[Mind, Handicap] | None = None

    def __reduce__(self) -> tuple[type["Mould"], tuple[Recipe]]:
        return Mould, (self.recipe,)  # a mind holds addresses, which mean nothing in another process

    def candidate(self, weights: Floats) -> Entrant:
        return Entrant("candidate", {}, partial(self._prepare, weights))

    def _prepare(self, weights: Floats, rulebook: Rulebook, mind: Mind, handicap: Handicap) -> None:
        if self._ready is None:
            catalog.entrant_of(self.recipe).prepare(rulebook, mind, handicap)
            self._ready = mind.copy(), handicap.copy()
        for record, ready in zip((mind, handicap), self._ready, strict=True):
            ctypes.memmove(ctypes.byref(record), ctypes.byref(ready), ctypes.sizeof(ready))
        tuning = Tuning.from_buffer(mind.weights)  # type: ignore[arg-type]
        for stage, values in zip((tuning.early, tuning.late, tuning.last), weights.T, strict=True):
            np.asarray(memoryview(stage.values))[: len(values)] = values  # type: ignore[arg-type]

"""The search for better weights: diagonal CMA-ES, set up for an objective that is mostly noise."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from analysis.commands.improving.arena import PLAYOFF_GAMES, SEARCH_GAMES, Arena
from analysis.commands.tune.space import Mould, Space
from analysis.engine.executor import play
from analysis.estimates.wilson import Floats
from simcore.anachrony.driving.match import Entrant, Match
from simcore.runtime.process import NO_WARNINGS
from strategies import catalog
from strategies.recipes.recipe import Recipe

STEP = 0.2  # how far candidates stray from the mean, as a share of each weight's size
REACH = 1.5  # in steps: how far noise alone would carry a weight in the whole search
ADAPTING_REACH = 0.7
FACTOR_RATE = 1.5  # how fast factors learn, against weights

POPULATION, TABLE_GAMES, FEWEST_GENERATIONS = 240, 32, 30
SMALLEST_POPULATION = 24  # mirrored halves that fill tables of 2, 3 or 4
PLAYOFF_SHARE, MOST_PLAYOFF_GAMES = 0.15, 30_000
FEWEST_GAMES = 100
SPREAD_GAMES = 2_000_000  # in a shorter search, each weight's own step adapts faster than CMA-ES has it
SPREADS = 0.1, 3.0  # the limits of a weight's own step, as a multiple of the common one


@dataclass(frozen=True)
class State:
    """All that a search has learnt."""

    point: Floats
    spreads: Floats
    log_factors: Floats
    noise: float = 0.0  # the variance, in steps, that noise alone would have given each number of the point
    generation: int = 0
    games: int = 0

    def plain(self) -> dict[str, Any]:
        return {name: np.asarray(value).tolist() for name, value in vars(self).items()}


class Search:
    """Call `advance` until it returns False, then `choose`. Together they play at most `games` games."""

    def __init__(
        self, start: Recipe, arena: Arena, games: int, factors: bool, step: float, reach: float
    ) -> None:
        self.arena, self.games, self.step, self.reach = arena, games, step, reach
        self.space = space = Space(start, arena.matches, factors)
        shape = len(space.circumstances), len(space.factored)
        self.state = State(np.zeros(space.dimensions), np.ones(space.dimensions), np.zeros(shape))

    def restore(self, plain: dict[str, Any]) -> None:
        values: dict[str, Any] = {k: np.array(v) if isinstance(v, list) else v for k, v in plain.items()}
        self.state = State(**values)

    @property
    def _playoff_games(self) -> int:
        return min(int(self.games * PLAYOFF_SHARE), MOST_PLAYOFF_GAMES)

    def recipe(self) -> Recipe:
        return self.space.recipe(self.state.point, self.state.log_factors)

    def advance(self) -> bool:
        """Play one generation, if the budget has room for it, and learn from it."""
        state, arena, budget = self.state, self.arena, self.games - self._playoff_games
        match = arena.matches[state.generation % len(arena.matches)]
        seats, share = arena.seats(match), budget // FEWEST_GENERATIONS
        population = (
            min(POPULATION, share * seats // TABLE_GAMES) // SMALLEST_POPULATION * SMALLEST_POPULATION
        )
        population = max(population, SMALLEST_POPULATION)
        tables = population // seats
        games = min(TABLE_GAMES, max(4, share // tables), (budget - state.games) // tables)
        if games < 1:
            return False

        # The rate falls to zero, which averages the noise away as the search ends.
        part = tables * games / budget
        pace = self.reach * math.sqrt(3 * part) * (1 - state.games / budget - part / 2)
        optimiser, draws = self._optimiser(match.seed, population, pace * math.sqrt(3 * population))
        asked = optimiser.ask()
        steps = self.step * state.spreads
        mould = Mould(self.recipe())
        candidates = list(map(mould.candidate, self.space.weights(state.point + draws * steps)))
        seated = [candidates[first : first + seats] for first in range(0, population, seats)]
        results = arena.play(match, seated, SEARCH_GAMES + state.games, games)

        worth = arena.worth(results["score"])[..., :seats]
        worth -= worth.mean(axis=0)  # the luck of the deal and the seat, which all tables share
        fitness = worth.mean(axis=1).ravel()
        if fitness.any():
            with NO_WARNINGS:
                optimiser.tell(asked, (-fitness).tolist())
            slopes = self._factor_slopes(match, results, worth / fitness.std(), draws * steps)
            spreads = state.spreads * optimiser.stds ** np.clip(math.sqrt(SPREAD_GAMES / budget), 0.3, 3)
            state = replace(
                state,
                point=state.point + optimiser.mean * steps,
                spreads=(spreads / np.exp(np.log(spreads).mean())).clip(*SPREADS),
                log_factors=state.log_factors + FACTOR_RATE * pace * slopes,
                noise=state.noise + pace**2,
            )
        self.state = replace(state, generation=state.generation + 1, games=state.games + tables * games)
        return True

    def warm_up(self) -> None:
        """Load what the first generation would, so that a clock started now times only the search."""
        self._optimiser(0, SMALLEST_POPULATION, 1.0)
        for match in self.arena.matches:
            play(match, 0, 0, self.arena.jobs).close()

    def _optimiser(self, seed: int, population: int, rate: float) -> tuple[Any, Floats]:
        """One generation of CMA-ES around zero, and its samples. All that it carries over is in `State`."""
        chance = np.random.default_rng([seed, self.state.generation])
        half = chance.standard_normal((population // 2, self.space.dimensions))
        half /= np.sqrt((half**2).mean(axis=0))
        draws = np.vstack([half, -half])
        options = {
            "popsize": population,
            "randn": lambda *_: draws.copy(),
            "CMA_diagonal": True,
            "CMA_cmean": rate,
            # With mirrored samples, the worse half says as much about the slope as the better half.
            "CMA_recombination_weights": list(np.arange(population - 1.0, -1, -1)),
            # Evolution paths would follow the noise, and shrink or blow up the step.
            "AdaptSigma": False,
            "CMA_rankone": 0,
            "CMA_active": False,
            "CMA_mirrors": 0,
            **{"seed": np.nan, "verbose": -9, "verb_log": 0, "signals_filename": ""},
        }
        with NO_WARNINGS:  # also undoes the filters that cma adds
            import cma

            return cma.CMAEvolutionStrategy(np.zeros(self.space.dimensions), 1.0, options), draws

    def _factor_slopes(
        self, match: Match, results: dict[str, np.ndarray], worth: Floats, offsets: Floats
    ) -> Floats:
        """A factor acts like a change in its weight's level, so the same games give its slope.

        It is the slope in the games of its circumstance, less their share of the slope in all games.
        """
        space = self.space
        inside = space.memberships(match, {name: v[..., : worth.shape[2]] for name, v in results.items()})
        credit = (inside * worth[..., None]).mean(axis=1).reshape(len(offsets), -1)
        slopes = credit.T @ offsets[:, ::3][:, space.factored_rows] / math.sqrt(len(offsets))
        return slopes * space.leverage(self.state.point)

    def choose(self) -> Recipe:
        """A playoff of the search's result and two cautious versions of it against the start.

        The start stays unless the best of them is ahead by more than a standard error.
        """
        state, space = self.state, self.space
        noise = 3 * state.noise * (self.step * state.spreads) ** 2
        clear = np.maximum(0, 1 - noise / np.maximum(state.point**2, 1e-12))
        versions = [
            space.start,
            space.recipe(state.point * clear, state.log_factors / 3),
            space.recipe(state.point * 0.6, state.log_factors * 0.6),
            self.recipe(),
        ]
        entrants, matches = list(map(catalog.entrant_of, versions)), self.arena.matches
        gains = [self._gains(match, entrants, self._playoff_games // len(matches)) for match in matches]
        games = np.concatenate(gains)
        if len(games) < 2:
            return space.start
        best = int(games.mean(axis=0).argmax())
        error = games[:, best].std(ddof=1) / math.sqrt(len(games))
        return versions[best] if games[:, best].mean() > error else space.start

    def _gains(self, match: Match, entrants: Sequence[Entrant], games: int) -> Floats:
        """By deal, what each entrant makes of it beyond the first."""
        tables = np.array(list(itertools.combinations(range(len(entrants)), self.arena.seats(match))))
        if games < len(tables):
            return np.zeros((0, len(entrants)))
        seated = [[entrants[place] for place in table] for table in tables]
        results = self.arena.play(match, seated, PLAYOFF_GAMES, games // len(tables))
        worth = self.arena.worth(results["score"])[..., : tables.shape[1]].transpose(1, 0, 2)
        means = np.column_stack([worth[:, tables == place].mean(axis=1) for place in range(len(entrants))])
        return means - means[:, :1]


def can_tune(entrant: Entrant) -> bool:
    """Whether a strategy is made of weights alone."""
    return entrant.spec.get("player") == "weights" and not entrant.spec.get("source")

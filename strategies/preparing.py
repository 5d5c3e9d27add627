"""From a recipe to the state of a strategy that is ready to play."""

import ctypes

from simcore.anachrony import names as n
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.play.engine import advance
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap
from simcore.jit.primitives import clear, overlay
from strategies.heuristic import plan as p
from strategies.heuristic.player import choose_by_weights
from strategies.learned.network import Network
from strategies.learned.seating import seat_network
from strategies.plugins.loading import load_plugin
from strategies.randomly import choose_randomly
from strategies.recipes.files import WEIGHT_NAMES
from strategies.recipes.recipe import Recipe
from strategies.search import choose_by_search


def _circumstances(rulebook: Rulebook) -> dict[str, int]:
    return {
        **{
            f"leader.{rulebook.item_keys[item]}": p.BY_LEADER + item - n.FIRST_LEADER
            for item in rulebook.leader_paths
        },
        **{f"condition.{key}": p.BY_CONDITION + place for place, key in enumerate(rulebook.condition_keys)},
        **{f"side_b.{path}": p.BY_SIDE_B + place for place, path in enumerate(n.PATHS)},
        **{f"players.{count}": p.BY_PLAYERS + count for count in range(2, n.MAX_PLAYERS + 1)},
    }


def _fill_tuning(recipe: Recipe, rulebook: Rulebook, tuning: p.Tuning) -> None:
    for place, name in enumerate(WEIGHT_NAMES):
        weight = recipe.weights.get(name, 0.0)
        early, late, last = weight if isinstance(weight, list) else [weight] * 3
        tuning.early.values[place], tuning.late.values[place], tuning.last.values[place] = early, late, last
    place = 0
    for circumstance, number in _circumstances(rulebook).items():
        tuning.first_factors[number] = place
        for name, factor in recipe.factors.get(circumstance, {}).items():
            tuning.factor_weights[place], tuning.factors[place] = WEIGHT_NAMES.index(name), factor
            place += 1
        tuning.factor_ends[number] = place
    tuning.playouts = recipe.playouts


def _fill_handicap(recipe: Recipe, rulebook: Rulebook, handicap: Handicap) -> None:
    forbid = recipe.forbid
    for item, key in rulebook.item_keys.items():
        if item < n.FIRST_LEADER and key in forbid.get("build", ()):
            handicap.forbidden[item // n.DECK_SIZE] |= 1 << item % n.DECK_SIZE
    handicap.fewer_warps = n.WARP_TILE_COUNT if forbid.get("warp") else 0
    handicap.no_evacuation = forbid.get("evacuation", False)
    handicap.no_anomaly_risk = forbid.get("anomaly_risk", False)
    handicap.no_leader = forbid.get("leader", False)
    handicap.least_warps = n.WARP_TILE_COUNT if recipe.always.get("warp") else 0
    handicap.evacuates_at_once = recipe.always.get("evacuation", False)
    handicap.chronobot = recipe.player == "chronobot"


def prepare_strategy(
    recipe: Recipe,
    rulebook: Rulebook,
    strategy: StrategyState,
    handicap: Handicap,
    network: Network | None = None,
) -> None:
    clear(strategy.scratch)
    _fill_handicap(recipe, rulebook, handicap)
    if network:
        seat_network(network, recipe.playouts, rulebook, strategy)
        return
    if recipe.player != "weights":  # the Chronobot is never asked
        strategy.choose, strategy.forgetful = choose_randomly.address, handicap.chronobot
        return
    _fill_tuning(recipe, rulebook, overlay(strategy.weights, p.Tuning))
    strategy.kept = strategy.stride = ctypes.sizeof(p.Plan)
    strategy.playout = choose_by_weights.address
    strategy.choose = strategy.playout
    if recipe.playouts:
        strategy.choose, strategy.advance = choose_by_search.address, advance.address
    if recipe.source:
        load_plugin(recipe).prepare(rulebook, strategy)

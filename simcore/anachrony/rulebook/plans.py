"""The choices at Power up and Warp, worked out in advance so that the kernel only has to look them up."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from simcore.anachrony import names as n
from simcore.anachrony.rulebook.phrases import amounts
from simcore.config.schema import Table


class Powering(NamedTuple):
    exosuits: int
    water: int
    cores: int
    ores: int


def usable_slots(board: Table, after_impact: bool, without: int = 0) -> tuple[str, ...]:
    """`without` is a slot that an Anomaly tile covers, from 1."""
    covered = [without, *(board["covered_slots"] if after_impact else ())]
    return tuple(slot for place, slot in enumerate(board["slots"], 1) if place not in covered)


@lru_cache(maxsize=64)
def power_plans(slots: tuple[str, ...], exosuits: int) -> tuple[Powering, ...]:
    """Every different pair of a number of Exosuits and a total cost, fewest Exosuits first."""
    plans = {Powering(0, 0, 0, 0)}
    for slot in slots:
        plans |= {
            Powering(
                plan.exosuits + 1,
                plan.water + cost.get("water", 0),
                plan.cores + cost.get("energy core", 0),
                plan.ores + cost.get("any", 0),
            )
            for cost in map(amounts, slot.split(" or "))
            for plan in plans
            if plan.exosuits < exosuits
        }
    return tuple(sorted(plans))


def warp_plans(warp: Table) -> list[tuple[tuple[int, ...], int]]:
    """Every handful of Warp tiles, the smallest first, with the Water that it gives less what it costs."""
    water = {tile: 0 for tile, name in enumerate(n.WARP_TILES) if warp["tiles"][name]}
    for tile in water:
        name = n.WARP_TILES[tile]
        if tile == n.WATER:
            water[tile] = warp["tiles"][name]
        elif name in n.WORKERS:
            water[tile] = -warp["tiles"][name] * warp["worker_water"]
    handfuls = (tiles for size in range(warp["limit"] + 1) for tiles in combinations(water, size))
    return [(tiles, sum(water[tile] for tile in tiles)) for tiles in handfuls]

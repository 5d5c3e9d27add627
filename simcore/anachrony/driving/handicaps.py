"""Experiments that change one player. Loads no numba."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace

from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Entrant
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap


@dataclass(frozen=True)
class HandicapSpec:
    """What an experiment does to one player. It prevails over their strategy's own handicaps."""

    forbid: tuple[int, ...] = ()  # buildings and Superprojects, as items
    gift: int | None = None  # an item that comes free, before the Action rounds that first have it on offer
    forbid_place: int = 0  # the same two for whichever Superproject lies above this Era
    gift_place: int = 0  # with an Anomaly tile as the gift: the Era at whose Power up it comes
    goods: Mapping[str, int] = field(default_factory=dict, hash=False)  # more at the start, by name in GOODS
    workers: Mapping[str, int] = field(default_factory=dict, hash=False)  # more, Active, by name in WORKERS
    no_leader: bool = False
    no_evacuation: bool = False
    evacuate_at_once: bool = False
    immune: bool = False  # to Anomalies
    most_warps: int | None = None  # tiles in an Era, as is the next
    least_warps: int = 0

    def apply(self, rulebook: Rulebook, handicap: Handicap) -> None:
        for item in self.forbid:
            handicap.forbidden[item // n.DECK_SIZE] |= 1 << item % n.DECK_SIZE
        if self.gift is not None:
            handicap.gift = self.gift + 1
        handicap.forbidden_place = self.forbid_place or handicap.forbidden_place
        handicap.gift_place = self.gift_place or handicap.gift_place
        for good, amount in self.goods.items():
            handicap.extra_goods[n.GOODS.index(good)] += amount
        for worker, count in self.workers.items():
            handicap.extra_workers[n.WORKERS.index(worker)] += count
        handicap.no_leader |= self.no_leader
        handicap.immune |= self.immune
        if self.no_evacuation or self.evacuate_at_once:
            handicap.no_evacuation, handicap.evacuates_at_once = self.no_evacuation, self.evacuate_at_once
        limit = rulebook.values["warp"]["limit"]
        if self.least_warps:
            handicap.least_warps = max(handicap.least_warps, self.least_warps)
            handicap.fewer_warps = min(handicap.fewer_warps, max(0, limit - self.least_warps))
            handicap.no_anomaly_risk = False
        if self.most_warps is not None:
            handicap.fewer_warps = max(handicap.fewer_warps, limit - self.most_warps)


def handicapped(entrant: Entrant, added: HandicapSpec) -> Entrant:
    """The same strategy under the same name, with a handicap."""
    spec = {**entrant.spec, "handicaps": [*entrant.spec.get("handicaps", ()), asdict(added)]}
    return replace(entrant, spec=spec, prepare=functools.partial(_prepare, entrant.prepare, added))


def _prepare(
    prepare: Callable[[Rulebook, StrategyState, Handicap], None],
    added: HandicapSpec,
    rulebook: Rulebook,
    strategy: StrategyState,
    handicap: Handicap,
) -> None:
    prepare(rulebook, strategy, handicap)
    added.apply(rulebook, handicap)

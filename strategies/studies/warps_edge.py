"""The trials of Warp's Edge: a game that takes some anomalies, and the same game without."""

from simcore.config.schema import Table
from simcore.jit import entry, kernel
from simcore.jit.primitives import assign
from simcore.jit.record import Record, Row, Wide, row
from simcore.runtime.chance import below, derive, game_key
from simcore.studies.trials import BATCH_TRIALS, NULL, Trials
from simcore.studies.warps_edge import bag
from simcore.studies.warps_edge.bag import MAX_WARPS, Rules, Ship, Tally
from simcore.studies.warps_edge.keys import SWITCHES, setups

EVERY_WARP = "Every warp"
_SWITCH_COUNT = len(SWITCHES)


class Setting(Record):
    setups: Row[Rules] = row(1 + len(SWITCHES))
    most_taken: int


class GameRow(Record):
    """`now`, `later`, `net` and `turns` are what taking the anomalies changed."""

    game: Wide
    setup: int
    when: int
    planned: int
    taken: int
    first_anomaly: int
    now: int
    later: int
    net: int
    turns: int
    b_effects: int


class WarpRow(Record):
    game: Wide
    warp: int
    taking: Tally
    plain: Tally


class Trial(Record):
    games: GameRow
    warps: Row[WarpRow] = row(MAX_WARPS)


class Batch(Record):
    trials: Row[Trial] = row(BATCH_TRIALS)
    ship: Ship


@kernel
def fly_warp(rules: Rules, ship: Ship, anomalies: int, tally: Tally) -> int:
    """Take an anomaly in each of the first turns. Gives the number of the first, or 0."""
    first = 0
    while bag.draw_hand(rules, ship):
        bag.resolve_b_sides(rules, ship)
        if ship.tally.turns <= anomalies:
            number = bag.gain_anomaly(rules, ship)
            first = first if first else number
        bag.play_wayfinders(rules, ship)
        bag.end_turn(rules, ship)
    assign(tally, ship.tally)
    bag.end_warp(rules, ship)
    return first


@kernel
def _play_trial(setting: Setting, ship: Ship, key: int, trial: Trial) -> None:
    game = trial.games
    game.setup = max(0, below(derive(key, 0), 2 * _SWITCH_COUNT) - _SWITCH_COUNT + 1)  # half as given
    rules = setting.setups[game.setup]
    game.when = below(derive(key, 1), rules.warps + 1)
    game.planned = 1 + below(derive(key, 2), setting.most_taken)
    bag.set_up(rules, ship, derive(key, 3))
    for warp in range(rules.warps):
        fly_warp(rules, ship, 0, trial.warps[warp].plain)
    bag.set_up(rules, ship, derive(key, 3))
    for warp in range(rules.warps):
        flown = trial.warps[warp]
        flown.warp = warp + 1
        first = fly_warp(rules, ship, game.planned * (game.when in (warp, rules.warps)), flown.taking)
        game.first_anomaly = game.first_anomaly if game.first_anomaly else first
        game.taken += flown.taking.anomalies
        game.b_effects += flown.taking.b_effects
        game.turns += flown.taking.turns - flown.plain.turns
        game.net += flown.taking.worth - flown.plain.worth
        if warp == game.when:
            game.now = game.net
    game.later = game.net - game.now
    if game.when == rules.warps:
        game.now = game.later = NULL


@entry
def play(setting: Setting, batch: Batch, seed: int, first: int, count: int) -> int:
    for place in range(count):
        _play_trial(setting, batch.ship, game_key(seed, first + place), batch.trials[place])
    return count


def trials(values: Table) -> Trials:
    each, warps = setups(values), values["game"]["warps"]
    setting = Setting(tuple(map(bag.pack, each.values())), values["anomalies"]["most_taken"])
    labels = {"setup": list(each), "when": [*(f"Warp {warp + 1}" for warp in range(warps)), EVERY_WARP]}
    return Trials(play, setting, Batch, labels, {"warps": warps})

"""What is printed on cards, tiles and boards, as features. It reads values alone: no key, name or place.

The functions take the packed rules `as_numbers`.
"""

from typing import Any

import numpy as np

from simcore.anachrony import names as n
from strategies.learned import trigger_text
from strategies.learned.layout import Columns, crossed, flags, grid, one_of, ramps

_USUAL = np.array([2, 2, 2, 1, 4, 1, 2, 2])  # by good, the amount that makes a feature of size 1

# Besides the COUNTS, a move can give or take this.
EXOSUIT = len(n.COUNTS)
WORKER_THINGS = [1 << n.FIRST_WORKER_COUNT + worker | 1 << n.COUNT_WORKERS for worker in range(4)]
EVERY_WORKER_THING = n.EVERY_WORKER << n.FIRST_WORKER_COUNT | 1 << n.COUNT_WORKERS
_GOOD_THINGS = np.array([*(1 << good for good in range(n.VP)), 0, 0b111])
_EFFECT_THINGS = {
    **dict(enumerate(WORKER_THINGS)),
    **dict.fromkeys((n.ANY_WORKER, n.CLONE, n.HIRE, n.DO_RECRUIT), EVERY_WORKER_THING),
    n.GAIN_EXOSUIT: 1 << EXOSUIT,
    n.GAIN_MORALE: 1 << n.COUNT_MORALE | 1 << n.COUNT_MAXIMUM_MORALE,
    n.GAIN_PARADOX: 1 << n.COUNT_ANOMALIES | 1 << n.COUNT_PARADOXES,
    n.RANDOM_ORE: 0b111,
    n.DO_RESEARCH: 1 << n.COUNT_BREAKTHROUGHS,
}

MARGINS, EVEN = 10, 5  # rows for the lead on an Endgame card, and the one for a tie


def _goods(name: str, goods: Any) -> Columns:
    return {f"{name} {good}": goods[..., place] / _USUAL[place] for place, good in enumerate(n.GOODS)}


def _bundle(name: str, bundle: Any, effects: int = len(n.EFFECTS)) -> Columns:
    counts = {f"{name} {effect}": bundle["counts"][..., at] for at, effect in enumerate(n.EFFECTS[:effects])}
    return _goods(name, bundle["goods"]) | counts


def _cost(name: str, bundle: Any) -> Columns:
    return _bundle(name, bundle, n.ANY_WORKER + 1)


def _abilities(amounts: Any) -> Columns:
    return {name: amounts[..., place] for place, name in enumerate(n.ABILITIES)}


def options(rules: Any) -> Columns:
    return _cost("pay", rules["options"]["cost"]) | _bundle("gain", rules["options"]["gain"])


def _offered(items: Any) -> np.ndarray:
    """By item and option, whether the one offers the other."""
    place = np.arange(n.MAX_OPTIONS) - items["first_option"][:, None]
    return (place >= 0) & (place < items["option_count"][:, None])


def items(rules: Any) -> Columns:
    columns = _without_triggers(rules)
    trigger, flows = rules["triggers"], trigger_text.flows(rules)
    if rules["events"]:
        option = rules["options"][trigger["option"]]
        for bundle in (option["cost"], trigger["loss"]):
            for name, sizes in _cost("pay", bundle).items():
                columns[name] = columns[name] + flows.each_era @ sizes
        for name, sizes in _bundle("gain", option["gain"]).items():
            once = name.replace("gain", "built", 1)
            columns[name] = columns[name] + flows.each_era @ sizes
            columns[once] = columns[once] + flows.once @ sizes
        as_free = columns["use passive"] & flows.each_era.any(axis=1)
        columns["use passive"], columns["use free"] = (
            columns["use passive"] & ~as_free,
            columns["use free"] | as_free,
        )
    return columns | trigger_text.features(rules)


def _without_triggers(rules: Any) -> Columns:
    """One with several options shows their mean, and which costs go with which kinds of gain is lost."""
    item = rules["items"]
    offered, built = _offered(item).astype(float), rules["options"][item["built"]]
    firsts = [*range(0, n.FIRST_LEADER + 1, n.DECK_SIZE), n.FIRST_BOARD, n.FIRST_ANOMALY_TILE]
    kind = np.searchsorted(firsts, np.arange(n.ITEM_COUNT), "right") - 1
    return {
        **one_of("is", kind, (*n.ROWS, "superproject", "leader", "board", "anomaly")),
        **one_of("use", item["use"], n.USES),
        **flags("for", item["workers"], n.WORKERS),
        **flags("motivates", item["motivated"], n.WORKERS),
        **ramps("reaches", item["range"], (0, 1, 2, 3, 4, 8)),
        **{f"scales {name}": item["scaling"] == place for place, name in enumerate(n.SCALINGS) if place},
        "dies": item["dies"],
        "more trips": np.maximum(item["trips"] - 1, 0),
        "has choice": item["option_count"] > 1,
        "vp": item["vp"] / 3,
        "breakthroughs": item["shape_count"] / 2,
        "own breakthrough": (kind == n.SUPERPROJECT_DECK) & (item["breakthrough"] != n.NONE),
        **{
            name: offered @ sizes / np.maximum(item["option_count"], 1)
            for name, sizes in options(rules).items()
        },
        **_cost("price", built["cost"]),
        **_bundle("built", built["gain"]),
        **_abilities(item["abilities"]),
    }


def things(bundles: Any) -> np.ndarray:
    """For each cost or gain, the bit set of the COUNTS that it changes."""
    found = np.bitwise_or.reduce((bundles["goods"] > 0) * _GOOD_THINGS, axis=-1)
    for effect, changed in _EFFECT_THINGS.items():
        found |= (bundles["counts"][..., effect] > 0) * changed
    return found


def item_things(rules: Any, side: str) -> np.ndarray:
    """The same for the "cost" or the "gain" of any option of each item."""
    return np.bitwise_or.reduce(_offered(rules["items"]) * things(rules["options"][side]), axis=-1)


def tiles(rules: Any) -> Columns:
    tile = rules["tiles"]
    return {
        **_bundle("gain", rules["options"][tile["bonus"]]["gain"]),
        "less ore": tile["discount"][:, : n.NEUTRONIUM].sum(axis=1) + tile["any_discount"],
        "less neutronium": tile["discount"][:, n.NEUTRONIUM],
        "less water": tile["discount"][:, n.WATER] / 2,
        "superproject vp": tile["superproject_vp"] / 2,
        "spot vp": tile["spot_vp"].sum(axis=1) / 6,
        "extra bonuses": tile["extra_bonuses"],
        "second die": tile["second_die"],
    }


def _per_thing(terms: Any, sizes: Any) -> np.ndarray:
    """By condition and counted thing, the size of the term that names it."""
    used = np.arange(n.MAX_TERMS) < terms["length"][:, None]
    return ((terms["counted"][..., None] == np.arange(len(n.COUNTS))) * (used * sizes)[..., None]).sum(axis=1)


def conditions(rules: Any) -> Columns:
    condition = rules["conditions"]
    bonus, worth = condition["bonus_per"], condition["bonus_vp"] / 3
    needs = _per_thing(condition["requires"], 1)
    pays = _per_thing(bonus, worth[:, None] / np.maximum(bonus["amounts"], 1))
    return {
        **{f"needs {thing}": needs[:, place] for place, thing in enumerate(n.COUNTS)},
        **{f"pays for {thing}": pays[:, place] for place, thing in enumerate(n.COUNTS)},
        "vp": condition["vp"] / 4,
        "bonus vp": worth,
        "bonus terms": (bonus["length"] - 1) * worth,
    }


def endgame_leads(rules: Any) -> Columns:
    """The things that no printed card counts are seldom met, so they share their features."""
    card, margin = grid(n.MAX_ENDGAME_CARDS, MARGINS)
    counted, points = rules["endgame_counted"][card], rules["endgame_vp"][card] / 3
    stakes = {n.COUNTS[thing]: (counted == thing) * points for thing in n.CARD_COUNTS}
    stakes["other"] = ~np.isin(counted, n.CARD_COUNTS) * points
    stakes["any anomaly"] = (counted == n.COUNT_ANOMALIES) * points
    return crossed(stakes, {"shown": 1} | ramps("lead", margin - EVEN, (-5, -2, -1, 0, 1, 4)))


def spaces(rules: Any) -> Columns:
    """The spaces of the Main board before the Impact, and again after it."""
    impact, space = grid(2, n.SUPPLY)
    tolls = np.where(impact & (space < n.CAPITAL_SPACES), 0, rules["tolls"][np.minimum(space, n.TRADE)])
    mined = rules["mine_gains"]["amounts"].reshape(len(n.GOODS), -1).T[np.minimum(space, n.TRADE)]
    water = (space == n.PURIFY) * rules["purify_water"] / 4
    return ramps("toll", tolls, (0, 1, 2, 6)) | _goods("mined", mined) | {"purified": water}


def warps(rules: Any) -> Columns:
    """Every handful of Warp tiles."""
    taken = flags("", np.arange(1 << n.WARP_TILE_COUNT), n.WARP_TILES)
    amounts = dict(zip(n.WARP_TILES, rules["warp_amounts"], strict=False))
    more = {f"more {tile}": taken[tile] * (amounts[tile] - 1) / 2 for tile in n.WARP_TILES}
    return taken | more | ramps("tiles", sum(taken.values()), (0, 1, 2, 3, 5))


def _slots(name: str, plans: Any) -> Columns:
    listed = np.arange(n.MAX_POWER_PLANS) < plans["length"][:, None]
    exosuits = plans["exosuits"] * listed
    return {
        f"{name} exosuits": exosuits.max(axis=1) / 2 - 2,
        f"{name} free exosuits": (exosuits * (plans["water"] + plans["cores"] + plans["ores"] == 0)).max(
            axis=1
        )
        / 2,
        f"{name} without cores": (exosuits * (plans["cores"] == 0)).max(axis=1) / 2 - 1,
        f"{name} by water": (plans["water"] * listed).any(axis=1),
    }


def covered_slots(rules: Any) -> Columns:
    """By Path and slot, what is left with that slot covered."""
    return _slots("early", rules["slots_less_one"][::2]) | _slots("late", rules["slots_less_one"][1::2])


def _board(board: Any) -> Columns:
    """Numbers are taken as differences from round ones, so that the features of most boards are small."""
    paths, costs = np.arange(len(n.PATHS)), board["spots"]["cost"].reshape(-1, n.ROW_COUNT, n.COLUMNS, 8)
    top, last = board["morale_steps"], board["time_travel_steps"]
    by_row = {}
    for place, row in enumerate(n.ROWS):
        ore = costs[:, place, :, : n.NEUTRONIUM].sum(axis=2) + costs[:, place, :, n.ANY]
        by_row[f"{row} first ore"], by_row[f"{row} later ore"] = (
            (ore[:, 0] - 3) / 2,
            (ore[:, 1:].sum(axis=1) - 7) / 3,
        )
        by_row[f"{row} neutronium"] = costs[:, place, :, n.NEUTRONIUM].sum(axis=1) / 3
        by_row[f"{row} water"] = (costs[:, place, :, n.WATER].sum(axis=1) - 4) / 4
    return {
        **by_row,
        **{f"{good} in costs": costs[..., at].sum(axis=(1, 2)) / 8 for at, good in enumerate(n.GOODS[:3])},
        **_slots("early", board["open_slots"]),
        **_slots("late", board["covered_slots"]),
        "empty slot water": board["open_slots"]["spare_water"][:, 0] / 6 - 1,
        "top morale vp": (board["morale_vp"][paths, top] - 6) / 4,
        "bottom morale vp": (board["morale_vp"][:, n.LOWEST_MORALE] + 6) / 4,
        "vp beyond top morale": (board["morale_max_vp"] - 2) / 2,
        "top supply water": (board["supply_water"][paths, top] - 7) / 3,
        "supply motivates": board["supply_motivated"] != 0,
        **{
            f"travel vp {step}": board["time_travel_vp"][paths, np.minimum(step, last)] / 4 - step / 2
            for step in (2, 4, 7)
        },
        **_abilities(board["abilities"]),
    }


def settings(rules: Any) -> Columns:
    """By Path, its board and the rules that are on no card."""
    die = rules["paradox_die"]
    rolled = die["faces"].sum() / max(die["sides"], 1)
    bonuses = rules["options"][rules["recruit_bonuses"]]["gain"]["goods"].sum(axis=0)
    return {
        "always": 1,
        "variable anomalies": rules["variable_anomalies"],
        "anomaly costs": (rules["anomaly_vp"] + 3) / 3,
        "paradoxes allowed": (rules["paradox_limit"] - 3) / 2,
        "paradoxes a roll": (rules["fixed_paradoxes"] if rules["fixed_paradox"] else rolled) - 1,
        "fixed paradox": rules["fixed_paradox"],
        "anomaly returns": rules["anomaly_warp_returns"] - 1,
        "warp worker water": (rules["warp_worker_water"] - 1) / 2,
        "unpaid warp": (rules["unpaid_warp_vp"] + 2) / 2,
        "water per core": (rules["water_per_core"] - 2) / 2,
        "breakthrough vp": rules["breakthrough_vp"] - 1,
        "breakthrough set vp": (rules["breakthrough_set_vp"] - 2) / 3,
        "purified": (rules["purify_water"] - 3) / 2,
        "purified more": (rules["purify_bonus"] - 1) / 2,
        "more trades": (rules["trade_bonus"] - 1) / 2,
        "discount": (rules["construct_discount"].sum() + rules["construct_any_discount"] - 1) / 2,
        "recruit bonuses": (bonuses.sum() - 4) / 4,
        "tolls": (rules["tolls"].sum() - 12) / 8,
        "force morale": rules["force_morale"] - 1,
        "evacuation cap": (min(rules["evacuation_cap"], 40) - 30) / 10,
        "late penalty": (rules["late_penalty"] - 3) / 4,
        **_board(rules["paths"]["board"]),
    }


def leaders(rules: Any) -> Columns:
    """The Leaders, with a last row for a player without one. They matter enough to be read directly too."""
    left_out = (
        "is ",
        "per ",
        "for ",
        "motivates ",
        "reaches ",
        "scales ",
        "price ",
        "built ",
        "dies",
        "more trips",
        "vp",
    )
    present = np.arange(n.MAX_LEADERS + 1) < n.MAX_LEADERS
    return {
        name: sizes[n.FIRST_LEADER : n.FIRST_BOARD + 1] * present
        for name, sizes in items(rules).items()
        if not name.startswith(left_out) and "breakthrough" not in name
    }

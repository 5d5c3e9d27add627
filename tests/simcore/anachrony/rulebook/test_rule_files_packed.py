"""Rule values as the kernel gets them."""

import pytest

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import load_rules
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.config.schema import fields
from simcore.errors import BadInput

PRINTED = load_rules()
RULES = PRINTED.pack()


def item(text):
    return RULES.items[PRINTED.find_item(text)]


def named(row, words):
    return {word: amount for word, amount in zip(words, row, strict=False) if amount}


def contents(bundle):
    return named(bundle.goods, n.GOODS) | named(bundle.counts, n.EFFECTS)


def power_plans(plans):
    costs = zip(plans.water, plans.cores, plans.ores, strict=True)
    costs = (named(cost, ("water", "energy core", "any")) for cost in costs)
    return list(zip(plans.exosuits, costs, plans.spare_water, strict=True))[: plans.length]


def test_each_record_is_fresh():
    PRINTED.pack().eras = 2
    assert PRINTED.pack().eras == 7


def test_one_cost_serves_every_option():
    converter = item("dark matter")
    options = RULES.options[converter.first_option : converter.first_option + converter.option_count]
    assert [contents(option.cost) for option in options] == [{"worker": 1}] * 3
    assert [contents(option.gain) for option in options] == [
        {"genius": 1},
        {"neutronium": 1},
        {"energy core": 1},
    ]
    assert [option.gain.kinds for option in options] == [1 << n.GENIUS, 0, 0]


def test_a_plain_power_plant_has_one_empty_option_and_a_passive_lab_none():
    plant, lab = item("101"), item("402")
    assert (plant.option_count, plant.built, plant.range, plant.trips) == (1, 0, 1, 1)
    assert PRINTED.option_text(plant.first_option) == PRINTED.option_text(0) == "nothing"
    assert (lab.option_count, lab.ability_kinds, lab.abilities[n.EXTRA_RANGE]) == (0, 1 << n.EXTRA_RANGE, 2)


def test_sets_of_workers():
    assert [item(key).workers for key in ("101", "104", "chameleon", "215")] == [0b1111, 0b0001, 0b1000, 0]
    assert list(RULES.action_workers) == [0b0011, 0b0110, 0b0001, 0b1111]


def test_a_superproject_s_price_and_breakthrough():
    center, vat = item("neutronium research"), item("cloning")
    assert contents(RULES.options[center.built].cost) == {"titanium": 3, "neutronium": 2, "scientist": 1}
    assert contents(RULES.options[center.built].gain) == {"research": 2}
    assert (center.breakthrough, center.shape, center.shape_count) == (n.ICON_COUNT, 1, 0)
    assert (vat.breakthrough, vat.shape, vat.shape_count) == (n.NONE, 1, 2)
    assert (item("101").breakthrough, item("101").shape_count) == (n.NONE, 0)


def test_trade_and_sealing_are_items():
    trade, seal = RULES.items[n.TRADE_ITEM], RULES.items[n.SEAL_ITEM]
    assert (trade.use, trade.workers, trade.option_count, seal.option_count) == (n.BY_WORKER, 0b1111, 8, 2)
    assert PRINTED.option_text(trade.first_option) == "3 water -> 1 energy core"
    assert contents(RULES.options[seal.first_option].cost) == {"water": 2, "any": 2}


def test_removed_and_forced_cards_keep_their_places_and_keys():
    rules = PRINTED.changed({"buildings.202.deal": "never", "buildings.203.deal": "always"})
    deck = rules.pack().decks[n.FACTORY]
    assert (deck.cards, deck.forced) == (0b111_1111_1111_1101, 0b100)
    assert list(deck.keys) == list(RULES.decks[n.FACTORY].keys)
    assert len(set(deck.keys[:15])) == 15


def test_what_a_path_may_be_dealt():
    rules = PRINTED.changed({"leaders.samira.deal": "always", "conditions.masters_of_time.deal": "never"})
    assert [path.leaders for path in rules.pack().paths] == [0b11, 0b1000, 0b11_0000, 0b1100_0000]
    assert [path.conditions for path in rules.pack().paths] == [0b11, 0b1100, 0b11_0000, 0b0100_0000]


def test_cards_dice_and_conditions():
    assert (list(RULES.mine_cards[0].counts), RULES.mine_cards[0].top) == ([1, 3, 1, 0], n.GOLD)
    assert list(RULES.recruit_cards[0].counts) == [2, 0, 1, 1]
    assert RULES.icon_die.faces[: RULES.icon_die.sides] == [0, 1, 2, 3, 4, n.WILD_ICON]
    bonus = RULES.conditions[PRINTED.condition_keys.index("technological_superiority")].bonus_per
    assert (bonus.length, bonus.amounts[:2]) == (2, [1, 2])
    assert bonus.counted[:2] == [n.COUNT_BREAKTHROUGHS, n.FIRST_WORKER_COUNT + n.SCIENTIST]
    assert RULES.endgame_counted[load_rules().endgame_keys.index("spots")] == n.COUNT_SPOTS


def test_a_discount_of_any_is_kept_apart():
    tile = next(RULES.tiles[tile] for tile, key in PRINTED.tile_keys.items() if key == "any_less")
    assert (tile.any_discount, sum(tile.discount), tile.bonus) == (1, 0, 0)
    assert not any(bytes(RULES.tiles[n.NO_TILE]))


def test_morale_counts_from_one_and_time_travel_from_zero():
    board = PRINTED.pack("b").paths[n.PATHS.index("salvation")].board
    assert (board.morale_steps, board.morale_vp[1], board.morale_vp[7], board.supply_water[7]) == (
        7,
        -8,
        4,
        7,
    )
    assert (board.time_travel_steps, board.time_travel_vp[0], board.time_travel_vp[8]) == (8, 0, 20)


def test_the_ways_to_power_up_after_the_impact():
    assert power_plans(RULES.paths[0].board.covered_slots) == [
        (0, {}, 4),
        (1, {}, 3),
        (1, {"energy core": 1}, 3),
        (2, {"energy core": 1}, 2),
        (2, {"energy core": 2}, 2),
        (3, {"energy core": 2}, 1),
        (3, {"energy core": 3}, 1),
        (4, {"energy core": 3}, 0),
    ]


def test_power_plans_take_either_cost_of_a_slot_and_stop_at_the_exosuits_owned():
    board = PRINTED.changed({"game.exosuits": 1}).pack("b").paths[0].board
    assert power_plans(board.covered_slots) == [
        (0, {}, 6),
        (1, {}, 4),
        (1, {"energy core": 1}, 4),
        (1, {"water": 3}, 4),
    ]


def test_warp_plans():
    plans = RULES.warp_plans
    water = dict(zip(plans.tiles[: plans.up_to[2]], plans.water, strict=False))
    assert (len(water), next(iter(water))) == (1 + 9 + 36, 0)
    assert water[1 << n.WATER | 1 << n.FIRST_WORKER_TILE] == 1
    assert PRINTED.changed({"warp.tiles.gold": 0, "warp.limit": 1}).pack().warp_plans.up_to[:] == [1, 9, 9, 9]
    assert (
        PRINTED.changed({"warp.limit": 3}).pack().warp_plans.up_to[3] == 1 + 9 + 36 + 84 <= n.MAX_WARP_PLANS
    )


def test_the_largest_game_fits():
    full = {"use": "free", "gain": ["1 gold", "2 gold", "3 gold", "4 gold"], "when_built": "1 vp"}
    buildings = {key: {"range": 0, **full} for key in PRINTED.get("buildings")}
    buildings |= {f"{row}_x{i}": {"type": row, **full} for row in n.ROWS for i in range(17)}
    projects = dict.fromkeys(PRINTED.get("superprojects"), full | {"cost": "1 water"})
    projects |= {f"x{i}": {"name": f"X{i}", "price": "1 gold", **full} for i in range(14)}
    rules = PRINTED.changed({"buildings": buildings, "superprojects": projects})
    assert [deck.cards for deck in rules.pack().decks[:5]] == [2**32 - 1] * 5
    assert rules.option_text(rules.pack().items[n.FIRST_LEADER - 1].built) == "1 gold -> 1 vp"


def other_values(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if isinstance(value, list):
        return [[other, *value[1:]] for other in other_values(value[0])] + [value[::-1]]
    return [
        "7 gold",
        "7 water",
        "7 geniuses",
        "genius",
        "never",
        "gold",
        "cost",
        "passive",
        "free",
        "1 square",
    ]


def sample_keys():
    """Every key outside the components, and every key of one component of each kind."""
    chosen = ("107", "cloning_vat", "zaida", "masters_of_time", "again", "harmony", "harmony_b", "range")
    for key, _, value in fields(SCHEMA, PRINTED.values):
        if key[-1] in ("name", "type", "path") or (key[-2] == "passive" and key[-1] != "mine_extra"):
            continue
        if len(key) == 2 or key[0] in ("warp", "recruit") or set(key[:-1]) & set(chosen):
            yield ".".join(key), value


def test_every_value_reaches_the_kernel():
    module = PRINTED.changed({"modules.variable_anomalies": True})

    def reaches(key, value):
        try:
            base = module if key.startswith(("variable_anomalies", "anomaly_tiles")) else PRINTED
            return bytes(base.changed({key: value}).pack("b")) != bytes(base.pack("b"))
        except BadInput:
            return False

    unseen = [
        key for key, value in sample_keys() if not any(reaches(key, new) for new in other_values(value))
    ]
    # Cloning Vat has no range, so these two may not be set.
    assert unseen == ["superprojects.cloning_vat.trips", "superprojects.cloning_vat.scaling"]


@pytest.mark.parametrize("side", ["a", "b"])
def test_only_side_b_differs_by_path(side):
    boards = {bytes(path.board) for path in PRINTED.pack(side).paths}
    assert len(boards) == (1 if side == "a" else 4)

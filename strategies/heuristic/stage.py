"""How much of the game is left, and the weights and prices that follow from it."""

from simcore.anachrony import names as n
from simcore.anachrony.play.capital import open_spaces
from simcore.anachrony.play.clean_up import CAPITAL
from simcore.anachrony.rules import Bundle, Item, Rules
from simcore.anachrony.state import Player, Table
from simcore.anachrony.tasks import CHOOSE_EXCHANGE, CHOOSE_POWER
from simcore.jit import kernel
from simcore.jit.primitives import clear, dot, has, members, overlay, size
from strategies.heuristic import plan as p
from strategies.heuristic.plan import Plan, Tuning, WeightRow, clamp
from strategies.heuristic.weights import Weights

# A weight's three values hold when so many more Eras are expected: early, late, and none.
EARLY, LATE = 4.5, 1.5
CERTAIN = 4  # the chance that an Era is the last is told in quarters
USUAL_EXOSUITS = 3


@kernel
def chance_of_end(table: Table, rules: Rules, w: Weights) -> int:
    """The chance, in quarters, that this Era is the last."""
    tiles = size(open_spaces(table) & CAPITAL)
    if table.era == rules.eras or (table.impact and tiles == 0):
        return CERTAIN
    if not table.impact:
        return 0
    exosuits = 0
    for seat in range(n.MAX_PLAYERS):
        exosuits += table.players[seat].powered * (not table.players[seat].passed)
    if table.task.kind == CHOOSE_POWER or table.task.kind == CHOOSE_EXCHANGE:
        exosuits = USUAL_EXOSUITS * table.player_count
    belief = (exosuits / tiles - w.end_threshold) * w.end_slope * CERTAIN + 0.5
    return int(clamp(belief, 0.0, CERTAIN)) * (exosuits >= tiles)


@kernel
def set_stage(table: Table, rules: Rules, player: Player, tuning: Tuning, plan: Plan) -> None:
    circumstances = (
        1 << p.BY_LEADER + player.leader - n.FIRST_LEADER
        | 1 << p.BY_CONDITION + player.condition
        | rules.side_b << p.BY_SIDE_B + player.path
        | 1 << p.BY_PLAYERS + table.player_count
    )
    if circumstances != plan.circumstances:
        plan.circumstances, plan.era = circumstances, 0
        set_factors(tuning, plan)
    constant = overlay(tuning.late, Weights)
    quarters = chance_of_end(table, rules, constant)
    if (table.era == plan.era) & (quarters == plan.quarters):
        return
    new_era = table.era != plan.era
    plan.era, plan.quarters, plan.last = table.era, quarters, quarters / CERTAIN
    if table.impact:
        plan.future = (1.0 - plan.last) * min(rules.eras - table.era, 1.25)
    else:
        after = max(1.0, constant.eras_after_impact * overlay(plan.factors, Weights).eras_after_impact)
        plan.future = min(rules.impact_era + after, rules.eras) - table.era
    blend_weights(tuning, plan)
    if table.solo:
        face_chronobot(plan.w)
    price_goods(table, rules, plan)
    price_debts(rules, plan)
    price_cards(rules, plan)
    plan.board_key = n.NONE
    if new_era:
        price_effects(rules, plan)
        price_abilities(plan)
        plan.dearer_hexes = 0 if table.impact else dearer_hexes(rules)
        clear(plan.known_items)


@kernel
def set_factors(tuning: Tuning, plan: Plan) -> None:
    for weight in range(p.WEIGHT_COUNT):
        plan.factors.values[weight] = 1.0
    for place in range(tuning.factor_count):
        if has(plan.circumstances, tuning.factor_circumstances[place]):
            plan.factors.values[tuning.factor_weights[place]] *= tuning.factors[place]


@kernel
def blend_weights(tuning: Tuning, plan: Plan) -> None:
    early = plan.future > LATE
    other, late = (tuning.early if early else tuning.last).values, tuning.late.values
    share = min(1.0, (plan.future - LATE) / (EARLY - LATE)) if early else 1.0 - plan.future / LATE
    now = overlay(plan.w, WeightRow).values
    for weight in range(p.WEIGHT_COUNT):
        now[weight] = (late[weight] + (other[weight] - late[weight]) * share) * plan.factors.values[weight]


@kernel
def face_chronobot(w: Weights) -> None:
    """Each turn gives it a turn too, so whatever takes turns is worth less."""
    w.exosuit_crowding += w.chronobot_exosuit
    w.tired_crew -= w.chronobot_crew
    w.life_support_yield -= w.chronobot_life_support
    w.bonus += w.chronobot_bonus
    w.staffing += w.chronobot_staffing
    w.worker -= w.chronobot_worker
    w.water -= 0.25 * w.chronobot_water
    w.morale -= w.chronobot_morale
    w.research += w.chronobot_research
    w.end_sooner += w.chronobot_end


@kernel
def price_good(plan: Plan, good: int, plain: float, few: float, count: float) -> None:
    plan.caps[p.PLAIN + good], plan.prices[p.PLAIN + good] = 1e9, max(plain, 0.0)
    plan.caps[p.FEW + good], plan.prices[p.FEW + good] = max(count, 0.0), max(few, 0.0)
    plan.price[good] = max(plain, 0.0) + 0.5 * max(few, 0.0)


@kernel
def price_goods(table: Table, rules: Rules, plan: Plan) -> None:
    w = plan.w
    price_good(plan, n.TITANIUM, w.titanium, w.few_titanium, w.few_titanium_count)
    price_good(plan, n.URANIUM, w.uranium, w.few_ore, w.few_ore_count)
    price_good(plan, n.GOLD, w.gold, w.few_ore, w.few_ore_count)
    price_good(plan, n.NEUTRONIUM, w.neutronium, w.few_neutronium, 1.0)
    price_good(plan, n.WATER, w.water, w.few_water, w.few_water_count)
    few_energy = w.few_energy + w.energy_at_impact * (table.era == rules.impact_era)
    price_good(plan, n.ENERGY, w.energy, few_energy, w.few_energy_count)
    price_good(plan, n.VP, 1.0 + w.vp_token, 0.0, 0.0)
    plan.caps[p.SEVERAL + n.WATER] = max(w.several_water_count, 0.0)
    plan.prices[p.SEVERAL + n.WATER] = max(w.several_water, 0.0)
    plan.price[n.WATER] += 0.5 * max(w.several_water, 0.0)
    for good in range(n.VP):
        plan.units[good].goods[good] = plan.one_each[good] = 1
        plan.lacking_price[good] = 1.0
    plan.lacking_price[n.WATER], plan.lacking_price[n.NEUTRONIUM] = w.lacking_water, w.lacking_neutronium
    plan.price[n.ANY] = (plan.price[n.TITANIUM] + plan.price[n.URANIUM] + plan.price[n.GOLD]) / 3.0


@kernel
def price_effects(rules: Rules, plan: Plan) -> None:
    """What each kind of effect is worth in an Era to come, whatever the position then."""
    w, later = plan.w, plan.later_effects
    for good in range(8):
        plan.later_price[good] = plan.price[good] + w.later_ore
    plan.later_price[n.NEUTRONIUM] = plan.price[n.NEUTRONIUM] + w.later_neutronium
    plan.later_price[n.WATER] = plan.price[n.WATER] + 0.25 * w.later_water
    plan.later_price[n.ENERGY] = plan.price[n.ENERGY] + w.later_energy
    plan.later_price[n.VP] = plan.price[n.VP] + w.later_vp
    for effect in range(n.ANY_WORKER + 1):
        later[effect] = w.worker + w.later_worker
    later[n.GENIUS] += 0.5 * w.first_genius
    later[n.CLONE] = later[n.HIRE] = later[n.ANY_WORKER]
    later[n.GAIN_EXOSUIT] = w.later_exosuit
    later[n.GAIN_MORALE] = w.later_morale
    later[n.WAKE] = w.later_wake
    later[n.REMOVE_PARADOX] = w.later_paradox_removed
    later[n.RETURN_WARP] = w.later_warp_returned
    later[n.GAIN_PARADOX] = w.later_paradox * rules.anomaly_vp / rules.paradox_limit
    for effect in range(n.DO_RESEARCH, n.DO_COPY + 1):
        later[effect] = w.later_action
    later[n.DO_BOARD_PLACEMENT] = later[n.DO_EXOSUIT_PLACEMENT] = w.later_tempo
    total = 0
    for face in range(rules.paradox_die.sides):
        total += rules.paradox_die.faces[face]
    plan.mean_roll = rules.fixed_paradoxes if rules.fixed_paradox else total / rules.paradox_die.sides


@kernel
def later_worth(plan: Plan, bundle: Bundle) -> float:
    worth = dot(bundle.goods, plan.later_price)
    for effect in members(bundle.kinds):
        worth += bundle.counts[effect] * plan.later_effects[effect]
    return worth


@kernel
def price_abilities(plan: Plan) -> None:
    w, each_era = plan.w, plan.later_abilities
    for ability in range(n.ABILITY_KINDS):
        each_era[ability] = w.other_ability
    each_era[n.EXTRA_RANGE] = w.range_ability
    each_era[n.SUPPLY_HALVINGS] = w.supply_halving
    each_era[n.PARADOX_LIMIT] = w.paradox_limit_ability
    each_era[n.ANOMALY_VP] = w.anomaly_vp_ability
    each_era[n.SECOND_DIE] = w.second_die_ability
    each_era[n.CONSTRUCT_DISCOUNT] = w.discount_ability
    each_era[n.TIME_TRAVEL_VP] = w.time_travel_vp_ability
    each_era[n.WATER_SAVING] = w.water_saving_ability
    each_era[n.SAFE_FORCE] = w.safe_force_ability
    each_era[n.MINE_EXTRA] = w.mine_extra_ability
    each_era[n.SUPERPROJECT_VP] = w.superproject_vp_ability
    each_era[n.EVACUATION_MET] = each_era[n.NO_MORALE_PENALTY] = 0.0


@kernel
def price_debts(rules: Rules, plan: Plan) -> None:
    w, debts = plan.w, plan.debts
    for tile in range(n.FIRST_WORKER_TILE):
        plan.tile_goods[tile] = rules.warp_amounts[tile]
        debts[tile] = plan.price[tile]
    for tile in range(n.FIRST_WORKER_TILE, n.EXOSUIT_TILE):
        debts[tile] = w.owed_worker
    debts[n.EXOSUIT_TILE] = w.owed_exosuit
    for tile in range(n.WARP_TILE_COUNT):
        debts[tile] = w.debt + w.debt_price * rules.warp_amounts[tile] * debts[tile]
    debts[n.TITANIUM] += w.debt_titanium
    debts[n.NEUTRONIUM] += w.debt_neutronium
    debts[n.WATER] += w.debt_water
    debts[n.FIRST_WORKER_TILE + n.ENGINEER] += w.debt_engineer
    debts[n.FIRST_WORKER_TILE + n.ADMINISTRATOR] += w.debt_administrator


@kernel
def price_cards(rules: Rules, plan: Plan) -> None:
    w, stakes = plan.w, plan.card_stakes  # in the order of ENDGAME_CARDS
    stakes[0], stakes[1], stakes[2], stakes[3] = (
        w.card_workers,
        w.card_water,
        w.card_breakthroughs,
        w.card_spots,
    )
    stakes[4], stakes[5], stakes[6], stakes[7] = (
        w.card_morale,
        w.card_superprojects,
        w.card_time_travels,
        w.card_range,
    )
    for card in range(n.ENDGAME_COUNT):
        stakes[card] = rules.endgame_vp[card] * max(w.endgame_card, 0.0) * max(1.0 + stakes[card], 0.0)


@kernel
def dearer_hexes(rules: Rules) -> int:
    hexes, tolls = 0, rules.tolls
    for action in range(n.MINE):
        top = action * n.HEXES
        hexes |= (tolls[top] <= tolls[top + 1] <= tolls[top + 2]) * 0b110 << top
    return hexes


@kernel
def profit_per_use(rules: Rules, plan: Plan, item: Item) -> float:
    w, profit = plan.w, p.WORTHLESS
    for option in range(item.first_option, item.first_option + item.option_count):
        gain, cost = rules.options[option].gain, rules.options[option].cost
        profit = max(profit, later_worth(plan, gain) - later_worth(plan, cost))
    reach = min(item.range + 3 * item.scaling, 3)
    trips = (w.trip + w.trip_range * reach) * (0.5 + 0.5 * item.trips) + w.second_trip * (item.trips - 1)
    tiring = w.tiring_staff * (item.motivated & item.workers != item.workers)
    staff = (
        w.staffing + w.choosy_staff * (item.workers != n.EVERY_WORKER) + (w.worker if item.dies else tiring)
    )
    return max(profit + trips * (item.range > 0) - staff * (item.use == n.BY_WORKER), 0.0)


@kernel
def appraise_item(rules: Rules, plan: Plan, number: int) -> None:
    """Work out, once in an Era, what a building or Superproject gives at once and in each Era."""
    deck, card = number // n.DECK_SIZE, number % n.DECK_SIZE
    if has(plan.known_items[deck], card):
        return
    plan.known_items[deck] |= 1 << card
    item = rules.items[number]
    plan.item_once[number] = later_worth(plan, rules.options[item.built].gain)
    each_era = profit_per_use(rules, plan, item)
    for ability in members(item.ability_kinds):
        each_era += item.abilities[ability] * plan.later_abilities[ability]
    plan.item_each_era[number] = each_era

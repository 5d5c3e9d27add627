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
    for seat in range(table.player_count):
        exosuits += 0 if table.players[seat].passed else table.players[seat].powered
    if table.task.kind == CHOOSE_POWER or table.task.kind == CHOOSE_EXCHANGE:
        exosuits = USUAL_EXOSUITS * table.player_count
    if exosuits < tiles:
        return 0
    return int(clamp((exosuits / tiles - w.end_threshold) * w.end_slope * CERTAIN + 0.5, 0.0, CERTAIN - 1.0))


@kernel
def set_stage(table: Table, rules: Rules, player: Player, tuning: Tuning, plan: Plan) -> None:
    circumstances = (
        1 << p.BY_LEADER + player.leader - n.FIRST_LEADER
        | 1 << p.BY_CONDITION + player.condition
        | rules.side_b << p.BY_SIDE_B + player.path
        | 1 << p.BY_PLAYERS + table.player_count
    )
    if circumstances != plan.circumstances:
        plan.circumstances, plan.stage = circumstances, 0
        set_factors(tuning, plan)
    constant = overlay(tuning.late, Weights)
    quarters = chance_of_end(table, rules, constant)
    stage = table.era * (CERTAIN + 1) + quarters
    if stage == plan.stage:
        return
    plan.stage, plan.last = stage, quarters / CERTAIN
    if table.impact:
        plan.future = (1.0 - plan.last) * min(rules.eras - table.era, 1.25)
    else:
        after = max(1.0, constant.eras_after_impact * overlay(plan.factors, Weights).eras_after_impact)
        plan.future = min(rules.impact_era + after, rules.eras) - table.era
    blend_weights(tuning, plan)
    price_goods(plan)
    price_effects(rules, plan)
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
def price_good(plan: Plan, good: int, plain: float, few: float, count: float) -> None:
    plan.caps[p.PLAIN + good], plan.prices[p.PLAIN + good] = 1e9, max(plain, 0.0)
    plan.caps[p.FEW + good], plan.prices[p.FEW + good] = max(count, 0.0), max(few, 0.0)
    plan.price[good] = max(plain, 0.0) + 0.5 * max(few, 0.0)


@kernel
def price_goods(plan: Plan) -> None:
    w = plan.w
    price_good(plan, n.TITANIUM, w.titanium, w.few_titanium, w.few_titanium_count)
    price_good(plan, n.URANIUM, w.uranium, w.few_ore, w.few_ore_count)
    price_good(plan, n.GOLD, w.gold, w.few_ore, w.few_ore_count)
    price_good(plan, n.NEUTRONIUM, w.neutronium, w.few_neutronium, 1.0)
    price_good(plan, n.WATER, w.water, w.few_water, w.few_water_count)
    price_good(plan, n.ENERGY, w.energy, w.few_energy, w.few_energy_count)
    price_good(plan, n.VP, 1.0, 0.0, 0.0)
    plan.caps[p.SEVERAL + n.WATER] = max(w.several_water_count, 0.0)
    plan.prices[p.SEVERAL + n.WATER] = max(w.several_water, 0.0)
    plan.price[n.WATER] += 0.5 * max(w.several_water, 0.0)
    for good in range(n.VP):
        plan.units[good].goods[good] = 1
        plan.lacking_price[good] = 1.0
    plan.lacking_price[n.WATER], plan.lacking_price[n.NEUTRONIUM] = w.lacking_water, w.lacking_neutronium
    plan.price[n.ANY] = (plan.price[n.TITANIUM] + plan.price[n.URANIUM] + plan.price[n.GOLD]) / 3.0


@kernel
def price_effects(rules: Rules, plan: Plan) -> None:
    """What each kind of effect is worth in an Era to come, whatever the position then."""
    w, later = plan.w, plan.later_effects
    for effect in range(n.ANY_WORKER + 1):
        later[effect] = w.worker
    later[n.GENIUS] += 0.5 * w.first_genius
    later[n.CLONE] = later[n.HIRE] = w.worker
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
    worth = dot(bundle.goods, plan.price)
    for effect in members(bundle.kinds):
        worth += bundle.counts[effect] * plan.later_effects[effect]
    return worth


@kernel
def ability_each_era(w: Weights, ability: int) -> float:
    if ability == n.EXTRA_RANGE:
        return w.range_ability
    if ability == n.SUPPLY_HALVINGS:
        return w.supply_halving
    if ability == n.PARADOX_LIMIT:
        return w.paradox_limit_ability
    if ability == n.ANOMALY_VP:
        return w.anomaly_vp_ability
    if ability == n.SECOND_DIE:
        return w.second_die_ability
    if ability == n.CONSTRUCT_DISCOUNT:
        return w.discount_ability
    if ability == n.TIME_TRAVEL_VP:
        return w.time_travel_vp_ability
    if ability == n.WATER_SAVING:
        return w.water_saving_ability
    if ability == n.SAFE_FORCE:
        return w.safe_force_ability
    if ability == n.MINE_EXTRA:
        return w.mine_extra_ability
    if ability == n.SUPERPROJECT_VP:
        return w.superproject_vp_ability
    return 0.0 if ability == n.EVACUATION_MET or ability == n.NO_MORALE_PENALTY else w.other_ability


@kernel
def profit_per_use(rules: Rules, plan: Plan, item: Item) -> float:
    w, profit = plan.w, p.WORTHLESS
    for option in range(item.first_option, item.first_option + item.option_count):
        gain, cost = rules.options[option].gain, rules.options[option].cost
        profit = max(profit, later_worth(plan, gain) - later_worth(plan, cost))
    if item.range:
        reach = 3 if item.scaling != n.FIXED_RANGE else min(item.range, 3)
        profit += (w.trip + w.trip_range * reach) * (1.0 + 0.5 * (item.trips - 1))
    if item.use == n.BY_WORKER:
        profit -= w.staffing + w.choosy_staff * (item.workers != n.EVERY_WORKER)
        profit -= w.worker if item.dies else w.tiring_staff * (item.motivated & item.workers != item.workers)
    return max(profit, 0.0)


@kernel
def appraise_item(rules: Rules, plan: Plan, number: int) -> None:
    """Work out, once in a stage, what a building or Superproject gives at once and in each Era."""
    deck, card = number // n.DECK_SIZE, number % n.DECK_SIZE
    if has(plan.known_items[deck], card):
        return
    plan.known_items[deck] |= 1 << card
    item = rules.items[number]
    plan.item_once[number] = item.vp * plan.w.printed_vp + later_worth(plan, rules.options[item.built].gain)
    each_era = 0.0 if item.use == n.PASSIVE else profit_per_use(rules, plan, item)
    for ability in members(item.ability_kinds):
        each_era += item.abilities[ability] * ability_each_era(plan.w, ability)
    plan.item_each_era[number] = each_era

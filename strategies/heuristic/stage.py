"""How much of the game is left, and the weights and prices that follow from it."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import CAPITAL, open_spaces
from simcore.anachrony.play.time_travel import GOODS_TILES
from simcore.anachrony.state import Player, Table
from simcore.anachrony.tasks import CHOOSE_EXCHANGE, CHOOSE_POWER
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, block, greater, joined, lanes, lanes_of, pick, put, put_block, where
from simcore.jit.primitives import all_if, bit, bit_if, each, members, overlay, set_of, size, span
from simcore.jit.record import BLOCK
from strategies.heuristic import plan as p
from strategies.heuristic.goods import GOODS, NO_COUNTS, NO_GOODS, set_tier
from strategies.heuristic.plan import Plan, Tuning, WeightRow
from strategies.heuristic.scores import clamp
from strategies.heuristic.weights import Weights

# A weight's three values hold when so many more Eras are expected: early, late, and none.
EARLY, LATE = 4.5, 1.5
CERTAIN = 4  # the chance that an Era is the last is told in quarters
USUAL_EXOSUITS = 3
MOST_FACTOR = 100.0  # of all of a weight's factors together, so that scores stay finite
WEIGHT_BLOCKS = -(-p.WEIGHT_COUNT // BLOCK)

WORKER_EFFECTS = set_of(*range(n.ANY_WORKER + 1), n.CLONE, n.HIRE)
ACTION_EFFECTS = span(n.DO_RESEARCH, n.DO_COPY + 1)
BURDENS = span(n.NEVER_MOTIVATED, n.COVERED_SLOT + 1)
BURDEN_VP = 0.4  # a guess at what each of those abilities costs in an Era


@kernel
def chance_of_end(table: Table, rules: Rules, w: Weights) -> int:
    """The chance, in quarters, that this Era is the last."""
    if not table.impact:
        return CERTAIN * (table.era == rules.eras)
    tiles, exosuits = size(open_spaces(table) & CAPITAL), 0
    for seat in each(n.MAX_PLAYERS):
        exosuits += table.players[seat].powered * (not table.players[seat].passed)
    if (table.task.kind == CHOOSE_POWER) | (table.task.kind == CHOOSE_EXCHANGE):
        exosuits = USUAL_EXOSUITS * table.player_count
    belief = (exosuits / max(tiles, 1) - w.end_threshold) * w.end_slope * CERTAIN + 0.5
    guess = int(clamp(belief, 0.0, CERTAIN)) * (exosuits >= tiles)
    return CERTAIN if (table.era == rules.eras) | (tiles == 0) else guess


@kernel
def set_circumstances(table: Table, rules: Rules, player: Player, tuning: Tuning, plan: Plan) -> None:
    """Work out what holds for a whole game: each weight's factor, the mean Paradox roll, and rising tolls."""
    circumstances = (
        bit(p.BY_LEADER + player.leader - n.FIRST_LEADER)
        | bit(p.BY_CONDITION + player.condition)
        | bit_if(rules.side_b, p.BY_SIDE_B + player.path)
        | bit(p.BY_PLAYERS + table.player_count)
    )
    if circumstances == plan.circumstances:
        return
    plan.circumstances, factors = circumstances, plan.factors.values
    for weight in range(p.WEIGHT_COUNT):
        factors[weight] = 1.0
    for circumstance in members(circumstances):
        for place in range(tuning.first_factors[circumstance], tuning.factor_ends[circumstance]):
            weight = tuning.factor_weights[place]
            factors[weight] = clamp(factors[weight] * tuning.factors[place], -MOST_FACTOR, MOST_FACTOR)
    pips = 0
    for face in range(rules.paradox_die.sides):
        pips += rules.paradox_die.faces[face]
    plan.mean_roll = rules.fixed_paradoxes if rules.fixed_paradox else pips / rules.paradox_die.sides
    plan.rising_tolls, tolls = 0, rules.tolls
    for action in range(n.MINE):
        top = action * n.HEXES
        plan.rising_tolls |= span(top + 1, top + n.HEXES) & all_if(
            tolls[top] <= tolls[top + 1] <= tolls[top + 2]
        )


@kernel
def set_stage(table: Table, rules: Rules, tuning: Tuning, plan: Plan, quarters: int) -> None:
    plan.era, plan.quarters, plan.last = table.era, quarters, quarters / CERTAIN
    if table.impact:
        plan.future = (1.0 - plan.last) * min(rules.eras - table.era, 1.25)
    else:
        after = overlay(tuning.late, Weights).eras_after_impact
        after = max(1.0, after * overlay(plan.factors, Weights).eras_after_impact)
        plan.future = min(rules.impact_era + after, rules.eras) - table.era
    blend_weights(tuning, plan)
    if table.solo:
        face_chronobot(plan.w)
    price_goods(table, rules, plan)
    price_debts(rules, plan)
    price_cards(rules, plan)
    price_effects(rules, plan)
    price_abilities(plan)


@kernel
def blend_weights(tuning: Tuning, plan: Plan) -> None:
    """Interpolate each weight between two of its three values, and multiply it by its factor."""
    early = plan.future > LATE
    other = (tuning.early if early else tuning.last).values
    share = min(1.0, (plan.future - LATE) / (EARLY - LATE)) if early else 1.0 - plan.future / LATE
    for part in each(WEIGHT_BLOCKS):
        first = min(part * BLOCK, p.WEIGHT_COUNT - BLOCK)
        late = block(tuning.late.values, first)
        blend = late + (block(other, first) - late) * share
        put_block(overlay(plan.w, WeightRow).values, first, blend * block(plan.factors.values, first))


@kernel
def face_chronobot(w: Weights) -> None:
    """The Chronobot acts after each of the player's turns, so whatever takes turns is worth less."""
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
def price_goods(table: Table, rules: Rules, plan: Plan) -> None:
    w = plan.w
    plain = lanes_of(w.titanium, w.uranium, w.gold, w.neutronium, w.water, w.energy, 1.0 + w.vp_token, 0.0)
    energy, ores = w.few_energy + w.energy_at_impact * (table.era == rules.impact_era), w.few_ore_count
    few = lanes_of(w.few_titanium, w.few_ore, w.few_ore, w.few_neutronium, w.few_water, energy, 0.0, 0.0)
    counts = lanes_of(w.few_titanium_count, ores, ores, 1.0, w.few_water_count, w.few_energy_count, 0.0, 0.0)
    plain, few = greater(plain, 0.0), greater(few, 0.0)
    several = where(bit(n.WATER), max(w.several_water, 0.0), NO_GOODS)
    put(plan.plain, plain)
    set_tier(plan, p.FEW, greater(counts, 0.0), few)
    set_tier(plan, p.SEVERAL, NO_GOODS + max(w.several_water_count, 0.0), several)
    price = plain + 0.5 * (few + several)
    price = where(bit(n.ANY), (price[n.TITANIUM] + price[n.URANIUM] + price[n.GOLD]) / 3.0, price)
    put(plan.price, price)
    ore, water = w.later_ore, 0.25 * w.later_water
    later = lanes_of(ore, ore, ore, w.later_neutronium, water, w.later_energy, w.later_vp, ore)
    put(plan.later_price, price + later)


@kernel
def price_effects(rules: Rules, plan: Plan) -> None:
    """What each kind of effect is worth in an Era to come, whatever the position then."""
    w, later = plan.w, plan.later_effects
    actions = where(ACTION_EFFECTS, w.later_action, NO_COUNTS)
    put(later, where(WORKER_EFFECTS, w.worker + w.later_worker, actions))
    later[n.GENIUS] += 0.5 * w.first_genius
    later[n.GAIN_EXOSUIT] = w.later_exosuit
    later[n.GAIN_MORALE] = w.later_morale
    later[n.RANDOM_ORE] = plan.later_price[n.ANY]
    later[n.WAKE] = w.later_wake
    later[n.REMOVE_PARADOX] = w.later_paradox_removed
    later[n.RETURN_WARP] = w.later_warp_returned
    later[n.GAIN_PARADOX] = w.later_paradox * rules.anomaly_vp / rules.paradox_limit
    later[n.DO_BOARD_PLACEMENT] = later[n.DO_EXOSUIT_PLACEMENT] = w.later_tempo


@kernel
def price_abilities(plan: Plan) -> None:
    w, each_era = plan.w, plan.later_abilities
    put(each_era, NO_COUNTS + w.other_ability)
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
    for burden in members(BURDENS):
        each_era[burden] = -BURDEN_VP
    each_era[n.EVACUATION_MET] = each_era[n.NO_MORALE_PENALTY] = 0.0


@kernel
def price_debts(rules: Rules, plan: Plan) -> None:
    w = plan.w
    plan.owed = -rules.unpaid_warp_vp * w.owed
    assets = where(GOODS_TILES, pick(lanes(plan.price), PLACES), w.owed_worker)
    assets = where(bit(n.EXOSUIT_TILE), w.owed_exosuit, assets)
    extra = lanes_of(
        w.debt_titanium, 0.0, 0.0, w.debt_neutronium, w.debt_water, 0.0, w.debt_engineer, w.debt_administrator
    )
    put(plan.debts, w.debt + lanes(rules.warp_amounts) * assets * w.debt_price + joined(extra, NO_GOODS))


@kernel
def price_cards(rules: Rules, plan: Plan) -> None:
    w = plan.w
    first = lanes_of(w.card_workers, w.card_water, w.card_breakthroughs, w.card_spots)  # as in CARD_COUNTS
    extra = joined(first, lanes_of(w.card_morale, w.card_superprojects, w.card_time_travels, w.card_range))
    points = pick(lanes(rules.endgame_vp), GOODS)
    put(plan.card_stakes, points * max(w.endgame_card, 0.0) * greater(1.0 + extra, 0.0))

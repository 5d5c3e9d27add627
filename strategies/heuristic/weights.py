"""The heuristic's weights. Unless its note says otherwise, a weight is a worth in VP.

The notes here are also the comments in a strategy file.
"""

from simcore.jit.record import Real, Record


class Weights(Record):
    # How long the game will last
    eras_after_impact: Real  # Eras that the game is expected to last after the Impact
    end_threshold: Real  # Exosuits per open tile above which this Era begins to look like the last
    end_slope: Real  # how fast that belief grows
    this_era_use: Real  # the chance to use a new building in the Era in which it is built

    # Goods: the worth of each unit, and what the first few are worth on top
    titanium: Real
    uranium: Real
    gold: Real
    neutronium: Real
    water: Real
    energy: Real
    vp_token: Real  # beyond its 1 VP
    few_titanium: Real
    few_ore: Real  # Uranium and Gold
    few_neutronium: Real
    few_water: Real
    several_water: Real
    few_energy: Real
    few_titanium_count: Real  # how many are a few
    few_ore_count: Real
    few_water_count: Real
    several_water_count: Real
    few_energy_count: Real
    supply_water: Real  # Water up to the cost of the next Supply
    next_supply_water: Real  # the same while few Workers are Tired
    target: Real  # the share of the next build's profit that is put on the goods it lacks
    target_flat: Real  # and the share of their price
    target_spread: Real  # higher spreads it more evenly between the first good lacking and the last
    target_water: Real  # how much of that applies to Water
    target_distance: Real  # how much lacking goods put a build off
    unlock: Real  # the share of a build's profit that is put on having all that it takes
    unlock_later: Real  # the same with no Exosuit to spare for it in this Era
    lacking_water: Real  # a lacking Water against a lacking Titanium
    lacking_neutronium: Real
    energy_at_impact: Real  # more for each of the first few Energy Cores, in the Era of the Impact

    # Workers
    worker: Real  # one more Worker
    worker_crowding: Real  # less for each Worker over five
    worker_per_building: Real  # more for each own building that takes a Worker
    worker_loss: Real  # how much a lost Worker counts against a gained one
    new_worker_work: Real  # how much a new Worker's work in this Era counts
    first_scientist: Real  # more for a type, divided by one more than the number held
    first_engineer: Real
    first_administrator: Real
    first_genius: Real
    idle_exosuit: Real  # a Worker for an Exosuit that has none
    idle_building: Real  # a Worker for a building that has none
    spare_worker: Real  # waking a Worker that has nothing to do in this Era
    waking_type: Real  # waking a type of which none is Active
    free_wake: Real  # how much waking counts when an effect does it
    forced_wake: Real  # and when Force Workers does
    tiring: Real  # the cost of a Worker coming back Tired
    last_active: Real  # the cost of having nobody Active for the next Supply
    using_scientist: Real  # the cost of placing a type, divided by the number Active
    using_engineer: Real
    using_administrator: Real
    using_genius: Real
    stranding: Real  # the cost of using at home a Worker that an Exosuit needs
    supplier: Real  # the cost of placing the last Worker elsewhere while Supply waits

    # Exosuits
    exosuit: Real  # a powered Exosuit that has a Worker
    exosuit_crowding: Real  # less for each before it
    exosuit_after_impact: Real  # more after the Impact
    exosuit_per_tile: Real  # and for each open tile, shared among the players
    exosuit_per_goods: Real  # more for each VP of goods held
    exosuit_place: Real  # less for each place behind the First Player
    crew_without_water: Real  # how much less a Tired Worker counts while Supply cannot be paid
    tired_crew: Real  # how far a Tired Worker counts as crew
    home_crew: Real  # crew kept back for each building that takes a Worker
    extra_crew: Real  # crew expected from Warp and Recruit
    crew_slope: Real  # how fast an Exosuit loses its worth as crew runs short
    gained_exosuit: Real  # how much one gained during the Action rounds counts
    using_exosuit: Real  # the cost of sending one out
    last_exosuits: Real  # more, divided by the number left

    # Buildings and Superprojects
    power_plant: Real  # a liking for the row
    factory: Real
    life_support: Real
    lab: Real
    superproject: Real
    printed_vp: Real
    power_plant_yield: Real  # the share of an item's profit per use that will be had
    factory_yield: Real
    life_support_yield: Real
    lab_yield: Real
    superproject_yield: Real
    row_crowding: Real  # how much each building in the row lowers that
    plant_crowding: Real
    staffing: Real  # the cost of the Worker that a building needs
    staff_crowding: Real  # more for each other building that takes a Worker
    tiring_staff: Real  # more if it tires
    choosy_staff: Real  # more if it must be of one type
    trip: Real  # a Time Travel action
    second_trip: Real  # a second one from the same Worker, beyond half of the first
    trip_range: Real  # each Era of range, up to three
    plant_for_debts: Real  # a first Power Plant, for each Warp tile out
    construct_cost: Real  # how much the goods spent count against a build
    lost_row: Real  # taking a spot in the row that Evacuation needs
    crowded_row: Real  # and in any row, as a share of its best building
    present_superproject: Real  # how far the Superproject in Focus counts as in reach
    next_superproject: Real  # how far the next Era's counts as in reach
    past_superproject: Real  # the same for one in a Power Plant's range
    ready_superproject: Real  # how much it is saved for once its Breakthroughs are there
    unready_superproject: Real  # and before
    spent_breakthrough: Real  # how much the VP of a Breakthrough spent count
    rescue: Real  # the share of the Evacuation put on having its condition waived
    research_for_superproject: Real  # the share of its profit put on the last Breakthrough it needs
    research_halfway: Real  # and of that, on the one before
    superproject_distance: Real  # how much lacking goods put it off
    focus_for_superproject: Real  # the share of its profit put on moving Focus to it
    breakthrough: Real  # beyond its VP
    breakthrough_set: Real  # the share of a set's VP for a shape that does not complete one

    # What an effect is worth in a later Era
    later_ore: Real  # beyond today's price
    later_neutronium: Real
    later_water: Real
    later_energy: Real
    later_vp: Real
    later_worker: Real
    later_exosuit: Real
    later_morale: Real
    later_wake: Real
    later_paradox_removed: Real
    later_warp_returned: Real
    later_paradox: Real
    later_action: Real  # a Capital Action or a copy
    later_tempo: Real  # a placement that takes no turn

    # What a passive ability is worth in each Era
    range_ability: Real
    supply_halving: Real
    paradox_limit_ability: Real
    anomaly_vp_ability: Real
    second_die_ability: Real
    discount_ability: Real
    time_travel_vp_ability: Real
    water_saving_ability: Real
    safe_force_ability: Real
    mine_extra_ability: Real
    superproject_vp_ability: Real
    other_ability: Real  # one that only Leaders and boards have in the printed game

    # Warp, Paradoxes and Anomalies
    warp_gain: Real  # how much the borrowed asset counts
    warp_worker: Real  # the same for a Worker
    warp_exosuit: Real  # the same for an Exosuit
    warp_supplier: Real  # a borrowed Worker when nobody is Active to take Supply
    warp_crew: Real  # and when an Exosuit would have nobody
    debt: Real  # the cost of a Warp tile that is out
    debt_titanium: Real  # more for one of these tiles
    debt_neutronium: Real
    debt_water: Real
    debt_engineer: Real
    debt_administrator: Real
    debt_lacking: Real  # more if the player holds none of it
    debt_price: Real  # and the share of its asset's price
    owed: Real  # holding what a tile asks, as a share of the penalty for not paying
    owed_worker: Real  # the price of a Worker that is owed
    owed_exosuit: Real  # and of an Exosuit
    keeping_owed: Real  # how much an owed Worker is kept Active
    debt_relief: Real  # how much being rid of a debt counts
    repaid_exosuit: Real  # how much an Exosuit sent back counts
    oldest_first: Real  # repaying, for each Era back
    warp_for_travel: Real  # the share of a Time Travel step put on a tile that a Power Plant can repay
    next_trip: Real  # more for one that the next Era's trips would otherwise lack
    plant_hope: Real  # trips expected of a Power Plant not yet built
    trip_rate: Real  # the share of a Power Plant's trips that will be made
    debt_pile: Real  # the cost of each tile out beyond those trips
    lone_tile_rolls: Real  # Paradox rolls expected for one tile in an Era
    pair_rolls: Real  # and for two or more
    roll_relief: Real  # rolls saved by no longer having the most on a tile
    partial_relief: Real  # the share of that for a tile that leaves the player still with the most
    paradox: Real  # a Paradox, as a share of an Anomaly
    paradox_near: Real  # more for each one held
    anomaly_spot: Real  # an Anomaly's cost beyond its VP
    anomaly_return: Real  # what its Warp tile gives back
    time_travel: Real  # how much a step's VP count
    morale: Real  # how much a step's VP count
    high_morale: Real  # more for a step, for each step above the start
    force: Real  # the cost of Force Workers beyond its Morale

    # Evacuation
    prize_hope: Real  # points that the Evacuation is expected to gain yet
    progress: Real  # the share of the Evacuation put on the steps to its condition
    progress_spread: Real  # higher spreads it more evenly between the first step and the last
    pace: Real  # steps that can be made in an Era
    goods_condition: Real  # the share put on goods that the condition asks for
    bonus: Real  # how much the bonus counts
    goods_bonus: Real  # and of that, for goods, which can wait
    bonus_unmatched: Real  # the share of it for one side of a pair
    bonus_doubt: Real  # how much each missing step lowers it
    evacuate: Real  # how much the points count now
    evacuate_wait: Real  # what waiting is expected to bring
    evacuate_early: Real  # its priority while other Exosuits are left
    late_slot: Real  # how much the late penalty moves that
    late_wait: Real  # how much the late penalty counts against waiting for a later Era
    evacuation_exosuit: Real  # the share of the Evacuation put on an Exosuit to make it with

    # The end
    endgame_card: Real  # how much a close Endgame card counts
    endgame_reach: Real  # how much less for each step of distance
    card_tying: Real  # more for the step that draws level
    card_taking: Real  # more for the step that leaves the others behind
    card_workers: Real  # how much more each card counts than the others, as a share
    card_water: Real
    card_breakthroughs: Real
    card_spots: Real
    card_morale: Real
    card_superprojects: Real
    card_time_travels: Real
    card_range: Real
    end_when_ahead: Real  # taking one of the last tiles, for each VP of lead
    end_with_steps_left: Real  # against it, for each Time Travel step more than the rivals have left to make
    end_with_exosuits: Real  # against it, for each Exosuit more than the rivals can power in the next Era
    end_rival_unready: Real  # for it, as a share of the Evacuations that the rivals would miss
    end_sooner: Real  # taking one of the last tiles
    end_unready: Real  # and against it, as a share of an Evacuation not yet made

    # Actions: a liking for each, and how much its profit counts in choosing what to do first
    construct: Real
    recruit: Real
    research: Real
    mine: Real
    purify: Real
    trade: Real
    council: Real
    supply: Real
    seal: Real
    home: Real  # a Worker on an own building
    last_hex: Real  # the last free hex of a Capital Action
    first_player: Real
    first_player_at_impact: Real  # more in the Era of the Impact
    first_player_place: Real  # more for each place behind the First Player
    second_trade: Real  # a second exchange, as a share of the first
    second_action: Real  # a second Capital Action, as a share of the first
    leader_use: Real  # a Leader's ability at Clean up
    free_action: Real
    exchange: Real  # the cost of buying an Energy Core beyond its Water
    tempo: Real  # a placement that takes no turn
    construct_haste: Real
    recruit_haste: Real
    research_haste: Real
    mine_haste: Real
    council_haste: Real
    pool_haste: Real  # Purify and Trade
    pool_fallback: Real  # how far only what a hex gives beyond Purify or Trade makes it urgent
    supply_haste: Real
    force_haste: Real
    home_haste: Real
    travel_haste: Real
    focus_haste: Real  # more for a trip to a Superproject that can be built

    # Against the Chronobot, whose Era ends when its rival passes
    chronobot_turn: Real  # the cost of a placement, while passing would stop it
    chronobot_exosuit: Real  # less for each Exosuit before this one
    chronobot_crew: Real  # how much less a Tired Worker counts as crew
    chronobot_life_support: Real  # a smaller share of a Life Support's profit
    chronobot_bonus: Real  # how much more the Evacuation's bonus counts
    chronobot_staffing: Real  # more for the Worker that a building needs
    chronobot_worker: Real  # less for one more Worker
    chronobot_water: Real  # less for each Water
    chronobot_morale: Real  # how much less a step's VP count
    chronobot_research: Real  # more liking for Research
    chronobot_end: Real  # taking one of the last tiles

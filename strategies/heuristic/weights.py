"""The heuristic's weights. Unless its note says otherwise, a weight is a worth in VP.

The notes here are also the comments in a strategy file.
"""

from simcore.record import Record


class Weights(Record):
    # How long the game will last
    eras_after_impact: float  # Eras that the game is expected to last after the Impact
    end_threshold: float  # Exosuits per open tile above which this Era begins to look like the last
    end_slope: float  # how fast that belief grows
    this_era_use: float  # the chance to use a new building in the Era in which it is built

    # Goods: the worth of each unit, and what the first few are worth on top
    titanium: float
    uranium: float
    gold: float
    neutronium: float
    water: float
    energy: float
    vp_token: float  # beyond its 1 VP
    few_titanium: float
    few_ore: float  # Uranium and Gold
    few_neutronium: float
    few_water: float
    several_water: float
    few_energy: float
    few_titanium_count: float  # how many are a few
    few_ore_count: float
    few_water_count: float
    several_water_count: float
    few_energy_count: float
    supply_water: float  # Water up to the cost of the next Supply
    next_supply_water: float  # the same while few Workers are Tired
    target: float  # the share of the next build's profit that is put on the goods it lacks
    target_flat: float  # and the share of their price
    target_spread: float  # higher spreads it more evenly between the first good lacking and the last
    target_water: float  # how much of that applies to Water
    target_distance: float  # how much lacking goods put a build off
    unlock: float  # the share of a build's profit that is put on having all that it takes
    unlock_later: float  # the same with no Exosuit to spare for it in this Era
    lacking_water: float  # a lacking Water against a lacking Titanium
    lacking_neutronium: float
    energy_at_impact: float  # more for each of the first few Energy Cores, in the Era of the Impact

    # Workers
    worker: float  # one more Worker
    worker_crowding: float  # less for each Worker over five
    worker_per_building: float  # more for each own building that takes a Worker
    worker_loss: float  # how much a lost Worker counts against a gained one
    new_worker_work: float  # how much a new Worker's work in this Era counts
    first_scientist: float  # more for a type, divided by one more than the number held
    first_engineer: float
    first_administrator: float
    first_genius: float
    idle_exosuit: float  # a Worker for an Exosuit that has none
    idle_building: float  # a Worker for a building that has none
    spare_worker: float  # waking a Worker that has nothing to do in this Era
    waking_type: float  # waking a type of which none is Active
    free_wake: float  # how much waking counts when an effect does it
    forced_wake: float  # and when Force Workers does
    tiring: float  # the cost of a Worker coming back Tired
    last_active: float  # the cost of having nobody Active for the next Supply
    using_scientist: float  # the cost of placing a type, divided by the number Active
    using_engineer: float
    using_administrator: float
    using_genius: float
    stranding: float  # the cost of using at home a Worker that an Exosuit needs
    supplier: float  # the cost of placing the last Worker elsewhere while Supply waits

    # Exosuits
    exosuit: float  # a powered Exosuit that has a Worker
    exosuit_crowding: float  # less for each before it
    exosuit_after_impact: float  # more after the Impact
    exosuit_per_tile: float  # and for each open tile, shared among the players
    exosuit_per_goods: float  # more for each VP of goods held
    exosuit_place: float  # less for each place behind the First Player
    crew_without_water: float  # how much less a Tired Worker counts while Supply cannot be paid
    tired_crew: float  # how far a Tired Worker counts as crew
    home_crew: float  # crew kept back for each building that takes a Worker
    extra_crew: float  # crew expected from Warp and Recruit
    crew_slope: float  # how fast an Exosuit loses its worth as crew runs short
    gained_exosuit: float  # how much one gained during the Action rounds counts
    using_exosuit: float  # the cost of sending one out
    last_exosuits: float  # more, divided by the number left

    # Buildings and Superprojects
    power_plant: float  # a liking for the row
    factory: float
    life_support: float
    lab: float
    superproject: float
    printed_vp: float
    power_plant_yield: float  # the share of an item's profit per use that will be had
    factory_yield: float
    life_support_yield: float
    lab_yield: float
    superproject_yield: float
    row_crowding: float  # how much each building in the row lowers that
    plant_crowding: float
    staffing: float  # the cost of the Worker that a building needs
    staff_crowding: float  # more for each other building that takes a Worker
    tiring_staff: float  # more if it tires
    choosy_staff: float  # more if it must be of one type
    trip: float  # a Time Travel action
    second_trip: float  # a second one from the same Worker, beyond half of the first
    trip_range: float  # each Era of range, up to three
    plant_for_debts: float  # a first Power Plant, for each Warp tile out
    construct_cost: float  # how much the goods spent count against a build
    lost_row: float  # taking a spot in the row that Evacuation needs
    crowded_row: float  # and in any row, as a share of its best building
    present_superproject: float  # how far the Superproject in Focus counts as in reach
    next_superproject: float  # how far the next Era's counts as in reach
    past_superproject: float  # the same for one in a Power Plant's range
    ready_superproject: float  # how much it is saved for once its Breakthroughs are there
    unready_superproject: float  # and before
    spent_breakthrough: float  # how much the VP of a Breakthrough spent count
    rescue: float  # the share of the Evacuation put on having its condition waived
    research_for_superproject: float  # the share of its profit put on the last Breakthrough it needs
    research_halfway: float  # and of that, on the one before
    superproject_distance: float  # how much lacking goods put it off
    focus_for_superproject: float  # the share of its profit put on moving Focus to it
    breakthrough: float  # beyond its VP
    breakthrough_set: float  # the share of a set's VP for a shape that does not complete one

    # What an effect is worth in a later Era
    later_ore: float  # beyond today's price
    later_neutronium: float
    later_water: float
    later_energy: float
    later_vp: float
    later_worker: float
    later_exosuit: float
    later_morale: float
    later_wake: float
    later_paradox_removed: float
    later_warp_returned: float
    later_paradox: float
    later_action: float  # a Capital Action or a copy
    later_tempo: float  # a placement that takes no turn

    # What a passive ability is worth in each Era
    range_ability: float
    supply_halving: float
    paradox_limit_ability: float
    anomaly_vp_ability: float
    second_die_ability: float
    discount_ability: float
    time_travel_vp_ability: float
    water_saving_ability: float
    safe_force_ability: float
    mine_extra_ability: float
    superproject_vp_ability: float
    other_ability: float  # one that only Leaders and boards have in the printed game

    # Warp, Paradoxes and Anomalies
    warp_gain: float  # how much the borrowed asset counts
    warp_worker: float  # the same for a Worker
    warp_exosuit: float  # the same for an Exosuit
    warp_supplier: float  # a borrowed Worker when nobody is Active to take Supply
    warp_crew: float  # and when an Exosuit would have nobody
    debt: float  # the cost of a Warp tile that is out
    debt_titanium: float  # more for one of these tiles
    debt_neutronium: float
    debt_water: float
    debt_engineer: float
    debt_administrator: float
    debt_lacking: float  # more if the player holds none of it
    debt_price: float  # and the share of its asset's price
    owed: float  # holding what a tile asks, as a share of the penalty for not paying
    owed_worker: float  # the price of a Worker that is owed
    owed_exosuit: float  # and of an Exosuit
    keeping_owed: float  # how much an owed Worker is kept Active
    debt_relief: float  # how much being rid of a debt counts
    repaid_exosuit: float  # how much an Exosuit sent back counts
    oldest_first: float  # repaying, for each Era back
    warp_for_travel: float  # the share of a Time Travel step put on a tile that a Power Plant can repay
    next_trip: float  # more for one that the next Era's trips would otherwise lack
    plant_hope: float  # trips expected of a Power Plant not yet built
    trip_rate: float  # the share of a Power Plant's trips that will be made
    debt_pile: float  # the cost of each tile out beyond those trips
    lone_tile_rolls: float  # Paradox rolls expected for one tile in an Era
    pair_rolls: float  # and for two or more
    roll_relief: float  # rolls saved by no longer having the most on a tile
    partial_relief: float  # the share of that for a tile that leaves the player still with the most
    paradox: float  # a Paradox, as a share of an Anomaly
    paradox_near: float  # more for each one held
    anomaly_spot: float  # an Anomaly's cost beyond its VP
    anomaly_return: float  # what its Warp tile gives back
    time_travel: float  # how much a step's VP count
    morale: float  # how much a step's VP count
    high_morale: float  # more for a step, for each step above the start
    force: float  # the cost of Force Workers beyond its Morale

    # Evacuation
    prize_hope: float  # points that the Evacuation is expected to gain yet
    progress: float  # the share of the Evacuation put on the steps to its condition
    progress_spread: float  # higher spreads it more evenly between the first step and the last
    pace: float  # steps that can be made in an Era
    goods_condition: float  # the share put on goods that the condition asks for
    bonus: float  # how much the bonus counts
    goods_bonus: float  # and of that, for goods, which can wait
    bonus_unmatched: float  # the share of it for one side of a pair
    bonus_doubt: float  # how much each missing step lowers it
    evacuate: float  # how much the points count now
    evacuate_wait: float  # what waiting is expected to bring
    evacuate_early: float  # its priority while other Exosuits are left
    late_slot: float  # how much the late penalty moves that
    late_wait: float  # how much the late penalty counts against waiting for a later Era
    evacuation_exosuit: float  # the share of the Evacuation put on an Exosuit to make it with

    # The end
    endgame_card: float  # how much a close Endgame card counts
    endgame_reach: float  # how much less for each step of distance
    card_tying: float  # more for the step that draws level
    card_taking: float  # more for the step that leaves the others behind
    card_workers: float  # how much more each card counts than the others, as a share
    card_water: float
    card_breakthroughs: float
    card_spots: float
    card_morale: float
    card_superprojects: float
    card_time_travels: float
    card_range: float
    end_when_ahead: float  # taking one of the last tiles, for each VP of lead
    end_with_steps_left: float  # against it, for each Time Travel step more than the rivals have left to make
    end_with_exosuits: float  # against it, for each Exosuit more than the rivals can power in the next Era
    end_rival_unready: float  # for it, as a share of the Evacuations that the rivals would miss
    end_sooner: float  # taking one of the last tiles
    end_unready: float  # and against it, as a share of an Evacuation not yet made

    # Actions: a liking for each, and how much its profit counts in choosing what to do first
    construct: float
    recruit: float
    research: float
    mine: float
    purify: float
    trade: float
    council: float
    supply: float
    seal: float
    home: float  # a Worker on an own building
    last_hex: float  # the last free hex of a Capital Action
    first_player: float
    first_player_at_impact: float  # more in the Era of the Impact
    first_player_place: float  # more for each place behind the First Player
    second_trade: float  # a second exchange, as a share of the first
    second_action: float  # a second Capital Action, as a share of the first
    leader_use: float  # a Leader's ability at Clean up
    free_action: float
    exchange: float  # the cost of buying an Energy Core beyond its Water
    tempo: float  # a placement that takes no turn
    construct_haste: float
    recruit_haste: float
    research_haste: float
    mine_haste: float
    council_haste: float
    pool_haste: float  # Purify and Trade
    pool_fallback: float  # how far only what a hex gives beyond Purify or Trade makes it urgent
    supply_haste: float
    force_haste: float
    home_haste: float
    travel_haste: float
    focus_haste: float  # more for a trip to a Superproject that can be built

    # Against the Chronobot, whose Era ends when its rival passes
    chronobot_turn: float  # the cost of a placement, while passing would stop it
    chronobot_exosuit: float  # less for each Exosuit before this one
    chronobot_crew: float  # how much less a Tired Worker counts as crew
    chronobot_life_support: float  # a smaller share of a Life Support's profit
    chronobot_bonus: float  # how much more the Evacuation's bonus counts
    chronobot_staffing: float  # more for the Worker that a building needs
    chronobot_worker: float  # less for one more Worker
    chronobot_water: float  # less for each Water
    chronobot_morale: float  # how much less a step's VP count
    chronobot_research: float  # more liking for Research
    chronobot_end: float  # taking one of the last tiles

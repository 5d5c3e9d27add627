"""The rule values as the kernel reads them. `rulebook` fills them in from the data file.

Sets of Workers name only the types asked for: `workers.counting_as` adds those that may stand in.
Rows by player count are indexed by that count; Eras and Morale start at 1.
"""

from simcore.anachrony import names as n
from simcore.jit.primitives import BitSet, ByteSet, ShortSet, WideSet
from simcore.jit.record import BLOCK, Byte, Count, Record, Row, Short, Wide, row

Goods = Row[int]


class Bundle(Record):
    """A cost or a gain."""

    goods: Goods = row(8)
    kinds: BitSet  # the effects whose count is not zero
    counts: Row[Byte] = row(2 * BLOCK)  # by effect


class Costs(Record):
    """Up to sixteen costs or gains, stored good by good so that `payments.asked` reads one good of them all.

    | Titanium in costs 0 to 15 | Uranium in costs 0 to 15 | ... | ANY in costs 0 to 15 |
    """

    amounts: Row[int] = row(8 * BLOCK)


class Prices(Record):
    """Up to 31 costs, for `payments.covered`: by good and amount, those that ask for no more than that.

    The goods are counted as in `payments.purse`.
    """

    covered: Row[BitSet] = row((n.MAX_PRICE + 1) * len(n.GOODS))


class Option(Record):
    """One way to use something. Option 0 costs nothing and gives nothing."""

    cost: Bundle
    gain: Bundle


class Item(Record):
    """A building, Superproject, Leader, Player board or Anomaly tile, or the Trade or sealing action."""

    use: Byte
    workers: ByteSet  # who may be placed here
    motivated: ByteSet  # who stays Motivated here
    dies: bool
    range: Byte  # of its Time Travel, or 0
    trips: Byte
    scaling: Byte
    option_count: Byte  # at least 1 unless it is passive
    first_option: Short
    built: Short  # the option whose cost is a Superproject's price and whose gain comes when it is built
    vp: Short
    breakthrough: Byte  # a Superproject's own Breakthrough, or NONE
    shape: Byte  # otherwise it takes `shape_count` Breakthroughs of this shape
    shape_count: Byte
    path: Byte  # a Leader's Path
    warps: ByteSet  # an Anomaly tile's, as in TILE_WARPS
    events: BitSet  # those that its triggers answer, short forms included
    effects: BitSet  # those in any of its options' costs and gains
    ability_kinds: BitSet  # the abilities that are not zero
    plain: bool  # it has one or two options, and either can be used whenever its goods can be paid
    abilities: Row[Byte] = row(2 * BLOCK)
    first_needs: Goods = row(8)  # the least `payments.purse` for its first option
    last_needs: Goods = row(8)


class Tile(Record):
    """A Collapsing Capital tile."""

    discount: Goods = row(8)  # with ANY at zero: that part is `any_discount`
    any_discount: int
    bonus: int  # the option whose gain follows the action
    superproject_vp: int
    spot_vp: Row[int] = row(n.COLUMNS)
    extra_bonuses: int
    second_die: bool
    cheaper: bool  # it has a discount of either sort


class Deck(Record):
    cards: WideSet  # those in the game
    forced: WideSet  # those of them that are always dealt
    keys: Row[Wide] = row(n.DECK_SIZE)  # a hash of each card's key, by which it is shuffled


class Die(Record):
    sides: int
    faces: Row[Byte] = row(n.MAX_FACES)


class Counts(Record):
    """How many of each Worker or Resource a card shows."""

    counts: Row[int] = row(4)
    top: int  # a Mine card's top Resource


class Terms(Record):
    """So many of each of up to three things: "1 Breakthrough, 2 Scientists"."""

    length: int
    counted: Row[int] = row(n.MAX_TERMS)  # index in COUNTS
    amounts: Row[int] = row(n.MAX_TERMS)


class Condition(Record):
    requires: Terms
    vp: int
    bonus_vp: int
    bonus_per: Terms


class Trigger(Record):
    """What a card does when an event comes. Number 0 is no trigger."""

    item: Short  # whose it is, or NONE if it is the short form of an ability
    event: Byte
    ability: Byte  # in a short form, the ability whose amount says how many times it comes; else NONE
    own_use: bool  # the short form of a Leader's use at Clean up, with the item's own options
    asks: bool  # the owner chooses whether to use it
    declinable: bool  # its ore need not be taken
    has_otherwise: bool
    option: Short  # its cost and gain
    beyond: Byte
    at_most: Byte
    mark: WideSet  # its bit in `Player.spent`, if it has a limit
    requires: Terms
    per: Terms
    loss: Bundle
    otherwise: Bundle


class TriggersOf(Record):
    """An item's triggers, by their numbers."""

    by_event: Row[Count] = row(n.EVENT_COUNT)
    own_use: Count


class Start(Record):
    """What a Leader adds to the start of the Path."""

    goods: Goods = row(8)
    active: Row[int] = row(4)
    tired: Row[int] = row(4)
    breakthroughs: int


class PowerPlans(Record):
    """The ways to fill the Exosuit slots: each pair of a number of Exosuits and a cost, fewest first."""

    length: int
    exosuits: Row[Short] = row(n.MAX_POWER_PLANS)
    water: Row[Short] = row(n.MAX_POWER_PLANS)  # `water`, `cores` and `ores` are the cost
    cores: Row[Short] = row(n.MAX_POWER_PLANS)
    ores: Row[Short] = row(n.MAX_POWER_PLANS)
    spare_water: Row[Short] = row(n.MAX_POWER_PLANS)  # gained for the slots left empty


class Spot(Record):
    cost: Goods = row(8)


class Board(Record):
    spots: Row[Spot] = row(n.SPOTS)
    spot_costs: Costs  # the costs of `spots`, side by side
    spot_prices: Prices  # the same; and from BLOCK on, less `Rules.construct_discount`
    morale_steps: int
    morale_start: int
    morale_vp: Row[int] = row(n.MAX_TRACK + 1)
    supply_water: Row[int] = row(n.MAX_TRACK + 1)
    morale_max_vp: int
    supply_motivated: BitSet
    time_travel_steps: int  # the last step; the marker starts on 0
    time_travel_vp: Row[int] = row(n.MAX_TRACK + 1)
    abilities: Row[Byte] = row(n.ABILITY_KINDS)
    early_slots: BitSet  # the Exosuit slots, from 1, before the Impact
    late_slots: BitSet
    open_slots: PowerPlans
    covered_slots: PowerPlans


class Path(Record):
    goods: Goods = row(8)
    active: Row[int] = row(4)
    tired: Row[int] = row(4)
    breakthroughs: int
    leaders: BitSet  # those that may be dealt, as item - FIRST_LEADER
    conditions: BitSet  # those that may be dealt
    board: Board


class WarpPlans(Record):
    """Every handful of up to `warp_limit` Warp tiles, the smallest first."""

    up_to: Row[int] = row(4)  # by a number of tiles, how many handfuls have no more
    tiles: Row[ShortSet] = row(n.MAX_WARP_PLANS)
    water: Row[int] = row(n.MAX_WARP_PLANS)  # the Water that it gives, less the Water that its Workers cost


class BotRules(Record):
    """The Chronobot. The steps of its two loops are numbered in one row."""

    die: Die
    actions: Row[Byte] = row(2 * n.MAX_LOOP)  # by step
    next_steps: Row[Byte] = row(2 * n.MAX_LOOP)  # by step, where a token goes from there
    starts: Row[Byte] = row(n.TOKEN_COUNT)
    exosuits: int
    exosuits_after_impact: int
    warp_tiles: int
    most_anomalies: int
    most_buildings: int
    most_superprojects: int
    failed_vp: int
    recruit_vp: int
    worker_set_vp: int
    resource_set_vp: int
    time_travel_steps: int
    time_travel_vp: Row[int] = row(n.MAX_TRACK + 1)
    least_actions: int
    extra_turns: int
    no_leader: bool


class Rules(Record):
    eras: int
    impact_era: int
    exosuits: int
    seat_water: Row[int] = row(n.MAX_PLAYERS)
    hexes: Row[int] = row(n.MAX_PLAYERS + 1)

    side_b: bool
    fixed_paradox: bool
    tight_council: bool
    endgame_draft: bool
    stand_in_bonuses: bool
    give_up_returns_warp: bool
    give_up_tires_at_once: bool
    variable_anomalies: bool
    events: BitSet  # those that any card's trigger answers, short forms apart
    era_marks: WideSet  # of the triggers that come once an Era

    paradox_die: Die
    fixed_paradoxes: int
    anomaly_vp: int  # with Variable Anomalies the tiles' mean, for players to plan with
    paradox_limit: int
    anomaly_warp_returns: int
    water_per_core: int

    warp_limit: int
    warp_worker_water: int
    unpaid_warp_vp: int
    warp_amounts: Row[int] = row(BLOCK)  # by tile
    warp_plans: WarpPlans

    action_workers: Row[BitSet] = row(4)  # who may take Construct, Recruit, Research and Mine
    tolls: Row[int] = row(BLOCK)  # by space, its Water before the Impact
    construct_discount: Goods = row(8)  # with ANY at zero: that part is `construct_any_discount`
    construct_any_discount: int
    construct_discount_workers: BitSet
    genius_recruiters: BitSet
    recruit_bonuses: Row[int] = row(3)  # options, by Worker
    recruit_gains: Costs  # the goods of those options, side by side
    breakthrough_copies: int
    breakthrough_vp: int
    breakthrough_set_vp: int
    shape_die: Die
    icon_die: Die
    second_die_water: int
    mine_bonuses: Row[int] = row(n.HEXES)  # options
    mine_gains: Costs  # the goods of those options, side by side and by space
    mine_motivated: BitSet
    mine_impact_resource: int
    purify_water: int
    purify_bonus: int
    purify_bonus_workers: BitSet
    trade_costs: Costs
    trade_prices: Prices
    trade_gains: Costs
    trade_bonus: int
    trade_bonus_workers: BitSet
    force_morale: int

    evacuation_cap: int
    late_penalty: int
    late_slot: Row[int] = row(n.MAX_PLAYERS + 1)

    endgame_cards: int
    usual_cards: BitSet  # the Endgame cards that count what CARD_COUNTS has in their place
    endgame_vp: Row[int] = row(n.MAX_ENDGAME_CARDS)
    endgame_counted: Row[int] = row(n.MAX_ENDGAME_CARDS)  # index in COUNTS
    draft_hand: Row[int] = row(n.MAX_PLAYERS + 1)
    draft_keep: Row[int] = row(n.MAX_PLAYERS + 1)

    decks: Row[Deck] = row(n.ANOMALY_DECK + 1)
    mine_cards: Row[Counts] = row(n.DECK_SIZE)
    recruit_cards: Row[Counts] = row(n.DECK_SIZE)
    conditions: Row[Condition] = row(n.MAX_CONDITIONS)
    tiles: Row[Tile] = row(n.NO_TILE + 1)
    items: Row[Item] = row(n.ITEM_COUNT)
    options: Row[Option] = row(n.MAX_OPTIONS)
    paths: Row[Path] = row(4)
    chronobot: BotRules

    starts: Row[Start] = row(n.MAX_LEADERS)
    short_forms: Row[Count] = row(n.EVENT_COUNT)  # by event, the trigger of an ability
    triggers_of: Row[TriggersOf] = row(n.ITEM_COUNT)
    triggers: Row[Trigger] = row(256)
    # With a slot under an Anomaly tile, at (path * MAX_SLOTS + slot - 1) * 2; after the Impact, 1 on.
    slots_less_one: Row[PowerPlans] = row(len(n.PATHS) * n.MAX_SLOTS * 2)

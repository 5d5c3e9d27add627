"""Every rule key: what it means, and the values that it takes. `limits` checks how they go together."""

from collections.abc import Sequence

from simcore.anachrony import names as n
from simcore.anachrony.rulebook.kinds import (
    MAX_COUNT,
    MAX_GOODS,
    BreakthroughCost,
    Exchange,
    Options,
    Phrase,
    Places,
    Slot,
    Switch,
    WorkerSet,
)
from simcore.anachrony.rulebook.phrases import NOTHING
from simcore.config.schema import Choice, Collection, Field, Flag, Kind, ListOf, Name, Node, Section, Whole

FORMAT = 1

PLAYER_COUNTS = (2, 3, 4)
MAX_SLOTS = 6
MAX_ITEM_OPTIONS = 4
MAX_EXCHANGES = 12

# The goods that a Path starts with, by their keys and in the order of GOODS.
START_GOODS = (*n.GOODS[: n.ENERGY], "energy_cores")

# Effects that need the Worker or the turn of an item in use, so no tile or "when built" gives them.
_ONLY_IN_USE = ("clone", "capital action", "copy", "board placement", "exosuit placement")
_GAINS = (*n.GOODS, *(effect for effect in n.EFFECTS if effect != "worker"))

AMOUNT = Whole(0, MAX_GOODS)
COUNT = Whole(0, MAX_COUNT)
VP = Whole(-99, 99)
FLAG = Flag()
SWITCH = Switch()
WORKER_SET = WorkerSet()
PATH = Choice(n.PATHS)
DEAL = Choice(("random", "always", "never"))

GOODS = Phrase(n.GOODS, 'goods, such as "2 titanium, 1 any"')
DISCOUNT = Phrase([good for good in n.GOODS if good != "vp"], 'goods other than vp, such as "1 titanium"')
COST = Phrase((*n.GOODS, *n.WORKERS, "worker"), 'goods and Workers, such as "2 water, 1 engineer"')
GAIN = Phrase(_GAINS, 'goods and effects, such as "2 water, 1 morale"')
BONUS = Phrase(
    [word for word in _GAINS if word not in _ONLY_IN_USE],
    "goods and effects other than clone, capital action, copy and the placements",
)
WORKERS = Phrase(n.WORKERS, f'up to {MAX_COUNT} of each Worker, such as "2 scientists, 1 genius"')
RECRUIT_CARD = Phrase(n.WORKERS, f"1 to {MAX_COUNT} of some Workers", terms=(1, len(n.WORKERS)))
MINE_CARD = Phrase(
    n.GOODS[: n.RESOURCES],
    f"1 to {MAX_COUNT} of some Resources",
    most=MAX_COUNT,
    terms=(1, n.RESOURCES),
    ordered=1,
)


def _terms(fewest: int) -> Phrase:
    allowed = f'{fewest} to {n.MAX_TERMS} things that can be counted, such as "1 breakthrough, 2 scientists"'
    return Phrase(n.COUNTS, allowed, most=MAX_GOODS, terms=(fewest, n.MAX_TERMS), ordered=n.MAX_TERMS)


def _by_players(kind: Kind, meaning: str) -> Field:
    return Field(ListOf(kind, len(PLAYER_COUNTS)), f"{meaning} with 2, 3 and 4 players")


def _table(meaning: str = "", /, **keys: Node) -> Section:
    return Section(meaning, keys)


def _deal(always: str) -> Field:
    return Field(DEAL, f'"never" removes it; "always" {always}', "random")


ABILITIES = {
    "range": (COUNT, "extra range for each Power Plant"),
    "supply_halvings": (COUNT, "1 halves the cost of Supply, rounded up, and 2 make it free"),
    "paradox_limit": (COUNT, "extra Paradoxes that an Anomaly takes"),
    "anomaly_vp": (COUNT, "extra VP for each Anomaly"),
    "second_die": (SWITCH, "may pay Water to set the second Research die"),
    "construct_discount": (COUNT, "Titanium, Uranium or Gold off each Construct"),
    "time_travel_vp": (COUNT, "extra VP for each Time Travel step"),
    "water_saving": (COUNT, "Water off the first Water cost of each turn"),
    "evacuation_met": (SWITCH, "the Evacuation condition counts as met"),
    "no_morale_penalty": (SWITCH, "no negative VP from Morale"),
    "safe_force": (SWITCH, "Force Workers never costs a Worker"),
    "mine_extra": (COUNT, "extra Titanium, Uranium or Gold from each Mine action"),
    "superproject_vp": (COUNT, "extra VP for each Superproject"),
    "core_exchange": (SWITCH, "may exchange Energy Cores and Water at Power up"),
    "genius_scientists": (SWITCH, "Scientists are placed and retrieved as Geniuses"),
    "uncovered_slots": (SWITCH, "the Impact covers no Exosuit slots"),
    "clean_up_finds": (COUNT, "random Titanium, Uranium or Gold found at each Clean up"),
    "give_up_building": (SWITCH, "may give up a building in place of taking an Anomaly"),
    "free_supply": (SWITCH, "Supply is a Free Action that takes no Worker"),
    "superproject_anywhere": (SWITCH, "a Superproject may go on any two adjacent empty spots"),
    "motivated_scientists": (SWITCH, "Scientists stay Motivated on own Power Plants, Factories and Labs"),
    "anomaly_anywhere": (SWITCH, "an Anomaly may go on any empty spot"),
}
_PASSIVE = Section("", {name: Field(*ABILITIES[name], 0) for name in n.ABILITIES}, sparse=True)


def _use(uses: Sequence[str], meaning: str) -> Field:
    return Field(Choice(uses, {"free_action": "free", "cleanup": "clean_up"}), meaning, "passive")


_OPTIONS: dict[str, Node] = {
    "cost": Field(Options(COST, MAX_ITEM_OPTIONS), "what each use costs", NOTHING),
    "gain": Field(Options(GAIN, MAX_ITEM_OPTIONS), "what each use gives", NOTHING),
}
_CONSTRUCTED: dict[str, Node] = {
    "vp": Field(VP, "VP at the end", 0),
    "use": _use(n.USES[: n.AT_CLEAN_UP], "used by a Worker, as a Free Action, or never (passive)"),
    "workers": Field(WORKER_SET, "who may be placed here", "none"),
    "motivated": Field(WORKER_SET, "who stays Motivated here", "none"),
    "dies": Field(FLAG, "whether the Worker is lost at Clean up", False),
    **_OPTIONS,
    "range": Field(COUNT, "range of its Time Travel, or 0 for none", 0),
    "trips": Field(Whole(1, 3), "Time Travels in one use", 1),
    "scaling": Field(Choice(n.SCALINGS), "what may be multiplied for a longer range", "none"),
    "when_built": Field(BONUS, "what it gives once, when built", NOTHING),
    "passive": _PASSIVE,
}

BUILDING = Section(
    "",
    {
        "type": Field(Choice(n.ROWS), "its stack, and its row on a Player board"),
        "name": Field(Name(), "its name in tables and reports, if not its key", ""),
        **_CONSTRUCTED,
        "deal": _deal("starts it on top of its stack"),
    },
)
SUPERPROJECT = Section(
    "",
    {
        "name": Field(Name(), "its name in tables and reports"),
        "price": Field(COST, "what it costs to construct"),
        "breakthrough": Field(BreakthroughCost(), "the Breakthroughs that it takes", NOTHING),
        **_CONSTRUCTED,
        "deal": _deal("puts it on every Timeline"),
    },
)
LEADER = Section(
    "",
    {
        "name": Field(Name(), "the name in tables and reports"),
        "path": Field(PATH, "the Path that they lead"),
        "use": _use(
            ("passive", "free", "clean_up"), "used as a Free Action, at Clean up, or never (passive)"
        ),
        **_OPTIONS,
        "passive": _PASSIVE,
        "deal": _deal("makes them their Path's only Leader"),
    },
)
CONDITION = _table(
    name=Field(Name(), "its name in tables and reports"),
    path=Field(PATH, "the Path that may be dealt it"),
    requires=Field(_terms(0), "what a player must have to evacuate"),
    vp=Field(VP, "VP for evacuating", 0),
    bonus_vp=Field(VP, "VP for each complete set of bonus_per", 0),
    bonus_per=Field(_terms(1), "one set for the bonus", "1 worker"),
    deal=_deal("makes it its Path's only condition"),
)

_TILE_EXTRAS: dict[str, dict[str, Node]] = {
    "construct": {
        "discount": Field(DISCOUNT, "what comes off the cost", NOTHING),
        "superproject_vp": Field(AMOUNT, "VP if a Superproject is built", 0),
        "spot_vp": Field(ListOf(AMOUNT, n.COLUMNS), "VP for a building in each column", [0] * n.COLUMNS),
    },
    "recruit": {"extra_bonuses": Field(COUNT, "further times that the Recruit bonus comes", 0)},
    "research": {"second_die": Field(FLAG, "whether the second die may be set too", False)},
}


def _tiles(action: str) -> Collection:
    gain = Field(BONUS, "what follows the action", NOTHING)
    tile = _table(gain=gain, **_TILE_EXTRAS[action], deal=_deal("puts it in every game"))
    return Collection(f"Collapsing Capital tiles for {action.title()}.", "tile", tile, n.DECK_SIZE)


def _track(kind: Kind, meaning: str) -> Field:
    return Field(ListOf(kind, 2, n.MAX_TRACK), meaning)


_BOARD = _table(
    morale_vp=_track(VP, "VP at each step of Morale, from the lowest"),
    morale_start=Field(Whole(1, n.MAX_TRACK), "the step on which Morale starts"),
    supply_water=_track(AMOUNT, "Water that Supply costs at each step of Morale"),
    supply_motivated=Field(WORKER_SET, "who stays Motivated on Supply"),
    morale_max_vp=Field(AMOUNT, "VP for gaining Morale at the top step"),
    time_travel_vp=_track(VP, "VP at each step of Time Travel, from none"),
    slots=Field(ListOf(Slot(), 0, MAX_SLOTS, ";"), "the cost of each Exosuit slot"),
    covered_slots=Field(Places(MAX_SLOTS), "the slots that the Impact covers"),
    empty_slot_water=Field(AMOUNT, "Water for each slot left empty"),
    **{
        row: Field(
            ListOf(GOODS, n.COLUMNS, separator=";"), "the cost of each spot in this row, from the left"
        )
        for row in n.ROWS
    },
    passive=_PASSIVE,
)

_START = _table(
    **{good: Field(AMOUNT, f"starting {good.replace('_', ' ').title()}") for good in START_GOODS},
    active=Field(WORKERS, "Active Workers"),
    tired=Field(WORKERS, "Tired Workers"),
    breakthroughs=Field(COUNT, "random Breakthroughs"),
)

_TAKERS = Field(WORKER_SET, "who may take this action")
_HEX_WATER = Field(ListOf(AMOUNT, n.HEXES), "Water that each hex costs, from the top")

_LAST_TOKEN = n.FIRST_TOKEN + n.TOKEN_COUNT - 1
_LOOP = Field(ListOf(Choice(n.BOT_ACTIONS), 2, n.MAX_LOOP), "the action on each step of this loop")
_TOKENS = Field(ListOf(Whole(0, _LAST_TOKEN), 2, n.MAX_LOOP), "the token that starts on each step, or 0")

SCHEMA = _table(
    game=_table(
        "The length of a game, and its set-up.",
        eras=Field(Whole(2, n.MAX_ERAS), "Eras on the Timeline"),
        impact_era=Field(Whole(1, n.MAX_ERAS), "the Era at whose end the Impact comes"),
        exosuits=Field(COUNT, "Exosuits that each player owns"),
        seat_water=Field(ListOf(AMOUNT, n.MAX_PLAYERS), "extra starting Water by seat"),
        capital_hexes=_by_players(Whole(1, n.HEXES), "hexes of each Capital Action"),
    ),
    variants=_table(
        "The variants in the box.",
        fixed_paradox=Field(FLAG, "paradox.fixed Paradoxes in place of each roll"),
        tight_council=Field(FLAG, "no right World Council space with two players"),
        endgame_draft=Field(FLAG, "the players draft the Endgame cards"),
    ),
    rulings=_table(
        "Points that the rulebook leaves open, or that can be read another way.",
        stand_in_bonuses=Field(
            FLAG, "Valerian's Scientists get a Genius's Construct, Trade and Purify bonus"
        ),
        give_up_returns_warp=Field(FLAG, "a building given up for an Anomaly returns a Warp tile too"),
        give_up_tires_at_once=Field(FLAG, "the Worker on a building given up is Tired before Clean up"),
    ),
    paradox=_table(
        "Paradox rolls.",
        die=Field(ListOf(COUNT, 1, n.MAX_FACES), "Paradoxes on each face of the die"),
        fixed=Field(COUNT, "Paradoxes for each roll under Fixed Paradox"),
    ),
    anomaly=_table(
        "Anomalies.",
        vp=Field(VP, "VP for each Anomaly at the end"),
        paradox_limit=Field(Whole(1, 20), "Paradoxes that bring an Anomaly"),
        warp_returns=Field(COUNT, "Warp tiles that an Anomaly lets its owner take back"),
        seal_cost=Field(Options(GOODS, MAX_ITEM_OPTIONS, always_list=True), "what sealing costs"),
    ),
    power_up=_table(
        "The Power up phase. The Exosuit slots are on the Player boards.",
        water_per_core=Field(Whole(1, MAX_GOODS), "Water that an Energy Core is worth to Wolfe"),
    ),
    warp=_table(
        "The Warp phase.",
        limit=Field(Whole(0, 3), "Warp tiles that a player may place in one Era"),
        worker_water=Field(AMOUNT, "Water that each warped Worker costs"),
        unpaid_vp=Field(VP, "VP for each Warp tile left at the end"),
        tiles=_table(
            "What each Warp tile gives, and takes to repay. 0 removes the tile.",
            **{
                tile: Field(AMOUNT if tile in n.GOODS else COUNT, f"the amount on the {tile.title()} tile")
                for tile in n.WARP_TILES
            },
        ),
    ),
    breakthroughs=_table(
        "Breakthroughs.",
        copies=Field(COUNT, "copies of each shape and icon"),
        vp=Field(VP, "VP for each at the end"),
        set_vp=Field(VP, "extra VP for each set of three shapes"),
    ),
    construct=_table(
        "The Construct action. The costs of buildings are on the Player boards.",
        workers=_TAKERS,
        hex_water=_HEX_WATER,
        discount=Field(DISCOUNT, "what discount_workers save"),
        discount_workers=Field(WORKER_SET, "who gets the discount"),
    ),
    recruit=_table(
        "The Recruit action.",
        workers=_TAKERS,
        hex_water=_HEX_WATER,
        genius_recruiters=Field(WORKER_SET, "who may recruit a Genius"),
        cards=Field(ListOf(RECRUIT_CARD, 2, n.DECK_SIZE, ";"), "the Recruit deck"),
        bonus=_table(
            "The bonus for recruiting each Worker. A Genius gives a choice of them.",
            **{worker: Field(GOODS, f"the {worker.title()}'s bonus") for worker in n.WORKERS[: n.GENIUS]},
        ),
    ),
    research=_table(
        "The Research action.",
        workers=_TAKERS,
        hex_water=_HEX_WATER,
        shape_die=Field(ListOf(Choice(n.SHAPES), n.SHAPE_COUNT, n.MAX_FACES), "the shape die's faces"),
        icon_die=Field(ListOf(Choice((*n.ICONS, "?")), n.ICON_COUNT, n.MAX_FACES), "the icon die's faces"),
        second_die_water=Field(AMOUNT, "Water that the second_die ability costs"),
    ),
    council=_table(
        "The World Council.",
        left_water=Field(AMOUNT, "Water for the space that makes the First Player"),
        right_water=Field(AMOUNT, "Water for the other space"),
    ),
    mine=_table(
        "The Mine action.",
        workers=_TAKERS,
        motivated=Field(WORKER_SET, "who stays Motivated here"),
        hex_bonus=Field(ListOf(GOODS, n.HEXES, separator=";"), "what each hex gives, from the top"),
        impact_resource=Field(
            Choice(n.GOODS[: n.RESOURCES]), "what a card's top Resource is after the Impact"
        ),
        cards=Field(ListOf(MINE_CARD, 2, n.DECK_SIZE, ";"), "the Mine deck, each card's top Resource first"),
    ),
    purify=_table(
        "The Purify Water action.",
        water=Field(AMOUNT, "Water that it gives"),
        bonus=Field(AMOUNT, "extra Water for bonus_workers"),
        bonus_workers=Field(WORKER_SET, "who gets the bonus"),
    ),
    trade=_table(
        "The Trade with Nomads action.",
        exchanges=Field(ListOf(Exchange(), 1, MAX_EXCHANGES, ";"), "the exchanges on offer"),
        bonus=Field(COUNT, "extra exchanges for bonus_workers"),
        bonus_workers=Field(WORKER_SET, "who gets the bonus"),
    ),
    force_workers=_table("The Force Workers action.", morale=Field(COUNT, "steps of Morale that it costs")),
    evacuation=_table(
        "The Evacuation action.",
        cap=Field(Whole(0, 999), "the most VP that it gives"),
        late_penalty=Field(AMOUNT, "VP less for whoever takes the late slot"),
        late_slot=_by_players(Whole(1, n.MAX_PLAYERS), "the slot with the penalty"),
    ),
    endgame=_table(
        "How Endgame cards are dealt.",
        cards=Field(Whole(0, n.ENDGAME_COUNT), "Endgame cards in a game"),
        draft_hand=_by_players(Whole(1, n.ENDGAME_COUNT // 2), "in the draft, cards dealt to each"),
        draft_keep=_by_players(Whole(1, n.ENDGAME_COUNT // 2), "in the draft, cards that each keeps"),
    ),
    endgame_cards=_table(
        "The Endgame cards.",
        **{
            card: _table(vp=Field(VP, "VP for each player with the most"), deal=_deal("deals it"))
            for card in n.ENDGAME_CARDS
        },
    ),
    chronobot=_table(
        "The solo opponent. Its last four keys, and variants.tight_council, make it harder.",
        die=Field(
            ListOf(Whole(n.FIRST_TOKEN, _LAST_TOKEN), 1, n.MAX_FACES), "the token on each face of its die"
        ),
        short_loop=_LOOP,
        short_tokens=_TOKENS,
        long_loop=_LOOP,
        long_tokens=_TOKENS,
        exosuits=Field(COUNT, "Exosuits that it powers"),
        exosuits_after_impact=Field(COUNT, "the same after the Impact"),
        warp_tiles=Field(Whole(0, n.WARP_TILE_COUNT), "its Warp tiles"),
        most_anomalies=Field(COUNT, "Anomalies that it can hold"),
        most_buildings=Field(COUNT, "buildings of one type that it can hold"),
        most_superprojects=Field(COUNT, "Superprojects that it can hold"),
        failed_vp=Field(AMOUNT, "VP for an action that it cannot carry out"),
        recruit_vp=Field(AMOUNT, "VP for each Worker recruited"),
        worker_set_vp=Field(AMOUNT, "VP for discarding one of each Worker"),
        resource_set_vp=Field(AMOUNT, "VP for discarding one of each Resource"),
        time_travel_vp=_track(VP, "VP at each step of Time Travel, from none"),
        least_actions=Field(COUNT, "actions that it takes in an Era before its rival's pass can end it"),
        extra_turns=Field(COUNT, "turns that it takes in any case after its rival passes"),
        skip_reboot=Field(FLAG, "whether its tokens jump over Reboot"),
        no_leader=Field(FLAG, "whether its rival plays without a Leader's ability"),
    ),
    paths=_table("What each Path starts with.", **dict.fromkeys(n.PATHS, _table(start=_START))),
    leaders=Collection("Leaders.", "Leader", LEADER, n.LEADER_COUNT),
    conditions=Collection(
        "Evacuation conditions. A new table with name, path and requires adds one.",
        "Evacuation condition",
        CONDITION,
        n.MAX_CONDITIONS,
        open=True,
    ),
    boards=_table(
        "Player boards: side A is the same for every Path. They take the same passive abilities as Leaders.",
        **dict.fromkeys(("a", *(f"{path}_b" for path in n.PATHS)), _BOARD),
    ),
    buildings=Collection(
        "Buildings. A new table with a type adds one.",
        "building",
        BUILDING,
        n.ROW_COUNT * n.DECK_SIZE,
        open=True,
    ),
    superprojects=Collection(
        "Superprojects. A new table with name and price adds one.",
        "Superproject",
        SUPERPROJECT,
        n.DECK_SIZE,
        open=True,
    ),
    tiles=_table(**{action: _tiles(action) for action in n.CAPITAL_ACTIONS}),
)

"""Every rule key: what it means, and the values that it takes. `limits` checks how they go together."""

from simcore.anachrony import names as n
from simcore.anachrony.rulebook.card_keys import (
    AMOUNT,
    ANOMALY_TILE,
    BONUS,
    BUILDING,
    CONDITION,
    COUNT,
    ENDGAME_CARD,
    FLAG,
    GOODS,
    LEADER,
    MAX_ITEM_OPTIONS,
    ON,
    PASSIVE,
    START_GOODS,
    SUPERPROJECT,
    VP,
    WORKER_SET,
    WORKERS,
    deal_field,
    table_of,
)
from simcore.anachrony.rulebook.kinds import MAX_COUNT, MAX_GOODS, Exchange, Options, Phrase, Places, Slot
from simcore.anachrony.rulebook.phrases import NOTHING
from simcore.config.schema import Choice, Collection, Field, Kind, ListOf, Node, Whole

FORMAT = 1

PLAYER_COUNTS = (2, 3, 4)
MAX_EXCHANGES = 12

DISCOUNT = Phrase([good for good in n.GOODS if good != "vp"], 'goods other than vp, such as "1 titanium"')
RECRUIT_CARD = Phrase(n.WORKERS, f"1 to {MAX_COUNT} of some Workers", terms=(1, len(n.WORKERS)))
MINE_CARD = Phrase(
    n.GOODS[: n.RESOURCES],
    f"1 to {MAX_COUNT} of some Resources",
    most=MAX_COUNT,
    terms=(1, n.RESOURCES),
    ordered=1,
)


def _by_players(kind: Kind, meaning: str) -> Field:
    return Field(ListOf(kind, len(PLAYER_COUNTS)), f"{meaning} with 2, 3 and 4 players")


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
    tile = table_of(gain=gain, **_TILE_EXTRAS[action], deal=deal_field("puts it in every game"))
    return Collection(f"Collapsing Capital tiles for {action.title()}.", "tile", tile, n.DECK_SIZE)


def _track(kind: Kind, meaning: str) -> Field:
    return Field(ListOf(kind, 2, n.MAX_TRACK), meaning)


_BOARD = table_of(
    morale_vp=_track(VP, "VP at each step of Morale, from the lowest"),
    morale_start=Field(Whole(1, n.MAX_TRACK), "the step on which Morale starts"),
    supply_water=_track(AMOUNT, "Water that Supply costs at each step of Morale"),
    supply_motivated=Field(WORKER_SET, "who stays Motivated on Supply"),
    morale_max_vp=Field(AMOUNT, "VP for gaining Morale at the top step"),
    time_travel_vp=_track(VP, "VP at each step of Time Travel, from none"),
    slots=Field(ListOf(Slot(), 0, n.MAX_SLOTS, ";"), "the cost of each Exosuit slot"),
    covered_slots=Field(Places(n.MAX_SLOTS), "the slots that the Impact covers"),
    empty_slot_water=Field(AMOUNT, "Water for each slot left empty"),
    **{
        row: Field(
            ListOf(GOODS, n.COLUMNS, separator=";"), "the cost of each spot in this row, from the left"
        )
        for row in n.ROWS
    },
    passive=PASSIVE,
    on=ON,
)

_START = table_of(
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

SCHEMA = table_of(
    game=table_of(
        "The length of a game, and its set-up.",
        eras=Field(Whole(2, n.MAX_ERAS), "Eras on the Timeline"),
        impact_era=Field(Whole(1, n.MAX_ERAS), "the Era at whose end the Impact comes"),
        exosuits=Field(COUNT, "Exosuits that each player owns"),
        seat_water=Field(ListOf(AMOUNT, n.MAX_PLAYERS), "extra starting Water by seat"),
        capital_hexes=_by_players(Whole(1, n.HEXES), "hexes of each Capital Action"),
    ),
    variants=table_of(
        "The variants in the box.",
        fixed_paradox=Field(FLAG, "paradox.fixed Paradoxes in place of each roll"),
        tight_council=Field(FLAG, "no right World Council space with two players"),
        endgame_draft=Field(FLAG, "the players draft the Endgame cards"),
    ),
    rulings=table_of(
        "Points that the rulebook leaves open, or that can be read another way.",
        stand_in_bonuses=Field(
            FLAG, "Valerian's Scientists get a Genius's Construct, Trade and Purify bonus"
        ),
        give_up_returns_warp=Field(FLAG, "a building given up for an Anomaly returns a Warp tile too"),
        give_up_tires_at_once=Field(FLAG, "the Worker on a building given up is Tired before Clean up"),
    ),
    paradox=table_of(
        "Paradox rolls.",
        die=Field(ListOf(COUNT, 1, n.MAX_FACES), "Paradoxes on each face of the die"),
        fixed=Field(COUNT, "Paradoxes for each roll under Fixed Paradox"),
    ),
    anomaly=table_of(
        "Anomalies.",
        vp=Field(VP, "VP for each Anomaly at the end"),
        paradox_limit=Field(Whole(1, 20), "Paradoxes that bring an Anomaly"),
        warp_returns=Field(COUNT, "Warp tiles that an Anomaly lets its owner take back"),
        seal_cost=Field(Options(GOODS, MAX_ITEM_OPTIONS, always_list=True), "what sealing costs"),
    ),
    power_up=table_of(
        "The Power up phase. The Exosuit slots are on the Player boards.",
        water_per_core=Field(Whole(1, MAX_GOODS), "Water that an Energy Core is worth to Wolfe"),
    ),
    warp=table_of(
        "The Warp phase.",
        limit=Field(Whole(0, 3), "Warp tiles that a player may place in one Era"),
        worker_water=Field(AMOUNT, "Water that each warped Worker costs"),
        unpaid_vp=Field(VP, "VP for each Warp tile left at the end"),
        tiles=table_of(
            "What each Warp tile gives, and takes to repay. 0 removes the tile.",
            **{
                tile: Field(AMOUNT if tile in n.GOODS else COUNT, f"the amount on the {tile.title()} tile")
                for tile in n.WARP_TILES
            },
        ),
    ),
    breakthroughs=table_of(
        "Breakthroughs.",
        copies=Field(COUNT, "copies of each shape and icon"),
        vp=Field(VP, "VP for each at the end"),
        set_vp=Field(VP, "extra VP for each set of three shapes"),
    ),
    construct=table_of(
        "The Construct action. The costs of buildings are on the Player boards.",
        workers=_TAKERS,
        hex_water=_HEX_WATER,
        discount=Field(DISCOUNT, "what discount_workers save"),
        discount_workers=Field(WORKER_SET, "who gets the discount"),
    ),
    recruit=table_of(
        "The Recruit action.",
        workers=_TAKERS,
        hex_water=_HEX_WATER,
        genius_recruiters=Field(WORKER_SET, "who may recruit a Genius"),
        cards=Field(ListOf(RECRUIT_CARD, 2, n.DECK_SIZE, ";"), "the Recruit deck"),
        bonus=table_of(
            "The bonus for recruiting each Worker. A Genius gives a choice of them.",
            **{worker: Field(GOODS, f"the {worker.title()}'s bonus") for worker in n.WORKERS[: n.GENIUS]},
        ),
    ),
    research=table_of(
        "The Research action.",
        workers=_TAKERS,
        hex_water=_HEX_WATER,
        shape_die=Field(ListOf(Choice(n.SHAPES), n.SHAPE_COUNT, n.MAX_FACES), "the shape die's faces"),
        icon_die=Field(ListOf(Choice((*n.ICONS, "?")), n.ICON_COUNT, n.MAX_FACES), "the icon die's faces"),
        second_die_water=Field(AMOUNT, "Water that the second_die ability costs"),
    ),
    council=table_of(
        "The World Council.",
        left_water=Field(AMOUNT, "Water for the space that makes the First Player"),
        right_water=Field(AMOUNT, "Water for the other space"),
    ),
    mine=table_of(
        "The Mine action.",
        workers=_TAKERS,
        motivated=Field(WORKER_SET, "who stays Motivated here"),
        hex_bonus=Field(ListOf(GOODS, n.HEXES, separator=";"), "what each hex gives, from the top"),
        impact_resource=Field(
            Choice(n.GOODS[: n.RESOURCES]), "what a card's top Resource is after the Impact"
        ),
        cards=Field(ListOf(MINE_CARD, 2, n.DECK_SIZE, ";"), "the Mine deck, each card's top Resource first"),
    ),
    purify=table_of(
        "The Purify Water action.",
        water=Field(AMOUNT, "Water that it gives"),
        bonus=Field(AMOUNT, "extra Water for bonus_workers"),
        bonus_workers=Field(WORKER_SET, "who gets the bonus"),
    ),
    trade=table_of(
        "The Trade with Nomads action.",
        exchanges=Field(ListOf(Exchange(), 1, MAX_EXCHANGES, ";"), "the exchanges on offer"),
        bonus=Field(COUNT, "extra exchanges for bonus_workers"),
        bonus_workers=Field(WORKER_SET, "who gets the bonus"),
    ),
    force_workers=table_of("The Force Workers action.", morale=Field(COUNT, "steps of Morale that it costs")),
    evacuation=table_of(
        "The Evacuation action.",
        cap=Field(Whole(0, 999), "the most VP that it gives"),
        late_penalty=Field(AMOUNT, "VP less for whoever takes the late slot"),
        late_slot=_by_players(Whole(1, n.MAX_PLAYERS), "the slot with the penalty"),
    ),
    endgame=table_of(
        "How Endgame cards are dealt.",
        cards=Field(Whole(0, n.ENDGAME_COUNT), "Endgame cards in a game"),
        draft_hand=_by_players(Whole(1, n.ENDGAME_COUNT // 2), "in the draft, cards dealt to each"),
        draft_keep=_by_players(Whole(1, n.ENDGAME_COUNT // 2), "in the draft, cards that each keeps"),
    ),
    endgame_cards=Collection(
        "Endgame cards. A new table with name, counts and vp adds one.",
        "Endgame card",
        ENDGAME_CARD,
        n.MAX_ENDGAME_CARDS,
        open=True,
    ),
    chronobot=table_of(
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
    paths=table_of("What each Path starts with.", **dict.fromkeys(n.PATHS, table_of(start=_START))),
    leaders=Collection(
        "Leaders. A new table with name and path adds one.", "Leader", LEADER, n.MAX_LEADERS, open=True
    ),
    conditions=Collection(
        "Evacuation conditions. A new table with name, path and requires adds one.",
        "Evacuation condition",
        CONDITION,
        n.MAX_CONDITIONS,
        open=True,
    ),
    boards=table_of(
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
    tiles=table_of(**{action: _tiles(action) for action in n.CAPITAL_ACTIONS}),
    modules=table_of(
        "Modules of the expansions.",
        variable_anomalies=Field(FLAG, "anomaly_tiles take the place of the Anomalies"),
    ),
    variable_anomalies=table_of(
        "The module Variable Anomalies.",
        remover_cost=Field(Options(GOODS, MAX_ITEM_OPTIONS, always_list=True), "what removing a tile costs"),
        endgame_vp=Field(VP, "VP on its Endgame card, for the most Anomalies"),
    ),
    anomaly_tiles=Collection(
        "The tiles of Variable Anomalies. A new table with vp adds one.",
        "Anomaly tile",
        ANOMALY_TILE,
        n.MAX_ANOMALY_TILES,
        open=True,
    ),
)

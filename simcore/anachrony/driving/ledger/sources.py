"""What a ledger counts, and where that can come from: the numbers and their names."""

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook

# The first seven are numbered as in `names.GOODS`. All but VP are named as the columns of `players`.
GOODS = (
    *("titanium", "uranium", "gold", "neutronium", "water", "energy_cores", "vp"),
    *("scientists", "engineers", "administrators", "geniuses"),
    *("circles", "triangles", "squares"),
    *("morale", "time_travels", "anomalies"),
)
FIRST_WORKER, FIRST_SHAPE = GOODS.index("scientists"), GOODS.index("circles")
MORALE, TIME_TRAVELS, ANOMALIES = map(GOODS.index, ("morale", "time_travels", "anomalies"))
# Two more things are counted on request: placements and Free Actions, and the cards that a player gets.
ACTION, CARD = len(GOODS), len(GOODS) + 1
COUNTED = CARD + 1

# A source below ITEM_COUNT is that item in play. The others follow, block by block.
PRINTED_VP = n.ITEM_COUNT  # + item
ABILITY_VP = PRINTED_VP + n.ITEM_COUNT  # + the item whose ability changes the final scoring
CAPITAL_TILE = ABILITY_VP + n.ITEM_COUNT  # + tile
CONDITION = CAPITAL_TILE + n.NO_TILE + 1  # + condition
ENDGAME_CARD = CONDITION + n.MAX_CONDITIONS  # + card
_FIRST_PLAIN = ENDGAME_CARD + n.MAX_ENDGAME_CARDS

PLAIN: dict[int, str] = {}
SCORING = "Scoring: "


def _add(name: str) -> int:
    PLAIN[_FIRST_PLAIN + len(PLAIN)] = name
    return max(PLAIN)


CONSTRUCT = _add("Construct")  # these four are in the order of the actions that have hexes
RECRUIT = _add("Recruit")
RESEARCH = _add("Research")
MINE = _add("Mine")
COUNCIL = _add("World Council")
PURIFY = _add("Purify Water")
SUPPLY = _add("Supply")
FORCE_WORKERS = _add("Force Workers")
START = _add("Start")
SEAT = _add("Seat")
PARADOX_PHASE = _add("Paradox phase")
POWER_UP = _add("Power up")
WARP = _add("Warp")
PAY_OFF = _add("Warp tiles paid off")
CHRONOBOT = _add("Chronobot")
ANOMALY_VP = _add(f"{SCORING}Anomalies")
TIME_TRAVEL_VP = _add(f"{SCORING}Time Travel")
MORALE_VP = _add(f"{SCORING}Morale")
BREAKTHROUGH_VP = _add(f"{SCORING}Breakthroughs")
UNPAID_WARP_VP = _add(f"{SCORING}Unpaid Warp tiles")
SOURCE_COUNT = max(PLAIN) + 1


def card_names(rulebook: Rulebook) -> dict[int, str]:
    """By item, a name that is understood on its own, such as "Lab 414"."""
    names = {}
    for item, name in sorted(rulebook.item_names.items()):
        if item < n.FIRST_LEADER and name.isdigit():
            name = f"{n.DECKS[item // n.DECK_SIZE].replace('_', ' ').title()} {name}"
        elif n.FIRST_BOARD <= item < n.FIRST_ANOMALY_TILE:
            name = "Player board"
        names[item] = f"{name} (card)" if name in PLAIN.values() else name
    return names


def source_names(rulebook: Rulebook) -> dict[int, str]:
    """Several sources may share a name."""
    cards = card_names(rulebook)
    scored = {item: SCORING + name for item, name in cards.items() if item < n.TRADE_ITEM}
    return {
        **PLAIN,
        **cards,
        **{first + item: name for first in (PRINTED_VP, ABILITY_VP) for item, name in scored.items()},
        **{
            CAPITAL_TILE + tile: f"{n.CAPITAL_ACTIONS[tile // n.DECK_SIZE].title()} tile: {key}"
            for tile, key in rulebook.tile_keys.items()
        },
        **{place: f"Evacuation: {name}" for place, name in enumerate(rulebook.condition_names, CONDITION)},
        **{place: SCORING + card.name for place, card in enumerate(rulebook.endgame_cards, ENDGAME_CARD)},
    }

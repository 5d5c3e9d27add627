"""The game's things, spelt as on its components."""

from collections.abc import Iterable, Mapping

from simcore.anachrony import names as n
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES
from simcore.anachrony.driving.snapshot import GOOD_KEYS
from simcore.anachrony.driving.step_accounts import WORKER_KEYS
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.rulebook import Rulebook, components, wording
from simcore.anachrony.state import Player
from simcore.config.lookup import either
from simcore.jit.primitives import bit, members

PHASES = {
    "preparation": "Preparation",
    "paradox": "Paradox phase",
    "power_up": "Power up",
    "warp": "Warp",
    "actions": "Action rounds",
    "clean_up": "Clean up",
    "impact": "The Impact",
}
SCORE_PARTS = {
    "vp_buildings": "Buildings",
    "vp_superprojects": "Superprojects",
    "vp_anomalies": "Anomalies",
    "vp_time_travel": "Time Travel",
    "vp_morale": "Morale",
    "vp_breakthroughs": "Breakthroughs",
    "vp_tokens": "VP tokens",
    "vp_evacuation": "Evacuation",
    "vp_warps": "Unpaid Warp tiles",
    "vp_endgame": "Endgame cards",
    "score": "Total",
    "rank": "Place",
}
ANY_ORE = "Titanium/Uranium/Gold"
_NOUNS = {
    "energy_cores": ("Energy Core", "Energy Cores"),
    "vp_tokens": ("VP", "VP"),
    "exosuits": ("Exosuit", "Exosuits"),
    "paradoxes": ("Paradox", "Paradoxes"),
    "anomalies": ("Anomaly", "Anomalies"),
    **{key: (worker.title(), key.title()) for worker, key in zip(n.WORKERS, WORKER_KEYS, strict=True)},
}
_HEXES = ("upper", "middle", "lower")
_SPACES = {
    n.COUNCIL_LEFT: "World Council (left)",
    n.COUNCIL_RIGHT: "World Council (right)",
    n.PURIFY: "Purify Water",
    n.TRADE: "Trade with Nomads",
    n.EVACUATE: "Evacuation",
    n.SUPPLY: "Supply",
}


def title(key: str) -> str:
    return key.replace("_", " ").title()


def player_name(player: Player) -> str:
    return "Chronobot" if player.path == n.NONE else title(n.PATHS[player.path])


def bot_action(action: int) -> str:
    return title(n.BOT_ACTIONS[action]).replace(" Or ", " or ")


def breakthrough(key: str) -> str:
    shape, icon = key.split()
    return f"{title(icon)} {shape}"


def amounts(counts: Mapping[str, int]) -> str:
    """Holdings by their keys in a step's account: "2 Titanium, 1 Energy Core"."""
    terms = []
    for key, count in counts.items():
        one, many = _NOUNS.get(key, (title(key), title(key)))
        if key in BREAKTHROUGH_NAMES:
            one, many = breakthrough(key), f"{breakthrough(key)}s"
        if count:
            terms.append(f"{count} {one if count == 1 else many}")
    return ", ".join(terms)


def goods(counts: Iterable[int]) -> str:
    return amounts(dict(zip(GOOD_KEYS, counts, strict=False)))


def cost(bill: Iterable[int]) -> str:
    """Goods that may include a choice."""
    counts = list(bill)
    terms = [goods(counts), f"{counts[n.ANY]} {ANY_ORE}" * bool(counts[n.ANY])]
    return ", ".join(filter(None, terms)) or "nothing"


def workers(counts: Iterable[int]) -> str:
    return amounts(dict(zip(WORKER_KEYS, counts, strict=True)))


def who(workers: int) -> str:
    """The types in a set, of which any one will do."""
    if workers | bit(n.GENIUS) == n.EVERY_WORKER:  # a Genius counts as any
        return "Any Worker"
    return either([title(n.WORKERS[worker]) for worker in members(workers)] or ["No Worker"])


def warp_tiles(tiles: int) -> str:
    return either([title(n.WARP_TILES[tile]) for tile in members(tiles)], "and") if tiles else "nothing"


def tiles_taken_back(before: Player, after: Player) -> list[str]:
    """For the Chronobot, whose Warp tiles are blank."""
    gone = (old & ~new for old, new in zip(before.warps, after.warps, strict=True))
    return [f"takes a Warp tile from Era {era}" for era, tiles in enumerate(gone) for _ in members(tiles)]


def endgame_card(rulebook: Rulebook, card: int) -> str:
    return rulebook.endgame_cards[card].name


def spot(number: int) -> str:
    return f"{title(n.ROWS[number // n.COLUMNS])} spot {number % n.COLUMNS + 1}"


def public_space(space: int) -> str:
    if space in _SPACES:
        return _SPACES[space]
    return f"{title((*n.CAPITAL_ACTIONS, 'mine')[space // n.HEXES])} ({_HEXES[space % n.HEXES]})"


def item(rulebook: Rulebook, number: int) -> str:
    """A building with its type, as in "Factory 202", or the name of another card."""
    name = rulebook.item_names[number]
    if n.FIRST_ANOMALY_TILE <= number < n.TRADE_ITEM:
        return f"Anomaly {name}"
    return f"{title(n.ROWS[number // n.DECK_SIZE])} {name}" if number < n.FIRST_SUPERPROJECT else name


def card(rulebook: Rulebook, number: int) -> str:
    """What is printed on a building, Superproject or Anomaly tile."""
    values = rulebook.get(rulebook.rule_key(number))
    price = ""
    if "price" in values:
        parts = [values["price"], values["breakthrough"].replace("_", " ")]
        price = ", costs " + (" + ".join(p for p in parts if p not in ("none", "nothing")) or "nothing")
    return f"{item(rulebook, number)} ({values['vp']} VP{price}): {rulebook.describe(number)}"


def trigger(rulebook: Rulebook, rules: Rules, number: int, event: int) -> str:
    name = item(rulebook, number)
    sentence = rulebook.describe_trigger(number, event, "b" if rules.side_b else "a")
    return f"{name[0].upper()}{name[1:]}: {sentence}"


def condition(rulebook: Rulebook, number: int) -> str:
    values = rulebook.values["conditions"][rulebook.condition_keys[number]]
    return (
        f"{values['name']}: needs {values['requires']}; "
        f"{values['vp']} VP, and {values['bonus_vp']} for each {values['bonus_per'].replace(',', ' +')}"
    )


def capital_tile(rulebook: Rulebook, tile: int) -> str:
    """The bonus of a Collapsing Capital tile."""
    return wording.describe(components.tiles(rulebook.values)[tile], rulebook.values)

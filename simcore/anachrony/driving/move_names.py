"""The names of moves and chance outcomes, as docs/moves.md lists them."""

import re
from collections.abc import Sequence

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import state
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.power_up import power_plans
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Outcome, Player, Table
from simcore.config.lookup import closest, either, quote
from simcore.errors import BadInput
from simcore.jit.primitives import members

Chance = tuple[str, int | None, str | int]

_SPACES = (
    *(f"{action} {place + 1}" for action in (*n.CAPITAL_ACTIONS, "mine") for place in range(n.HEXES)),
    *("council left", "council right", "purify", "trade", "evacuate", "supply"),
)
SPOT_NAMES = tuple(f"{row} {column + 1}" for row in n.ROWS for column in range(n.COLUMNS))
BREAKTHROUGH_NAMES = tuple(f"{shape} {icon}" for shape in n.SHAPES for icon in n.ICONS)

_SPACING = re.compile(r"[\s_,]|(?<=[a-z])-(?=[a-z])")
_MOST_LISTED = 8

WHOLE_NAMES = {
    m.PASS: "pass",
    m.SKIP: "skip",
    m.FORCE: "use force_workers",
    m.FREE_SUPPLY: "use supply",
    m.REMOVE: "remove paradox",
    m.REROLL_SHAPE: "reroll shape",
    m.REROLL_ICON: "reroll icon",
}
NUMBER_VERBS = {m.BUY: "buy", m.SELL: "sell", m.TIMES: "times", m.FOCUS: "focus", m.COVER: "cover"}
ITEM_VERBS = {m.USE: "use", m.BUILD: "build", m.GIVE_UP: "give up", m.COPY: "copy", m.SUFFER: "suffer"}
WORD_VERBS: dict[int, tuple[str, tuple[str, ...]]] = {
    m.REPAY: ("repay", n.WARP_TILES),
    m.RETURN: ("return", n.WARP_TILES),
    m.GAIN: ("gain", n.GOODS),
    m.PAY: ("pay", n.GOODS),
    m.DISCOUNT: ("discount", n.GOODS),
    m.SWAP: ("swap", n.GOODS),
    m.DIG: ("mine", n.GOODS),
    m.LOSE_ACTIVE: ("lose active", n.WORKERS),
    m.LOSE_TIRED: ("lose tired", n.WORKERS),
    m.ENLIST: ("recruit", n.WORKERS),
    m.BONUS: ("bonus", n.WORKERS),
    m.HIRE: ("hire", n.WORKERS),
    m.LEAVE: ("leave", n.WORKERS),
    m.SPOT: ("spot", (*SPOT_NAMES, "none")),
    m.ACTION: ("action", n.CAPITAL_ACTIONS),
    m.SET_SHAPE: ("set", n.SHAPES),
    m.SET_ICON: ("set", n.ICONS),
    m.SET_BOTH: ("set", BREAKTHROUGH_NAMES),
    m.TAKE: ("take", BREAKTHROUGH_NAMES),
    m.SPEND: ("spend", BREAKTHROUGH_NAMES),
}


def public_space_name(space: int) -> str:
    return _SPACES[space]


def space_name(rulebook: Rulebook, player: Player, space: int) -> str:
    if space < n.FIRST_SPOT:
        return public_space_name(space)
    if space < n.FIRST_ANOMALY:
        return rulebook.item_keys[player.spots[space - n.FIRST_SPOT]]
    return f"anomaly {SPOT_NAMES[space - n.FIRST_ANOMALY]}"


def move_name(rulebook: Rulebook, rules: Rules, table: Table, move: int) -> str:
    """The name of a legal move of the decision at hand."""
    kind, subject, detail = m.kind_of(move), m.subject_of(move), m.detail_of(move)
    player = table.players[table.task.seat]
    if kind in WHOLE_NAMES:
        return WHOLE_NAMES[kind]
    if kind in NUMBER_VERBS:
        return f"{NUMBER_VERBS[kind]} {subject}"
    if kind in ITEM_VERBS:
        return f"{ITEM_VERBS[kind]} {rulebook.item_keys[subject]}"
    if kind == m.KEEP:
        return f"keep {rulebook.endgame_keys[subject]}"
    if kind == m.PLACE:
        return f"place {n.WORKERS[detail]} on {space_name(rulebook, player, subject)}"
    if kind == m.OPTION:
        return f"option {detail}: {rulebook.option_text(subject)}"
    if kind == m.WARP:
        return "warp " + (", ".join(n.WARP_TILES[tile] for tile in members(subject)) or "nothing")
    if kind == m.POWER:
        plans = power_plans(table, rules, player)
        amounts = {n.WATER: plans.water[subject], n.ENERGY: plans.cores[subject], n.ANY: plans.ores[subject]}
        cost = ", ".join(f"{amount} {n.GOODS[good]}" for good, amount in amounts.items() if amount)
        return f"power {plans.exosuits[subject]}" + (f" for {cost}" if cost else "")
    verb, words = WORD_VERBS[kind]
    return f"{verb} {words[subject]}"


def _bare(name: str) -> str:
    return _SPACING.sub("", name.partition(":")[0].casefold())


def find_move(text: str, names: Sequence[str]) -> int:
    """Which of the legal moves a text names, in any letter case and spacing."""
    if text in names:
        return names.index(text)
    wanted = _bare(text)
    for place, name in enumerate(names):
        if _bare(name) == wanted:
            return place
    short = [name.partition(":")[0] for name in names]
    near = [name for name in short if wanted and _bare(name).startswith(wanted)]
    if not near and (match := closest(text, short)):
        near = [match]
    listed = [quote(name) for name in near or short]
    if len(listed) > _MOST_LISTED:
        listed[_MOST_LISTED - 1 :] = [f"{len(listed) - _MOST_LISTED + 1} others"]
    hint = f"did you mean {either(listed)}?" if near else f"the moves are {either(listed, 'and')}"
    raise BadInput(f"{quote(text)} is not a legal move: {hint}")


def outcome_name(rulebook: Rulebook, outcome: Outcome) -> Chance:
    """A chance outcome as its source, its seat (from 1, or None for a deck) and what came up."""
    source, value = outcome.source, outcome.value
    result: str | int
    if source <= n.SUPERPROJECT_DECK:
        result = rulebook.item_keys[source * n.DECK_SIZE + value]
    elif source < n.MINE_DECK:
        result = rulebook.tile_keys[(source - n.TILE_DECK) * n.DECK_SIZE + value]
    elif source < n.ENDGAME_DECK:
        result = value + 1
    elif source in (n.ENDGAME_DECK, state.DRAFT_CARD):
        result = rulebook.endgame_keys[value]
    elif source == state.ANOMALY_TILE:
        result = rulebook.item_keys[n.FIRST_ANOMALY_TILE + value]
    elif source in _FACES:
        result = _FACES[source][value]
    else:
        result = value
    return state.SOURCES[source], None if outcome.seat == n.NONE else outcome.seat + 1, result


_FACES: dict[int, tuple[str, ...]] = {
    state.START_BREAKTHROUGH: BREAKTHROUGH_NAMES,
    state.SHAPE_DIE: n.SHAPES,
    state.ICON_DIE: (*n.ICONS, "?"),
    state.FIND: n.GOODS,
}

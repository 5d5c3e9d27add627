"""What values must have in common, so that no deck runs out and nothing outgrows the kernel."""

from collections.abc import Iterator

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import components, triggers, usage
from simcore.anachrony.rulebook.components import Component, listed
from simcore.anachrony.rulebook.keys import PLAYER_COUNTS
from simcore.anachrony.rulebook.phrases import NOTHING, options
from simcore.anachrony.rulebook.plans import power_plans, usable_slots
from simcore.config.changes import Fault
from simcore.config.lookup import either, quote, same_name, squash
from simcore.config.schema import Table

# Words that stand where an item's key can stand in the name of a move.
_HEXES = [f"{space} {place + 1}" for space in (*n.CAPITAL_ACTIONS, "mine") for place in range(n.HEXES)]
_SPOTS = [f"{row} {column + 1}" for row in n.ROWS for column in range(n.COLUMNS)]
_MOVE_WORDS = (
    *(*n.CAPITAL_ACTIONS, "mine", *_HEXES, "council", "council left", "council right", "purify", "trade"),
    *("evacuate", "supply", "force workers", "seal", "anomaly", *(f"anomaly {spot}" for spot in _SPOTS)),
    *(*_SPOTS, *n.WORKERS, *n.WARP_TILES, "any", "nothing", "pass", "skip"),
)
_RESERVED = frozenset(map(squash, _MOVE_WORDS))
_MOST_OPTIONS = n.MAX_OPTIONS - 44  # the rest are for Trade, sealing, bonuses and Collapsing Capital tiles


def _in_play(cards: list[Component]) -> int:
    return sum(card.deal != "never" for card in cards)


def _deal_keys(cards: list[Component]) -> list[str]:
    return [f"{card.rule_key}.{key}" for card in cards for key in ("deal", "type", "path")]


def _too_few(cards: list[Component], what: str, needed: int, by: str, *keys: str) -> Iterator[Fault]:
    if _in_play(cards) < needed:
        message = f'deal = "never" leaves {_in_play(cards)} {what} in play, and {by} needs at least {needed}'
        yield Fault(f"{cards[0].section}: {message}", *keys, *_deal_keys(cards))


def _too_many_forced(cards: list[Component], dealt: int, by: str, *keys: str) -> Iterator[Fault]:
    forced = [card.key for card in cards if card.deal == "always"]
    if len(forced) > dealt:
        message = f'deal = "always" is set for {either(forced, "and")}, but {by} allows at most {dealt}'
        yield Fault(f"{cards[0].section}: {message}", *keys, *_deal_keys(cards))


def _timeline(values: Table) -> Iterator[Fault]:
    eras, impact = values["game"]["eras"], values["game"]["impact_era"]
    if impact > eras:
        message = f"game.impact_era cannot be {impact}: it must be from 1 to game.eras, which is {eras}"
        yield Fault(message, "game.eras", "game.impact_era")
    superprojects = listed(values, "superprojects")
    yield from _too_few(superprojects, "Superprojects", eras, f"game.eras = {eras}", "game.eras")
    yield from _too_many_forced(superprojects, eras, f"game.eras = {eras}", "game.eras")
    for action in ("mine", "recruit"):
        if (cards := len(values[action]["cards"])) < eras:
            message = f"{action}.cards has {cards} cards, and game.eras = {eras} needs at least {eras}"
            yield Fault(message, f"{action}.cards", "game.eras")


def _stacks(values: Table) -> Iterator[Fault]:
    decks = components.decks(values)
    for row, name in enumerate(n.ROWS):
        if len(decks[row]) > n.DECK_SIZE:
            message = f'{len(decks[row])} have type = "{name}", and there is room for {n.DECK_SIZE}'
            yield Fault(f"buildings: {message}", *(f"{card.rule_key}.type" for card in decks[row]))
        if not _in_play(decks[row]):
            message = f'buildings: none with type = "{name}" is in play, and each stack needs at least 1'
            yield Fault(message, *_deal_keys(listed(values, "buildings")))
    hexes = max(values["game"]["capital_hexes"])
    for action in range(len(n.CAPITAL_ACTIONS)):
        tiles, key = decks[n.TILE_DECK + action], "game.capital_hexes"
        yield from _too_few(tiles, "tiles", hexes, key, key)
        yield from _too_many_forced(tiles, hexes, key, key)


def _endgame(values: Table) -> Iterator[Fault]:
    cards, endgame = components.endgame_cards(values), values["endgame"]
    if len(cards) > n.MAX_ENDGAME_CARDS:
        message = (
            f"with that of Variable Anomalies there are {len(cards)}, and room for {n.MAX_ENDGAME_CARDS}"
        )
        yield Fault(f"endgame_cards: {message}", "modules.variable_anomalies")
    by = f"endgame.cards = {endgame['cards']}"
    yield from _too_few(cards, "cards", endgame["cards"], by, "endgame.cards")
    yield from _too_many_forced(cards, endgame["cards"], by, "endgame.cards")
    if not values["variants"]["endgame_draft"]:
        return
    yield from _too_many_forced(cards, 0, "variants.endgame_draft", "variants.endgame_draft")
    for players, hand, keep in zip(PLAYER_COUNTS, endgame["draft_hand"], endgame["draft_keep"], strict=True):
        if keep > hand:
            message = f"cannot be {keep} with {players} players: it must be from 1 to the hand of {hand}"
            yield Fault(f"endgame.draft_keep {message}", "endgame.draft_keep", "endgame.draft_hand")


def _paths(values: Table) -> Iterator[Fault]:
    for section in ("leaders", "conditions"):
        for path in n.PATHS:
            rivals = components.of_path(values, section, path)
            if not _in_play(rivals):
                message = f'{section}: none with path = "{path}" is in play, and each Path needs at least 1'
                yield Fault(message, *_deal_keys(listed(values, section)))
            yield from _too_many_forced(rivals, 1, "a Path")
    wanted = sum(
        path["start"]["breakthroughs"]
        + max(
            (
                one.values["start"].get("breakthroughs", 0)
                for one in components.of_path(values, "leaders", name)
            ),
            default=0,
        )
        for name, path in values["paths"].items()
    )
    supply = values["breakthroughs"]["copies"] * n.BREAKTHROUGH_KINDS
    if wanted > supply:
        keys = [f"paths.{path}.start.breakthroughs" for path in n.PATHS]
        keys += [f"leaders.{leader}.start.breakthroughs" for leader in values["leaders"]]
        yield Fault(
            f"the start.breakthroughs add up to {wanted}, and breakthroughs.copies makes only {supply}",
            "breakthroughs.copies",
            *keys,
        )


def _anomaly_tiles(values: Table) -> Iterator[Fault]:
    if not (tiles := components.anomaly_tiles(values)):
        return
    yield from _too_few(tiles, "tiles", 1, "Variable Anomalies", "modules.variable_anomalies")
    covering = [one for one in tiles if one.deal != "never" and "covered_slot" in one.values["passive"]]
    if len(covering) > 1:
        message = f"{either((one.name for one in covering), 'and')} have covered_slot, and only one tile may"
        yield Fault(
            f"anomaly_tiles: {message}", *(f"{one.rule_key}.passive.covered_slot" for one in covering)
        )


def _options(values: Table) -> Iterator[Fault]:
    count = len(triggers.triggers_of(components.cards(values)))
    for item in (one.values for one in components.items(values).values()):
        count += len(options(item["cost"], item["gain"])) * (item["use"] != "passive")
        count += "price" in item or item.get("when_built", NOTHING) != NOTHING
    if count > _MOST_OPTIONS:
        yield Fault(
            f"the cards have {count} triggers, options and when_built gains, and room for {_MOST_OPTIONS}"
        )


def _dice(values: Table) -> Iterator[Fault]:
    for die, faces in (("shape_die", n.SHAPES), ("icon_die", n.ICONS)):
        if missing := [face for face in faces if face not in values["research"][die]]:
            message = f"has no {either(missing)}: it must show each of {either(faces, 'and')}"
            yield Fault(f"research.{die} {message}", f"research.{die}")


def _chronobot(values: Table) -> Iterator[Fault]:
    bot = values["chronobot"]
    for loop in ("short", "long"):
        steps, tokens = f"{loop}_loop", f"{loop}_tokens"
        if len(bot[steps]) != len(bot[tokens]):
            message = f"has {len(bot[tokens])} steps and {steps} has {len(bot[steps])}: they must be as long"
            yield Fault(f"chronobot.{tokens} {message}", f"chronobot.{tokens}", f"chronobot.{steps}")
    wanted = list(range(n.FIRST_TOKEN, n.FIRST_TOKEN + n.TOKEN_COUNT))
    if sorted(filter(None, bot["short_tokens"] + bot["long_tokens"])) != wanted:
        keys = ("chronobot.short_tokens", "chronobot.long_tokens")
        yield Fault(f"{either(keys, 'and')} must hold {either(map(str, wanted), 'and')} once each", *keys)


def _board(key: str, board: Table, exosuits: int) -> Iterator[Fault]:
    steps, slots = len(board["morale_vp"]), len(board["slots"])
    if len(board["supply_water"]) != steps:
        message = f"has {len(board['supply_water'])} steps and morale_vp has {steps}: they must be as long"
        yield Fault(f"{key}.supply_water {message}", f"{key}.supply_water", f"{key}.morale_vp")
    if board["morale_start"] > steps:
        message = f"cannot be {board['morale_start']}: it must be from 1 to {steps}, the steps of morale_vp"
        yield Fault(f"{key}.morale_start {message}", f"{key}.morale_start", f"{key}.morale_vp")
    if (last := max(board["covered_slots"], default=0)) > slots:
        message = f"cannot hold {last}: slots has only {slots}"
        yield Fault(f"{key}.covered_slots {message}", f"{key}.covered_slots", f"{key}.slots")
    if (plans := len(power_plans(usable_slots(board, after_impact=False), exosuits))) > n.MAX_POWER_PLANS:
        message = (
            f"can be filled in {plans} ways, and the limit is {n.MAX_POWER_PLANS}: make more costs alike"
        )
        yield Fault(f"{key}.slots {message}", f"{key}.slots", "game.exosuits")


def _names(rivals: list[Component], reserved: frozenset[str]) -> Iterator[Fault]:
    """Keys and names must tell components apart, however loosely a user types them."""
    owners: dict[str, Component] = {}
    for one in rivals:
        for what, text in (("key", one.key), ("name", one.name)):
            word = squash(text) or text
            owner = owners.setdefault(word, one)
            if word in reserved or owner is not one:
                taken = "is a word of the game's moves"
                if word not in reserved:
                    taken = f"is taken by {owner.rule_key}{same_name(owner.name, one.name)}"
                keys = [f"{rival.rule_key}.{key}" for rival in (one, owner) for key in ("name", "type")]
                keys += [one.rule_key] * (what == "key")
                yield Fault(f"{one.rule_key}: the {what} {quote(text)} {taken}; choose another", *keys)


def faults(values: Table) -> Iterator[Fault]:
    """Whatever would spoil a game with any number of players."""
    items = [one for section in ("buildings", "superprojects", "leaders") for one in listed(values, section)]
    yield from _names([*items, *components.anomaly_tiles(values)], _RESERVED)
    yield from _names(listed(values, "conditions"), frozenset())
    yield from _names(components.endgame_cards(values), frozenset())
    yield from usage.faults(values)
    for check in (
        _timeline,
        _stacks,
        _endgame,
        _paths,
        _anomaly_tiles,
        _dice,
        _chronobot,
        triggers.faults,
        _options,
    ):
        yield from check(values)
    for name, board in values["boards"].items():
        yield from _board(f"boards.{name}", board, values["game"]["exosuits"])


def match_faults(values: Table, players: int) -> Iterator[Fault]:
    """Whatever would spoil a game with this many players."""
    column = PLAYER_COUNTS.index(players)
    for action in n.CAPITAL_ACTIONS:
        hexes, by = values["game"]["capital_hexes"][column], f"game.capital_hexes with {players} players"
        yield from _too_many_forced(listed(values, f"tiles.{action}"), hexes, by, "game.capital_hexes")
    if not values["variants"]["endgame_draft"]:
        return
    cards, endgame = components.endgame_cards(values), values["endgame"]
    hand, keep = endgame["draft_hand"][column], endgame["draft_keep"][column]
    if hand * players > _in_play(cards):
        message = f"deals {hand} cards to each of {players} players, and only {_in_play(cards)} are in play"
        keys = ("variants.endgame_draft", "endgame.draft_hand", *_deal_keys(cards))
        yield Fault(f"endgame.draft_hand {message}", *keys)
    if keep * players > endgame["cards"]:
        message = f"has {players} players keep {keep} each, and endgame.cards is only {endgame['cards']}"
        yield Fault(
            f"endgame.draft_keep {message}", "variants.endgame_draft", "endgame.draft_keep", "endgame.cards"
        )

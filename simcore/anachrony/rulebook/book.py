"""A complete, checked set of rule values, and the ways to get one."""

import os
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.rulebook import components, limits, triggers, upgrades, usage, wording
from simcore.anachrony.rulebook.card_keys import TRIGGER
from simcore.anachrony.rulebook.card_sheet import REQUIRED_COLUMNS, CardSheet, read_cards
from simcore.anachrony.rulebook.keys import FORMAT, PLAYER_COUNTS, SCHEMA
from simcore.anachrony.rulebook.kinds import MAX_COUNT, MAX_GOODS
from simcore.anachrony.rulebook.packing import Packing
from simcore.anachrony.rulebook.phrases import option_text
from simcore.config.changes import Fault, Layer, Sets, copied, file_layer, look_up, merge, set_layer
from simcore.config.lookup import find_named, quote
from simcore.config.schema import Key, Table, differences
from simcore.config.sheets import is_sheet
from simcore.config.toml_files import without_format
from simcore.config.toml_text import brief, comment, commented_toml
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput

_PRINTED_FILE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "printed.toml")
_PREFACE = (
    "The rule values of Anachrony. A file for --rules needs only the keys that it changes.",
    f'Costs and gains are phrases such as "2 titanium, 1 gold", or "nothing". The goods are '
    f'{", ".join(n.GOODS[: n.ANY])} (up to {MAX_GOODS} each) and "any", which is Titanium, Uranium or Gold '
    f"by choice. The limit is {MAX_COUNT} of any, and of each Worker and effect.",
    f"The effects are {', '.join(n.EFFECTS[n.GAIN_EXOSUIT :])}.",
    f"Conditions, triggers and Endgame cards can count {', '.join(n.COUNTS)}.",
    f"A Leader, building, Superproject, Anomaly tile or board may have tables on.TRIGGER, with the keys "
    f"{', '.join(TRIGGER.keys)}. The triggers are {', '.join(n.EVENTS)}.",
)
_ACTION_KEYS = {n.TRADE_ITEM: "trade", n.SEAL_ITEM: "seal"}
_BOARD_ITEMS = range(n.FIRST_BOARD, n.FIRST_ANOMALY_TILE)


def _side(boards: str) -> str:
    if boards.lower() not in ("a", "b"):
        raise BadInput(f"the side of the Player boards must be a or b, not {quote(boards)}")
    return boards.lower()


class Rulebook:
    """Rule values that a game can be played with. It never changes: `changed` makes another.

    `values` is plain data, to be read only. The order of its components decides their numbers, so store
    it unsorted. A `passive` table holds only the abilities that are not zero.
    """

    def __init__(self, values: Table, sources: Mapping[str, str]) -> None:
        """Use `load_rules` or `from_values`. `sources` says which file gave each key, the latest last."""
        self.values: Table = {"format": FORMAT, **values}
        self._sources = sources

    @classmethod
    def from_values(cls, values: Mapping[str, Any], source: str = "the stored rules") -> "Rulebook":
        """Reopen another Rulebook's `values`. Only newer keys come from the printed game."""
        if not isinstance(values, Mapping):
            raise BadInput(f"{source}: not a table of rule values")
        if upgrades.lack_card_keys(values):
            values = upgrades.with_card_keys(values, _printed().values)
        return _layered(None, [Layer(source, list(without_format(values, FORMAT, source).items()))])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rulebook) and repr(self.values) == repr(other.values)

    def __hash__(self) -> int:
        return hash(repr(self.values))

    def __repr__(self) -> str:
        changes = ", ".join(f"{key}={value!r}" for key, _, value in self.changes())
        return f"<Rulebook: {changes or 'the printed game'}>"

    def get(self, key: str) -> Any:
        """A value or a table by its key, such as `anomaly.vp`. A list's entries are numbered from 1."""
        return FORMAT if key == "format" else look_up(SCHEMA, self.values, key)[1]

    def spell(self, key: str) -> str:
        """A loosely typed key as `to_toml` and `changes` spell it."""
        return look_up(SCHEMA, self.values, key)[0]

    def changed(self, sets: Sets) -> "Rulebook":
        """These rules with some `KEY=VALUE` texts, or a mapping from keys to values, laid on top."""
        return self.under(set_layer(sets))

    def under(self, layer: Layer) -> "Rulebook":
        """These rules with a layer of changes laid on top."""
        return _layered(self, [layer])

    def unless_given(self, sets: Mapping[str, Any]) -> "Rulebook":
        """`changed`, but for the keys that a file or a `KEY=VALUE` has given already."""
        return self.changed({key: value for key, value in sets.items() if key not in self._sources})

    def changes(self) -> list[tuple[str, Any, Any]]:
        """Each (key, printed value, value) that differs. An added component's printed values are None."""
        found = differences(SCHEMA, _printed().values, self.values)
        return [
            (
                key,
                old,
                self.get(key) if new is None and ".on." in key else new,
            )  # a trigger that was taken away
            for key, old, new in found
            if old or key not in (f"buildings.{new}.name", f"anomaly_tiles.{new}.name")
        ]

    def to_toml(self) -> str:
        """Every value with its meaning, as a file that `load_rules` reads."""
        lines = [*(line for text in _PREFACE for line in comment(text)), f"format = {FORMAT}", "", ""]
        values = copied(self.values)
        for key, tile in (
            _printed().values["anomaly_tiles"].items()
        ):  # a trigger taken away must be said to be
            values["anomaly_tiles"][key]["on"] = {event: {} for event in tile["on"]} | values[
                "anomaly_tiles"
            ][key]["on"]
        return "\n".join(lines) + commented_toml(SCHEMA, values, self._shown)

    def _shown(self, key: Key) -> bool:
        """Leave out only the keys that do nothing, and a card's extras that are and were unset."""
        section, name, *rest = key
        if (
            rest[1:]
            and rest[0] in ("passive", "on", "start")
            and section in (*components.ITEM_SECTIONS, "boards")
        ):
            tables = [book.values for book in (self, _printed())]
            for part in key[:-1]:
                tables = [table.get(part, {}) for table in tables]
            if key[-1] == "gain" and tables[0] and triggers.does_nothing(tables[0]):
                return True
            return any(key[-1] in table for table in tables)
        if section not in components.ITEM_SECTIONS:
            return True
        item = self.values[section][name]
        if (section, *rest) == ("buildings", "name"):
            return item["name"] != name
        return key[-1] not in usage.idle_keys(item)

    def check_match(self, players: int, boards: str = "a") -> None:
        """Refuse a number of players or a side of the boards that these rules cannot be played with."""
        _side(boards)
        if players not in PLAYER_COUNTS:
            raise BadInput(f"a game has 2, 3 or 4 players, not {brief(players)}")
        if fault := next(limits.match_faults(self.values, players), None):
            raise fault.blame_latest(self._sources)

    def pack(self, boards: str = "a") -> Rules:
        """A new record for the kernel."""
        return Packing(self.values, _side(boards)).rules

    @cached_property
    def _items(self) -> dict[int, components.Component]:
        return components.items(self.values)

    @cached_property
    def _options(self) -> list[tuple[str, str]]:
        return Packing(self.values, "a").options

    @cached_property
    def item_keys(self) -> dict[int, str]:
        keys = {item: component.key for item, component in self._items.items()}
        return keys | _ACTION_KEYS | dict.fromkeys(_BOARD_ITEMS, "board")

    @cached_property
    def item_names(self) -> dict[int, str]:
        actions = {item: key.title() for item, key in _ACTION_KEYS.items()}
        names = {item: component.name for item, component in self._items.items()}
        return names | actions | dict.fromkeys(_BOARD_ITEMS, "the Player board")

    @cached_property
    def leader_paths(self) -> dict[int, int]:
        leaders = enumerate(self.values["leaders"].values(), n.FIRST_LEADER)
        return {item: n.PATHS.index(leader["path"]) for item, leader in leaders}

    @cached_property
    def condition_keys(self) -> list[str]:
        return list(self.values["conditions"])

    @cached_property
    def condition_names(self) -> list[str]:
        return [condition["name"] for condition in self.values["conditions"].values()]

    @cached_property
    def condition_paths(self) -> list[int]:
        return [n.PATHS.index(condition["path"]) for condition in self.values["conditions"].values()]

    @cached_property
    def endgame_cards(self) -> list[components.Component]:
        return components.endgame_cards(self.values)

    @cached_property
    def endgame_keys(self) -> list[str]:
        return [card.key for card in self.endgame_cards]

    @cached_property
    def anomaly_tiles(self) -> list[int]:
        """The items of the tiles that are dealt. There are none without Variable Anomalies."""
        return [item for item, one in self._items.items() if item >= n.FIRST_BOARD and one.deal != "never"]

    @cached_property
    def tile_keys(self) -> dict[int, str]:
        return {tile: component.key for tile, component in components.tiles(self.values).items()}

    def rule_key(self, item: int) -> str:
        """The table of a building, Superproject or Leader: `superprojects.rescue_pods`."""
        return self._items[item].rule_key

    def _find(self, text: str, items: Iterable[int], what: str) -> int:
        items = list(items)
        names = {self.item_names[item]: item for item in items}
        return find_named(text, names | {self.item_keys[item]: item for item in items}, what)

    def find_item(self, text: str) -> int:
        """A building, Superproject or Leader, by any unambiguous short form of its key or name."""
        return self._find(text, self._items, "building, Superproject or Leader")

    def find_leader(self, text: str) -> int:
        return self._find(text, self.leader_paths, "Leader")

    def find_path(self, text: str) -> int:
        return find_named(text, {name.title(): path for path, name in enumerate(n.PATHS)}, "Path")

    def option_text(self, option: int) -> str:
        """An option of the packed rules: "3 water -> 1 neutronium"."""
        return option_text(*self._options[option])

    def _card(self, item: int, boards: str) -> components.Component:
        if item not in _BOARD_ITEMS:
            return self._items[item]
        key = "a" if _side(boards) == "a" else f"{n.PATHS[item - n.FIRST_BOARD]}_b"
        return components.Component("boards", key, self.values["boards"][key])

    def describe(self, item: int, boards: str = "a") -> str:
        """What an item does, in plain sentences. Only a Player board depends on the side."""
        if item == n.TRADE_ITEM:
            return wording.describe_exchanges(self.values["trade"]["exchanges"])
        if item == n.SEAL_ITEM:
            return wording.describe_costs(components.seal_cost(self.values))
        return wording.describe(self._card(item, boards), self.values)

    def describe_trigger(self, item: int, event_number: int, boards: str = "a") -> str:
        """The part of `describe` that answers one of `n.EVENTS`, short forms included."""
        return wording.describe_trigger(self._card(item, boards), n.EVENTS[event_number])

    def describe_endgame_card(self, card_number: int) -> str:
        return wording.describe(self.endgame_cards[card_number], self.values)


def _layered(base: Rulebook | None, layers: Sequence[Layer | CardSheet]) -> Rulebook:
    """Lay each layer on in turn. Only the last result has to be within the limits."""
    values, sources = (base.values, base._sources) if base else (None, {})
    for layer in layers:
        before = values
        if isinstance(layer, CardSheet):
            assert values
            values, layer = layer.over(values)
        values, given = merge(SCHEMA, values, layer)
        try:
            usage.settle(values, before, given)
        except Fault as fault:
            raise fault.blame_latest(layer.places, layer.source) from None
        if before:
            latest = dict(layer.places or given)
            sources = {key: source for key, source in sources.items() if key not in latest} | latest
    assert values
    if found := next(limits.faults(values), None):
        raise found.blame_latest(sources) if base else found.blame(layers[0].source)
    for layer in layers:
        if base and isinstance(layer, CardSheet):
            layer.warn_of_sentences(base.values, values)
    return Rulebook(values, sources)


@cache
def _printed() -> Rulebook:
    with open(_PRINTED_FILE, "rb") as file:
        return Rulebook.from_values(tomllib.load(file), _PRINTED_FILE)


def _file_layer(path: FilePath) -> Layer | CardSheet:
    """Whatever its name, a file that holds keys in TOML is that."""
    try:
        layer = file_layer(path, FORMAT)
    except BadInput:
        if not is_sheet(path, REQUIRED_COLUMNS):
            raise
        return read_cards(path)
    return layer if layer.changes or not is_sheet(path, REQUIRED_COLUMNS) else read_cards(path)


def load_rules(files: Sequence[FilePath] = (), sets: Sets = ()) -> Rulebook:
    """The printed rules, changed by each file in turn and then by the `KEY=VALUE` sets."""
    if isinstance(files, str | os.PathLike):
        files = [files]
    return _layered(_printed(), [*map(_file_layer, files), set_layer(sets)])

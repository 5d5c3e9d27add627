"""The rule keys of Time-Rings, and the other reading of each that its text leaves open."""

from pathlib import Path
from typing import Any

from simcore.config.changes import Fault
from simcore.config.schema import Choice, Field, ListOf, Section, Table, Whole
from simcore.config.values import Book

_RINGS, _HP = Whole(0, 99), Whole(1, 33)

_WORDS = {
    "price": (("hp", "time cost"), "the rings that a site takes: its Space/HP, or its listed Time Cost"),
    "start_buildings": (
        ("finished", "sites"),
        "the first House, Factory and Barracks: free, or sites with rings from the Centrum",
    ),
    "sites_collected": (("each", "one"), "a ring from each site a turn, or one in all"),
    "upgrade_at": (("anywhere", "spawning point"), "where a unit may take another Unit-Ring"),
    "stolen_to": (("centrum", "hourglass"), "where stolen rings go"),
    "steal_on": (("destruction", "hit"), "a Chrono unit steals up to its Attack at the end, or a ring a hit"),
    "hits_per_turn": (("one", "attack over hp"), "hits on one building in a turn"),
    "hit_source": (("victim", "supply"), "a hit's ring comes from the victim's Centrum, or from nobody"),
}
_NUMBERS = {
    "barracks_hp": ((3, 5), _HP, 'the text says "5/3"'),
    "tower_hp": ((5, 3), _HP, 'the text says "3/5"'),
    "start_store": ((29, 33), _RINGS, "rings in the Centrum once the Hourglass has its first ones"),
    "factory_rings": (([3, 8, 16, 29], [3, 5, 8, 13]), ListOf(_RINGS, 4), "Unit-Rings in all, by Factories"),
}
READINGS: dict[str, tuple[Any, Any]] = {
    **{f"readings.{key}": words for key, (words, _) in _WORDS.items()},
    **{f"readings.{key}": numbers for key, (numbers, _, _) in _NUMBERS.items()},
}


def _each(kind: Whole, meaning: str, *keys: str) -> Section:
    return Section(meaning, {key: Field(kind, key.replace("_", " ").title()) for key in keys})


_HOURGLASS = {
    "start": Field(_RINGS, "Time-Rings at the start"),
    "capacity": Field(Whole(1, 99), "the most that it holds"),
    "levels": Field(ListOf(_HP, 6), "the Space/HP values that readings.unlock opens"),
}
_MOST = {
    "house": Field(Whole(1, 10), "Houses"),
    "factory": Field(Whole(1, 4), "Factories"),
    "barracks": Field(Whole(1, 2), "Barracks"),
}
_UNITS = {
    "attribute_rings": Field(Whole(2, 5), "the most Unit-Rings on one Attribute"),
    "spawning_points": Field(Whole(1, 10), "units that a Barracks trains at once"),
}
_READINGS = {
    **{key: Field(Choice(words), meaning) for key, (words, meaning) in _WORDS.items()},
    **{key: Field(kind, meaning) for key, (_, kind, meaning) in _NUMBERS.items()},
    "unlock": Field(ListOf(_RINGS, 6), "rings needed for each of hourglass.levels; the text gives 4 and 20"),
}
_GOALS = {
    "raid_attack": Field(Whole(1, 21), "the total Attack of a raid"),
    "army_attack": Field(Whole(1, 21), "the total Attack of an army"),
    "march": Field(Whole(0, 40), "MADE UP: Fields from the Barracks to the enemy's Centrum"),
}
_BUILT = ("house", "factory", "barracks", "tower", "instrument_maker")
SCHEMA = Section(
    "",
    {
        "hourglass": Section("", _HOURGLASS),
        "hp": _each(
            _HP, "Space/HP. See also the readings.", "house", "factory", "instrument_maker", "centrum"
        ),
        "time_cost": _each(_HP, 'These count only if readings.price is "time cost".', *_BUILT),
        "most": Section("How many a player may have.", _MOST),
        "units": Section("", _UNITS),
        "readings": Section("What the text leaves open, or says in two ways.", _READINGS),
        "goals": Section("What the plans race for. These are no rules of the game.", _GOALS),
    },
)


def _check(values: Table) -> None:
    for section, name in (("hourglass", "levels"), ("readings", "unlock"), ("readings", "factory_rings")):
        if values[section][name] != sorted(values[section][name]):
            raise Fault(f"{section}.{name} must not fall from one entry to the next", f"{section}.{name}")
    for section, less, more in (("hourglass", "start", "capacity"), ("goals", "raid_attack", "army_attack")):
        if values[section][less] > values[section][more]:
            keys = f"{section}.{less}", f"{section}.{more}"
            raise Fault(f"{keys[0]} cannot be more than {keys[1]}", *keys)


BOOK = Book("Time-Rings", SCHEMA, Path(__file__).with_name("values.toml"), _check)

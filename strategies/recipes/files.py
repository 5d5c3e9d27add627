"""Strategy files in TOML: reading one on top of its base, and writing one."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook
from simcore.config.lookup import find_name, find_named, fold, quote, suggest
from simcore.config.toml_files import read_toml, without_format
from simcore.config.toml_text import brief, toml_key, toml_value
from simcore.config.userfiles import file_name
from simcore.errors import BadInput
from strategies.heuristic.plan import MAX_FACTORS
from strategies.heuristic.weights import Weights
from strategies.recipes import networks
from strategies.recipes.recipe import FORMAT, Recipe, Weight

WEIGHT_NAMES = tuple(Weights.__annotations__)
MAX_WEIGHT = 1000
MAX_PLAYOUTS = 1_000_000
MAX_NAME = 60
HANDICAPS = ("warp", "evacuation", "anomaly_risk", "leader")
HABITS = ("warp", "evacuation")
CIRCUMSTANCES = ("leader", "condition", "side_b", "players")
_JOINER = "\N{ZERO WIDTH JOINER}"  # part of many emoji
_KEYS = (
    "name",
    "description",
    "base",
    "network",
    "playouts",
    "fixed",
    "weights",
    "forbid",
    "always",
    *CIRCUMSTANCES,
)


def read_recipe(path: Path, rulebook: Rulebook, find_base: Callable[[str | None], Recipe]) -> Recipe:
    """`find_base` is given the file's `base`, or None if it names none."""
    table = without_format(read_toml(path), FORMAT, file_name(path))
    try:
        if not table:
            raise BadInput('the file says nothing: the least that it needs is base = "standard"')
        given = _entries(table, _KEYS, "")
        base = find_base(_text(given["base"], "base") if "base" in given else None)
        if "network" in given:
            base = _with_network(base, networks.find_network(_text(given["network"], "network"), path.parent))
        return _changed(base, {"name": path.stem[:MAX_NAME], **given}, rulebook)
    except BadInput as error:
        raise BadInput(f"{file_name(path)}: {error}") from None


def restore_recipe(spec: Any) -> Recipe:
    """A stored recipe, which an older anasim may have written."""
    recipe = Recipe.from_spec(spec)
    try:
        if (recipe.player == "learned") != bool(recipe.network):
            raise BadInput("it is damaged")
        for name, weight in _entries(recipe.weights, WEIGHT_NAMES, "weights").items():
            _weight(weight, name)
        for circumstance, factors in recipe.factors.items():
            for name, factor in _entries(factors, WEIGHT_NAMES, circumstance).items():
                _number(factor, name)
    except BadInput as error:
        raise BadInput(f"this anasim cannot play the stored strategy {quote(recipe.name)}: {error}") from None
    return recipe


def _with_network(base: Recipe, digest: str) -> Recipe:
    """The network takes the place of the base's way of choosing. Its handicaps stay."""
    if base.source or base.player == "chronobot":
        raise BadInput(f"network cannot be added to {base.name}, which chooses its moves in its own way")
    playouts = base.playouts if base.network else 0
    return Recipe(
        "a network",
        player="learned",
        network=digest,
        playouts=playouts,
        forbid=base.forbid,
        always=base.always,
    )


def _changed(base: Recipe, given: Mapping[str, Any], rulebook: Rulebook) -> Recipe:
    if base.player != "weights":
        if base.player == "chronobot":
            raise BadInput("the Chronobot follows rules of its own, so it cannot be a base")
        usable = {"name", "description", "base", "forbid", "always"}
        usable |= {"network", "playouts"} if base.network else set()
        for key in given.keys() - usable:
            raise BadInput(f"{key} would do nothing in a strategy based on {base.name}")
    weights = _entries(given.get("weights", {}), WEIGHT_NAMES, "weights")
    factors = {circumstance: dict(table) for circumstance, table in base.factors.items()}
    for circumstance, table in _factor_tables(given, rulebook):
        for name, factor in _entries(table, WEIGHT_NAMES, circumstance).items():
            factors.setdefault(circumstance, {})[name] = _number(factor, f"{circumstance}.{name}")
    if sum(map(len, factors.values())) > MAX_FACTORS:
        raise BadInput(f"there is room for {MAX_FACTORS} factors, those of the base included")
    playouts = given.get("playouts", base.playouts)
    if type(playouts) is not int or not 0 <= playouts <= MAX_PLAYOUTS:
        raise BadInput(f"playouts must be a whole number from 0 to {MAX_PLAYOUTS:,}, not {brief(playouts)}")
    if playouts and base.source:
        raise BadInput(f"playouts cannot be added to {file_name(base.file)}, a strategy in Python")
    forbid = base.forbid | _handicaps(given, "forbid", (*HANDICAPS, "build"), rulebook)
    always = base.always | _handicaps(given, "always", HABITS, rulebook)
    for key in HABITS:
        if forbid.get(key) and always.get(key):
            raise BadInput(
                f"forbid.{key} and always.{key} are both true, here or in the base: make one false"
            )
    name = _text(given["name"], "name")
    if not 0 < len(name) <= MAX_NAME:
        raise BadInput(f"name must have 1 to {MAX_NAME} characters")
    fixed = [_key(name, WEIGHT_NAMES, "fixed") for name in _texts(given.get("fixed", base.fixed), "fixed")]
    return replace(
        base,
        name=name,
        description=_text(given.get("description", ""), "description"),
        weights=base.weights | {key: _weight(value, f"weights.{key}") for key, value in weights.items()},
        factors=factors,
        forbid=forbid,
        always=always,
        fixed=fixed,
        playouts=playouts,
    )


def _key(text: str, known: Iterable[str], above: str) -> str:
    if fold(text) not in known:
        raise BadInput(f"unknown key {quote(text)}{above and f' in {above}'}: {suggest(text, known)}")
    return fold(text)


def _table(value: Any, key: str) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(f"{key} must be a table, as in [{key}], not {brief(value)}")
    return value


def _entries(table: Any, known: Iterable[str], above: str) -> dict[str, Any]:
    """A table with its keys spelt as we spell them."""
    entries: dict[str, Any] = {}
    for text, value in _table(table, above).items():
        key = _key(text, known, above)
        if key in entries:
            raise BadInput(f"{above and above + '.'}{key} is given twice")
        entries[key] = value
    return entries


def _text(value: Any, key: str) -> str:
    if not isinstance(value, str) or not " ".join(value.replace(_JOINER, "").split()).isprintable():
        raise BadInput(f"{key} must be text in quotes, not {brief(value)}")
    return " ".join(value.split())


def _texts(value: Any, key: str) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [str(each) if type(each) is int else _text(each, key) for each in values]


def _number(value: Any, key: str) -> float:
    if type(value) not in (int, float) or not -MAX_WEIGHT <= value <= MAX_WEIGHT or math.isnan(value):
        raise BadInput(f"{key} must be a number from {-MAX_WEIGHT} to {MAX_WEIGHT}, not {brief(value)}")
    return float(value)


def _weight(value: Any, key: str) -> Weight:
    if not isinstance(value, list):
        return _number(value, key)
    if len(value) != 3:
        raise BadInput(f"{key} must be one number, or three: early, late, and in the last Era")
    return [_number(each, key) for each in value]


@contextmanager
def _among_the_cards() -> Iterator[None]:
    """A strategy that was made for added cards names them, and cannot be read without their rules."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{error} (if a rule file adds it, give that with --rules)") from None


def _factor_tables(given: Mapping[str, Any], rulebook: Rulebook) -> Iterator[tuple[str, Any]]:
    for kind in CIRCUMSTANCES:
        for text, table in _table(given.get(kind, {}), kind).items():
            if kind == "leader":
                with _among_the_cards():
                    which = rulebook.item_keys[rulebook.find_leader(text)]
            elif kind == "condition":
                keys = rulebook.condition_keys
                spellings = dict(zip((*keys, *rulebook.condition_names), keys * 2, strict=True))
                with _among_the_cards():
                    which = find_named(text, spellings, "Evacuation condition")
            elif kind == "side_b":
                which = find_name(text, n.PATHS, "Path")
            else:
                which = find_name(text, ("2", "3", "4"), "number of players")
            yield f"{kind}.{which}", table


def _handicaps(
    given: Mapping[str, Any], kind: str, known: Iterable[str], rulebook: Rulebook
) -> dict[str, Any]:
    handicaps = _entries(given.get(kind, {}), known, kind)
    for key, value in handicaps.items():
        if key == "build":
            handicaps[key] = sorted(
                {_buildable(text, rulebook) for text in dict.fromkeys(_texts(value, "forbid.build"))}
            )
        elif not isinstance(value, bool):
            raise BadInput(f"{kind}.{key} must be true or false, not {brief(value)}")
    return handicaps


def _buildable(text: str, rulebook: Rulebook) -> str:
    numbered = re.fullmatch(rf"(?:{'|'.join(n.ROWS)})_(\d+)", fold(text))  # "Lab 414"
    with _among_the_cards():
        item = rulebook.find_item(numbered[1] if numbered else text)
    if item >= n.FIRST_LEADER:
        what = "a Leader; use leader = true" if item in rulebook.leader_paths else "an Anomaly tile"
        raise BadInput(f"forbid.build names {rulebook.item_names[item]}, {what}")
    return rulebook.item_keys[item]


def recipe_text(recipe: Recipe, heading: Iterable[str] = (), network_file: str = "") -> str:
    """A file that reads back as this recipe, with each weight's note beside it.

    A network that was not read from a file needs the `network_file` to which it is being written.
    """
    base = "nothing" if recipe.player in ("weights", "learned") else recipe.player
    if recipe.source:
        base = str(Path(recipe.path or recipe.file).resolve())
    lines = [*(f"# {line}" for line in heading), f"format = {FORMAT}", f"base = {toml_value(base)}"]
    network = recipe.network and (network_file or networks.spelling(recipe.network))
    settings = {
        "description": recipe.description,
        "network": network,
        "playouts": recipe.playouts,
        "fixed": recipe.fixed,
    }
    lines += [f"{key} = {toml_value(value)}" for key, value in settings.items() if value]
    for kind, handicaps in (("forbid", recipe.forbid), ("always", recipe.always)):
        if handicaps:
            lines += ["", f"[{kind}]", *(f"{key} = {toml_value(value)}" for key, value in handicaps.items())]
    if recipe.player != "weights":
        return "\n".join(lines) + "\n"
    lines += ["", "[weights]  # one number, or [early, late, last Era]"]
    for line in inspect.getsource(Weights).splitlines()[1:]:
        name, _, note = re.sub(r": Real\s*", ":", line.strip(), count=1).partition(":")
        if name.startswith("#"):
            lines += ["", line.strip()]
        elif name in recipe.weights:
            lines.append(f"{name} = {recipe.weights[name]}  {note}".rstrip())
    for circumstance, factors in recipe.factors.items():
        lines += ["", f"[{toml_key(*circumstance.split('.', 1))}]  # factors"]
        lines += [f"{name} = {factor}" for name, factor in factors.items()]
    return "\n".join(lines) + "\n"

"""Strategies by name or file. Nothing is compiled until one takes a seat."""

import functools
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from simcore.anachrony.driving.match import Entrant
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap
from simcore.config.lookup import find_name, fold
from simcore.config.toml_text import toml_value
from simcore.config.userfiles import FilePath, file_name, read_text
from simcore.errors import BadInput
from simcore.files import write_files
from simcore.jit.cache import source_hash
from strategies.learned.network import Network
from strategies.recipes import networks
from strategies.recipes.files import MAX_NAME, read_recipe, recipe_text, restore_recipe
from strategies.recipes.networks import SHIPPED
from strategies.recipes.recipe import Recipe

DEFAULT_BASE = "standard"
MAX_BASES = 10

_BUILT_IN = {
    "random": Recipe("random", "Picks any legal move, each as likely as the next", player="random"),
    "chronobot": Recipe(
        "chronobot", "The publisher's solo opponent; two-player games only", player="chronobot"
    ),
}


def strategy_names() -> list[str]:
    return sorted([*_BUILT_IN, *(path.stem for path in SHIPPED.glob("*.toml"))])


def find_recipe(name_or_file: FilePath, rulebook: Rulebook, folder: Path = Path(), depth: int = 0) -> Recipe:
    """A shipped strategy, or a file, which is looked for from `folder`."""
    text = os.path.expanduser(name_or_file)
    if (
        Path(text).suffix
        or os.sep in text
        or (fold(text) not in map(fold, strategy_names()) and (folder / text).is_file())
    ):
        path = folder / text
    else:
        name = find_name(text, strategy_names(), "strategy")
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        path = SHIPPED / f"{name}.toml"

    def find_base(base: str | None) -> Recipe:
        if depth == MAX_BASES:
            raise BadInput("its bases go round in a circle")
        if base is not None and fold(base) == "nothing":
            return Recipe("nothing")
        return find_recipe(DEFAULT_BASE if base is None else base, rulebook, path.parent, depth + 1)

    if source := _python_source(path):
        return _with_source(find_recipe(DEFAULT_BASE, rulebook, SHIPPED), path, source, rulebook)
    return read_recipe(path, rulebook, find_base)


def _python_source(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return ""
    text = read_text(path)
    if suffix != ".py" and not re.search(r"(?m)^def \w+\(", text.content):
        return ""
    text.check_legible(re.sub("#.*", "", text.content), file_name(path))
    return text.content or "\n"


def _with_source(base: Recipe, path: Path, source: str, rulebook: Rulebook) -> Recipe:
    """Runs the user's file, and compiles it if it asks for that, so that its faults are told at once."""
    from strategies.plugins.loading import load_plugin

    name = " ".join("".join(c if c.isprintable() else " " for c in path.stem).split())[:MAX_NAME] or "unnamed"
    recipe = replace(base, name=name, source=source, file=path.name, path=str(path))
    plugin = load_plugin(recipe)
    plugin.check(rulebook)
    return replace(recipe, description=plugin.description)


def entrant_of(recipe: Recipe) -> Entrant:
    network = networks.known(recipe.network) if recipe.network else None
    prepare = functools.partial(_prepare, recipe, network)
    entrant = Entrant(recipe.name, recipe.spec(), prepare, chronobot=recipe.player == "chronobot")
    if network:
        return replace(entrant, files={networks.place_in_folder(network.digest): network.data})
    if not recipe.source:
        return entrant
    from strategies.plugins.loading import ask_plugin, explain_plugin, load_plugin

    if load_plugin(recipe).native:
        return replace(entrant, explain=functools.partial(explain_plugin, recipe))
    return replace(entrant, python=functools.partial(ask_plugin, recipe))


def _prepare(
    recipe: Recipe, network: Network | None, rulebook: Rulebook, strategy: StrategyState, handicap: Handicap
) -> None:
    from strategies.preparing import prepare_strategy

    prepare_strategy(recipe, rulebook, strategy, handicap, network)


def load_strategy(name_or_file: FilePath, rulebook: Rulebook) -> Entrant:
    return entrant_of(find_recipe(name_or_file, rulebook))


def strategy_text(name_or_file: FilePath, rulebook: Rulebook) -> str:
    """A strategy in full, as a file that reads back as the same."""
    recipe = find_recipe(name_or_file, rulebook)
    if recipe.player == "chronobot":
        return f"# {recipe.description}\n"
    if recipe.path == os.fspath(Path(name_or_file)):
        return recipe.source
    # A name that is only its file's, or a shipped one, is left out, so that a copy goes by its own.
    own_name = Path(name_or_file).suffix and recipe.name != Path(name_or_file).stem[:MAX_NAME]
    return (f"name = {toml_value(recipe.name)}\n" if own_name else "") + recipe_text(recipe)


def restore_strategy(
    spec: Any, rulebook: Rulebook, trust: bool = False, folder: Path | None = None
) -> Entrant:
    """The strategy that a run stored, in `folder` or in memory. One with Python code needs `trust`."""
    recipe = restore_recipe(spec)
    if recipe.network and folder:
        networks.restore_network(recipe.network, folder)
    if recipe.source and not trust:
        raise BadInput(
            f"this would run the Python code of {file_name(recipe.file)}, which is stored in run.json: "
            "if you trust it, add --trust (trust=True from Python)"
        )
    return entrant_of(recipe)


def stand_in(spec: Any) -> Entrant:
    """A seat with a strategy's handicaps and nothing else of it, for moves that come from elsewhere."""
    recipe = Recipe.from_spec(dict(spec))
    player = "chronobot" if recipe.player == "chronobot" else "random"
    return entrant_of(Recipe(recipe.name, player=player, forbid=recipe.forbid, always=recipe.always))


def store_files(entrants: Iterable[Entrant], folder: Path) -> None:
    """Write what `restore_strategy` needs beside the specs."""
    write_files(
        folder, {name: content for one in entrants for name, content in one.files.items()}, durable=True
    )


def signature() -> str:
    """A hash of the code that plays games."""
    return source_hash("simcore.anachrony.driving.batch", "strategies.preparing")[:16]

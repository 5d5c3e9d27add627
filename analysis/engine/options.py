"""From the options that users give, as text or as Python values, to a checked match. Loads no numba."""

import json
import os
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from numbers import Integral
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.config.toml_text import brief, toml_value
from simcore.errors import BadInput
from simcore.runtime.threads import available_cores
from strategies import catalog

Number = int | float | str
Names = str | Iterable[str] | None
Files = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None
Changes = str | Iterable[str] | Mapping[str, Any] | None

EXPERT = "expert"  # the default of the commands that came with it or after it
DEFAULT_STRATEGY = "standard"
MAX_GAMES = 10**12
MAX_JOBS = 1024
MAX_SEED = 2**63 - 1

_NUMBER = re.compile(r"([+-]?[0-9][0-9_]*(?:\.[0-9]*)?(?:e[+-]?[0-9]{1,3})?)([kmb]?)")
_GROUPED = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")
_DOTTED = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")  # a thousand and more in much of Europe
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


class BadStrategy(BadInput):
    """Bad input that lies in `--strategy`."""


@contextmanager
def blaming_strategy() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadStrategy(str(error)) from error


def whole_number(value: Number, option: str, least: int, most: int) -> int:
    """Read `1000`, `1_000`, `1,000`, `1e3` or `1k`, and check its range."""
    text = str(value).strip().lower()
    if isinstance(value, Integral) and not isinstance(value, bool):
        text = str(int(value))
    if parts := _NUMBER.fullmatch(text.replace(",", "") if _GROUPED.fullmatch(text) else text):
        number = Decimal(parts[1].replace("_", "")) * _SUFFIXES[parts[2]]
        if _DOTTED.fullmatch(text) and least <= (thousands := int(text.replace(".", ""))) <= most:
            raise BadInput(f"{option} {text} is ambiguous: for {thousands:,} write {thousands}, with no dot")
        if least <= number <= most and number == int(number):
            return int(number)
    raise BadInput(f"{option} must be a whole number from {least:,} to {most:,}, not {str(value)[:40]!r}")


def with_decimal_point(text: str) -> str:
    """`0,25` as `0.25`. A comma that may part thousands is left, to be refused."""
    return text if re.search(r"[1-9][0-9]*,[0-9]{3}(?![0-9])", text) else text.replace(",", ".")


def real_number(value: Number, option: str, least: float, most: float) -> float:
    """Read `0.25`, `0,25` or `25%`, and check its range."""
    text = with_decimal_point(str(value).strip())
    with suppress(ValueError):
        if least <= (number := float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)) <= most:
            return number
    raise BadInput(f"{option} must be a number from {least:,} to {most:,}, not {str(value)[:40]!r}")


def game_count(games: Number) -> int:
    return whole_number(games, "--games", 1, MAX_GAMES)


def job_count(jobs: Number | None) -> int:
    return available_cores() if jobs is None else whole_number(jobs, "--jobs", 1, MAX_JOBS)


def pick_seed(seed: Number | None) -> int:
    """The given seed, or a fresh one that is short enough to type."""
    return secrets.randbelow(10**9) if seed is None else whole_number(seed, "--seed", 0, MAX_SEED)


def make_rulebook(rules: Files = None, set: Changes = None) -> Rulebook:
    return load_rules(text_list(rules, "--rules"), assignments(set))


def make_match(
    *,
    players: Number | None = None,
    seed: Number | None = None,
    strategy: Files = None,
    paths: Names = None,
    leaders: Names = None,
    boards: str = "a",
    rules: Files = None,
    set: Changes = None,
) -> Match:
    """The match that the options of `anasim run` describe. Raises `BadInput` if it cannot be played."""
    side = str(boards).strip().lower()
    if side not in ("a", "b"):
        raise BadInput(f"--boards must be a or b, not {boards!r}")
    strategies, path_names = strategy_list(strategy), name_list(paths, "--paths")
    count = read_player_count(players, len(strategies), len(path_names))
    match_seed = pick_seed(seed)
    rulebook = make_rulebook(rules, set)
    fixed_paths = read_fixed_paths(rulebook, path_names)
    fixed_leaders = read_fixed_leaders(rulebook, name_list(leaders, "--leaders"))
    in_every_game = {*fixed_paths, *(rulebook.leader_paths[leader] for leader in fixed_leaders)}
    if len(in_every_game) > count:
        raise BadInput(
            f"--paths and --leaders put {len(in_every_game)} Paths in the game "
            f"({', '.join(_path_name(path) for path in sorted(in_every_game))}), "
            f"but --players is {count}"
        )
    rulebook.check_match(count, side)
    entrants = read_entrants(rulebook, strategies, count)
    _check_chronobot(entrants, len(in_every_game))
    return Match(rulebook, entrants, match_seed, fixed_paths, fixed_leaders, side)


def check_subject(match: Match) -> None:
    """Refuse a match whose first player cannot be given a handicap."""
    if match.entrants[0].chronobot:
        raise BadInput("the experiments change the first player: give --strategy chronobot second")


def text_list(given: Files, option: str) -> list[str]:
    if given is None:
        return []
    if isinstance(given, Mapping) and option == "--rules":
        raise BadInput("rules= takes files: give a dict of changes as set=")
    values = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for value in values:
        if not isinstance(value, str | os.PathLike):
            raise BadInput(f"{option} takes text, not {value!r}")
    return [os.fspath(value) for value in values]


def name_list(given: Names, option: str) -> list[str]:
    texts = text_list(given, option)
    names = [name.strip() for text in texts for name in text.split(",") if name.strip()]
    if texts and not names:
        raise BadInput(f"{option} is empty: give names with commas between them")
    return names


@blaming_strategy()
def strategy_list(given: Files) -> list[str]:
    texts = text_list(given, "--strategy")
    lists = ([text] if os.path.exists(text) else name_list(text, "--strategy") for text in texts)
    return [name for names in lists for name in names]


def assignments(changes: Changes) -> list[str]:
    if not isinstance(changes, Mapping):
        return text_list(changes, "--set")
    return [f"{key}={new if isinstance(new, str) else _typed(key, new)}" for key, new in changes.items()]


def _typed(key: str, value: Any) -> str:
    """A Python value as it would be typed after `--set`. The trip through JSON makes numpy's plain."""
    try:
        return toml_value(json.loads(json.dumps(value, default=lambda other: other.tolist())))
    except (AttributeError, TypeError, ValueError):
        raise BadInput(f"--set: {key} cannot be {brief(value)}") from None


def read_player_count(players: Number | None, strategies: int, paths: int) -> int:
    if players is not None:
        return whole_number(players, "--players", 2, n.MAX_PLAYERS)
    return next((count for count in (strategies, paths) if 2 <= count <= n.MAX_PLAYERS), n.MAX_PLAYERS)


def _path_name(path: int) -> str:
    return n.PATHS[path].capitalize()


def read_fixed_paths(rulebook: Rulebook, names: Sequence[str]) -> tuple[int, ...]:
    paths = [rulebook.find_path(name) for name in names]
    for path in paths:
        if paths.count(path) > 1:
            raise BadInput(f"--paths names {_path_name(path)} twice, and each Path has one player")
    return tuple(sorted(paths))


def _is_dealt(rulebook: Rulebook, leader: int) -> bool:
    dealt = rulebook.pack().paths[rulebook.leader_paths[leader]].leaders
    return bool(dealt & (1 << (leader - n.FIRST_LEADER)))


def possible_leaders(match: Match) -> list[int]:
    """Those that some game of the match may have."""
    path_of = match.rulebook.leader_paths
    led = {path_of[leader] for leader in match.leaders}
    fixed = {*match.paths, *led}
    full = len(fixed) == sum(not entrant.chronobot for entrant in match.entrants)
    open_paths = (fixed if full else set(path_of.values())) - led
    dealt = (one for one, path in path_of.items() if path in open_paths and _is_dealt(match.rulebook, one))
    return [*match.leaders, *dealt]


def read_fixed_leaders(rulebook: Rulebook, names: Sequence[str]) -> tuple[int, ...]:
    by_path: dict[int, int] = {}
    for leader in map(rulebook.find_leader, names):
        path, name = rulebook.leader_paths[leader], rulebook.item_names[leader]
        if not _is_dealt(rulebook, leader):
            raise BadInput(f"--leaders names {name}, but the rules keep that Leader out of the game")
        if by_path.get(path) == leader:
            raise BadInput(f"--leaders names {name} twice")
        if path in by_path:
            raise BadInput(
                f"--leaders names {rulebook.item_names[by_path[path]]} and {name}, "
                f"who both lead {_path_name(path)}: a Path has one Leader in a game"
            )
        by_path[path] = leader
    return tuple(sorted(by_path.values()))


@blaming_strategy()
def read_entrants(rulebook: Rulebook, strategies: Sequence[str], players: int) -> tuple[Entrant, ...]:
    if len(strategies) not in (0, 1, players):
        raise BadInput(
            f"--strategy is given {len(strategies)} times for {players} players: "
            "give it once for all, or once for each"
        )
    seated = strategies if len(strategies) == players else [*(strategies or [DEFAULT_STRATEGY])] * players
    loaded = {text: catalog.load_strategy(text, rulebook) for text in dict.fromkeys(seated)}
    if rulebook.anomaly_tiles and any(entrant.chronobot for entrant in loaded.values()):
        raise BadInput("the Chronobot does not play Variable Anomalies: turn the module off")
    return name_apart([loaded[text] for text in seated])


def name_apart(entrants: Iterable[Entrant]) -> tuple[Entrant, ...]:
    """Number different strategies that share a name, so that no table mixes them up."""
    specs: dict[str, Mapping[str, Any]] = {}
    named = []
    for entrant in entrants:
        name, number = entrant.name, 1
        while specs.setdefault(name, entrant.spec) != entrant.spec:
            number += 1
            name = f"{entrant.name} ({number})"
        named.append(replace(entrant, name=name))
    return tuple(named)


@blaming_strategy()
def _check_chronobot(entrants: Sequence[Entrant], fixed_paths: int) -> None:
    bots = sum(entrant.chronobot for entrant in entrants)
    if bots and (bots > 1 or len(entrants) != 2):
        raise BadInput("the Chronobot plays one other player: use --strategy standard --strategy chronobot")
    if bots and fixed_paths > 1:
        raise BadInput("the Chronobot has no Path, so --paths and --leaders can fix only one")

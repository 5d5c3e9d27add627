"""What played some games, as plain data: the code, the rules and the players. `run.json` holds this."""

from collections.abc import Mapping
from importlib import metadata
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from strategies import catalog

Info = Mapping[str, Any]


def version() -> str:
    return metadata.version("anachrony-sim")


def this_code() -> dict[str, str]:
    return {"version": version(), "signature": catalog.signature()}


def same_code(first: Info, second: Info) -> bool:
    return all(first[key] == second[key] for key in ("version", "signature"))


def describe_match(match: Match, games: int = 0, command: str = "") -> dict[str, Any]:
    rulebook = match.rulebook
    return {
        "seed": match.seed,
        "settings": {
            "games": games,
            "players": match.players,
            "boards": match.boards,
            "paths": [n.PATHS[path].capitalize() for path in match.paths],
            "leaders": [rulebook.item_names[leader] for leader in match.leaders],
        },
        "command": command,
        "rule_changes": [list(change) for change in rulebook.changes()],
        "strategies": [{"name": entrant.name, "spec": dict(entrant.spec)} for entrant in match.entrants],
        "rules": rulebook.values,
    }

"""The kernel's results as the tables that users read. docs/tables.md describes each column."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.results import BLOCK_CHOICES
from simcore.anachrony.rulebook import Rulebook
from simcore.runtime.columns import categories, numbers

# Every run has at least the columns of the printed game.
PRINTED_ERAS, PRINTED_ENDGAME_CARDS = 7, 5

OFFERED = ("offered_power_plants", "offered_factories", "offered_life_supports", "offered_labs")
_GOODS = ("titanium", "uranium", "gold", "neutronium", "water", "energy_cores")
_WORKERS = ("scientists", "engineers", "administrators", "geniuses")
_SHAPES = ("circles", "triangles", "squares")
_NULL_IF_NEVER = (
    "evacuation_era",
    "evacuation_slot",
    "condition_met_era",
    "could_evacuate_era",
    "first_anomaly_era",
)
_NEVER = -(2**31)
_COUNTS = (
    "evacuation_missed",
    "paradox_rolls",
    "anomalies_suffered",
    "anomalies_sealed",
    "warps_taken",
    "warps_unpaid",
    "time_travels",
    "leader_uses",
    "anomalies",
    "morale",
)


def to_tables(match: Match, results: Sequence[NDArray[Any]]) -> dict[str, pa.Table]:
    """The tables of some `Results`. Their columns depend only on the match."""
    games, players, builds, blocks, _ = results
    return {
        "games": pa.table(_game_columns(match.rulebook, games)),
        "players": pa.table(_player_columns(match, players)),
        "builds": pa.table(_build_columns(match.rulebook, builds)),
    } | ({"moves": pa.table(_move_columns(blocks))} if match.keeps_moves else {})


def _game_columns(rulebook: Rulebook, games: NDArray[Any]) -> dict[str, pa.Array]:
    columns = {"game": numbers(games["game"], np.int64)}
    columns |= {field: numbers(games[field]) for field in ("players", "eras", "decisions")}
    superprojects = _item_names(rulebook, n.FIRST_SUPERPROJECT, n.FIRST_LEADER)
    for era in range(_eras(rulebook)):
        columns[f"timeline_{era + 1}"] = categories(games["timeline"][:, era], superprojects)
    cards = dict(enumerate(rulebook.endgame_keys))
    for card in range(max(PRINTED_ENDGAME_CARDS, rulebook.values["endgame"]["cards"])):
        columns[f"endgame_{card + 1}"] = categories(games["endgame"][:, card], cards)
    return columns | {name: numbers(games["offered"][:, row], np.int64) for row, name in enumerate(OFFERED)}


def _player_columns(match: Match, players: NDArray[Any]) -> dict[str, pa.Array]:
    def spread(field: str, names: Sequence[str]) -> dict[str, pa.Array]:
        return {name: numbers(players[field][:, index]) for index, name in enumerate(names)}

    rulebook = match.rulebook
    leaders = _item_names(rulebook, n.FIRST_LEADER, n.FIRST_BOARD)
    return {
        "game": numbers(players["game"], np.int64),
        "seat": numbers(players["seat"]),
        "path": categories(players["path"], dict(enumerate(path.capitalize() for path in n.PATHS))),
        "leader": categories(players["leader"], leaders),
        "condition": categories(players["condition"], dict(enumerate(rulebook.condition_names))),
        "strategy": categories(players["entrant"], dict(enumerate(each.name for each in match.entrants))),
        "entrant": numbers(players["entrant"]),
        "score": numbers(players["score"]),
        "rank": numbers(players["rank"]),
        "win": numbers(players["win"], np.float64),
        **spread("score_parts", [f"vp_{part}" for part in n.SCORE_PARTS]),
        "score_at_impact": numbers(players["score_at_impact"]),
        **{field: numbers(players[field], null=0) for field in _NULL_IF_NEVER},
        # An Evacuation can be worth nothing, so its Era tells whether there was one.
        "evacuation_uncapped": numbers(
            np.where(players["evacuation_era"] > 0, players["evacuation_uncapped"], _NEVER), null=_NEVER
        ),
        **{field: numbers(players[field]) for field in _COUNTS},
        **spread("warps_by_era", [f"warps_era_{era + 1}" for era in range(_eras(rulebook))]),
        **spread("goods", _GOODS),
        **spread("workers", _WORKERS),
        **spread("shapes", _SHAPES),
    }


def _build_columns(rulebook: Rulebook, builds: NDArray[Any]) -> dict[str, pa.Array]:
    return {
        "game": numbers(builds["game"], np.int64),
        "seat": numbers(builds["seat"]),
        "era": numbers(builds["era"]),
        "item": categories(builds["item"], _item_names(rulebook, 0, n.FIRST_LEADER)),
    }


def _move_columns(blocks: NDArray[Any]) -> dict[str, pa.Array]:
    """A row for each game, with the choices of all its blocks as bytes."""
    firsts = np.flatnonzero(np.diff(blocks["game"], prepend=-1))
    starts = np.concatenate([[0], blocks["count"].cumsum(dtype=np.int64)])[np.append(firsts, -1)].astype(
        np.int32
    )
    choices = blocks["choices"][np.arange(BLOCK_CHOICES, dtype=np.uint8) < blocks["count"][:, None]]
    buffers = [None, pa.py_buffer(starts), pa.py_buffer(choices)]
    return {
        "game": numbers(blocks["game"][firsts], np.int64),
        "choices": pa.Array.from_buffers(pa.binary(), len(firsts), buffers),
    }


def _eras(rulebook: Rulebook) -> int:
    return max(PRINTED_ERAS, rulebook.values["game"]["eras"])


def _item_names(rulebook: Rulebook, first: int, end: int) -> dict[int, str]:
    return {item: name for item, name in sorted(rulebook.item_names.items()) if first <= item < end}

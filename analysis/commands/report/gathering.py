"""Every estimate in a run's report, from one pass over its chunks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from analysis.estimates.chosen_leaders import chosen_leader_win_rates
from analysis.estimates.groups import means, rates, shares
from analysis.estimates.items import build_shares, item_stats, with_builders
from analysis.estimates.scores import score_sources, score_spread, winning_margins
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.wins import endgame_effects, head_to_head, impact_win_rates, win_rate_gaps, win_rates
from analysis.runs.items import building_stacks, catalogue, endgame_catalogue
from analysis.runs.stored_run import StoredRun
from simcore.anachrony import names as n

# Enough that numpy does the work and pandas' overhead does not, and few enough to need little memory.
BATCH_GAMES = 30_000

_PLAYER_COLUMNS = (
    *("game", "seat", "path", "leader", "condition", "strategy", "score", "rank", "win"),
    *("score_at_impact", "evacuation_era", "anomalies_suffered", "anomalies", "warps_taken"),
    *(f"vp_{part}" for part in n.SCORE_PARTS),
)


def gather(run: StoredRun, *others: StoredRun) -> dict[str, pd.DataFrame]:
    """The report's estimates by name, over runs of the same rules. Memory does not grow with them."""
    stacks = building_stacks(run.rulebook)
    totals = Totals()
    columns = {"games": None, "players": _PLAYER_COLUMNS, "builds": None}
    for batch in (batch for each in (run, *others) for batch in batches(each, columns)):
        for name, (estimate, *arguments) in _plan(stacks=stacks, **batch).items():
            totals.add(name, estimate, *arguments)
    tables = totals.tables()
    titles = endgame_catalogue(run.rulebook).set_index("card")["name"]
    return tables | {
        "items": tables["items"].merge(catalogue(run.rulebook), on="item"),
        "endgame": tables["endgame"].assign(name=tables["endgame"]["card"].map(titles)),
    }


def batches(run: StoredRun, columns: Mapping[str, Sequence[str] | None]) -> Iterator[dict[str, pd.DataFrame]]:
    """Like `run.chunks`, with small chunks joined. `columns` must include the games table."""
    held: list[Tables] = []

    def joined() -> dict[str, pd.DataFrame]:
        batch = {table: pd.concat([chunk[table] for chunk in held], ignore_index=True) for table in columns}
        held.clear()
        return batch

    for chunk in run.chunks(columns):
        held.append(chunk)
        if sum(len(chunk["games"]) for chunk in held) >= BATCH_GAMES:
            yield joined()
    if held:
        yield joined()


def _plan(
    games: pd.DataFrame, players: pd.DataFrame, builds: pd.DataFrame, stacks: Mapping[str, Sequence[str]]
) -> dict[str, tuple[Any, ...]]:
    """Each estimate with its arguments."""
    # The Chronobot has no Path and follows other rules, so it counts only as an opponent.
    people = players[players["path"].notna()] if players["path"].hasnans else players
    people = people.assign(
        result=pd.Categorical.from_codes((people["win"] == 0).astype(int), pd.Index(["Winners", "The rest"])),
        evacuation_vp=people["vp_evacuation"].where(people["evacuation_era"].notna()),
    )
    builds = with_builders(builds, people, ["win", "path"])
    leader, condition = ["path", "leader"], ["path", "condition"]
    return {
        "paths": (win_rates, people, "path"),
        "leaders": (win_rates, people, leader),
        "conditions": (win_rates, people, condition),
        "seats": (win_rates, people, "seat"),
        "strategies": (win_rates, players, "strategy"),
        "leader_gaps": (win_rate_gaps, people, "leader", "path"),
        "leader_gaps_by_condition": (win_rate_gaps, people, "leader", condition),
        "condition_gaps": (win_rate_gaps, people, "condition", "path"),
        "chosen_leaders": (chosen_leader_win_rates, people),
        "head_to_head": (head_to_head, people),
        "endgame": (endgame_effects, games, people),
        "items": (item_stats, games, people, builds, stacks),
        "builds_by_path": (build_shares, people, builds, "path"),
        "builds_by_era": (build_shares, people, builds, "era"),
        "spread": (score_spread, people),
        "score_means": (means, people, "score", "path"),
        "sources_by_path": (score_sources, people, "path"),
        "sources_by_pairing": (score_sources, people, ["path", "leader", "condition"]),
        "sources_by_result": (score_sources, people, "result"),
        "margins": (winning_margins, players),
        "length": (shares, games, "eras"),
        "impact": (impact_win_rates, players),
        "evacuated": (rates, people, "evacuation_era", condition),
        "evacuation_means": (means, people, ["evacuation_vp", "evacuation_era"], condition),
        "suffered": (rates, people, "anomalies_suffered", leader),
        "anomaly_means": (means, people, ["anomalies_suffered", "anomalies", "warps_taken"], leader),
    }

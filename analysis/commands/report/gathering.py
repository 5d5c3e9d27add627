"""Every estimate in a run's report, from one pass over its chunks."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa

from analysis.engine.sharing import Spare, shared_map
from analysis.estimates.chosen_leaders import chosen_leader_win_rates
from analysis.estimates.groups import means, rates, shares
from analysis.estimates.items import build_shares, item_stats, with_builders
from analysis.estimates.scores import score_sources, score_spread, winning_margins
from analysis.estimates.sums import Keys, Tables, Totals, add_sums, as_list, numbers
from analysis.estimates.wins import endgame_effects, head_to_head, impact_win_rates, win_rate_gaps, win_rates
from analysis.runs.items import building_stacks, catalogue, endgame_catalogue
from analysis.runs.stored import Stored
from analysis.runs.stored_run import StoredRun
from simcore.anachrony import names as n
from simcore.runtime.process import NO_WARNINGS, keep_freed_memory

# Enough that numpy does the work and pandas' overhead does not, and few enough to need little memory.
BATCH_GAMES = 30_000

_PLAYER_COLUMNS = (
    *("game", "seat", "path", "leader", "condition", "strategy", "score", "rank", "win"),
    *("score_at_impact", "evacuation_era", "anomalies_suffered", "anomalies", "warps_taken"),
    "leader_uses",
    *(f"vp_{part}" for part in n.SCORE_PARTS),
)
_COLUMNS = {"games": None, "players": _PLAYER_COLUMNS, "builds": None}

_PAIRING = ["path", "leader", "condition"]
_EVACUATION = ["evacuation_vp", "evacuation_era"]
_ANOMALIES = ["anomalies_suffered", "anomalies", "warps_taken"]
_MEASURES = ["win", "score", "evacuated", "suffered", "leader_uses", *_EVACUATION, *_ANOMALIES]


def gather(run: StoredRun, *others: StoredRun, spare: Spare = None) -> dict[str, pd.DataFrame]:
    """The report's estimates by name, over runs of the same rules. Memory does not grow with them."""
    totals, summing = Totals(), partial(_summed, building_stacks(run.rulebook))
    batches = [batch for each in (run, *others) for batch in each.batches(BATCH_GAMES)]
    # pandas saves and restores the filters of warnings, which two threads would leave changed.
    with NO_WARNINGS:
        for sums in shared_map(summing, batches, spare):
            totals += sums
    _, by_pairing = totals.parts.pop("by_pairing")
    _, sources = totals.parts.pop("sources_by_pairing")
    tables = totals.tables() | _merged(add_sums(by_pairing), add_sums(sources))
    titles = endgame_catalogue(run.rulebook).set_index("card")["name"]
    return tables | {
        "items": tables["items"].merge(catalogue(run.rulebook), on="item"),
        "endgame": tables["endgame"].assign(name=tables["endgame"]["card"].map(titles)),
    }


def _summed(stacks: Mapping[str, Sequence[str]], batch: Stored) -> Totals:
    def frame(table: str) -> pd.DataFrame:
        rows = pa.concat_tables(batch.arrow_chunks(table, _COLUMNS[table]), promote_options="permissive")
        return rows.to_pandas(split_blocks=True, use_threads=False)

    keep_freed_memory()
    frames, totals = {table: frame(table) for table in _COLUMNS}, Totals()
    for name, (estimate, *arguments) in _plan(stacks=stacks, **frames).items():
        totals.add(name, estimate, *arguments)
    return totals


def _plan(
    games: pd.DataFrame, players: pd.DataFrame, builds: pd.DataFrame, stacks: Mapping[str, Sequence[str]]
) -> dict[str, tuple[Any, ...]]:
    """Each estimate with its arguments."""
    # The Chronobot has no Path and follows other rules, so it counts only as an opponent.
    people = players[players["path"].notna()] if players["path"].hasnans else players
    people = people.assign(
        result=pd.Categorical.from_codes((people["win"] == 0).astype(int), pd.Index(["Winners", "The rest"])),
        evacuation_vp=people["vp_evacuation"].where(people["evacuation_era"].notna()),
        evacuated=numbers(people["evacuation_era"]) > 0,
        suffered=people["anomalies_suffered"] > 0,
    )
    builds = with_builders(builds, people, ["win", "path"])
    return {
        "by_pairing": (means, people, _MEASURES, _PAIRING),
        "sources_by_pairing": (score_sources, people, _PAIRING),
        "sources_by_result": (score_sources, people, "result"),
        "seats": (win_rates, people, "seat"),
        "strategies": (win_rates, players, "strategy"),
        "chosen_leaders": (chosen_leader_win_rates, people),
        "head_to_head": (head_to_head, people),
        "endgame": (endgame_effects, games, people),
        "items": (item_stats, games, people, builds, stacks),
        "builds_by_path": (build_shares, people, builds, "path"),
        "builds_by_era": (build_shares, people, builds, "era"),
        "spread": (score_spread, people),
        "margins": (winning_margins, players),
        "length": (shares, games, "eras"),
        "impact": (impact_win_rates, players),
    }


def _merged(by_pairing: pd.DataFrame, sources: pd.DataFrame) -> Tables:
    """The estimates that need no sums of their own: a Path plays once in a game, so its pairings add up."""

    def of(measures: Keys, *by: str) -> pd.DataFrame:
        return add_sums([by_pairing[by_pairing["measure"].isin(as_list(measures))]], by)

    return {
        "paths": win_rates.finish(of("win", "path")),
        "leaders": win_rates.finish(of("win", "path", "leader")),
        "conditions": win_rates.finish(of("win", "path", "condition")),
        "leader_gaps": win_rate_gaps.finish(of("win", "path", "leader")),
        "leader_gaps_by_condition": win_rate_gaps.finish(of("win", "path", "condition", "leader")),
        "condition_gaps": win_rate_gaps.finish(of("win", "path", "condition")),
        "score_means": means.finish(of("score", "path")),
        "sources_by_path": score_sources.finish(add_sums([sources], ["path", "measure"])),
        "sources_by_leader": score_sources.finish(add_sums([sources], ["leader", "measure"])),
        "sources_by_condition": score_sources.finish(add_sums([sources], ["condition", "measure"])),
        "leader_uses": means.finish(of("leader_uses", "leader")),
        "evacuated": rates.finish(of("evacuated", "path", "condition")),
        "evacuation_means": means.finish(of(_EVACUATION, "path", "condition", "measure")),
        "suffered": rates.finish(of("suffered", "path", "leader")),
        "anomaly_means": means.finish(of(_ANOMALIES, "path", "leader", "measure")),
    }

"""Tables shaped like a run's, with known truths planted in them. No game is played."""

import numpy as np
import pandas as pd
import pyarrow as pa

from analysis.commands.run.command import open_run
from analysis.runs.items import building_stacks, deck_names
from analysis.runs.stored_run import TABLES
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import load_rules
from simcore.runtime import store

PATHS = [path.capitalize() for path in n.PATHS]


def deal(rng, games, cards, hand):
    return rng.random((games, cards)).argsort(axis=1)[:, :hand]


def draw_winners(rng, strength):
    """One winner a game, with chances in proportion to `strength` (games by seats)."""
    luck = np.log(strength) + rng.gumbel(size=strength.shape)
    return luck, (luck == luck.max(axis=1, keepdims=True)).astype(float)


def seats(games, seed, players=4, strength=None, paths=None, rulebook=None):
    """Who sat where, and who won. `strength(table)` gives each row's weight in the draw of the winner."""
    rng, rulebook = np.random.default_rng(seed), rulebook or load_rules()
    path = np.array(paths or range(4))[deal(rng, games, len(paths or PATHS), players)].ravel()
    leaders = [rulebook.item_names[item] for item in rulebook.leader_paths]
    table = pd.DataFrame(
        {
            "game": np.arange(games).repeat(players),
            "seat": np.tile(np.arange(1, players + 1), games),
            "path": pd.Categorical.from_codes(path, PATHS),
            "leader": pd.Categorical.from_codes(2 * path + rng.integers(2, size=len(path)), leaders),
            "condition": pd.Categorical.from_codes(
                2 * path + rng.integers(2, size=len(path)), rulebook.condition_names
            ),
        }
    )
    weights = np.asarray(strength(table), float) if strength else np.ones(len(table))
    luck, win = draw_winners(rng, weights.reshape(games, players))
    rank = (-luck).argsort(axis=1).argsort(axis=1) + 1
    score = np.round(50 + 8 * luck).astype(int)
    return table.assign(score=score.ravel(), rank=rank.ravel(), win=win.ravel())


def tables(games, seed=0, strategies=("standard",) * 4, rulebook=None, evacuating=0.7, **planted):
    """All three tables. Building 415 is on offer and never built, and "chronobot" takes no Path."""
    rng, rulebook = np.random.default_rng([seed, 1]), rulebook or load_rules()
    count = len(strategies)
    players = seats(games, seed, count, rulebook=rulebook, **planted)
    rows = len(players)
    names = np.array(strategies, object)[deal(rng, games, count, count).ravel()]
    players["strategy"] = pd.Categorical(names, list(dict.fromkeys(strategies)))
    players.loc[names == "chronobot", ["path", "leader", "condition"]] = None
    evacuated = rng.random(rows) < evacuating
    for part in n.SCORE_PARTS:
        players[f"vp_{part}"] = rng.integers(0, 6, rows) * (-1 if part in ("warps", "anomalies") else 1)
    players["vp_evacuation"] = rng.integers(5, 30, rows) * evacuated
    players["vp_buildings"] += players["score"] - players.filter(like="vp_").sum(axis=1)
    players["evacuation_era"] = np.where(evacuated, rng.integers(5, 8, rows), np.nan)
    players["score_at_impact"] = players["score"] // 3 + rng.integers(0, 12, rows)
    for column in ("anomalies_suffered", "anomalies", "warps_taken"):
        players[column] = rng.poisson(0.7, rows)
    players["leader_uses"] = 3 * (players["leader"] == "Captain Wolfe") + players["game"] % 2

    table = pd.DataFrame({"game": np.arange(games), "players": count, "eras": rng.integers(6, 8, games)})
    superprojects = deck_names(rulebook, n.SUPERPROJECT_DECK)
    timeline = deal(rng, games, len(superprojects), 7)
    for place, cards in enumerate(timeline.T, 1):
        table[f"timeline_{place}"] = pd.Categorical.from_codes(cards, superprojects)
    for place, cards in enumerate(deal(rng, games, 8, 5).T, 1):
        table[f"endgame_{place}"] = pd.Categorical.from_codes(cards, load_rules().endgame_keys)
    items, offered = [], []
    for column, stack in building_stacks(rulebook).items():
        offered.append(rng.random((games, len(stack))) < 0.8)
        table[column] = offered[-1] @ (1 << np.arange(len(stack)))
        items += stack
    offered.append(np.zeros((games, len(superprojects)), bool))
    np.put_along_axis(offered[-1], timeline, np.arange(7) < table[["eras"]].to_numpy(), axis=1)
    items += superprojects
    appeal = np.where(np.array(items) == "415", 0, 0.2 + 0.6 * (np.arange(len(items)) * 7 % 11) / 11)
    game, item = np.nonzero(np.hstack(offered) & (rng.random((games, len(items))) < appeal))
    builds = pd.DataFrame(
        {
            "game": game,
            "seat": rng.integers(1, count + 1, len(game)),
            "era": rng.integers(1, 7, len(game)),
            "item": pd.Categorical.from_codes(item, items),
        }
    )
    return {"games": table, "players": players, "builds": builds}


def part(whole, games):
    return {name: table[table["game"].between(games[0], games[-1])] for name, table in whole.items()}


def stored_run(
    folder, games, strategies=("standard",) * 4, rulebook=None, asked=None, chunk=16_384, **planted
):
    rulebook = rulebook or load_rules()
    settings = {
        "games": asked or games,
        "players": len(strategies),
        "boards": "a",
        "paths": [],
        "leaders": [],
    }
    info = {
        "format": 1,
        "version": "0.1.0",
        "signature": "invented",
        "seed": 7,
        "settings": settings,
        "command": f"anasim run --games {asked or games} --seed 7 --strategy {strategies[0]}",
        "rule_changes": rulebook.changes(),
        "strategies": [{"name": name, "spec": {}} for name in strategies],
        "rules": rulebook.values,
    }
    folder.mkdir(exist_ok=True)
    store.write_info(folder, info)
    whole = tables(games, strategies=strategies, rulebook=rulebook, **planted)
    for start in range(0, games, chunk):
        numbers = range(start, min(start + chunk, games))
        rows = part(whole, numbers)
        store.write_chunk(
            folder,
            numbers,
            store.encode({name: pa.table(rows[name].reset_index(drop=True)) for name in TABLES}),
        )
    return open_run(folder)

"""The Paths' win rates if everybody chose the best Leader, as real players may."""

import json

import numpy as np
import pandas as pd

from analysis.estimates.sums import add_sums, estimate, number_cells, tally
from analysis.estimates.wins import win_rate_table


def _better_leaders(sums: pd.DataFrame) -> set[tuple[str, str]]:
    totals = add_sums([sums], ["condition", "leader"])
    best = totals.assign(rate=totals["y"] / totals["n"]).sort_values("rate", kind="stable")
    best = best.drop_duplicates("condition", keep="last")
    return set(zip(best["leader"], best["condition"], strict=True))


def _with_better_leaders(sums: pd.DataFrame) -> pd.DataFrame:
    sums = sums.astype({"pairing": str, "lineup": str})
    pairings = {text: tuple(json.loads(text)) for text in sums["pairing"].unique()}
    for place, key in enumerate(("path", "leader", "condition")):
        sums[key] = sums["pairing"].map({text: names[place] for text, names in pairings.items()})
    lineups = {text: {pairings[part][1:] for part in text.splitlines()} for text in sums["lineup"].unique()}
    kept = []
    # Choosing and measuring in the same games would mistake luck for strength.
    for half in (0, 1):
        better = _better_leaders(sums[sums["half"] != half])
        all_chose = [text for text, lineup in lineups.items() if lineup <= better]
        kept.append(sums[(sums["half"] == half) & sums["lineup"].isin(all_chose)])
    return win_rate_table(add_sums(kept, "path"))


@estimate(_with_better_leaders)
def chosen_leader_win_rates(players: pd.DataFrame) -> pd.DataFrame:
    """Each Path's win rate in the games where every player had the best Leader for their condition.

    The odd games say which Leaders are best for the even games, and the other way round.
    """
    names = ["path", "leader", "condition"]
    players = players[["game", *names, "win"]].dropna()
    cell, levels = number_cells(players, names)
    pairing, cells = pd.factorize(cell, sort=True)
    places = np.unravel_index(cells, [len(level) for level in levels.values()])
    keys = [level[place].tolist() for level, place in zip(levels.values(), places, strict=True)]
    pairings = [json.dumps(key) for key in zip(*keys, strict=True)]
    game, numbers = pd.factorize(players["game"].to_numpy(np.int64))
    by_path = np.zeros((len(levels["path"]), len(numbers)), np.int64)
    by_path[places[0][pairing], game] = pairing + 1
    # As one number, a lineup has a digit for each Path: its pairing's number from 1, or 0 if it is absent.
    base = len(pairings) + 1
    units = base ** np.arange(len(by_path), dtype=np.int64)
    lineup, lineups = pd.factorize((units[:, None] * by_path).sum(axis=0), sort=True)
    held = (lineups[:, None] // units % base).tolist()
    labels = ["\n".join(pairings[one - 1] for one in each if one) for each in held]
    rows = {
        "game": game,
        "half": numbers[game] & 1,
        "lineup": pd.Categorical.from_codes(lineup[game], pd.Index(labels)),
        "pairing": pd.Categorical.from_codes(pairing, pd.Index(pairings)),
    }
    return tally(pd.DataFrame(rows, copy=False), ["half", "lineup", "pairing"], players["win"])

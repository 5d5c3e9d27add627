"""The Paths' win rates if everybody chose the best Leader, as real players may."""

import json

import numpy as np
import pandas as pd

from analysis.estimates.sums import add_sums, estimate, tally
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
    groups = players.groupby(names, observed=True)
    pairing = groups.ngroup().to_numpy(np.int64)
    pairings = [json.dumps(list(key)) for key in groups.size().index]
    game, numbers = pd.factorize(players["game"])
    path, paths = pd.factorize(players["path"])
    by_path = np.full((len(numbers), len(paths)), -1)
    by_path[game, path] = pairing
    lineups, lineup = np.unique(by_path, axis=0, return_inverse=True)
    labels = ["\n".join(pairings[one] for one in sorted(held) if one >= 0) for held in lineups.tolist()]
    rows = players[["game"]].assign(
        half=players["game"] % 2,
        lineup=pd.Categorical.from_codes(lineup.ravel()[game], pd.Index(labels)),
        pairing=pd.Categorical.from_codes(pairing, pd.Index(pairings)),
    )
    return tally(rows, ["half", "lineup", "pairing"], players["win"])

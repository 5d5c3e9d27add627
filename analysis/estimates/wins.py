"""Who wins: groups of players, Path against Path, and what the Endgame cards change."""

import numpy as np
import pandas as pd

from analysis.estimates.intervals import rate_differences, rate_p_values, rate_table
from analysis.estimates.rows import find_rows, number_values, side_by_side
from analysis.estimates.sums import SUMS, Keys, add_sums, as_list, estimate, keys_of, numbers, tally


def win_rate_table(sums: pd.DataFrame) -> pd.DataFrame:
    """Win rates, each tested against `fair`: the win rate of all the groups together."""
    fair = sums["y"].sum() / max(sums["n"].sum(), 1)
    return rate_table(sums, "win_rate").assign(fair=fair, p_value=rate_p_values(sums, fair))


@estimate(win_rate_table)
def win_rates(players: pd.DataFrame, by: Keys = "path") -> pd.DataFrame:
    """The win rate of each group of players. A shared victory counts as its fraction."""
    return tally(players, by, players["win"])


def _gaps(sums: pd.DataFrame) -> pd.DataFrame:
    *within, between = keys_of(sums)
    places = sums[within].assign(place=np.arange(len(sums)))
    pairs = places.merge(places, on=within)
    pairs = pairs[pairs["place_x"] < pairs["place_y"]]
    first, second = (sums.iloc[pairs[side]].reset_index(drop=True) for side in ("place_x", "place_y"))
    names = first[[*within, between]].assign(other=second[between])
    return names.join(rate_differences(first, second))


@estimate(_gaps)
def win_rate_gaps(players: pd.DataFrame, between: str = "leader", within: Keys = "path") -> pd.DataFrame:
    """Each Leader's (or condition's) win rate less that of each `other` of its Path.

    The two must never play in one game, so `within` includes the Path.
    """
    return tally(players, [*as_list(within), between], players["win"])


@estimate(lambda sums: rate_table(sums, "ahead"))
def head_to_head(players: pd.DataFrame, by: str = "path") -> pd.DataFrame:
    """How often a player of one group finishes ahead of an `opponent` of another. A tie counts half."""
    groups = pd.Categorical(players[by])
    game, group, rank = side_by_side(players["game"], groups.codes, numbers(players["rank"]))
    one, other = np.nonzero(~np.eye(len(group), dtype=bool))
    rivals = np.where(group[one] == group[other], -1, group[other])
    meetings = {
        "game": np.tile(game, len(one)),
        by: pd.Categorical.from_codes(group[one].ravel(), dtype=groups.dtype),
        "opponent": pd.Categorical.from_codes(rivals.ravel(), dtype=groups.dtype),
    }
    ahead = (1 + np.sign(rank[other] - rank[one])) / 2
    return tally(pd.DataFrame(meetings, copy=False), [by, "opponent"], ahead.ravel())


def _card_effects(sums: pd.DataFrame) -> pd.DataFrame:
    by = keys_of(sums)[1:]
    hands = sums.assign(card=sums["cards"].astype(str).str.split()).explode("card")
    with_card = add_sums([hands], ["card", *by])
    in_all = with_card[by].merge(add_sums([sums], by), on=by, how="left")
    without = in_all[list(SUMS)] - with_card[list(SUMS)]
    both = without["games"] > 0
    names = with_card.loc[both, ["card", *by]].reset_index(drop=True)
    return names.join(rate_differences(with_card[both], without[both]))


@estimate(_card_effects)
def endgame_effects(games: pd.DataFrame, players: pd.DataFrame, by: Keys = "path") -> pd.DataFrame:
    """Each Path's win rate in the games with an Endgame card, less its rate in the games without."""
    dealt = [number_values(column) for _, column in games.filter(regex=r"^endgame_\d+$").items()]
    cards = sorted({card for _, names in dealt for card in names.tolist()})
    bits = np.zeros(len(games), np.int64)
    for codes, names in dealt:
        bits |= np.array([*(1 << cards.index(card) for card in names.tolist()), 0]).take(codes)
    hand, hands = pd.factorize(bits)
    labels = [" ".join(card for place, card in enumerate(cards) if held >> place & 1) for held in hands]
    own_game = find_rows(games["game"].to_numpy(np.int64), players["game"].to_numpy(np.int64))
    rows = players[["game", *as_list(by)]].assign(
        cards=pd.Categorical.from_codes(hand[own_game], pd.Index(labels))
    )
    return tally(rows, ["cards", *as_list(by)], players["win"])


@estimate(lambda sums: rate_table(sums, "win_rate"))
def impact_win_rates(players: pd.DataFrame) -> pd.DataFrame:
    """The win rate by `place` on the score at the Impact. Tied players share the better place."""
    game, score, win = side_by_side(
        players["game"], numbers(players["score_at_impact"]), numbers(players["win"])
    )
    known = ~np.isnan(score + win)
    place = 1 + ((score > score[:, None]) & known).sum(axis=1, dtype=np.int16).astype(np.int64)
    rows = pd.DataFrame({"game": np.tile(game, len(score)), "place": place.ravel()}, copy=False)
    return tally(rows, "place", np.where(known, win, np.nan).ravel())

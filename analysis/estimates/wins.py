"""Who wins: groups of players, Path against Path, and what the Endgame cards change."""

from collections.abc import Iterator
from itertools import count

import numpy as np
import pandas as pd

from analysis.estimates.intervals import rate_differences, rate_p_values, rate_table
from analysis.estimates.sums import SUMS, Keys, add_sums, as_list, estimate, keys_of, tally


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
    players = _in_game_order(players[["game", by, "rank"]])
    game, rank = players["game"].to_numpy(), players["rank"].to_numpy(float)
    group = pd.Categorical(players[by])
    early, late = np.concatenate([np.empty((2, 0), int), *_pairs_of_one_game(game)], axis=1)
    rivals = group.codes[early] != group.codes[late]
    one, other = np.r_[early[rivals], late[rivals]], np.r_[late[rivals], early[rivals]]
    meetings = pd.DataFrame({"game": game[one], by: group[one], "opponent": group[other]})
    return tally(meetings, [by, "opponent"], (1 + np.sign(rank[other] - rank[one])) / 2)


def _in_game_order(rows: pd.DataFrame) -> pd.DataFrame:
    return rows if rows["game"].is_monotonic_increasing else rows.sort_values("game", kind="stable")


def _pairs_of_one_game(game: np.ndarray) -> Iterator[np.ndarray]:
    for distance in count(1):
        early = np.flatnonzero(game[distance:] == game[:-distance])
        if not len(early):
            return
        yield np.stack([early, early + distance])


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
    dealt = games.filter(regex=r"^endgame_\d+$")
    cards = sorted({card for column in dealt for card in dealt[column].dropna().unique()})
    bits = np.zeros(len(games), np.int64)
    for place, card in enumerate(cards):
        bits |= (dealt == card).any(axis=1).to_numpy(np.int64) << place
    hand, hands = pd.factorize(bits)
    labels = [" ".join(card for place, card in enumerate(cards) if held >> place & 1) for held in hands]
    own_game = pd.Index(games["game"]).get_indexer(pd.Index(players["game"]))
    rows = players[["game", *as_list(by)]].assign(
        cards=pd.Categorical.from_codes(hand[own_game], pd.Index(labels))
    )
    return tally(rows, ["cards", *as_list(by)], players["win"])


@estimate(lambda sums: rate_table(sums, "win_rate"))
def impact_win_rates(players: pd.DataFrame) -> pd.DataFrame:
    """The win rate by `place` on the score at the Impact. Tied players share the better place."""
    players = _in_game_order(players[["game", "score_at_impact", "win"]].dropna())
    score = players["score_at_impact"].to_numpy(float)
    place = np.ones(len(players), int)
    for early, late in _pairs_of_one_game(players["game"].to_numpy()):
        place[early] += score[late] > score[early]
        place[late] += score[early] > score[late]
    return tally(players.assign(place=place), "place", players["win"])

"""The shipped strategies are as strong, and as different, as docs/players.md says."""

import random

import pytest

import anasim
from strategies.recipes.files import MAX_WEIGHT, WEIGHT_NAMES


def alone(strategy, rival, games, players=4):
    """The rows of one player among copies of a rival, with its buildings counted, and the rivals' rows."""
    run = anasim.run(games, seed=1, strategy=[strategy, *[rival] * (players - 1)])
    buildings = run.builds[run.builds["item"].astype(str).str.isdigit()].value_counts(["game", "seat"])
    rows = run.players.join(buildings.rename("buildings"), on=["game", "seat"]).fillna({"buildings": 0})
    return rows[rows["entrant"] == 0], rows[rows["entrant"] != 0]


@pytest.mark.parametrize(
    ("strategy", "rival", "games", "players", "least"),
    [
        ("novice", "random", 300, 4, 0.97),
        ("standard", "novice", 300, 4, 0.8),
        ("standard", "chronobot", 1500, 2, 0.58),
        ("search", "standard", 24, 2, 0.55),
        ("expert", "standard", 600, 2, 0.65),
        ("expert-2", "standard", 600, 4, 0.4),
        ("master", "expert", 24, 2, 0.55),
    ],
)
def test_the_ladder(strategy, rival, games, players, least):
    assert alone(strategy, rival, games, players)[0]["win"].mean() >= least


def test_standard_plays_the_whole_game():
    players = anasim.run(500, seed=1).players
    assert players["score"].mean() >= 60
    assert players["evacuation_era"].notna().mean() >= 0.9
    assert (players.groupby("leader", observed=False)["leader_uses"].sum() > 0).all()


@pytest.mark.parametrize(
    ("style", "column", "gap"),
    [
        ("builder", "buildings", 1),
        ("researcher", "vp_superprojects", 4),
        ("traveller", "time_travels", 0.5),
        ("rusher", "evacuation_slot", -1),
        ("cautious", "anomalies_suffered", -2),
        ("borrower", "anomalies", 1),
    ],
)
def test_a_style_shows_in_its_games(style, column, gap):
    own, others = alone(style, "standard", 200)
    assert (own[column].mean() - others[column].mean()) / gap >= 1


@pytest.mark.parametrize("seed", range(6))
def test_the_most_extreme_weights_still_play_legal_moves(seed, tmp_path):
    """Scores are 32-bit, so these overflow."""
    dice, signs = random.Random(seed), [[1], [-1], [1, -1], [1, -1, 0], [1, 1, 1, -1], [1, 0]][seed]
    sections = ["weights", "players.4", "side_b.harmony", "leader.wolfe"]
    lines = [
        line
        for section in sections
        for line in (
            f"[{section}]",
            *(f"{name} = {MAX_WEIGHT * dice.choice(signs)}" for name in WEIGHT_NAMES),
        )
    ]
    (tmp_path / "wild.toml").write_text("\n".join(['base = "nothing"', *lines]))
    run = anasim.run(300, seed=seed, strategy=tmp_path / "wild.toml", boards="ab"[seed % 2])
    assert len(run.games) == 300

"""The whole command, and the tables that it simulates."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import anasim
from analysis.commands.playtests.log import Game, Player
from analysis.commands.playtests.simulating import simulate
from analysis.engine.executor import play
from analysis.engine.options import make_match
from analysis.engine.workspace import Workspace
from simcore.anachrony.driving.match import Place
from tests import ROOT

EXAMPLE = ROOT / "examples" / "playtests.csv"
QUICK = {"games": 1, "seed": 1, "jobs": 1, "strategy": "random"}


def test_a_place_fixes_what_it_names_and_the_rest_is_dealt():
    match = make_match(strategy="random", players=3, seed=1)
    zaida, condition = match.rulebook.find_leader("zaida"), match.rulebook.condition_paths.index(2)
    match = replace(match, places=(Place(2, 0, zaida), Place(path=2, condition=condition), Place()))
    rows = pd.DataFrame(
        np.concatenate([piece.players for piece in play(match, 0, 200, 1)])[
            ["entrant", "seat", "path", "leader", "condition"]
        ].tolist()
    )
    first, second, third = ([set(own[column]) for column in (1, 2, 3, 4)] for _, own in rows.groupby(0))
    assert first[:3] == [{3}, {0}, {zaida}] and len(first[3]) == 2
    assert second[:2] == [{1, 2}, {2}] and len(second[2]) == 2 and second[3] == {condition}
    assert third[:2] == [{1, 2}, {1, 3}] and len(third[2]) == 4


def test_each_logged_player_gets_their_own_simulated_results():
    sets = {"leaders.zaida.on.end.gain": "99 vp"}
    match = make_match(strategy="random", seed=1, set=sets)
    strong = Player("", Place(None, 0, match.rulebook.find_leader("zaida")), None, 0)
    other = Player("", Place(), None, 0)
    games = [Game("", (other, other, strong)), Game("", (strong, other)), Game("", (strong, other))]
    played = simulate(Workspace(jobs=1), match, games, 30)
    assert played.win.mean(axis=0).tolist() == [[0, 0, 1, 0], [1, 0, 0, 0], [1, 0, 0, 0]]
    assert sorted(played.score[:, 1, 0]) != sorted(played.score[:, 2, 0])  # each has its own luck


def test_the_example_may_be_by_the_player_who_played_it(command, no_figures):
    status, out, _ = command(f'playtests "{EXAMPLE.as_posix()}" --games 1000 --seed 1 --jobs 1 --out a')
    paths = pd.read_csv("a/tables/win_rate_by_path.csv")
    assert (status, "with expert" in out) == (0, True)
    assert list(paths)[:7] == ["path", "games", "win_rate", "low", "high", "simulated", "verdict"]
    sheet = pd.read_csv(EXAMPLE, comment="#").assign(won=lambda rows: rows["Winner"] == "x").groupby("Path")
    assert dict(paths[["path", "win_rate"]].to_numpy()) == pytest.approx(dict(sheet["won"].mean()))
    assert "agrees" not in set(paths["verdict"])  # twenty games are too few
    like = pd.read_csv("a/tables/most_like.csv", index_col="strategy")["verdict"]
    assert (like["borrower"] != "ruled out", like["cautious"]) == (True, "ruled out")
    first = pd.read_csv("a/tables/games.csv").drop(columns="source")
    again = anasim.playtests("a/tables/games.csv", **QUICK).tables
    assert (len(again["skipped"]), list(again["games"]["leader"])) == (0, list(first["leader"]))


@pytest.mark.parametrize(
    ("sheet", "words", "rows"),
    [
        ("Game,Score\n1,43\n1,55\n1,42\n1,63", "Balance: cannot tell. No game", {"scores": 3, "leads": 0}),
        ("Game,Path,Winner\n1,Harmony,x\n1,Progress,", "No game has its scores", {"win_rate_by_path": 2}),
        ("Game,Player,Score\n1,A,50\n1,Chronobot,70", "against the Chronobot", {"scores": 1, "solo_wins": 1}),
    ],
)
def test_it_takes_what_a_log_has(sheet, words, rows, write, no_figures):
    result = anasim.playtests(write("log.csv", sheet), out="a", **QUICK)
    assert words in " ".join(result.summary.split())
    assert "nan" not in result.summary.split()
    assert {name: len(result.tables[name]) for name in rows} == rows
    assert list(pd.read_csv("a/tables/win_rate_by_path.csv"))[-1] == "doubt"


def test_a_variant_is_played_and_what_was_skipped_is_told(write, command, no_figures):
    write("new.toml", '[leaders.ilse]\nname = "<i>Ilse"\npath = "progress"\non.end.gain = "99 vp"')
    rows = "".join(f"{game},=<b>x,ilse,{40 + game}\n{game},P{game},wolfe,60\n" for game in range(2))
    rows += "".join(f"{game},Q{game},ilse,{40 + game}\n{game},P{game},wolfe,60\n" for game in range(2, 8))
    write("log.csv", f"Game,Player,Leader,Score\n{rows}9,A,wolfe,50")
    status, out, _ = command("playtests log.csv --rules new.toml --games 1 --seed 1 --jobs 1 --out a")
    progress = pd.read_csv("a/tables/win_rate_by_path.csv", index_col="path").loc["Progress"]
    assert (status, *progress[["win_rate", "simulated", "verdict"]]) == (0, 0, 1, "differs")
    assert "in skill and in balance" in out and "row 18 (game 9): only one player" in out
    assert list(pd.read_csv("a/tables/skipped.csv")["where"]) == ["row 18 (game 9)"]
    page = Path("a/report.html").read_text("utf-8")
    assert "<b>x" not in page and "<i>Ilse" not in page and "=&lt;b&gt;x" in page
    assert pd.read_csv("a/tables/games.csv")["player"][0] == "'=<b>x"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "give a FILE"),
        ("none.csv", "no such file"),
        ("log.csv --strategy expert --strategy novice", "one --strategy"),
        ("log.csv --strategy chronobot", "Chronobot"),
        ("log.csv --games 0", "--games"),
    ],
)
def test_bad_input_leaves_nothing_behind(line, words, command, write):
    write("log.csv", "Game,Score\n1,50\n1,40")
    status, _, error = command(f"playtests {line} --out a")
    assert (status, words in error, Path("a").exists()) == (2, True, False)

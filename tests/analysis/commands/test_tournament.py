from pathlib import Path

import pandas as pd
import pytest

from analysis.commands.tournament.command import tournament
from analysis.commands.tournament.schedule import enter, schedule
from analysis.engine import collecting
from analysis.engine.options import make_match, make_rulebook
from simcore.errors import GameError
from strategies import catalog
from tests.helpers import run_match


def bouts_of(names, against=(), players=4, games=100, slow_games=10):
    entries = enter(names, against, make_rulebook(), players)
    return schedule(entries, make_match(players=players, seed=1), games, slow_games)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_twins_get_exactly_a_fair_share(write, players):
    played = tournament([write("twin.toml", 'base = "novice"'), "novice"], games=24, players=players, seed=1)
    assert list(played.head_to_head.win_rate) == pytest.approx([1 / players] * 2)
    assert list(played.head_to_head.score) == pytest.approx(list(played.head_to_head.opponent_score))
    assert list(played.head_to_head.games) == [24, 24]
    assert played.games == (24 if players == 2 else 48)


def test_the_challenger_has_each_seat_and_path_of_every_deal():
    bout = bouts_of(["novice", "random"], games=40)[0]
    players = pd.concat(run_match(match, bout.deals).players for match in bout.seatings)
    mine = players[players.strategy == "novice"].groupby("game")
    assert list(mine.size()) == list(mine.seat.nunique()) == list(mine.path.nunique()) == [4] * 10


def test_the_tables_are_those_of_the_games(write, monkeypatch):
    monkeypatch.setattr(collecting, "CHUNK_GAMES", 7)
    names = [write("stay.toml", 'base = "novice"\nforbid.evacuation = true'), "random", "novice"]
    played = tournament(names, games=100, seed=1)
    assert list(played.ladder.strategy) == ["novice", "stay", "random"]
    pairs = played.head_to_head.set_index(["strategy", "opponent"])
    bout = next(b for b in bouts_of(names) if (b.challenger.name, b.opponent.name) == ("novice", "stay"))
    players = pd.concat(run_match(match, bout.deals).players for match in bout.seatings)
    mine, row = players[players.strategy == "novice"], pairs.loc["novice", "stay"]
    assert (row.games, row.win_rate, row.score) == pytest.approx((100, mine.win.mean(), mine.score.mean()))
    assert row.opponent_score == pytest.approx(players[players.strategy == "stay"].score.mean())
    leaders = played.by_leader.query("strategy == 'novice' and opponent == 'stay'").set_index("leader")
    assert leaders.win_rate.to_dict() == pytest.approx(
        mine.groupby("leader", observed=True).win.mean().to_dict()
    )
    top = played.ladder.iloc[0]
    assert top.win_rate == pytest.approx((0.25 + row.win_rate + pairs.win_rate["novice", "random"]) / 3)
    assert top.low < top.win_rate < top.high
    assert (top["next"], top.against_next) == ("stay", row.win_rate)


def test_a_slow_strategy_plays_last_and_less_and_never_fills_the_table(write):
    slow = write("slow.toml", "playouts = 50")
    bouts = [(b.challenger.name, b.opponent.name, b.games) for b in bouts_of([slow, "novice", "random"])]
    assert bouts == [
        ("novice", "random", 100),
        ("random", "novice", 100),
        ("slow", "novice", 12),
        ("slow", "random", 12),
    ]
    assert [(b.challenger.name, b.opponent.name) for b in bouts_of(["novice"], [slow])] == [
        ("novice", "slow")
    ]


def test_by_default_the_quick_shipped_strategies_play_and_the_chronobot_only_in_twos():
    for players, left_out in ((4, {"search", "chronobot"}), (2, {"search"})):
        names = {bout.challenger.name for bout in bouts_of([], players=players)}
        names |= {bout.opponent.name for bout in bouts_of([], players=players)}
        assert names == set(catalog.strategy_names()) - left_out - {
            "expert",
            "expert-2",
            "expert-large",
            "master",
        }


def test_the_command_writes_a_page_and_a_short_table(write, command):
    odd = write("odd.toml", 'name = "=<b>[red]"\nbase = "random"')
    status, out, _ = command(f"tournament chronobot {odd} --strategy novice --games 10 --seed 4 --out out")
    assert status == 0
    assert "30 games of 2 players, seed 4" in out and "=<b>[red]" in out
    page = Path("out/report.html").read_text("utf-8")
    assert "=&lt;b&gt;[red]" in page and "<b>[red]" not in page
    ladder, pairs = (pd.read_csv(f"out/tables/{name}.csv") for name in ("ladder", "head_to_head"))
    assert ladder.strategy.iloc[-1] == "'=<b>[red]"
    assert (len(pairs), pairs.win_rate.sum()) == (6, pytest.approx(3))
    assert Path("out/figures/head_to_head.png").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("novice", "two different strategies"),
        ("novice NOVICE", "two different strategies"),
        ("novice chronobot --players 4", "only two-player games"),
        ("novice chronobot --paths harmony,progress", "can fix only one"),
        ("novice rnadom", "did you mean random"),
        ("--slow-games 0", "--slow-games must be"),
    ],
)
def test_bad_input_is_one_line(command, words, message):
    status, _, err = command(f"tournament {words}")
    assert (status, err.count("\n")) == (2, 1) and message in err
    assert not Path("reports").exists()


def test_a_failure_keeps_the_bouts_played_so_far(write):
    bad = write("bad.py", "def choose(game):\n    return 1 / 0")
    with pytest.raises(GameError, match=r"bad\.py, line 2") as caught:
        tournament([bad, "novice", "random"], games=8, out="out")
    assert "partial.csv" in caught.value.__notes__[0]
    assert set(pd.read_csv("out/partial.csv").strategy) == {"novice", "random"}

"""Runs in memory and on disk, and their tables."""

import json
import shutil

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy.stats import binomtest

import anasim
from analysis.commands.run.command import Run
from analysis.commands.run.standings import standings
from analysis.engine.executor import play
from analysis.engine.options import make_match
from analysis.runs.stored_run import TABLES
from simcore.anachrony.driving.tables import to_tables
from simcore.anachrony.names import NONE
from simcore.errors import BadInput
from simcore.runtime import store
from tests.helpers import run_match

GAMES = 120


@pytest.fixture(scope="module")
def match():
    return make_match(strategy="random", seed=11)


@pytest.fixture(scope="module")
def stored(match, tmp_path_factory):
    return run_match(match, GAMES, jobs=2, out=tmp_path_factory.mktemp("run"), chunk_games=50)


@pytest.fixture
def copy(stored, tmp_path):
    return shutil.copytree(stored.folder, tmp_path / "copy")


@pytest.mark.parametrize(("jobs", "chunk_games"), [(1, 1000), (2, 1), (3, 17)])
def test_the_same_tables_for_any_jobs_and_chunk_size(match, stored, jobs, chunk_games):
    other = run_match(match, GAMES, jobs=jobs, chunk_games=chunk_games)
    for table in TABLES:
        assert_frame_equal(getattr(other, table), getattr(stored, table))


def test_a_short_run_is_the_start_of_a_long_one(stored):
    short = anasim.run(30, strategy="random", seed=11)
    for table in TABLES:
        assert_frame_equal(
            getattr(short, table), getattr(stored, table).query("game < 30"), check_dtype=False
        )


def test_play_can_start_at_any_game(match, stored):
    scores = [score for results in play(match, 100, 20) for score in results.players["score"]]
    assert scores == stored.players.query("game >= 100").score.tolist()


def test_another_seed_gives_other_games(stored):
    assert (
        anasim.run(GAMES, strategy="random", seed=12).players.score.tolist() != stored.players.score.tolist()
    )


def test_pandas_reads_the_folders_in_game_order(stored):
    assert {path.name for path in stored.folder.iterdir()} == {"run.json", "moves", *TABLES}
    for table in TABLES:
        assert len(list((stored.folder / table).iterdir())) == 3
        read = pd.read_parquet(stored.folder / table)
        assert read.game.is_monotonic_increasing
        assert_frame_equal(read, getattr(stored, table))
    assert stored.games.game.tolist() == list(range(GAMES))


def test_the_tables_agree_with_themselves(stored):
    players = stored.players
    assert players.seat.tolist() == [1, 2, 3, 4] * GAMES
    assert (players.filter(regex="^vp_").sum(axis=1) == players.score).all()
    assert (players.filter(regex="^warps_era_").sum(axis=1) == players.warps_taken).all()
    assert players.groupby("game").win.sum().tolist() == pytest.approx([1] * GAMES)
    assert set(players.query("leader == 'Captain Wolfe'").path) == {"Dominance"}
    never = players.evacuation_era.isna()
    assert never.any()
    assert never.equals(players.evacuation_slot.isna())
    assert never.equals(players.evacuation_uncapped.isna())
    assert all(dtype.itemsize >= 4 and dtype.kind == "i" for dtype in players.select_dtypes("integer").dtypes)


def test_a_lab_that_was_built_was_on_offer(stored):
    labs = stored.builds[stored.builds["item"].str.fullmatch("4..")].merge(stored.games, on="game")
    assert len(labs)
    assert all(bits >> int(lab) - 401 & 1 for lab, bits in zip(labs["item"], labs.offered_labs, strict=True))


def test_one_game_lists_every_category(tmp_path):
    anasim.run(1, strategy="random", players=2, seed=1, out=tmp_path)
    games, players, builds = (pd.read_parquet(tmp_path / table) for table in TABLES)
    assert list(players.path.cat.categories) == ["Harmony", "Dominance", "Progress", "Salvation"]
    columns = [players.leader, players.condition, games.timeline_7, games.endgame_5, builds["item"]]
    assert [len(column.cat.categories) for column in columns] == [8, 8, 18, 8, 78]


@pytest.mark.parametrize(("eras", "cards", "columns"), [(7, 5, (7, 5)), (6, 4, (7, 5)), (8, 6, (8, 6))])
def test_columns_follow_the_number_of_eras_and_cards(eras, cards, columns):
    run = anasim.run(3, strategy="random", seed=1, set={"game.eras": eras, "endgame.cards": cards})
    timeline, endgame = run.games.filter(like="timeline_"), run.games.filter(like="endgame_")
    assert (timeline.shape[1], endgame.shape[1]) == columns
    assert run.players.filter(like="warps_era_").shape[1] == columns[0]
    assert (timeline.notna().sum(axis=1) == eras).all()
    assert (endgame.notna().sum(axis=1) == cards).all()


def test_chunks_give_the_chosen_columns(stored):
    chunks = list(stored.chunks({"players": ["win", "path"], "games": None}))
    assert [len(chunk["games"]) for chunk in chunks] == [50, 50, 20]
    joined = pd.concat([chunk["players"] for chunk in chunks], ignore_index=True)
    assert_frame_equal(joined, stored.players[["win", "path"]])


def test_a_run_in_memory_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    counts = []
    run = anasim.run(9, strategy="random", seed=1, progress=counts.append)
    assert (run.games_played, sum(counts), run.partial, run.folder) == (9, 9, False, None)
    assert not any(tmp_path.iterdir())
    with pytest.raises(BadInput, match="needs a folder"):
        run.report()


def test_a_stored_run_plays_the_same_games_again(tmp_path):
    options = {"paths": "progress", "leaders": "wolfe", "boards": "B", "set": "anomaly.vp=-5", "players": 3}
    first = anasim.run(20, strategy="random", seed=3, out=tmp_path, **options)
    assert_frame_equal(run_match(anasim.open_run(tmp_path).match(), 20).players, first.players)
    assert (first.players.leader == "Captain Wolfe").sum() == (first.players.path == "Progress").sum() == 20
    assert (first.players.vp_anomalies <= -3 * first.players.anomalies).all()


def edit_info(folder, **changes):
    file = folder / "run.json"
    file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | changes))


def test_a_run_of_other_code_is_played_again_only_if_its_games_repeat(copy, match):
    edit_info(copy, signature="other")
    assert anasim.open_run(copy).match().seed == match.seed
    edit_info(copy, seed=12)
    run = anasim.open_run(copy)
    assert len(run.games) == GAMES
    with pytest.raises(BadInput, match=r"in game 100, .* other code"):
        run.match()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 3}, "upgrade"),
        ({"format": "1"}, "no format"),
        ({"seed": None}, "seed"),
        ({"settings": {}}, "`games`"),
        ({"strategies": [3]}, "strategies"),
        ({"strategies": []}, "one strategy for each"),
    ],
)
def test_a_wrong_run_json_is_refused(copy, changes, words):
    edit_info(copy, **changes)
    with pytest.raises(BadInput, match=words):
        anasim.open_run(copy)


def test_a_last_chunk_that_lacks_a_table_does_not_count(copy):
    store.chunk_path(copy, "builds", range(100, 120)).unlink()
    run = anasim.open_run(copy)
    assert (run.games_played, run.partial, run.players.game.max()) == (100, True, 99)


@pytest.mark.parametrize("tables", [["players"], [*TABLES, "moves"]])
def test_a_gap_is_damage(copy, tables):
    for table in tables:
        store.chunk_path(copy, table, range(50, 100)).unlink()
    with pytest.raises(BadInput, match=r"damaged.*50"):
        anasim.open_run(copy)


@pytest.mark.parametrize("spoil", [lambda b: b"", lambda b: b[:500], lambda b: b[:40] + b"?" * 8 + b[48:]])
def test_a_damaged_chunk_is_named(copy, spoil):
    file = store.chunk_path(copy, "players", range(50, 100))
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(BadInput, match=file.name):
        list(anasim.open_run(copy).chunks())


def test_standings_by_path(stored):
    rows = standings(stored, "path")
    assert len(rows) == 4
    for row in rows:
        seats = stored.players[stored.players.path == row.name]
        assert row.games == GAMES
        assert (row.win_rate, row.score) == pytest.approx((seats.win.mean(), seats.score.mean()))
        wilson = binomtest(round(seats.win.sum()), GAMES).proportion_ci(method="wilson")
        assert (row.low, row.high) == pytest.approx(tuple(wilson), abs=0.005)


def test_standings_count_a_strategy_once_in_each_game(stored):
    (row,) = standings(stored, "strategy")
    assert (row.name, row.games) == ("random", GAMES)
    assert (row.win_rate, row.high) == pytest.approx((0.25, 0.25))


def test_a_seat_with_no_path_is_null_and_has_no_standing(match, stored):
    results = next(play(match, 0, 1))
    for field in ("path", "leader", "condition"):
        results.players[field][1] = NONE
    run = Run(stored.info, None, [to_tables(match, results)])
    assert run.players[["path", "leader", "condition"]].isna().sum(axis=1).tolist() == [0, 3, 0, 0]
    assert {row.name: row.score for row in standings(run, "path")} == dict(
        run.players[["path", "score"]].dropna().itertuples(index=False)
    )

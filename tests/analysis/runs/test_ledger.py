"""A ledger adds up to what the run stored, and credits each thing to the card that the rules name."""

import shutil

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import anasim
from analysis.engine.options import make_match
from simcore.anachrony.driving.ledger import reciter
from simcore.anachrony.driving.ledger.sources import GOODS
from tests import ROOT
from tests.helpers import run_match
from tests.new_cards import MODULE, leader
from tests.random_cards import random_cards

PLAYER = ["game", "seat"]
ILSE = leader(
    "ilse",
    deal="always",
    start__water=2,
    start__breakthroughs=1,
    on__mine__gain="2 vp, 1 any",
    on__end__gain="5 vp",
    passive__time_travel_vp=1,
)


def played(games=60, strategy="standard", **options):
    return anasim.run(games, seed=1, strategy=strategy, jobs=1, **options)


@pytest.fixture(scope="module")
def run():
    return played(600, set=ILSE)


@pytest.fixture(scope="module")
def ledger(run):
    return run.ledger(jobs=2)


def by_player(run, rows):
    """The sum of some rows for each row of `players`."""
    sums = rows.groupby(PLAYER)["amount"].sum()
    return sums.reindex(pd.MultiIndex.from_frame(run.players[PLAYER]), fill_value=0).to_numpy()


def total(run, ledger, source, *goods):
    return by_player(run, ledger[(ledger["source"] == source) & ledger["good"].isin(goods)])


@pytest.mark.parametrize(
    "options",
    [
        {"strategy": "expert"},
        {"boards": "b", "players": 3},
        {"set": MODULE, "strategy": "random"},
        {"set": {"variants.endgame_draft": True}, "players": 2},
        {"strategy": ["standard", "chronobot"]},
        {"strategy": str(ROOT / "examples/strategies/never_warp.toml")},
        *({"set": random_cards(seed), "strategy": "random", "boards": "ab"[seed % 2]} for seed in range(6)),
    ],
)
def test_every_players_rows_add_up_to_their_score_and_holdings(options):
    run = played(**options)
    ledger = run.ledger(jobs=1)
    assert list(ledger) == ["game", "seat", "era", "source", "good", "amount"]
    assert ledger.notna().all(axis=None) and (ledger["amount"] != 0).all()
    for good in GOODS:
        stored = run.players["score" if good == "vp" else good]
        assert (by_player(run, ledger[ledger["good"] == good]) == stored).all(), good
    vp = ledger[ledger["good"] == "vp"]
    scored, evacuated = (vp["source"].str.startswith(start) for start in ("Scoring: ", "Evacuation: "))
    assert (by_player(run, vp[evacuated]) == run.players["vp_evacuation"]).all()
    assert (by_player(run, vp[~scored & ~evacuated]) == run.players["vp_tokens"]).all()
    assert (ledger["era"] <= run.games["eras"].to_numpy()[ledger["game"]]).all()


def test_a_leader_is_credited_with_its_start_its_triggers_and_its_ability(run, ledger):
    led, start = (run.players["leader"] == "Ilse").to_numpy(), ledger[ledger["era"] == 0]
    assert (total(run, start, "Ilse", "water") == 2 * led).all()
    assert (total(run, start, "Ilse", "circles", "triangles", "squares") == led).all()
    assert (total(run, start, "Start", "water")[led] == 3).all()
    assert total(run, start, "Seat", "water")[:4].tolist() == [0, 1, 1, 2]
    assert (total(run, ledger, "Scoring: Ilse", "vp") == run.players["time_travels"] * led).all()
    mined = total(run, ledger, "Ilse", "titanium", "uranium", "gold")
    assert (total(run, ledger, "Ilse", "vp") == (5 + 2 * mined) * led).all()
    [player] = run.players[led].query("game == 0").index
    seat, moves = run.players["seat"][player], anasim.Position(seed=1, set=ILSE)
    placements = 0
    for move in anasim.replay(run, 0).moves():
        placements += moves.seat == seat and " on mine" in move
        moves.play(move)
    assert mined[player] == placements > 0


def test_a_card_is_charged_for_what_it_gives(run, ledger):
    workers = ("scientists", "engineers", "administrators", "geniuses")
    for card, cost, price, gains, gain in [
        ("Matriarch Zaida", ["water"], 2, workers, 1),
        ("Life Support 310", workers, 1, ["water"], 7),  # the Worker dies at Clean up
        ("Lab 412", ["titanium", "uranium", "gold"], 1, ["vp"], 2),
        ("Captain Wolfe", ["water"], 2, ["energy_cores"], 1),
    ]:
        gained = total(run, ledger, card, *gains)
        assert gained.any() and (-total(run, ledger, card, *cost) * gain == gained * price).all(), card


def test_passive_abilities_are_credited_with_what_they_give_and_save(run, ledger):
    eras = run.games["eras"].to_numpy().repeat(4) * (run.players["leader"] == "Treasure Hunter Samira")
    bought = -total(run, ledger, "Treasure Hunter Samira", "water") // 2
    assert (
        total(run, ledger, "Treasure Hunter Samira", "titanium", "uranium", "gold") == eras + bought
    ).all()
    for card, name, goods in [
        ("311", "Life Support 311", ["water"]),
        ("Grand Reservoir", "Grand Reservoir", ["water"]),
        ("Anti-Gravity Field", "Anti-Gravity Field", ["titanium", "uranium", "gold"]),
    ]:
        saved = total(run, ledger, name, *goods)
        built = by_player(run, run.builds[run.builds["item"] == card].assign(amount=1))
        assert (saved >= 0).all() and saved[built > 0].any() and not saved[built == 0].any(), name
    supply = ledger[(ledger["source"] == "Supply") & (ledger["good"] == "water")]
    assert set(supply["amount"]) <= {-4, -5, -6, -7}  # as printed, whatever was saved


def test_vp_tokens_are_split_by_their_source(run, ledger):
    recruits = ledger[ledger["source"] == "Recruit"]
    bonuses = total(run, recruits, "Recruit", "vp")
    assert (bonuses >= total(run, recruits, "Recruit", "administrators")).all() and bonuses.any()
    tile = ledger[ledger["source"] == "Research tile: vp"]
    assert set(tile["good"]) == {"vp"} and set(tile["amount"]) == {2} and tile["era"].min() == 5
    assert set(ledger.loc[ledger["source"] == "Scoring: Lab 401", "amount"]) == {4}
    assert set(ledger.loc[ledger["source"] == "Scoring: most Water", "amount"]) == {3}


def test_some_games_of_a_stored_run_have_the_same_rows_as_in_the_whole(tmp_path, monkeypatch):
    run = run_match(make_match(seed=2, strategy="random"), 30, 1, tmp_path / "run", chunk_games=8)
    whole = run.ledger(jobs=1)
    monkeypatch.setattr(reciter, "_USUAL_ROWS", 10)  # so that the room must grow
    for games, numbers in [(3, [0, 1, 2]), ([29, 7, 8], [7, 8, 29]), (10**6, range(30))]:
        expected = whole[whole["game"].isin(numbers)].reset_index(drop=True)
        pd.testing.assert_frame_equal(run.ledger(games), expected)
    for games in (0, [30], [-1], [], [1.5], "all"):
        with pytest.raises(anasim.BadInput, match="games"):
            run.ledger(games)


@pytest.mark.parametrize(
    "spoil", [lambda moves: moves[:-1], lambda moves: moves + b"\0", lambda moves: b"\xff"]
)
def test_moves_that_do_not_fit_their_game_are_refused(tmp_path, spoil):
    played(3, out=tmp_path / "run")
    [file] = (tmp_path / "run" / "moves").iterdir()
    table = pq.read_table(file)
    first, second, third = table["choices"].to_pylist()
    pq.write_table(table.set_column(1, "choices", pa.array([first, spoil(second), third])), file)
    with pytest.raises(anasim.BadInput, match=r"game 1 of .* does not repeat"):
        anasim.open_run(tmp_path / "run").ledger()


def test_a_run_whose_rules_were_edited_is_refused():
    run = played(3)
    run.info["rules"] = {**run.info["rules"], "breakthroughs": {"copies": 3, "vp": 2, "set_vp": 2}}
    with pytest.raises(anasim.BadInput, match="does not repeat"):
        run.ledger()


def test_a_run_without_moves_says_how_to_get_them(tmp_path):
    shutil.copytree(ROOT / "tests/released/stored/format-1", tmp_path / "old")
    with pytest.raises(anasim.BadInput, match="has no ledger: play it again with anasim run"):
        anasim.open_run(tmp_path / "old").ledger()

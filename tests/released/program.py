"""A user's program that calls every name that version 0.1.0 made public, on small seeded questions.

`numbers.json` holds what it gave under that version (commit fe41c4b). Never write that file again.
"""

import hashlib
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import anasim
from anasim import estimates as e
from anasim.strategy import Game, Move, Player

STORED = Path(__file__).with_name("stored")


def fingerprint(value):
    """Text is hashed. A column of numbers becomes one weighted sum, so that rounding does not show."""
    if isinstance(value, str):
        return hashlib.sha256(value.encode()).hexdigest()[:12]
    if not isinstance(value, pd.DataFrame):
        return fingerprint(repr(value))
    numbers = value.select_dtypes("number").astype(float).fillna(-1).to_numpy()
    rows, columns = (1 + np.sin(np.arange(size)) / 2 for size in numbers.shape)
    text = value.select_dtypes(exclude="number").to_csv(lineterminator="\n")
    return [fingerprint([*value.columns, text]), float(rows @ np.arcsinh(numbers) @ columns)]


def csv_files(folder):
    files = [*folder.glob("*.csv"), *folder.glob("tables/*.csv")]
    return {file.relative_to(folder).as_posix(): pd.read_csv(file) for file in files}


def members(result, names):
    return {name: getattr(result, name) for name in names.split()}


def run(out):
    played = anasim.run(300, seed=1, players=3, leaders="wolfe", boards="b", set={"anomaly.vp": -4}, out=out)
    opened = anasim.open_run(out)
    assert isinstance(played, anasim.Run)
    assert opened.report(3) == out / "report.html"
    precise = anasim.run(precision="2%", strategy="random", seed=2)
    return members(opened, "games players builds games_played partial") | {
        "chunks": next(played.chunks({"players": ["path", "win"]}))["players"],
        "info": [played.info[key] for key in ("seed", "settings", "rule_changes")],
        "precise": [precise.games_played, round(precise.info["precision_reached"], 9)],
    }


def estimates(_):
    played, harsher = (anasim.run(300, seed=1, set={"anomaly.vp": vp}) for vp in (-3, -6))
    games, players, builds = played.games, played.players, played.builds
    paths, totals = e.win_rates(players, "path"), e.Totals()
    judged = e.judge(e.against_fair(paths), threshold=0.02)
    totals.add("paths", e.win_rates, players, "path")
    own = [each.players.query("entrant == 0").assign(item="101") for each in (harsher, played)]
    others = e.against_fair(e.win_rates(harsher.players)).assign(level="harsher")
    of_players = "chosen_leader_win_rates head_to_head impact_win_rates score_sources score_spread"
    return {name: getattr(e, name)(players) for name in [*of_players.split(), "winning_margins"]} | {
        "judge": judged,
        "totals": totals.tables()["paths"],
        "gaps": e.win_rate_gaps(players, "leader", within="path"),
        "endgame": e.endgame_effects(games, players),
        "items": e.item_stats(games, players, builds, e.building_stacks(played)),
        "builds": e.build_shares(players, builds, by="path"),
        "shares": e.shares(games, "eras"),
        "rates": e.rates(players, "evacuation_era", by="condition"),
        "means": e.means(players, "anomalies_suffered", by="path"),
        "paired": e.paired(players, harsher.players, ["win", "score"], by="path"),
        "per build": e.worth_per_build(*own, builds),
        "levels": e.across_levels(judged, others, on="path"),
        "needed": e.games_needed(0.25, 0.01, tests=4),
    }


def replay(_):
    told = anasim.replay(anasim.run(3, seed=4, strategy=["standard", "chronobot"]), 2)
    assert isinstance(told, anasim.Replay)
    position = anasim.Position(players=3, seed=4, game=1)
    for _ in range(40):
        position.play(position.copy().suggest("builder"))
    return {
        "replay": [told.text(), told.json(), told.moves(), told.scores],
        "position": [position.moves(), position.state(), position.chance, position.seat, position.over],
    }


def files(_):
    assert all(isinstance(view, type) for view in (Game, Move, Player))
    assert issubclass(anasim.GameError, RuntimeError)
    with pytest.raises(anasim.BadInput):
        anasim.run(players=5)
    strategies = [STORED / "files" / name for name in ("strategy.toml", "tuned.toml", "strategy.py")]
    rules = [STORED / "files" / name for name in ("rules.toml", "patch.toml")]
    return {"players": anasim.run(5, seed=1, strategy=strategies, rules=rules).players}


def effects(out):
    return anasim.effects(["rescue-pods", "414", "wolfe", "water"], 200, seed=1, out=out)


def risk(out):
    study = anasim.risk(60, players=3, seed=1, out=out)
    assert isinstance(study, anasim.RiskStudy)
    assert study.report == out / "report.html"
    return study.tables | {"answer": study.answer}


def full_report(out):
    assert anasim.full_report(100, seed=1, out=out) == out / "report.html"
    return {"main": anasim.open_run(out / "runs" / "4-players").players}


def compare(out):
    variants = {"harsh": {"anomaly.vp": -6}, "short": "game.eras=6"}
    answer = anasim.compare(variant=variants, games=200, seed=1, out=out)
    assert isinstance(answer, anasim.Answer)
    assert answer.report == out / "report.html"
    quick = {"set": "anomaly.vp=-6", "seed": 1}
    return {
        "table": answer.table,
        "precise": anasim.compare(precision="1%", strategy="random", **quick).table,
        "retuned": anasim.compare(games=90, retune=True, tunings=3, tuning_games=300, **quick).table,
        "runs": anasim.compare(anasim.run(50, seed=1), anasim.run(60, **quick)).table,
    }


def sweep(out):
    return {"table": anasim.sweep({"anomaly.vp": range(-4, -1)}, 100, seed=1, out=out).table}


def price(out):
    return {"table": anasim.price("rescue-pods", 20, vary="vp=1,5", seed=1, out=out).table}


def tournament(out):
    played = anasim.tournament(["standard", "novice", "random"], games=60, players=3, seed=1, out=out)
    assert isinstance(played, anasim.Tournament)
    assert played.page == out / "report.html"
    return members(played, "ladder head_to_head by_leader players seed games")


def tune(out):
    tuned = anasim.tune("novice", games=3000, confirm=200, players=[2, 3], seed=1, out=out)
    assert isinstance(tuned, anasim.Tuned)
    assert tuned.file.read_text(encoding="utf-8") == tuned.text
    return members(tuned, "confirmed summary gains") | {"weights": tuned.text.partition("format")[2]}


def balance(out):
    balanced = anasim.balance(games=6000, allow="start", edits=2, seed=1, out=out)
    assert isinstance(balanced, anasim.Balanced)
    return members(balanced, "patch outcome justified edits patches win_rates leader_gaps folder") | {
        "folder": balanced.folder == out
    }


def study(out):
    found = {}
    for game in ("anachronism", "time-rings", "warps-edge", "perseverance"):
        played = anasim.study(game, 60, seed=1, out=out / game)
        assert isinstance(played, anasim.Study)
        found[game] = pd.read_csv(io.StringIO(anasim.open_study(out / game).table().to_csv()))
        found[f"{game} summary"] = played.summary()
    return found


PARTS = (
    *(run, estimates, replay, files, effects, risk, full_report),
    *(compare, sweep, price, tournament, tune, balance, study),
)


def numbers(part, out):
    return {name: fingerprint(value) for name, value in (dict(part(out)) | csv_files(out)).items()}

"""What the tables say of a game beyond its score. No rule reads these, so the referee does not see them."""

import pytest

import anasim
from analysis.engine.options import make_match
from simcore.anachrony.driving.stepping import LiveGame
from tests.simcore.anachrony.harness import WEALTH
from tests.simcore.anachrony.play.scene import RICH, Scene

COUNTS = ("paradox_rolls", "anomalies_suffered", "anomalies_sealed", "leader_uses", "score_at_impact")
OR_NEVER = (
    "first_anomaly_era",
    "condition_met_era",
    "could_evacuate_era",
    "evacuation_era",
    "evacuation_slot",
)


def record(scene, *fields):
    return tuple(getattr(scene.table.players[0], field) for field in fields)


def test_rolls_and_anomalies_are_counted():
    scene = Scene(era=2, rules=["paradox.die=[2]"]).owe(gold=1, water=2).wait(era=4).hold("N 2W En")
    scene.play(f"place engineer on anomaly {scene.me.anomaly_spots[0]}")
    counts = record(scene, "paradox_rolls", "anomalies_suffered", "anomalies_sealed", "first_anomaly_era")
    assert counts == (4, 2, 1, 3)


def test_the_score_at_the_impact_leaves_out_warp_tiles_and_all_that_comes_later():
    scene = Scene("3VP", era=4).own(101).set(morale=5).owe(gold=4).wait(era=5).hold("9VP")
    scene.finish()
    assert record(scene, "score_at_impact") == (3 + 4 + 2,)


def test_a_build_is_recorded_in_the_present_era_wherever_focus_is():
    scene = Scene(f"{RICH} 2Sc", era=2).own(101).wait(era=3).leave_to(1).hold(f"{RICH} 2Sc")
    scene.play("place scientist on 101").offer(201).construct(201)
    count, eras = record(scene, "build_count", "built_eras")
    assert (scene.me.focus, eras[:count]) == (2, [2, 3])


def test_warp_tiles_are_counted_in_the_era_they_were_taken():
    scene = Scene(era=2, at="warp nothing").play("warp gold, water").wait().leave_to(1).own(407).hold("Sc")
    scene.play("place scientist on 407", "return gold")
    assert record(scene, "warps_by_era")[0][1:4] == [0, 2, 0]


def test_meeting_the_condition_being_able_to_evacuate_and_evacuating_are_kept_apart():
    rules = ["conditions.the_apex_of_humanity.vp=40"]
    scene = Scene("8W", era=4, condition="the_apex_of_humanity", rules=rules).wait(era=6).hold("8W En")
    scene.wait(era=7).hold("8W En").play("place engineer on evacuate")
    eras = record(scene, "condition_met_era", "could_evacuate_era", "evacuation_era", "evacuation_uncapped")
    assert eras == (5, 6, 7, 40)


@pytest.mark.parametrize(
    ("leader", "moves", "uses"),
    [
        ("haulani", ["use haulani"], 1),
        ("zaida", ["pass", "use zaida"], 1),
        ("zaida", ["pass", "skip"], 0),
        ("samira", ["pass", "use samira"], 2),
        ("wolfe", ["pass", "buy 2"], 1),
        ("valerian", ["place scientist on recruit 1"], 1),
        ("valerian", ["place scientist on research 1"], 0),
    ],
)
def test_a_leaders_uses_are_counted(leader, moves, uses):
    assert record(Scene("9W Sc", leader=leader).play(*moves), "leader_uses") == (uses,)


def test_the_tables_hold_each_games_final_position():
    options = {"seed": 3, "players": 3, "strategy": "random", "set": WEALTH}
    run, match = anasim.run(4, jobs=1, **options), make_match(**options)
    for row in run.players.astype(object).where(run.players.notna(), 0).to_dict("records"):
        game = LiveGame(match, row["game"])
        game.advance()
        while not game.table.over:
            game.advance(game.choice())
        seat, player = game.state()["players"][row["seat"] - 1], game.table.players[row["seat"] - 1]
        expected = seat["score"] | {field: getattr(player, field) for field in (*COUNTS, *OR_NEVER)}
        for key in (
            "titanium",
            "uranium",
            "gold",
            "neutronium",
            "water",
            "energy_cores",
            "morale",
            "anomalies",
        ):
            expected[key] = seat[key]
        for worker, count in seat["active"].items():
            expected[worker + ("es" if worker == "genius" else "s")] = count + seat["tired"][worker]
        for shape in ("circle", "triangle", "square"):
            expected[f"{shape}s"] = sum(
                count for name, count in seat["breakthroughs"].items() if shape in name
            )
        expected |= {f"warps_era_{era}": player.warps_by_era[era] for era in range(1, 8)}
        expected |= {"warps_taken": sum(player.warps_by_era), "warps_unpaid": len(seat["warps"])}
        expected["time_travels"] = seat["time_travel"]
        assert {key: row[key] for key in expected} == expected
        builds = run.builds[(run.builds.game == row["game"]) & (run.builds.seat == row["seat"])]
        assert list(builds.era) == player.built_eras[: player.build_count]

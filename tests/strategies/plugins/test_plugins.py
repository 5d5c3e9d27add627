"""Strategies in users' Python files."""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import anasim
from analysis.commands.report.gathering import gather
from analysis.engine.options import make_match
from simcore.errors import GameError
from simcore.jit import jit_enabled

NJIT = "from numba import njit\n@njit\n"
PLAIN = "import math\n# plain\n"
COPYCAT = "def choose(game):\n    return game.standard_move\n"
compiled_only = pytest.mark.skipif(not jit_enabled(), reason="needs the compiler")

# Asks for everything that the views offer, in every form of comparison, and lets it all sway the move.
CURIOUS = """
def score(game, move):
    me, total = game.me, game.era + 2 * game.after_impact + len(game.moves) + game.recall(15)
    game.remember(15, game.era * 3)
    total += game.on_offer("rescue_pods") + game.in_pool("gold") + 2 * game.in_pool("engineer")
    total += game.has_endgame_card("morale") + (move == game.standard_move) + game.on_offer(move.item)
    for player in game.players:
        total += player.seat * (player.score + player.exosuits + player.paradoxes + player.warps)
        total += player.passed + player.meets_condition + player.evacuated + player.evacuation_vp
        total += (player.path == "harmony") * player.seat + ("wolfe" != player.leader) + (player != me)
        total += (player.condition == "the_apex_of_humanity") + player.has("301") + player.owes("water")
        for thing in ("lab", "maximum morale", "range"):
            total += player.count(thing)
    total += move.item_vp + move.number + move.borrows("gold") + me.tired("scientist") + me.has(move.item)
    total += (move.space in ("mine", "board")) + 2 * (move.row not in ["lab", ""]) + (move.verb == "pass")
    if move.worker:
        total += me.active(move.worker) + (move.worker == move.subject)
    total += move.subject == "gold"
    return move.standard_score + total % 5 + game.random()
"""


def played(strategy, games=20, **options):
    return anasim.run(games, seed=7, strategy=strategy, jobs=1, **options).players.drop(columns="strategy")


@pytest.mark.parametrize("heading", [NJIT, PLAIN], ids=["compiled", "plain"])
@pytest.mark.parametrize("body", [COPYCAT, "def score(game, move):\n    return move.standard_score\n"])
def test_falling_back_on_standard_plays_its_very_games(write, heading, body):
    assert_frame_equal(played(write("mine.py", heading + body), 10), played("standard", 10))


def test_the_same_file_plays_alike_compiled_or_not(write):
    fast, slow = write("fast.py", NJIT + CURIOUS.lstrip()), write("slow.py", CURIOUS)
    for rest in (["standard"] * 3, ["chronobot"]):
        assert_frame_equal(played([fast, *rest], 3), played([slow, *rest], 3))
    assert not played([fast, "chronobot"], 3).equals(played(["standard", "chronobot"], 3))


def test_a_score_can_keep_a_player_from_something(write):
    text = """
    def score(game, move):
        barred = move.space == "evacuate" or move.borrows("gold") or (move.verb, move.row) == ("build", "lab")
        return -5000 if barred else move.standard_score + 5000 * (move.verb == "warp" and move.number == 1)
    """
    run = anasim.run(10, seed=1, strategy=write("picky.py", text))
    assert run.players.evacuation_era.count() == 0
    assert set(run.players.warps_era_1) == {1}
    # A Construct can leave a Lab as the only thing to build.
    assert run.builds["item"].str.startswith("4").mean() < 0.1 < played("standard").evacuation_era.count()


def test_the_views_show_what_the_position_shows(write):
    file = write(
        "spy.py", "import builtins\ndef choose(game):\n    builtins.spy(game)\n    return game.standard_move"
    )
    position, verbs = anasim.Position(players=3, seed=5, set="variants.endgame_draft=true"), set()

    def spy(game):
        state = position.state()
        assert (game.era, game.after_impact, game.me.seat) == (state["era"], state["impact"], position.seat)
        offered = {*state["primary"].values(), *state["secondary"].values(), *state["superprojects"]} - {None}
        assert {item for item in items if game.on_offer(item)} == offered
        assert all(
            game.in_pool(thing) == n for thing, n in (state["mine_pool"] | state["recruit_pool"]).items()
        )
        assert game.has_endgame_card("water") == ("water" in state["endgame"])
        for player, shown in zip(game.players, state["players"], strict=True):
            for key in ("path", "leader", "condition", "paradoxes", "passed"):
                assert getattr(player, key) == shown[key]
            assert (player.count("water"), player.count("morale step")) == (shown["water"], shown["morale"])
            assert (player.exosuits, player.warps) == (shown["powered"], len(shown["warps"]))
            assert player.owes("gold") == ("gold" in shown["warps"])
            assert player.active("engineer") == shown["active"]["engineer"]
            assert player.tired("scientist") == shown["tired"]["scientist"]
            assert player.evacuated == bool(shown["evacuation"])
            assert not player.evacuated or player.evacuation_vp == shown["evacuation"]["vp"]
            assert all(map(player.has, shown["board"].values())) and not any(map(player.has, offered))
        for move, name in zip(game.moves, position.moves(), strict=True):
            verbs.add(move.verb)
            assert move.standard_score <= game.standard_move.standard_score == 0
            if move.verb == "place":
                assert name.startswith(f"place {move.worker} on {move.item or move.space}")
            elif move.verb == "warp":
                assert move.number == name.count(",") + (name != "warp nothing")
                assert move.borrows("gold") == ("gold" in name)
            elif move.verb in ("power", "option", "times", "focus", "buy", "sell"):
                assert name.replace(":", "").split()[:2] == [move.verb, str(move.number)]
            else:
                assert name == f"{move.verb} {move.subject or move.item}".strip()
            if move.verb == "build" and move.item.isdigit():
                assert move.row == ("power_plant", "factory", "life_support", "lab")[int(move.item[0]) - 1]
                assert move.item_vp == rulebook.get(f"buildings.{move.item}.vp")

    rulebook = make_match().rulebook
    items = list(rulebook.item_keys.values())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("builtins.spy", spy, raising=False)
        while not position.over:
            position.play(position.suggest(file))
    assert {"keep", "power", "warp", "place", "build", "use", "mine", "recruit", "set"} <= verbs


def test_removing_one_njit_is_enough_for_debugging(write):
    text = f"{NJIT}def usual(game):\n    return game.standard_move\ndef choose(game):\n    return usual(game)"
    assert_frame_equal(played(write("half.py", text), 1), played("standard", 1))


def test_notes_last_one_game(write):
    text = """
    def choose(game):
        assert game.recall(0) in (0, game.era - 1, game.era), "a note outlived its game"
        assert game.era == 1 or game.recall(0), "a note was lost"
        game.remember(0, game.era)
        return game.standard_move
    """
    assert len(played(write("diary.py", text), 3)) == 12


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("strategies.py", "utf-8-sig"), ("random.py", "utf-16"), ("my bot, 2.PY", "cp1252"), ("bot", "utf-8")],
)
def test_any_name_and_encoding_will_do(write, name, encoding):
    text = '"""Caf\u00e9"""\nimport random\nassert random.Random\n' + COPYCAT
    Path(name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    run = anasim.run(2, seed=7, strategy=[name, "random"])
    assert run.players.strategy.nunique() == 2
    assert run.info["strategies"][0]["spec"]["source"] == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "bad.py: it must define one function"),
        (COPYCAT + "score = choose", "not both"),
        ("\ndef score(game)\n    return 1", "bad.py, line 2: expected ':'"),
        ("\ndef score(game):\n    return 1", "bad.py, line 2: write score(game, move)"),
        ("x = 1\nimport nowhere", "bad.py, line 2: ModuleNotFoundError"),
        ("raise SystemExit(0)", "bad.py, line 1: SystemExit"),
        (
            "def score(game, move):\n    return move.space == 'reserch'",
            'line 2: "reserch" is not a word for .space: did you mean research',
        ),
        (
            "def score(game, move):\n    return move.item in ('101', 414)",
            'line 2: an item is text: write "414"',
        ),
        ("def score(game, move):\n    return game.me.count('labs')", "did you mean lab?"),
        *(
            pytest.param(NJIT + f"def score(game, move):\n    {body}", message, marks=compiled_only)
            for body, message in [
                ("return move.spcae", "line 4: does not compile: a Move has no 'spcae': did you mean space?"),
                ("game.era = 3\n    return 1", "line 4: a strategy cannot change a Game"),
                ("return game.era + 'a'", "line 4: does not compile"),
                ("return other()\ndef other():\n    return 1", "needs @njit too"),
                ("if game.era:\n        return 1", "score must always return a number"),
            ]
        ),
        pytest.param(
            NJIT + "def choose(game):\n    return 999",
            "must always return one of game.moves",
            marks=compiled_only,
        ),
    ],
)
def test_a_bad_file_is_told_before_any_game(write, command, text, message):
    Path("bad.py").write_text(text)
    status, _, err = command("run --strategy bad.py --out out")
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith("anasim: bad.py") and message in err
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("heading", "body", "message"),
    [
        (
            NJIT,
            "score(game, move):\n    return f(game)\n@njit\ndef f(game):\n    return 1 / (game.era - 2)",
            "line 7: ZeroDivisionError",
        ),
        (NJIT, "choose(game):\n    return game.moves[300]", "line 4: IndexError"),
        (
            PLAIN,
            "score(game, move):\n    return game.recall(16)",
            "line 4: IndexError: the slots go from 0 to 15",
        ),
        (PLAIN, "score(game, move):\n    return math.nan", "score returned nan"),
        (
            PLAIN,
            "score(game, move):\n    pass",
            "line 3: score must return a number, but gave None for <Move",
        ),
        (
            PLAIN,
            "score(game, move):\n    return game.me.scor",
            "line 4: a Player has no 'scor': did you mean score",
        ),
        (PLAIN, "score(game, move):\n    game.me.warps = 0", "line 4: AttributeError"),
        (PLAIN, "choose(game):\n    exit()", "line 4: SystemExit"),
        (
            PLAIN,
            "choose(game):\n    return 0",
            "line 3: choose picked an illegal move: 0 is not one of game.moves",
        ),
        (
            PLAIN,
            "choose(game, old=[]):\n    old += game.moves\n    return old[0]",
            "a move of an earlier decision",
        ),
    ],
)
def test_a_fault_in_play_names_the_seed_the_file_and_the_line(write, heading, body, message):
    with pytest.raises(GameError, match=r"^game 0 of seed 7 failed: bad\.py, line") as caught:
        played(write("bad.py", f"{heading}def {body}"), 1)
    assert message in str(caught.value)


def test_stored_code_runs_only_when_trusted(write, command):
    text = f"open('ran', 'w').close()\n{COPYCAT}"
    assert command(f"run --games 2 --strategy {write('mine.py', text)} --out out --no-report")[0] == 0
    info = json.loads(Path("out/run.json").read_text("utf-8"))
    assert info["strategies"][0]["spec"]["source"] == text
    for strategy in info["strategies"]:  # a text that this process has not run yet
        strategy["spec"]["source"] += "\n"
    Path("out/run.json").write_text(json.dumps(info))
    os.remove("mine.py")
    os.remove("ran")

    assert len(gather(anasim.open_run("out"))["paths"]) == 4
    resume = "run --resume --games 3 --out out --no-report"
    status, _, err = command(resume)
    assert status == 2 and "--trust" in err and "mine.py" in err
    assert command("replay out --game 1")[0] == 0
    assert not Path("ran").exists()
    assert command(f"{resume} --trust")[0] == 0
    assert Path("ran").exists()


def test_a_match_travels_with_its_source(write, examples):
    cached = (examples / "scholar.py").read_text("utf-8").replace("@njit", "@njit(cache=True)")
    files = [write("fast.py", cached), write("slow.py", (examples / "patient.py").read_text("utf-8"))]
    pickled, scores = pickle.dumps(make_match(strategy=files, seed=7)), played(files, 3).score.tolist()
    for file in files:
        os.remove(file)
    script = "import anasim, pickle, sys\nfrom tests.helpers import run_match\n"
    script += "print(run_match(pickle.load(sys.stdin.buffer), 3).players.score.tolist())"
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickled, capture_output=True, env=_environment()
    )
    assert json.loads(done.stdout) == scores


def _environment():
    return os.environ | {"PYTHONPATH": str(Path(anasim.__file__).parents[1])}


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("heading", [NJIT, PLAIN], ids=["compiled", "plain"])
def test_ctrl_c_stops_a_strategy_that_loops(write, heading):
    body = "def score(game, move):\n    print('in', move.verb)\n"
    body += "    while game.random() < 2:\n        pass\n    return 0"
    words = ["-u", "-m", "anasim", "run", "--jobs", "1", "--strategy", write("loop.py", heading + body)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # background jobs ignore it
    with subprocess.Popen([sys.executable, *words], env=_environment(), **pipes) as child:
        try:
            assert child.stdout.readline().split() in (
                ["in", verb] for verb in ("power", "buy", "sell", "skip")
            )
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=20) == 130
        finally:
            child.kill()


def test_a_worker_that_standard_did_not_weigh_is_a_near_second(write):
    text = """
    def choose(game):
        usual = game.standard_move
        others = [move for move in game.moves if move.space == usual.space == "purify" and move != usual]
        assert all(move.standard_score > -100 for move in others)
        return others[0] if others else usual
    """
    assert not played(write("other.py", text), 5).equals(played("standard", 5))

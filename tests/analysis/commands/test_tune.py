import json
import pickle
import warnings
from dataclasses import replace

import numpy as np
import pytest

import cli
from analysis.commands.adapting import adapt, adapt_match
from analysis.commands.improving.arena import Arena, lead
from analysis.commands.improving.confirmation import confirm
from analysis.commands.tune.command import tune
from analysis.commands.tune.search import Search
from analysis.commands.tune.space import Mould, Space
from analysis.engine import options
from simcore.errors import BadInput
from strategies import catalog
from strategies.recipes.files import WEIGHT_NAMES

SMALL = dict(strategy="novice", games=600, confirm=200, seed=3, jobs=1)


@pytest.fixture(scope="module")
def match():
    return options.make_match(strategy="novice", seed=1)


@pytest.fixture(scope="module")
def novice(match):
    return catalog.find_recipe("novice", match.rulebook)


class Bowl(Arena):
    """Scores are noise, less the squared distance of `worker` from a goal that depends on the Leader."""

    def play(self, match, tables, first, games):
        chance = np.random.default_rng([match.seed, first])
        shape, leaders = (len(tables), games, 4), list(match.rulebook.leader_paths)
        dealt = np.broadcast_to(chance.choice(leaders, shape[1:]), shape)
        worker = np.array([[self.worker(each, leaders[0]) for each in table] for table in tables])
        held = np.where(dealt == leaders[0], worker[:, None, :, 1], worker[:, None, :, 0])
        goal = np.where(dealt == leaders[0], *self.goals)
        score = chance.normal(0, 3, shape) - 10 * (held - goal) ** 2
        return {"score": score, "leader": dealt, "condition": np.zeros(shape), "path": np.zeros(shape)}

    def worker(self, entrant, leader):
        """Its late value, without and with the factor of the first Leader."""
        if entrant.spec:
            recipe, late = entrant.spec, np.broadcast_to(entrant.spec["weights"]["worker"], 3)[1]
        else:
            recipe, late = vars(entrant.prepare.func.__self__.recipe), entrant.prepare.args[0][WORKER, 1]
        factors = [table.get("worker", 1) for table in list(recipe["factors"].values())[:2]] or [1, 1]
        return late * factors[1], late * factors[0]


WORKER = WEIGHT_NAMES.index("worker")


def search_bowl(start, match, goals, games=30_000, reach=1.0):
    arena = type("Bowl", (Bowl,), {"goals": goals})([match])
    start = replace(start, weights={"worker": 1.0}, fixed=[name for name in WEIGHT_NAMES if name != "worker"])
    search = Search(start, arena, games, True, 0.2, reach)
    while search.advance():
        pass
    return start, search


def test_the_search_finds_a_planted_optimum_and_a_leaders_factor(novice, match):
    _, search = search_bowl(novice, match, goals=(2.1, 1.5))
    tuned = search.choose()
    first, second = (table["worker"] for table in list(tuned.factors.values())[:2])
    assert tuned.weights["worker"][1] * first == pytest.approx(2.1, abs=0.2)
    assert tuned.weights["worker"][1] * second == pytest.approx(1.5, abs=0.2)


def test_a_start_that_cannot_be_beaten_is_kept(novice, match):
    start, search = search_bowl(novice, match, goals=(1.0, 1.0), games=10_000)
    search.state = replace(search.state, point=search.state.point + 0.5, noise=0.0)
    assert search.choose() is start


def test_a_candidate_plays_as_its_recipe_does_also_after_pickling(novice, match):
    start = replace(novice, forbid={"warp": True}, factors={"leader.wolfe": {"water": 3.0}})
    space = Space(start, [match], factors=False)
    recipe = space.recipe(np.random.default_rng(0).normal(0, 0.2, space.dimensions), np.zeros((16, 0)))
    weights = np.array([np.broadcast_to(recipe.weights.get(name, 0.0), 3) for name in WEIGHT_NAMES])
    candidate = Mould(start).candidate(weights)
    entrants = [catalog.entrant_of(recipe), candidate, candidate, catalog.entrant_of(start)]
    scores = Arena([match], jobs=1).play(match, [[each] for each in entrants], 0, 10)["score"]
    copied = Arena([match], jobs=1).play(match, [[pickle.loads(pickle.dumps(candidate))]], 0, 10)["score"]
    assert (scores[:3] == copied).all() and (scores[3] != scores[0]).any()


def test_every_circumstance_gets_the_same_factors(novice, match):
    matches = [match, replace(match, boards="b", entrants=match.entrants[:2])]
    space = Space(novice, matches, factors=True)
    recipe = space.recipe(np.zeros(space.dimensions), np.full((22, len(space.factored)), 0.1))
    assert len(recipe.factors) == 8 + 8 + 4 + 2
    assert {tuple(table) for table in recipe.factors.values()} == {tuple(space.factored)}
    assert recipe.weights == novice.weights


def test_the_objective_counts_the_lead_and_own_score_as_asked(match):
    scores = np.array([70, 60, 50, 40])
    assert lead(scores) == pytest.approx([20, 20 / 3, -20 / 3, -20])
    for share in (0, 0.5, 1):
        arena = Arena([match], own_score=share)
        assert arena.worth(scores + 10) - arena.worth(scores) == pytest.approx([10 * share] * 4)


def test_a_strategy_gains_exactly_nothing_on_itself_against_fixed_rivals(match):
    [gain] = confirm(Arena([match], against=True, jobs=1), match.entrants[0], 100)
    assert (gain["gain"], gain["low"], gain["high"], gain["lead"]) == (0, 0, 0, 0)


def test_adapting_keeps_to_its_games_for_any_jobs_and_keeps_a_style(novice, match):
    style = replace(novice, fixed=["water", "worker"], forbid={"warp": True}, playouts=7)
    counts = []
    one = adapt(style, match, 1500, jobs=1, on_progress=counts.append)
    assert one == adapt(style, match, 1500, jobs=3)
    assert 1400 < sum(counts) <= 1500
    assert one.weights != style.weights and (one.forbid, one.playouts) == (style.forbid, 7)
    assert all(one.weights[name] == style.weights[name] for name in style.fixed)
    assert not any(name in table for name in style.fixed for table in one.factors.values())


def test_adapting_a_match_leaves_players_without_weights():
    mixed = options.make_match(strategy=["random", "novice"], seed=1)
    adapted = adapt_match(mixed, 200, jobs=1)
    assert adapted.entrants[0] is mixed.entrants[0] and adapted.entrants[1].name == "novice"
    with pytest.raises(BadInput, match="random has no weights"):
        adapt_match(options.make_match(strategy="random"), 200)


def test_the_command_writes_a_better_strategy_with_its_command(tmp_path, capsys, match):
    given = "--strategy novice --games 3000 --players 2,4 --boards a,b --confirm 800 --seed 1"
    assert cli.main(["tune", *given.split(), "--jobs", "1", "--out", str(tmp_path)]) == 0
    assert "Gain confirmed on 800 fresh games" in capsys.readouterr().out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["checkpoint.json", "tuned.toml"]
    assert (tmp_path / "tuned.toml").read_text("utf-8").startswith(f"# anasim tune {given}\n# Gain confirmed")
    tuned = catalog.load_strategy(tmp_path / "tuned.toml", match.rulebook)
    assert Arena([match], jobs=1).play(match, [[tuned]], 0, 400)["win"][0, :, 0].mean() > 0.32


def test_an_interrupted_tuning_resumes_to_the_same_file(tmp_path):
    counts = []

    def interrupt(games):
        counts.append(games)
        if sum(counts) > 250:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        tune(**SMALL, out=tmp_path, progress=interrupt)
    assert caught.value.__notes__[0].startswith("to go on: anasim tune --strategy novice")
    assert (tmp_path / "so-far.toml").is_file()
    with pytest.raises(BadInput, match="already holds files"):
        tune(**SMALL, out=tmp_path)
    with pytest.raises(BadInput, match="other options"):
        tune(set="anomaly.vp=-5", out=tmp_path, resume=True)
    counts.clear()
    assert tune(out=tmp_path, resume=True, jobs=2).text == tune(**SMALL).text

    (tmp_path / "tuned.toml").write_text("# mine")
    tune(out=tmp_path, resume=True, progress=counts.append)
    assert (tmp_path / "tuned.toml").read_text("utf-8") == "# mine" and not counts

    stored = json.loads((tmp_path / "checkpoint.json").read_text("utf-8"))
    stored["state"]["search"]["point"].pop()
    for text in (json.dumps(stored), "[]", "{"):
        (tmp_path / "checkpoint.json").write_text(text)
        with pytest.raises(BadInput, match="damaged"):
            tune(out=tmp_path, resume=True)


def test_resuming_opens_no_strategy_file_that_only_the_folder_names(tmp_path):
    (tmp_path / "rival.toml").write_text('base = "novice"')
    given = dict(strategy="novice", against=tmp_path / "rival.toml", out=tmp_path / "out", jobs=1)
    first = tune(**given, minutes=0.01, confirm=100)
    with pytest.raises(BadInput, match="give --against again"):
        tune(out=tmp_path / "out", resume=True)
    assert tune(**given, resume=True).text == first.text


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("--strategy random", "random has no weights"),
        ("--strategy novice,standard", "--against"),
        ("--games 5", "--games must be"),
        ("--games 1k --minutes 1", "not both"),
        ("--minutes nan", "--minutes must be"),
        ("--players 4,5", "--players must be"),
        ("--boards c", "--boards must be"),
        ("--against novice,random --players 4", "names 2 rivals"),
        ("--own-score 2", "--own-score must be"),
        ("--resume", "nothing to resume"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(given, message, tmp_path, capsys):
    assert cli.main(["tune", *given.split(), "--out", str(tmp_path / "out")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line and not (tmp_path / "out").exists()


def test_only_the_named_weights_change_and_none_become_fixed(tmp_path, novice):
    tuned = tune("novice", only="warp_*,exosuit", games=1500, confirm=100, seed=1, jobs=1, out=tmp_path)
    recipe = catalog.find_recipe(tuned.file, options.make_rulebook())
    changed = {name for name, value in recipe.weights.items() if value != novice.weights.get(name)}
    assert changed and all(name == "exosuit" or name.startswith("warp_") for name in changed)
    assert recipe.fixed == []


@pytest.mark.parametrize(
    ("only", "cause"), [("watr", "did you mean water"), ("chronobot_*", "nothing to tune")]
)
def test_only_needs_a_weight_that_matters(tmp_path, only, cause):
    with pytest.raises(BadInput, match=cause):
        tune("novice", only=only, games=100, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_callers_warning_filters_stay_as_they_were(tmp_path):
    before = list(warnings.filters)
    tune(**SMALL, only="water", out=tmp_path)
    assert warnings.filters == before

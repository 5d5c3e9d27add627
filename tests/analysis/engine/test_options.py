import shlex
from pathlib import Path

import numpy as np
import pytest

from analysis.commands.run.command import command_line
from analysis.engine.options import game_count, make_match, make_rulebook, name_apart, pick_seed
from analysis.engine.setup import Setup
from simcore.anachrony.driving.match import Entrant
from simcore.errors import BadInput
from strategies import catalog


@pytest.mark.parametrize("given", ["1000000", "1_000_000", "1,000,000", "1e6", "1M", "1000k", " 1m ", 1e6])
def test_ways_to_write_a_million(given):
    assert game_count(given) == 1_000_000


@pytest.mark.parametrize(
    "given", [0, "-1", "1.5", "1,5", "", "M", "nan", "inf", "1e999", "1e99999", True, None]
)
def test_what_is_no_number_of_games(given):
    with pytest.raises(BadInput, match="--games"):
        game_count(given)


def test_seeds_are_exact_to_the_last_digit():
    assert [pick_seed(seed) for seed in (0, str(2**63 - 1), np.int64(7))] == [0, 2**63 - 1, 7]


def test_each_run_without_a_seed_gets_its_own():
    assert len({pick_seed(None) for _ in range(5)}) > 1


@pytest.mark.parametrize(
    ("options", "players"),
    [
        ({}, 4),
        ({"paths": "harmony"}, 4),
        ({"paths": "harmony,progress"}, 2),
        ({"paths": ["harmony", "progress, salv"]}, 3),
        ({"paths": "harmony,progress", "players": 4}, 4),
        ({"strategy": ["random"] * 3}, 3),
        ({"strategy": "random,random"}, 2),
        ({"strategy": ["random"] * 4, "paths": "harmony,progress"}, 4),
    ],
)
def test_the_number_of_players(options, players):
    assert make_match(**{"strategy": "random", **options}).players == players


def test_the_order_and_spelling_of_names_do_not_matter():
    one = make_match(strategy="random", paths="Harmony,progress", leaders="Captain Wolfe,zaida", players=4)
    other = make_match(strategy="RANDOM", paths="PROG,harm", leaders=["zaida", "wolfe"], players=4)
    assert (one.paths, one.leaders) == (other.paths, other.leaders)
    assert {one.rulebook.item_names[leader] for leader in one.leaders} == {"Captain Wolfe", "Matriarch Zaida"}


def test_changes_as_a_dict_as_text_and_in_a_file_agree(tmp_path):
    changes = {
        "anomaly.vp": np.int64(-5),
        "variants.fixed_paradox": True,
        "game.seat_water": (0, 1, 2, 3),
        "recruit.bonus.scientist": "3 water",
    }
    lines = ["anomaly.vp=-5", "variants.fixed_paradox=true", "game.seat_water=[0,1,2,3]"]
    lines.append('recruit.bonus.scientist="3 water"')
    file = tmp_path / "changes.toml"
    file.write_text("\n".join(lines))
    values = make_rulebook(set=changes).values
    assert values["anomaly"]["vp"] == -5
    assert values == make_rulebook(set=lines).values == make_rulebook(rules=file).values


def test_different_strategies_never_share_a_name():
    entrants = [Entrant("mine", {"weight": weight}, print) for weight in (1, 2, 1, 3)]
    assert [entrant.name for entrant in name_apart(entrants)] == ["mine", "mine (2)", "mine", "mine (3)"]


def test_the_stored_command_names_the_fresh_seed_and_quotes_its_words():
    match = make_match(strategy="random", leaders="wolfe")
    words = shlex.split(
        command_line(match, 5, Setup(options={"strategy": "random", "rules": Path("my rules.toml")}))
    )
    assert words[:2] == ["anasim", "run"]
    assert dict(zip(words[2::2], words[3::2], strict=True)) == {
        "--games": "5",
        "--players": "4",
        "--seed": str(match.seed),
        "--strategy": "random",
        "--leaders": "Captain Wolfe",
        "--rules": "my rules.toml",
    }


@pytest.fixture
def with_a_bot(monkeypatch):
    def load(name, _):
        return Entrant(name, {}, print, chronobot=name == "bot")

    monkeypatch.setattr(catalog, "load_strategy", load)


def test_the_chronobot_faces_one_player_whose_path_may_be_fixed(with_a_bot):
    match = make_match(strategy="human,bot", paths="dominance", leaders="wolfe")
    assert [entrant.chronobot for entrant in match.entrants] == [False, True]


@pytest.mark.parametrize(
    "options",
    [
        {"strategy": "bot"},
        {"strategy": "bot,bot"},
        {"strategy": "human,human,bot"},
        {"strategy": "human,bot", "paths": "harmony", "leaders": "wolfe"},
    ],
)
def test_where_the_chronobot_cannot_play(with_a_bot, options):
    with pytest.raises(BadInput, match="Chronobot"):
        make_match(**options)

"""The two halves of the search, on made-up effects: the regression, and the choice of edits."""

import itertools

import numpy as np
import pytest

from analysis.commands.balance.annealing import Offer, best_edits
from analysis.commands.balance.ownership import EVERYONE, SEATS, fit_by_owner, owner_of
from analysis.commands.patching.scoreboard import Scoreboard
from simcore.anachrony.rulebook import load_rules


@pytest.mark.parametrize("seed", range(3))
def test_annealing_finds_what_trying_every_patch_finds(seed):
    chance, every = np.random.default_rng(seed), np.ones(6, bool)
    keys = np.repeat(list("abcdefgh"), 3)
    offer = Offer(chance.normal(0, 0.03, 6), chance.normal(0, 0.015, (24, 6)), np.full(24, 0.0005), keys)

    def cost(made):
        return abs(offer.level + offer.effects[list(made)].sum(axis=0)).max() + 0.0005 * len(made)

    patches = (made for size in range(4) for made in itertools.combinations(range(24), size))
    least = min(cost(made) for made in patches if len(set(keys[list(made)])) == len(made))
    found = best_edits(offer, 3, every, ~every, [])
    assert len(set(keys[found])) == len(found) and cost(found) <= least + 0.003


def test_an_edit_that_does_nothing_is_taken_out():
    offer = Offer(
        np.array([0.02, -0.02]), np.array([[0, 0], [-0.02, 0.02]]), np.full(2, 0.001), np.array(["a", "b"])
    )
    assert best_edits(offer, 2, np.ones(2, bool), np.zeros(2, bool), [0]) == [1]


def test_a_key_s_owner():
    keys = ["leaders.zaida.cost.water", "conditions.masters_of_time.vp", "game.seat_water.2", "anomaly.vp"]
    assert [owner_of(load_rules(), key) for key in keys] == ["Harmony", "Salvation", SEATS, EVERYONE]


def test_planted_effects_are_found_and_none_where_an_edit_cannot_reach():
    groups, chance = Scoreboard(load_rules(), [4]).groups, np.random.default_rng(1)
    owners = np.array([EVERYONE, "Harmony", "Progress", SEATS, EVERYONE])
    truth = np.zeros((len(owners), len(groups)))
    truth[0] = chance.normal(0, 0.3, len(groups))
    truth[1] = np.select([groups["path"] == "Harmony", groups["path"] != ""], [0.3, -0.1])
    truth[1, groups["group"] == "Matriarch Zaida"] = 0.6
    truth[3, groups["kind"] == "seats"] = [0.3, -0.1, -0.1, -0.1]
    truth[4] = chance.normal(0, 0.1, len(groups))
    design = np.c_[np.ones(400), chance.normal(size=(400, 4))]
    seen = design @ truth + chance.normal(0, 0.1, (400, len(groups)))
    fit = fit_by_owner(design, seen, np.full(400, 100.0), owners, groups)
    assert fit == pytest.approx(truth, abs=0.03)
    assert not fit[3, groups["kind"] != "seats"].any() and not fit[1:3, groups["kind"] == "seats"].any()


def test_each_number_of_players_has_its_own_effects_among_the_paths_in_play():
    every = Scoreboard(load_rules(), [2, 3]).groups
    groups = every[every["path"].isin(["Harmony", "Progress", ""])]
    side = np.select([every["path"] == "Harmony", every["path"] == "Progress"], [1, -1])
    truth = np.array([0 * side, side * every["players"] / 10, 0 * side])
    design = np.c_[np.ones(50), np.random.default_rng(1).normal(size=(50, 2))]
    fit = fit_by_owner(
        design, design @ truth, np.full(50, 1e4), np.array([EVERYONE, "Harmony", "Salvation"]), groups
    )
    assert fit == pytest.approx(truth, abs=1e-3)

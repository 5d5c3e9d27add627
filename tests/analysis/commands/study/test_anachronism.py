"""Anachronism: the rules against exact counts of dice, and the player against plain sense."""

from itertools import product

import numpy as np
import pytest

from analysis.commands.study.command import study
from analysis.commands.study.games import GAMES
from simcore.config.lookup import find_name
from simcore.studies.anachronism import duel as d
from simcore.studies.anachronism import state as s
from simcore.studies.anachronism.packing import card_names, pack
from simcore.studies.anachronism.state import (
    BASIC_ATTACK,
    EAST,
    EXTRA_ATTACK,
    NORTH,
    SOUTH,
    WEAPON_ATTACK,
    WEST,
)
from strategies.studies import duellist

GAME = GAMES["anachronism"]
GREEK = ("thetis", "sarissa", "armor", "shield")
ROMAN = ("blossius", "sica", "ocrea", "parma")
ACHILLES, SPARTACUS = 0, 1


class Position:
    """Achilles faces Spartacus on the next space north. Of the face-up cards named, the last is new."""

    def __init__(self, greek=(), roman=(), sets=(), later=False):
        self.values = GAME.load(set=sets)
        self.rules, self.duel, names = pack(self.values), s.Duel(key=1), card_names(self.values)
        self.duel.round = s.SUPPORTS if later else max(len(greek), len(roman), 1) - 1
        for side, cards in enumerate(((*greek,), (*roman,))):
            fighter = self.duel.fighters[side]
            spare = [card for card in (GREEK, ROMAN)[side] if card not in cards]
            slots = [*[*cards, *spare][:4], ("achilles", "spartacus")[side]]
            fighter.slots[:] = [names.index(find_name(card, names, "card")) for card in slots]
            fighter.face_up = (1 << len(cards)) - 1
            d.place(self.rules, self.duel, side, 1, 0)
            d.begin_turn(self.rules, self.duel, side)
        self.achilles, self.spartacus = self.duel.fighters
        self.achilles.space, self.spartacus.space = 5, 9
        d.refresh(self.rules, self.duel)

    def attack(self, side, kind):
        return d.roll_attack(self.rules, self.duel, side, kind)

    def move(self, side, space, facing):
        return d.move(self.rules, self.duel, side, space, facing)

    def take_turn(self, side, first=True):
        habits = duellist.habits_of(self.values)
        duellist.take_turn(
            self.rules, habits, duellist.StrategyState(), self.duel, side, duellist.CAREFUL, first
        )


def every_roll(attack):
    damages = []
    for attack.dice[:] in product(range(1, 7), repeat=4):
        damages.append(d.damage_of(attack))
    return damages


@pytest.mark.parametrize(
    ("wins_tie", "hits", "criticals"),
    [
        (True, [435, 575, 721, 861, 986, 1090], [81, 99, 117, 135, 152, 168]),
        (False, [310, 435, 575, 721, 861, 986], [64, 81, 99, 117, 135, 152]),
    ],
)
def test_hits_and_criticals_of_1296_rolls(wins_tie, hits, criticals):
    rolls = [every_roll(s.Attack(net=net, wins_tie=wins_tie, damage=1)) for net in range(-2, 4)]
    assert [1296 - damages.count(0) for damages in rolls] == hits
    assert [damages.count(2) for damages in rolls] == criticals


def test_equal_experience_makes_a_tie_a_fair_coin():
    position = Position(sets="cards.spartacus.experience=9")
    wins = sum(d.wins_tie(position.rules, position.duel, ACHILLES) for _ in range(2000))
    assert abs(wins - 1000) < 90


@pytest.mark.parametrize(
    ("greek", "roman", "later", "side", "kind", "total"),
    [
        ([], [], True, ACHILLES, BASIC_ATTACK, 838),
        (["sarissa"], [], True, ACHILLES, WEAPON_ATTACK, 1138),
        ([], [], True, SPARTACUS, BASIC_ATTACK, 516),
        ([], ["sica"], True, SPARTACUS, WEAPON_ATTACK, 1348),
        (["sarissa"], ["ocrea"], True, ACHILLES, WEAPON_ATTACK, 996),
        (["sarissa"], ["ocrea"], False, ACHILLES, WEAPON_ATTACK, 1138),  # new armor does nothing
        (["shield", "thetis"], ["sica"], True, SPARTACUS, WEAPON_ATTACK, 1467),
        (["shield"], ["sica"], True, SPARTACUS, BASIC_ATTACK, 516),  # no inspiration, and not the Sica
    ],
)
def test_mean_damage_straight_ahead(greek, roman, later, side, kind, total):
    position = Position(greek, roman, later=later)
    assert position.attack(side, kind)
    assert sum(every_roll(position.duel.attack)) == total


def test_a_critical_doubles_the_base_damage_and_not_the_bonus():
    position = Position(["shield", "thetis"], ["sica"], later=True)
    position.attack(SPARTACUS, WEAPON_ATTACK)
    assert set(every_roll(position.duel.attack)) == {0, 3, 5}


@pytest.mark.parametrize(
    ("facing", "reach"),
    [
        (NORTH, {9: 0, 10: 1, 4: 1}),
        (EAST, {6: 0, 2: 1, 9: 1}),
        (SOUTH, {1: 0, 0: 1, 6: 1}),
        (WEST, {4: 0, 8: 1, 1: 1}),
    ],
)
def test_the_sicas_grid_turns_with_its_owner(facing, reach):
    position, found = Position(roman=["sica"]), {}
    position.spartacus.space, position.spartacus.facing = 5, facing
    for position.achilles.space in set(range(16)) - {5}:
        d.begin_turn(position.rules, position.duel, SPARTACUS)
        if position.attack(SPARTACUS, WEAPON_ATTACK):
            found[position.achilles.space] = position.duel.attack.net
    assert found == reach


@pytest.mark.parametrize(("facing", "net"), [(NORTH, -1), (SOUTH, 0)])
def test_parma_helps_only_outside_the_enemys_grid(facing, net):
    position = Position(roman=["parma"])
    position.achilles.facing = facing
    position.attack(SPARTACUS, BASIC_ATTACK)
    assert position.duel.attack.net == net


def test_steps_go_along_rows_and_columns_and_achilles_also_diagonally():
    def steps(side):
        return {space for space in range(16) if Position().move(side, space, EAST)}

    assert steps(SPARTACUS) == {9, 8, 10, 13}
    assert steps(ACHILLES) == {5, 0, 1, 2, 4, 6, 8, 10}
    position = Position()
    assert d.steps_to(position.rules, position.duel, SPARTACUS, 9, 1) == 4  # around Achilles


def test_a_weapon_attacks_once_a_turn_and_actions_run_out():
    position = Position(["sarissa"])
    kinds = (WEAPON_ATTACK, WEAPON_ATTACK, BASIC_ATTACK, BASIC_ATTACK, BASIC_ATTACK)
    assert [position.attack(ACHILLES, kind) for kind in kinds] == [True, False, True, True, False]
    assert not position.move(ACHILLES, 4, NORTH)


def test_the_extra_attack_costs_two_actions_and_needs_an_inspiration():
    assert not Position(roman=["sica"]).attack(SPARTACUS, EXTRA_ATTACK)
    position = Position(roman=["sica", "blossius"])
    assert position.attack(SPARTACUS, EXTRA_ATTACK) and position.attack(SPARTACUS, WEAPON_ATTACK)
    assert position.spartacus.actions == 0


@pytest.mark.parametrize("needs_grid", [True, False])
def test_the_extra_attack_from_afar_is_a_reading(needs_grid):
    position = Position(roman=["sica", "blossius"], sets={"readings.ars_needs_grid": needs_grid})
    position.spartacus.space = 15
    assert position.attack(SPARTACUS, EXTRA_ATTACK) != needs_grid


def test_thetis_rerolls_once_a_game():
    position = Position(["thetis"])
    assert not d.reroll_die(position.rules, position.duel, SPARTACUS, 0)
    assert d.reroll_die(position.rules, position.duel, ACHILLES, 0)
    d.reveal(position.rules, position.duel, 1)
    assert not d.reroll_die(position.rules, position.duel, ACHILLES, 0)


def test_the_armor_rerolls_once_a_round_and_is_lost_on_a_lower_roll():
    position = Position(["armor"])
    rules, duel = position.rules, position.duel
    duel.attack.dice[2:] = [1, 1]
    assert d.reroll_defence(rules, duel) and not d.reroll_defence(rules, duel)
    d.reveal(rules, duel, 1)
    duel.attack.dice[2:] = [6, 7]  # more than any roll
    assert d.reroll_defence(rules, duel)
    assert position.achilles.face_up == 0b10


def spartacus_first(greek, roman, low_first, sets=()):
    position = Position([greek], [roman], sets)
    position.duel.low_first |= low_first
    return d.first_side(position.rules, position.duel)


def test_initiative_of_every_pair_of_cards():
    assert spartacus_first("thetis", "blossius", False)  # the rules' own example
    assert sum(spartacus_first(*cards, True) for cards in product(GREEK, ROMAN)) == 11
    assert sum(spartacus_first(*cards, False) for cards in product(GREEK, ROMAN[1:])) == 4
    assert spartacus_first("shield", "ocrea", True, "readings.blossius_ties=lower")
    assert not spartacus_first("thetis", "blossius", False, "cards.spartacus.element=Wood")


def test_experience_decides_round_five_and_equal_life():
    position = Position(GREEK, ROMAN, later=True)
    assert d.first_side(position.rules, position.duel) == ACHILLES
    assert d.share_of_win(position.rules, position.duel, ACHILLES) == 1
    position.achilles.life = 7
    assert d.share_of_win(position.rules, position.duel, ACHILLES) == 0
    even = Position(sets="cards.spartacus.experience=9")
    assert d.share_of_win(even.rules, even.duel, ACHILLES) == 0.5


@pytest.mark.parametrize(
    ("cards", "sets", "kept"),
    [
        (GREEK, (), 4),
        (["sarissa", "sica"], (), 1),
        (["shield", "ocrea"], "cards.ocrea.traits=Shield", 1),
        (["sarissa", "shield", "thetis"], "cards.sarissa.hands=2", 2),
    ],
)
def test_illegal_cards_are_discarded(cards, sets, kept):
    position = Position(cards, sets=sets)
    duellist.discard_illegal(position.rules, position.duel, ACHILLES)
    assert position.achilles.face_up.bit_count() == kept
    assert d.is_legal(position.rules, position.achilles, position.achilles.face_up)


@pytest.mark.parametrize(("reading", "facing"), [("enemy", SOUTH), ("free", EAST)])
def test_the_starting_facing_is_a_reading(reading, facing):
    position = Position(sets={"readings.start_facing": reading})
    d.place(position.rules, position.duel, SPARTACUS, 2, EAST)
    assert (position.spartacus.space, position.spartacus.facing) == (14, facing)


def test_in_the_last_turn_the_player_turns_to_its_best_attacks():
    position = Position(["sarissa"], later=True)
    position.achilles.facing = SOUTH  # away from Spartacus
    position.take_turn(ACHILLES, first=False)
    achilles = position.achilles  # only from here do both the Sarissa and a basic attack have their best cell
    assert (achilles.space, achilles.facing, achilles.weapon_used, achilles.actions) == (5, NORTH, True, 0)


def test_the_player_does_not_see_face_down_cards():
    ends = []
    for hidden in (ROMAN[1:], ROMAN[:0:-1]):
        position = Position(["sarissa"], ["blossius", *hidden])
        position.duel.round, position.spartacus.face_up, position.spartacus.space = 0, 1, 15
        d.refresh(position.rules, position.duel)
        position.take_turn(ACHILLES, first=False)
        ends.append((position.achilles.space, position.achilles.facing, position.spartacus.life))
    assert ends[0] == ends[1] and ends[0][0] != 5


@pytest.fixture(scope="module")
def players():
    return study("anachronism", 20_000, seed=1, jobs=1).table("players")


def test_the_starter_duel_has_one_winner_and_all_orders(players):
    assert set(players.win) == {0, 1} and (players.groupby("game").win.sum() == 1).all()
    assert players.groupby(["card_1", "card_2", "card_3", "card_4"], observed=True).ngroups == 48
    assert players.groupby(["warrior", "order"], observed=True).card_1.nunique().max() == 1


def test_the_careful_player_beats_a_random_one(players):
    assert players.query("style == 'Careful' and opponent_style == 'Random'").style_win.mean() > 0.7


def test_initiative_decides_a_duel_in_which_the_first_blow_kills():
    sure = " / ".join(["+9 +9 +9 +9 +9 +9 +9"] * 3 + ["+9 +9 +9 ^ +9 +9 +9"])
    sets = {
        f"cards.{who}.{key}": new
        for who in ("achilles", "spartacus")
        for key, new in (("grid", sure), ("life", 1))
    }
    played = study("anachronism", 700, seed=1, set=sets, jobs=1)
    worth = played.table("players").merge(played.table()).groupby("experiment").initiative_worth.mean()
    assert (worth["Round 1"], worth["Every round"], worth["Round 2"]) == (1, 1, 0)


def test_twins_are_even():
    achilles = GAME.load()["cards"]["achilles"]
    twin = {key: value for key, value in achilles.items() if value} | {"name": "Twin"}
    sets = {"cards.twin": twin, "duel.warriors": ["twin", "achilles"]}
    players = study("anachronism", 10_000, seed=2, set=sets, jobs=1).table("players")
    assert np.allclose(players.groupby("warrior").win.mean(), 0.5, atol=0.02)
    assert 0.5 in set(players.win)

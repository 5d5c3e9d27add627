"""One test for each point on which the kernel and the referee once differed. `Match` checks both."""

import pytest

from tests.referee.rules import PRINTED_RULES
from tests.referee.words import PATHS
from tests.simcore.anachrony.harness import Match, Setup

# Era 2 comes after the Impact, every seat has two Engineers, and no Leader changes Power up.
EARLY_IMPACT = (
    {"game.impact_era": 1, "game.capital_hexes": [1, 1, 1]}
    | {f"paths.{path}.start.active": "2 engineer" for path in PATHS}
    | {f"leaders.{leader}.deal": "always" for leader in ("haulani", "samira", "valerian", "amena")}
)


def first_turn_after_the_impact(changes):
    match = Match(Setup(1, ("random",) * 2, changes=EARLY_IMPACT | changes))
    while match.referee.era == 1 or "pass" not in match.referee.moves:
        idle = ("power 1", "warp nothing", "pass", "skip")
        match.play(next(move for move in idle if move in match.referee.moves))
    return match


def seat(match, number):
    return match.kernel.state()["players"][number - 1]


def test_a_repeated_recruit_bonus_gives_all_its_fixed_goods_before_any_choice():
    match = first_turn_after_the_impact(
        {
            "tiles.recruit.double_bonus.deal": "always",
            "recruit.cards": ["1 administrator"] * 7,
            "recruit.bonus.administrator": "1 any, 4 water",
        }
    )
    before = seat(match, 1)
    match.play("place engineer on recruit 1")
    assert seat(match, 1)["water"] == before["water"] + 8
    match.play("gain gold")
    match.play("gain gold")
    assert seat(match, 1)["gold"] == before["gold"] + 2
    assert match.kernel.seat == 2


@pytest.mark.parametrize(("base", "early", "late"), [(-5, 0, 0), (2, 2, 0), (5, 5, 2)])
def test_an_evacuation_never_scores_below_zero_on_any_slot(base, early, late):
    fields = {"requires": "nothing", "vp": base, "bonus_per": "99 neutronium"}
    match = first_turn_after_the_impact(
        {
            f"conditions.{key}.{name}": value
            for key in PRINTED_RULES.conditions
            for name, value in fields.items()
        }
    )
    match.play("place engineer on evacuate")
    match.play("place engineer on evacuate")
    assert seat(match, 1)["evacuation"] == {"era": 2, "slot": 1, "vp": early}
    assert seat(match, 2)["evacuation"] == {"era": 2, "slot": 2, "vp": late}


def test_a_draft_hand_is_drawn_only_when_its_seat_chooses():
    match = Match(Setup(1, ("random",) * 3, changes={"variants.endgame_draft": True}))
    for chooser in (1, 2, 3):
        dealt = [(to, card) for source, to, card in match.kernel.chance if source == "draft_card"]
        assert [to for to, _ in dealt] == sorted([*range(1, chooser + 1)] * 2)
        match.play(f"keep {dealt[-1][1]}")


def test_a_power_move_names_its_cost_without_plurals():
    match = Match(Setup(1, ("random",) * 2, changes=EARLY_IMPACT))
    assert "power 6 for 3 energy core" in match.kernel.moves()


def test_an_ability_holds_for_the_rest_of_the_action_that_built_it():
    match = first_turn_after_the_impact(
        {f"paths.{path}.start.active": "1 scientist" for path in PATHS}
        | {f"buildings.{number}.passive.genius_scientists": 1 for number in range(101, 116)}
        | {"tiles.construct.again.deal": "always", "boards.a.power_plant": ["1 titanium"] * 3}
    )
    before = seat(match, 1)["titanium"]
    match.play("place scientist on construct 1")
    for _ in range(2):
        match.play(f"build {match.kernel.state()['primary']['power_plant']}")
    assert seat(match, 1)["titanium"] == before - 1  # the second time, with an Engineer's discount

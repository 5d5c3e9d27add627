"""Where the heuristic has a faster form of one of the kernel's rules, the two agree."""

from simcore.anachrony import names as n
from simcore.anachrony.play import construct, evacuation, spots
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Player
from simcore.jit.lanes import lanes
from simcore.jit.primitives import has
from simcore.jit.record import BLOCK
from strategies.heuristic import builds, ending, evacuation_and_cards
from strategies.heuristic.evacuation_and_cards import bonus_sets, estimated_points, tally
from tests.random_rules import printed
from tests.simcore.anachrony.play.positions import positions, sample


def counted_by(terms):
    return dict(zip(terms.counted[: terms.length], terms.amounts, strict=False))


def asks_oddly_for_morale(terms):
    counted = counted_by(terms)
    maxima = counted.get(n.COUNT_MAXIMUM_MORALE, 0)
    return maxima > 1 or (maxima == 1 and n.COUNT_MORALE in counted)


def with_bonus(per):
    """Rules in which every Evacuation gives 1 VP, and 2 for each set."""
    values = {"vp": 1, "bonus_vp": 2, "bonus_per": per}
    return {f"conditions.{one}.{key}": values[key] for one in printed()["conditions"] for key in values}


def estimate(rules, player, plan):
    return estimated_points(rules, player, bonus_sets(rules, plan, tally(player)))


def test_the_tally_is_what_the_kernel_counts():
    counts, seen = set(range(len(n.COUNTS))) - {n.COUNT_MAXIMUM_MORALE}, set()
    for _, rules, player, _ in positions():
        found, expected = tally(player), {one: evacuation.count_of(rules, player, one) for one in counts}
        assert {one: found[one] for one in counts} == expected
        seen |= {one for one in counts if expected[one]}
    assert seen == counts


def test_each_endgame_card_counts_what_the_kernel_scores():
    for _, rules, player, _ in positions():
        expected = [evacuation.count_of(rules, player, one) for one in n.CARD_COUNTS]
        assert list(evacuation_and_cards.card_counts(player).values) == expected


def test_the_condition_as_spelt_out_is_met_when_the_kernel_says_so():
    answers = set()
    for _, rules, player, plan in positions():
        terms = rules.conditions[player.condition].requires
        if not (player.abilities[n.EVACUATION_MET] or asks_oddly_for_morale(terms)):
            met = evacuation.meets_condition(rules, player)
            assert ((tally(player) < lanes(plan.required)) == 0) == met
            answers.add(met)
    assert answers == {True, False}


def test_estimated_evacuation_points_are_right_up_to_as_many_sets_as_the_cap():
    seen = set()
    for _, rules, player, plan in positions():
        condition = rules.conditions[player.condition]
        sets = evacuation.complete_sets(rules, player, condition.bonus_per)
        if sets <= rules.evacuation_cap and not asks_oddly_for_morale(condition.bonus_per):
            assert estimate(rules, player, plan) == evacuation.evacuation_points(rules, player)
            seen.add(sets)
    assert seen >= {0, 1, 2, 3}


def test_the_estimate_counts_no_more_sets_than_the_cap():
    waters = set()
    for _, rules, player, plan in sample(with_bonus("1 water") | {"evacuation.cap": 3}, seed=1):
        assert estimate(rules, player, plan) == 1 + 2 * min(player.assets[n.WATER], 3)
        waters.add(player.assets[n.WATER])
    assert min(waters) < 3 < max(waters)


def test_a_bonus_for_maximum_morale_is_one_set_at_the_top_of_the_track():
    _, rules, player, plan = next(sample(with_bonus("maximum morale"), seed=1))
    points = []
    for morale in range(n.LOWEST_MORALE, board_of(rules, player).morale_steps + 1):
        player.morale = morale
        points.append(estimate(rules, player, plan))
    assert points == [1, 1, 1, 1, 1, 1, 3]


def test_the_evacuation_to_come_is_its_score_off_the_late_slot_unless_it_is_negative():
    compared = 0
    for table, rules, player, _ in positions():
        score = evacuation.evacuation_score(table, rules, evacuation.evacuation_points(rules, player))
        if not player.evacuation_era and table.evacuations + 1 != rules.late_slot[table.player_count]:
            assert max(ending.evacuation_to_come(rules, player), 0) == score
            compared += 1
    assert compared > 100


def test_breakthroughs_suffice_for_the_builds_for_which_the_kernel_says_so():
    cases = set()
    for _, rules, player, plan in positions():
        found = builds.breakthroughs_held_for(player, plan.builds)
        for lane, number in enumerate(plan.builds.items):
            if number >= n.FIRST_SUPERPROJECT:
                expected = construct.has_breakthroughs_for(player, rules.items[number])
                assert has(found, lane) == expected
                cases.add((rules.items[number].breakthrough == n.NONE, expected))
    assert len(cases) == 4


def test_each_building_on_offer_is_weighed_for_the_kernels_next_spot():
    player = Player()
    for occupied in range(2**n.SPOTS):
        player.occupied = occupied
        next_spots = [spots.next_spot(player, stack % n.ROW_COUNT) for stack in range(BLOCK // 2)]
        expected = [n.COLUMNS if spot == n.NONE else spot % n.COLUMNS for spot in next_spots]
        assert list(builds.next_columns(player).values[: BLOCK // 2]) == expected

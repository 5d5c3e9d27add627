"""Listing moves asks a rule for many spaces or spots at once. That agrees with asking for each in turn."""

from simcore.anachrony import names as n
from simcore.anachrony.play import capital, construct, recruit, spots
from simcore.anachrony.play.payments import spendable_water
from simcore.anachrony.state import Player
from simcore.jit.primitives import bit, set_of
from tests.simcore.anachrony.play.positions import positions


def test_a_building_goes_on_the_leftmost_empty_spot_of_its_row():
    player = Player()
    for occupied in range(2**n.SPOTS):
        player.occupied = occupied
        rows = [[spot for spot in range(3 * row, 3 * row + 3) if not occupied & 2**spot] for row in range(4)]
        assert [spots.next_spot(player, row) for row in range(4)] == [[*row, n.NONE][0] for row in rows]
        assert spots.next_spots(player) == sum(2 ** row[0] for row in rows if row)


def test_the_tolls_of_all_spaces_are_the_toll_of_each():
    for table, rules, _, _ in positions():
        expected = [capital.toll(table, rules, space) for space in range(n.EVACUATE)]
        assert list(capital.tolls(table, rules).values) == expected


def test_the_recruiters_are_those_that_may_recruit_somebody():
    for table, rules, player, _ in positions():
        able = (worker for worker in range(4) if capital.may_take(rules, player, n.RECRUIT, worker))
        expected = set_of(*(worker for worker in able if recruit.recruitable(table, rules, player, worker)))
        assert recruit.recruiters(table, rules, player) == expected


def test_the_constructors_of_a_space_are_those_that_can_construct_there():
    space_of_turn = (0, 1, 2, n.COUNCIL_RIGHT)
    for turn, (table, rules, player, _) in enumerate(positions()):
        space, water = space_of_turn[turn % 4], spendable_water(player) - capital.tolls(table, rules)
        tile = construct.construct_tile(table, space)
        expected = [
            worker
            for worker in range(4)
            if player.active[worker]
            and capital.may_take(rules, player, n.CONSTRUCT, worker)
            and construct.can_construct(table, rules, player, worker, tile, water[space], worker)
        ]
        assert construct.constructors(table, rules, player, bit(space), water)[space] == set_of(*expected)

"""Listing moves asks a rule for many spaces or spots at once. That agrees with asking for each in turn."""

import random

from simcore.anachrony import names as n
from simcore.anachrony.moves import PLACE, move_of, offer_placements, placements
from simcore.anachrony.play import capital, construct, recruit, spots
from simcore.anachrony.play.main_board import constructors
from simcore.anachrony.play.payments import can_afford_build, spendable_water
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Moves, Player
from simcore.jit.primitives import bit, has, members, set_of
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


def test_placements_are_each_worker_on_each_space():
    dice = random.Random(1)
    for _ in range(200):
        spaces, workers, moves = dice.getrandbits(16), dice.getrandbits(4), Moves()
        offer_placements(moves, placements(spaces, workers))
        expected = [move_of(PLACE, space, one) for space in members(spaces) for one in members(workers)]
        assert moves.moves[: moves.count] == expected
        assert moves.spaces == spaces * (workers != 0)
        assert moves.workers[:16] == [workers * has(spaces, space) for space in range(16)]


def test_the_payable_spots_are_those_whose_bills_can_be_afforded():
    for turn, (table, rules, player, _) in enumerate(positions()):
        worker, tile, water = turn % 5, table.tiles[turn % 3], spendable_water(player) - turn % 2
        found = construct.payable_spots(rules, player, worker, tile, water)
        discounts = construct.free_discounts(rules, player, worker, tile)
        for number, spot in enumerate(board_of(rules, player).spots):
            bill = construct.bill_for(rules, player, spot.cost, worker, tile)
            swaps = player.abilities[n.CONSTRUCT_WATER]
            assert has(found, number) == can_afford_build(player, bill, water, discounts, swaps)


def test_the_constructors_of_a_space_are_those_that_can_construct_there():
    space_of_turn = (0, 1, 2, n.COUNCIL_RIGHT)
    for turn, (table, rules, player, _) in enumerate(positions()):
        space = space_of_turn[turn % 4]
        tile = construct.construct_tile(table, space)
        water = spendable_water(player) - capital.toll(table, rules, space)
        if water >= 0:
            able = (w for w in range(4) if construct.can_construct(table, rules, player, w, tile, water, w))
            found = constructors(table, rules, player, placements(bit(space), n.EVERY_WORKER))
            assert found == placements(bit(space), set_of(*able))

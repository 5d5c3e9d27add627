"""What the table shows is what the rules then do."""

import random

from analysis.commands.replay.history import History
from analysis.commands.replay.tabletop import main_board
from analysis.commands.replay.tabletop.costs import cost_of, is_wasteful
from analysis.commands.replay.tabletop.labels import labels
from analysis.commands.replay.tabletop.player_board import player_board
from analysis.commands.replay.tabletop.prompts import prompt
from analysis.commands.replay.tabletop.things import clicks
from analysis.engine.options import make_match
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.jit.primitives import members
from tests.new_cards import leader


def after(*moves, **options):
    options = {"players": 2, "seed": 1, "strategy": "random", "leaders": "zaida,amena"} | options
    return History(make_match(**options), 0, moves)


def played(**options):
    history, chance = after(**options), random.Random(1)
    while not history.over:
        live = history.live()
        history.play(chance.choice([live.name(move) for move in live.legal() if move != m.PASS]))
    return history


def test_a_building_costs_its_next_spot_less_the_discounts():
    live = after().live()
    player, factory = live.table.players[0], live.table.offer[n.FACTORY]
    assert cost_of(live.rules, player, factory).goods == [2, 0, 1, 0, 0, 0, 0, 0]
    assert cost_of(live.rules, player, factory, n.ENGINEER).goods == [1, 0, 1, 0, 0, 0, 0, 0]
    player.assets[n.TITANIUM] = player.assets[n.GOLD] = 1
    assert main_board.offer(live, 0, n.NO_WORKER)[2]["cost"].obstacle == "Engineer could pay"
    assert main_board.offer(live, 0, n.SCIENTIST)[2]["cost"].obstacle == "cannot pay"
    player.occupied = 0b001_000
    assert cost_of(live.rules, player, factory).goods == [2, 0, 1, 0, 2, 0, 0, 0]
    player.occupied = 0b111_000
    assert cost_of(live.rules, player, factory) == ([], [], "the row is full")


def test_the_cost_shown_in_a_construct_is_what_is_paid():
    rich = {f"paths.{path}.start.{good}": 12 for path in n.PATHS for good in n.GOODS[: n.ENERGY]}
    history, checked = played(players=3, set=rich), 0
    for at, name in enumerate(history.moves):
        live = history.live(at)
        if live.table.task.kind == tasks.CHOOSE_BUILD and name != "skip":
            seat = live.table.task.seat
            cards = {card["thing"]: card for card in main_board.offer(live, seat, n.NO_WORKER) if card}
            lit = clicks(live)
            assert {key for key, card in cards.items() if not card["cost"].obstacle} == cards.keys() & lit
            cost = next((cards[key]["cost"] for key in cards.keys() & lit if lit[key].move == name), None)
            if cost and not cost.notes and not history.live(at + 1).table.impact:
                old, new = (history.live(each).table.players[seat].assets for each in (at, at + 1))
                assert [old[good] - new[good] for good in range(n.NEUTRONIUM)] == cost.goods[: n.NEUTRONIUM]
                checked += 1
    assert checked >= 3


def test_who_stands_on_the_main_board_fits_the_taken_spaces_and_the_exosuits():
    for history in (played(players=3), played(strategy=["random", "chronobot"], leaders=None)):
        for moment in history.moments:
            table, standing = moment.game.table, moment.standing
            assert sorted(one.space for one in standing if one.space < n.PURIFY) == list(members(table.taken))
            for seat in range(table.player_count):
                out = sum(one.seat == seat and one.space < n.SUPPLY for one in standing)
                assert out == table.players[seat].deployed


def test_a_board_shows_the_vp_so_far_and_the_way_to_evacuating():
    changes = {"conditions.the_apex_of_humanity.deal": "always"}
    live = after(leaders="valerian", set=changes).live()
    seat = next(seat for seat in range(2) if live.table.players[seat].path == n.PATHS.index("progress"))
    board = player_board(live, seat)
    assert board["vp"] == 1  # its starting Breakthrough
    assert (board["condition"]["progress"], board["condition"]["met"]) == ([f"{3 + seat} of 8 Water"], False)
    live.table.players[seat].assets[n.WATER] = 8
    assert player_board(live, seat)["condition"]["met"]


def test_powering_up_says_what_it_costs_and_gives():
    said = labels(after().live())
    assert said["power 0"] == "No Exosuit: gain 6 Water"
    assert said["power 5 for 2 energy core"] == "5 Exosuits: pay 2 Energy Cores; gain 1 Water"
    live = after().live()
    sensible = [live.name(move) for move in live.legal() if not is_wasteful(live, move)]
    assert [name.split()[1] for name in sensible] == list("0123456")
    assert "power 4 for 1 energy core" in sensible


def test_a_workers_warp_tile_is_confirmed_only_with_the_water_for_it():
    dry = {f"paths.{path}.start.water": 0 for path in n.PATHS} | {"boards.a.empty_slot_water": 0}
    live = after("power 0", "power 0", set=dry).live()
    scientist, water = (f"tile-{n.WARP_TILES.index(tile)}" for tile in ("scientist", "water"))
    assert set(clicks(live, (scientist,))) == {scientist, water}
    assert clicks(live, (water, scientist))["confirm"].move == "warp water, scientist"


def board_of(live, path):
    return next(board for seat in range(2) if (board := player_board(live, seat))["name"] == path)


def test_a_board_shows_its_exosuit_slots_and_those_that_the_impact_covers():
    core, water = [0, 0, 0, 0, 0, 1, 0, 0], [0, 0, 0, 0, 3, 0, 0, 0]
    live = after(boards="b").live()
    harmony = board_of(live, "Harmony")
    assert [slot["costs"] for slot in harmony["slots"]] == [[[0] * 8]] * 3 + [
        [core, water],
        [core],
        [core, water],
    ]
    assert harmony["empty_slot_water"] == 2
    for impact, covered in ((False, []), (True, [2, 3, 5])):
        live.table.impact = impact
        assert [slot["number"] for slot in board_of(live, "Harmony")["slots"] if slot["covered"]] == covered
    assert not any(slot["covered"] for slot in board_of(live, "Salvation")["slots"])  # Amena's


def test_a_board_shows_what_supply_costs_at_each_morale_and_who_stays_motivated():
    board = board_of(after().live(), "Harmony")
    assert board["supply_costs"] == {"at": 3, "vp": [4, 4, 5, 5, 6, 7, 7]}
    assert "Administrator: stays Motivated" in board["supply"]["text"]
    assert (
        "Motivated"
        not in board_of(after(boards="b", leaders="valerian").live(), "Progress")["supply"]["text"]
    )


def test_a_superproject_names_both_ways_to_pay_its_breakthrough():
    live = after().live()
    numbers = {key: number for number, key in live.match.rulebook.item_keys.items()}
    items = numbers["particle_collider"], numbers["cloning_vat"]
    assert [cost_of(live.rules, live.table.players[0], item).notes for item in items] == [
        ["+ Time Travel square (or circle + triangle)"],
        ["+ 2 triangles"],
    ]


def test_the_end_is_announced_by_the_capital_spaces_left_or_the_last_era():
    live = after().live()
    table, said = live.table, [main_board.time_left(live)]
    for table.era, table.impact, table.collapsed, table.taken in (
        (5, True, 0, 0),
        (6, True, 0b000_011_011, 0b001_000_000),
        (6, True, 0b000_011_011, 0b011_000_000),
        (7, True, 0, 0),
    ):
        said.append(main_board.time_left(live))
    assert said == [
        "",
        "Last Era once 6 more Capital spaces are taken",
        "Last Era once 1 more Capital space is taken",
        *["This is the last Era"] * 2,
    ]


def test_an_evacuation_on_the_late_slot_shows_what_it_is_cut_from():
    live = after(leaders="samira", set={"conditions.the_power_of_unity.deal": "always"}).live()
    live.table.evacuations = 1
    condition = board_of(live, "Dominance")["condition"]
    assert (condition["uncut"], condition["vp"]) == (3 + 5, 3 + 5 - 3)


def test_a_leaders_use_says_only_what_is_being_bought():
    moves = ("power 0", "power 0", "warp nothing", "warp nothing", "pass", "pass")
    said = labels(after(*moves, leaders="samira,amena").live()).values()
    assert "Use Treasure Hunter Samira: pay 2 Water to gain 1 Titanium/Uranium/Gold" in said


def test_a_resource_for_an_exosuit_slot_is_asked_for_as_such():
    history, move = after(boards="b", leaders="amena,zaida"), "power 4 for 1 energy core, 1 any"
    if move not in labels(history.live()):
        history.play("power 0")
    history.play(move)
    assert prompt(history.live()).how.startswith("This pays for your Exosuit slots.")
    assert history.events()[-1].text == "pays 1 Energy Core"


def test_a_card_that_can_be_paid_for_twice_is_not_taken_for_a_power_plant():
    live = after().live()
    live.table.task.kind, live.table.task.subject = tasks.CHOOSE_TIMES, n.DECK_SIZE + 1
    assert prompt(live).how == "Factory 202: Place any Worker: pay 1 Water to gain 3 Titanium."


def test_a_card_that_demands_a_payment_is_paid_and_not_used():
    toll = leader("toll", on__power_up__cost="1 water", on__power_up__otherwise="1 morale")
    history = after(leaders="toll,amena", set=toll)
    if history.live().table.task.kind == tasks.CHOOSE_POWER:
        history.play("power 0")
    assert sorted(labels(history.live()).values()) == ["Do not pay", "Pay"]

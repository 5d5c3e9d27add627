"""Setup, the phases of an Era, the Impact and the two ends of the game."""

from collections import Counter

import pytest

from tests.simcore.anachrony.play.scene import WORKERS, Pile, Scene

ROWS = ("power_plant", "factory", "life_support", "lab")
MINE_CARDS = "GUUUT NGUTT NGGUT NGUUT NNGTT NNUUU GGGUT GGUTT GGUUT GUTTT NGTTT".split()
RECRUIT_CARDS = [
    *("Ad Ge 2Sc", "2Ad En Sc", "Ad 2En Ge", "2Ad En Sc", "2Ad Ge Sc", "2En 2Sc"),
    *("Ad En Ge Sc", "En Ge 2Sc", "2En Ge Sc", "2En 2Ge", "Ad 2Ge Sc"),
]


def rolling(*faces):
    return [f"paradox.die={list(faces)}"]


def rollers(scene):
    return [seat for seat, _ in scene.outcomes("paradox_die")]


# Setup


@pytest.mark.parametrize(
    ("path", "held", "tired", "breakthroughs"),
    [
        ("harmony", "U 3T 6W 3E 2Sc 2En", "Ge", 0),
        ("dominance", "G 2U 2T 3W 4E 2Sc 2En", "En", 0),
        ("progress", "G U 2T 3W 4E 2Sc 2Ad", "En", 1),
        ("salvation", "N 2G 2T 4W 3E 3Sc En", "Ad", 0),
    ],
)
def test_a_path_starts_with(path, held, tired, breakthroughs):
    scene = Scene(path=path, at=None)
    assert (scene.held, scene.tired) == (held, tired)
    me = scene.me
    assert sum(me.breakthroughs.values()) == breakthroughs
    assert (me.morale, me.time_travel, me.focus, me.paradoxes, me.board) == (4, 0, 1, 0, {})


def test_later_seats_start_with_more_water():
    scene = Scene(players=4, at=None)
    assert [scene.seat(seat).water for seat in (1, 2, 3, 4)] == [6 + 0, 3 + 1, 3 + 1, 4 + 2]


def test_the_supply_has_three_of_each_of_15_breakthroughs():
    assert list(Scene().state.breakthroughs.values()) == [3] * 15


def test_five_different_endgame_cards_are_dealt_from_eight():
    deals = [Scene(at=None, game=game).state.endgame for game in range(12)]
    assert {len(set(deal)) for deal in deals} == {5}
    assert len({card for deal in deals for card in deal}) == 8


@pytest.mark.parametrize(("players", "hexes"), [(2, 2), (3, 2), (4, 3)])
def test_each_capital_action_has_a_third_hex_only_with_four_players(players, hexes):
    spaces = Scene("9T 9W Ge", players=players).offered("place genius on")
    for action in ("construct", "recruit", "research"):
        assert sum(space.startswith(action) for space in spaces) == hexes


# Preparation


@pytest.mark.parametrize(("era", "face_up"), [(1, 2), (2, 3), (6, 7), (7, 7)])
def test_preparation_shows_the_next_superproject(era, face_up):
    timeline = Scene(era=era).state.superprojects
    assert len(set(timeline[:face_up]) - {None}) == face_up
    assert timeline[face_up:] == [None] * (7 - face_up)


def test_preparation_shifts_the_buildings_in_era_1_too():
    scene = Scene()
    for row in ROWS:
        first, second = (building for _, building in scene.outcomes(row))
        assert (scene.state.secondary[row], scene.state.primary[row]) == (first, second)
    primary = scene.state.primary
    assert scene.next_era().state.secondary == primary


def test_the_pools_follow_their_cards_and_the_impact_turns_the_top_resource_to_neutronium():
    seen = set()
    for game in range(6):
        scene = Scene(at=None, game=game)
        for era in range(1, 8):
            state = scene.wait(era=era).state
            mine, recruit = (scene.outcomes(deck)[era - 1][1] for deck in ("mine_card", "recruit_card"))
            card = MINE_CARDS[mine - 1]
            pool = Pile({name[0].upper(): count for name, count in state.mine_pool.items()})
            assert pool == Counter(card if era <= 4 else "N" + card[1:])
            pool = Pile({sign: state.recruit_pool[worker] for sign, worker in WORKERS.items()})
            assert pool == RECRUIT_CARDS[recruit - 1]
            seen |= {("mine", mine), ("recruit", recruit)}
        assert len(set(scene.outcomes("mine_card"))) == len(set(scene.outcomes("recruit_card"))) == 7
    assert len(seen) == 22


# Paradoxes


def test_the_paradox_die_has_one_0_four_1s_and_one_2():
    faces = Counter()
    for game in range(25):
        scene = Scene(era=4, game=game, rules=["anomaly.paradox_limit=9"])
        scene.owe(gold=1, water=2, uranium=3, titanium=4).owe(2, gold=1, water=2, uranium=3, titanium=4)
        faces.update(face for _, face in scene.next_era().outcomes("paradox_die"))
    # 200 rolls, to within three standard deviations.
    assert faces.keys() == {0, 1, 2}
    assert abs(faces[0] - 33) <= 16 and abs(faces[2] - 33) <= 16 and abs(faces[1] - 133) <= 20


def test_each_seat_rolls_its_own_dice():
    scene = Scene(era=6, rules=["anomaly.paradox_limit=9", "paradox.die=[0,1]"])
    tiles = {"gold": 1, "water": 2, "uranium": 3, "titanium": 4, "neutronium": 5, "exosuit": 6}
    rolls = scene.owe(**tiles).owe(2, **tiles).next_era().outcomes("paradox_die")
    assert [face for seat, face in rolls if seat == 1] != [face for seat, face in rolls if seat == 2]


def test_only_the_player_with_most_warp_tiles_rolls_and_once():
    scene = Scene(players=3, rules=rolling(1)).owe(gold=1).owe(2, gold=1, water=1).next_era()
    assert [scene.seat(seat).paradoxes for seat in (1, 2, 3)] == [0, 1, 0]


def test_all_players_tied_for_most_warp_tiles_roll():
    assert rollers(Scene(players=3).owe(gold=1).owe(3, water=1).next_era()) == [1, 3]


def test_timeline_tiles_are_rolled_for_from_the_left_and_empty_ones_not_at_all():
    assert rollers(Scene(era=3).owe(gold=3).owe(2, water=1).next_era()) == [2, 1]


def test_two_paradoxes_are_no_anomaly():
    scene = Scene(rules=rolling(2)).owe(gold=1).next_era()
    assert (scene.me.paradoxes, scene.me.anomalies, scene.offered("return")) == (2, 0, set())


@pytest.mark.parametrize("roll", [1, 2])
def test_the_third_paradox_is_an_anomaly_and_even_a_fourth_is_returned(roll):
    scene = Scene(rules=rolling(roll)).owe(gold=1).set(paradoxes=2).next_era().play("skip", "spot lab 1")
    me = scene.me
    assert (me.paradoxes, me.anomalies, me.anomaly_spots, me.warps) == (0, 1, ["lab 1"], {"gold": 1})


def test_after_an_anomaly_a_player_rolls_no_more_and_takes_a_tile_back_only_after_all_rolls():
    scene = Scene(era=3, rules=rolling(1)).set(paradoxes=2)
    scene.owe(gold=1, water=2, uranium=2).owe(2, gold=2, water=3).next_era()
    assert rollers(scene) == [1, 2]  # Era 2 is still seat 1's, so nobody rolls for it
    assert set(scene.moves) == {"return gold", "return water", "return uranium", "skip"}
    me = scene.play("return water").me
    assert (me.warps, me.time_travel) == ({"gold": 1, "uranium": 2}, 0)


def test_an_anomaly_goes_on_a_leftmost_free_spot():
    scene = Scene(rules=rolling(2)).own(101, 201).owe(gold=1).set(paradoxes=2).next_era().play("skip")
    assert scene.offered("spot") == {"life_support 1", "lab 1"}


# Power up


@pytest.mark.parametrize(
    ("move", "powered", "left"),
    [
        ("power 0", 0, "3E 6W"),
        ("power 3", 3, "3E 3W"),
        ("power 3 for 3 energy core", 3, "3W"),
        ("power 4 for 1 energy core", 4, "2E 2W"),
        ("power 6 for 3 energy core", 6, ""),
    ],
)
def test_power_up_charges_for_bottom_slots_and_gives_water_for_empty_ones(move, powered, left):
    scene = Scene("3E", at="power 0").play(move)
    assert (scene.me.powered, scene.held) == (powered, left)


def test_without_energy_cores_only_the_top_slots_can_be_powered():
    assert Scene("9W 9T", at="power 0").offered("power") == {"0", "1", "2", "3"}


@pytest.mark.parametrize(("era", "free", "slots"), [(4, 3, 6), (5, 1, 4)])
def test_the_impact_covers_two_top_slots_which_give_no_water(era, free, slots):
    scene = Scene("9E", era=era, at="power 0")
    assert max(int(move) for move in scene.offered("power") if move.isdigit()) == free
    assert max(int(move[0]) for move in scene.offered("power")) == slots
    assert scene.play("power 0").held == f"9E {slots}W"


# Warp


def test_a_player_warps_up_to_two_of_nine_tiles():
    assert len(Scene("9W", at="warp nothing").moves) == 1 + 9 + 36


@pytest.mark.parametrize(
    ("tile", "held"),
    [
        *[("titanium", "W T"), ("uranium", "W U"), ("gold", "W G"), ("neutronium", "W N"), ("water", "3W")],
        *[("scientist", "Sc"), ("engineer", "En"), ("administrator", "Ad"), ("exosuit", "W")],
    ],
)
def test_a_warp_tile_gives(tile, held):
    scene = Scene("W", era=2, at="warp nothing").play(f"warp {tile}", "warp nothing")
    assert (scene.held, scene.me.warps, scene.me.powered) == (held, {tile: 2}, tile == "exosuit")


def test_a_warped_worker_needs_its_water_which_may_come_with_it():
    scene = Scene("", at="warp nothing")
    assert {move for move in scene.offered("warp") if "engineer" in move} == {"water, engineer"}
    assert scene.play("warp water, engineer", "warp nothing").held == "W En"
    assert "warp scientist, engineer" not in Scene("W", at="warp nothing").moves


def test_a_tile_on_the_timeline_cannot_be_warped_again():
    scene = Scene("9W", era=2, at="warp nothing").owe(gold=1)
    assert len(scene.moves) == 1 + 8 + 28 and "warp gold" not in scene.moves


def test_warp_choices_are_hidden_until_all_have_chosen():
    first, second = (Scene(at="warp nothing").play(move) for move in ("warp gold, water", "warp nothing"))
    assert bytes(first.table) == bytes(second.table)


def test_a_warped_exosuit_may_go_on_a_covered_slot():
    scene = Scene("3E", era=5, at="power 0").play("power 4 for 3 energy core", "power 0")
    assert scene.play("warp exosuit", "warp nothing").me.powered == 5


def test_a_seventh_exosuit_is_lost():
    scene = Scene("3E", at="power 0").play("power 6 for 3 energy core", "power 0")
    me = scene.play("warp exosuit", "warp nothing").me
    assert (me.powered, me.warps) == (6, {"exosuit": 1})


# Action rounds


def test_turns_go_clockwise_and_skip_whoever_has_passed():
    scene = Scene("3En", players=3, alone=False).hold("3En", seat=3)
    order = []
    for move in ("place engineer on purify", "pass", "place engineer on purify", "pass", "pass"):
        order.append(scene.deciding)
        scene.play(move)
    assert (order, scene.state.era) == ([1, 2, 3, 1, 3], 2)


def test_a_free_action_does_not_end_the_turn_and_comes_once_an_era():
    scene = Scene("En", alone=False).play("use force_workers")
    assert scene.deciding == 1 and "use force_workers" not in scene.moves
    assert "use force_workers" in scene.wait(era=2).moves


def test_nobody_takes_a_free_action_after_passing():
    scene = Scene("", alone=False).hold("2En", seat=2).play("pass", "place engineer on purify")
    assert scene.deciding == 2


def test_the_main_board_needs_a_powered_exosuit_and_the_player_board_does_not():
    assert Scene("9W 9T Ge").set(powered=0).offered("place genius on") == {"supply"}


def test_only_active_workers_act():
    assert not Scene("9W", tired="Ge").offered("place")


# Clean up, the Impact and the end


def test_clean_up_tires_workers_clears_exosuits_and_frees_the_spaces():
    scene = Scene("2Sc Ad", tired="En").pools("2T").play("place scientist on mine 1")
    assert (scene.me.powered, scene.me.deployed, scene.state.taken) == (2, 1, ["mine 1"])
    scene.next_era()
    assert (scene.held, scene.tired) == ("U T Sc Ad", "Sc En")
    assert (scene.me.powered, scene.me.deployed, scene.state.taken) == (0, 0, [])


def test_clean_up_moves_every_focus_to_the_next_era():
    scene = Scene("Sc", era=3).own(105).play("place scientist on 105", "focus 1").next_era()
    assert (scene.me.focus, scene.seat(2).focus) == (4, 4)


@pytest.mark.parametrize(("players", "tiles"), [(2, 2), (3, 2), (4, 3)])
def test_the_impact_ends_era_4_and_lays_different_tiles_on_each_action(players, tiles):
    scene = Scene(era=4, players=players)
    assert (scene.state.impact, scene.state.tiles) == (False, {})
    state = scene.next_era().state
    laid = {(space.split()[0], tile) for space, tile in state.tiles.items()}
    assert state.impact
    assert Counter(action for action, _ in laid) == dict.fromkeys(("construct", "recruit", "research"), tiles)


def test_a_hex_used_in_the_era_of_the_impact_does_not_collapse():
    assert Scene("Sc", era=4).stock().play("place scientist on research 1").next_era().state.collapsed == []


def test_a_tile_flips_when_its_exosuit_is_retrieved_and_its_hex_is_gone():
    scene = Scene("2Sc", era=5).stock().play("place scientist on research 1", "place scientist on mine 1")
    assert scene.wait().state.collapsed == []
    scene.wait(era=6).hold("Sc")
    assert scene.state.collapsed == ["research 1"]
    assert (scene.admitted("research 1"), scene.admitted("research 2")) == ("", "Sc")


@pytest.mark.parametrize(("hexes", "last_era"), [(6, 5), (5, 7)])
def test_the_game_ends_when_the_last_tile_flips_or_after_era_7(hexes, last_era):
    scene = Scene(era=5)
    spaces = [f"{action} {number}" for action in ("construct", "recruit", "research") for number in (1, 2)]
    for space in spaces[:hexes]:
        scene.hold("9T 9G 9W Ge").set(powered=1).pools("2Sc").play(f"place genius on {space}").wait()
    assert not scene.state.over
    scene.finish()
    assert scene.state.era == last_era


# Variants


def test_fixed_paradox_gives_one_in_place_of_each_roll():
    scene = Scene(era=2, rules=["variants.fixed_paradox=true"]).owe(gold=1, water=2).next_era()
    assert (scene.me.paradoxes, rollers(scene)) == (2, [])


@pytest.mark.parametrize(("players", "admitted"), [(2, ""), (3, "Sc")])
def test_tight_council_covers_the_right_space_with_two_players(players, admitted):
    scene = Scene("9W 3Sc", players=players, rules=["variants.tight_council=true"]).stock()
    scene.play("place scientist on research 1", "place scientist on research 2")
    assert (scene.admitted("council left"), scene.admitted("council right")) == ("Sc", admitted)


@pytest.mark.parametrize(("players", "dealt", "kept"), [(2, 4, 2), (3, 2, 1), (4, 2, 1)])
def test_the_endgame_draft_keeps_chosen_cards_and_fills_up_to_five(players, dealt, kept):
    scene = Scene(players=players, at=None, rules=["variants.endgame_draft=true"])
    hands, chosen = [], set()
    for seat in range(1, players + 1):
        hands += scene.offered("keep")
        for _ in range(kept):
            assert (scene.deciding, scene.state.endgame) == (seat, [])
            chosen.add(card := min(scene.offered("keep")))
            scene.play(f"keep {card}")
    assert len(set(hands)) == players * dealt
    assert len(scene.state.endgame) == 5 and chosen < set(scene.state.endgame)

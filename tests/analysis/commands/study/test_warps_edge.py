"""Warp's Edge: draws against exact probabilities, and each anomaly's sides."""

import math

import pytest

from analysis.commands.study.command import study
from analysis.commands.study.games import GAMES
from simcore.studies.warps_edge import bag
from simcore.studies.warps_edge.bag import ANOMALY, ENERGY, LASER, LASER_2, MANEUVER, POWER, TIME, WAYFINDER

GAME = GAMES["warps-edge"]
T10 = {LASER: 4, ENERGY: 3, MANEUVER: 2, POWER: 1}
T12 = T10 | {ANOMALY: 1, ANOMALY + 1: 1}
DRAWS = 4000
NO_GAINS = {"game.fewest_gained": 0, "game.most_gained": 0}


def rules_of(sets=()):
    return bag.pack(GAME.load(set=sets))


def ship_with(rules, tokens, pool=(), key=0):
    ship = bag.Ship()
    bag.set_up(rules, ship, key)
    ship.bag[:] = [tokens.get(kind, 0) for kind in range(bag.KINDS)]
    for kind in pool:
        ship.pool[kind] += 1
    return ship


def after(step, rules, tokens, pool=()):
    ships = [ship_with(rules, tokens, pool, key) for key in range(DRAWS)]
    for ship in ships:
        step(rules, ship)
    return ships


def assert_shares(outcomes, exact):
    for outcome, share in exact.items():
        error = math.sqrt(share * (1 - share) / DRAWS)
        assert outcomes.count(outcome) / DRAWS == pytest.approx(share, abs=4 * error)


@pytest.mark.parametrize(
    ("tokens", "laser", "extra", "anomalies"),
    [(T10, 41 / 42, 55 / 84, [1, 0, 0]), (T12, 92 / 99, 53 / 66, [7 / 22, 35 / 66, 5 / 33])],
)
def test_first_hands(tokens, laser, extra, anomalies):
    plain = after(bag.draw_hand, rules_of(), tokens)
    assert_shares([ship.pool[LASER] > 0 for ship in plain], {True: laser})
    assert_shares([sum(ship.pool[ANOMALY:]) for ship in plain], dict(enumerate(anomalies)))
    relic = after(bag.draw_hand, rules_of("ship.relic_mx=true"), tokens)
    assert_shares([sum(ship.pool) for ship in relic], {5: 1 - extra, 6: extra, 7: 0})


@pytest.mark.parametrize(
    ("tokens", "found"),
    [(T10, [2 / 9, 5 / 9, 2 / 9]), (T12, [7 / 22, 35 / 66, 5 / 33]), ({MANEUVER: 2, LASER: 2}, [0, 0, 1])],
)
def test_wayfinder_keeps_maneuvers_and_returns_the_rest(tokens, found):
    ships = after(bag.play_wayfinders, rules_of(), tokens, [WAYFINDER])
    assert_shares([ship.pool[MANEUVER] for ship in ships], dict(enumerate(found)))
    assert {sum(ship.bag) + ship.pool[MANEUVER] for ship in ships} == {sum(tokens.values())}


def test_anomalies_are_drawn_without_putting_them_back():
    ships = after(lambda *both: [bag.gain_anomaly(*both) for _ in range(5)], rules_of(), {})
    assert_shares(
        [ship.discard[ANOMALY] for ship in ships], dict(enumerate([7 / 44, 21 / 44, 7 / 22, 1 / 22]))
    )


def only(number):
    return {"anomalies.mix": [12 * (kind == number) for kind in (1, 2, 3, 4)]}


@pytest.mark.parametrize(("number", "token", "worth"), [(1, LASER_2, 2), (2, POWER, 3), (3, MANEUVER, 2)])
@pytest.mark.parametrize("kept", [True, False])
def test_a_sides_that_gain_a_token(number, token, worth, kept):
    rules = rules_of(only(number) | {"readings.keep_gained": kept})
    ship = ship_with(rules, {})
    assert bag.gain_anomaly(rules, ship) == number
    assert (ship.tally.worth, ship.discard[token], ship.discard[ANOMALY + number - 1]) == (worth, kept, 1)


@pytest.mark.parametrize("resolves", [True, False])
def test_the_fourth_a_side_draws_what_there_is(resolves):
    rules = rules_of(only(4) | {"readings.b_outside_step4": resolves})
    ship = ship_with(rules, {ENERGY: 1, ANOMALY: 1}, [LASER])
    bag.gain_anomaly(rules, ship)
    assert (sum(ship.bag), ship.pool[ENERGY], ship.pool[LASER]) == (0, 1, not resolves)


@pytest.mark.parametrize(
    ("number", "lost", "drawn", "worth"),
    [(1, LASER, 1, 0), (2, ENERGY, 1, 0), (3, None, 1, -2), (4, None, 0, 0)],
)
def test_b_sides(number, lost, drawn, worth):
    rules, held = rules_of(), [LASER, LASER_2, ENERGY]
    ship = ship_with(rules, {POWER: 5}, [*held, ANOMALY + number - 1])
    bag.resolve_b_sides(rules, ship)
    assert [kind for kind in held if not ship.pool[kind]] == [lost] * (lost is not None)
    assert (ship.pool[POWER], ship.tally.worth, sum(ship.pool[ANOMALY:])) == (drawn, worth, 0)


@pytest.mark.parametrize(("short_hand", "hands"), [(False, [5, 5]), (True, [5, 5, 2])])
def test_a_warp_ends_when_a_hand_cannot_be_filled(short_hand, hands):
    rules = rules_of(NO_GAINS | {"readings.short_hand": short_hand})
    ship, drawn = ship_with(rules, {LASER: 12}), []
    while bag.draw_hand(rules, ship):
        drawn.append(sum(ship.pool))
        bag.end_turn(rules, ship)
    bag.end_warp(rules, ship)
    assert (drawn, ship.bag[LASER]) == (hands, 12)


@pytest.mark.parametrize("redraw", [False, True])
def test_time_tokens_come_with_stuns_and_leave_when_drawn(redraw):
    sets = {"hourglass.in_play": True, "hourglass.stun_percent": 100, "readings.redraw_time_token": redraw}
    rules, ship = rules_of(sets), bag.Ship()
    bag.set_up(rules, ship, 0)
    assert ship.bag[TIME] == 1
    for _ in range(20):
        bag.end_turn(rules, ship)
    assert ship.bag[TIME] == 9
    bag.draw_hand(rules, ship)
    assert ship.tally.time_tokens == 9 - ship.bag[TIME] > 0
    assert sum(ship.pool) == (5 if redraw else 5 - ship.tally.time_tokens)


def test_an_anomaly_has_at_most_one_b_effect_in_each_later_warp():
    games = study("warps-edge", 5000, seed=1, jobs=1).table().query("when != 'Every warp'")
    later_warps = 3 - games["when"].cat.codes
    assert (games.b_effects <= games.taken * later_warps).all() and games.b_effects.max() == 9
    assert (games.later[later_warps == 0] == 0).all()


def test_a_planted_gain_and_cost_are_found_exactly():
    # Every token is played in every warp, so anomaly 3 gains a maneuver once, and costs a stun in each.
    sets = only(3) | {"readings.short_hand": True, "readings.keep_gained": False, "worth.lost_stun": 5}
    games = study("warps-edge", 1000, seed=1, set=sets, jobs=1).table()
    rows = games.query("setup == 'As given' and when == 'Warp 2' and planned == 2")
    assert set(zip(rows.now, rows.later, strict=True)) == {(2 * 2, -2 * 2 * 5)}

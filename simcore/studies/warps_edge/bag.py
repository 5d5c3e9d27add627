"""The bag, the pool and the discard. A heap of tokens is a count of each kind."""

from simcore.config.schema import Table
from simcore.jit import kernel
from simcore.jit.primitives import assign, clear
from simcore.jit.record import Record, Row, Wide, row
from simcore.runtime.chance import below, derive

TOKENS = (
    "laser_1",
    "laser_2",
    "laser_3",
    "energy_1",
    "energy_2",
    "energy_3",
    "maneuver",
    "power",
    "wayfinder",
)
LASER, LASER_2, ENERGY, MANEUVER, POWER, WAYFINDER = 0, 1, 3, 6, 7, 8
ANOMALY, ANOMALIES = 9, 4  # the first of four kinds
TIME = ANOMALY + ANOMALIES
KINDS = TIME + 1
MAX_WARPS = 8

# Each source of chance counts its own draws in each warp, so that two games stay as alike as they can.
_DRAW, _GAIN, _STUN, _ANOMALY = range(4)


class Rules(Record):
    warps: int
    draw: int
    fewest_gained: int
    most_gained: int
    bag: Row[int] = row(KINDS)
    gains: Row[int] = row(KINDS)
    worth: Row[int] = row(KINDS)
    mix: Row[int] = row(KINDS)
    lost_stun: int
    time_token: int
    anomaly_draws: int
    relic_mx: bool
    wayfinder_reveals: int
    time_tokens: int  # none without the Hourglass
    stun_percent: int
    short_hand: bool
    keep_gained: bool
    b_outside_step4: bool
    redraw_time_token: bool


class Tally(Record):
    """One warp."""

    worth: int
    turns: int
    anomalies: int
    b_effects: int
    extra_draws: int
    wayfinders: int
    maneuvers_found: int
    time_tokens: int


class Ship(Record):
    key: Wide
    warp: int
    counts: Row[int] = row(4)
    bag: Row[int] = row(KINDS)
    pool: Row[int] = row(KINDS)
    discard: Row[int] = row(KINDS)
    anomaly_bag: Row[int] = row(KINDS)
    revealed: Row[int] = row(KINDS)
    last_hand: bool
    tally: Tally


def pack(values: Table) -> Rules:
    worth, hourglass = values["worth"], values["hourglass"]
    return Rules(
        bag=tuple(values["bag"].values()),
        gains=tuple(values["gains"].values()),
        worth=tuple(worth[token] for token in TOKENS[:WAYFINDER]),
        mix=(*[0] * ANOMALY, *values["anomalies"]["mix"]),
        lost_stun=worth["lost_stun"],
        time_token=worth["time_token"],
        anomaly_draws=values["anomalies"]["draws"],
        time_tokens=hourglass["time_tokens"] * hourglass["in_play"],
        stun_percent=hourglass["stun_percent"],
        **values["game"] | values["ship"] | values["readings"],
    )


@kernel
def _roll(ship: Ship, source: int, limit: int) -> int:
    ship.counts[source] += 1
    return below(derive(ship.key, (4 * ship.warp + source << 16) + ship.counts[source]), limit)


@kernel
def total(heap: Row[int]) -> int:
    tokens = 0
    for kind in range(KINDS):
        tokens += heap[kind]
    return tokens


@kernel
def _pick(ship: Ship, source: int, heap: Row[int]) -> int:
    """The kind of a random token of a heap that is not empty."""
    place, kind = _roll(ship, source, total(heap)), 0
    while place >= heap[kind]:
        place -= heap[kind]
        kind += 1
    return kind


@kernel
def _pour(source: Row[int], target: Row[int]) -> None:
    for kind in range(KINDS):
        target[kind] += source[kind]
    clear(source)


@kernel
def set_up(rules: Rules, ship: Ship, key: int) -> None:
    clear(ship)
    ship.key = key
    assign(ship.bag, rules.bag)
    assign(ship.anomaly_bag, rules.mix)
    ship.bag[TIME] = min(rules.time_tokens, 1)


@kernel
def draw(rules: Rules, ship: Ship, in_step_4: bool) -> None:
    """Draw a token, if there is one. A time token goes back to the supply at once."""
    while total(ship.bag):
        kind = _pick(ship, _DRAW, ship.bag)
        ship.bag[kind] -= 1
        if kind == TIME:
            ship.tally.time_tokens += 1
            ship.tally.worth -= rules.time_token
        elif kind >= ANOMALY and not (in_step_4 or rules.b_outside_step4):
            ship.discard[kind] += 1
        else:
            ship.pool[kind] += 1
        if kind != TIME or not rules.redraw_time_token:
            return


@kernel
def draw_hand(rules: Rules, ship: Ship) -> bool:
    """Step 4, or else the warp is over. The Relic MX always takes its extra token."""
    left = total(ship.bag)
    if ship.last_hand or not left or (left < rules.draw and not rules.short_hand):
        return False
    ship.last_hand = left < rules.draw
    ship.tally.turns += 1
    before = ship.tally.time_tokens
    for _ in range(rules.draw):
        draw(rules, ship, True)
    if rules.relic_mx and total(ship.bag):
        alike = ship.tally.time_tokens - before
        for kind in range(KINDS):
            alike = max(alike, ship.pool[kind])
        if alike < 3:
            ship.tally.extra_draws += 1
            draw(rules, ship, True)
    return True


@kernel
def _discard_cheapest(ship: Ship, cheapest: int) -> None:
    """One laser or one energy token, of the lowest value in the pool."""
    for kind in range(cheapest, cheapest + 3):
        if ship.pool[kind]:
            ship.pool[kind] -= 1
            ship.discard[kind] += 1
            return


@kernel
def resolve_b_sides(rules: Rules, ship: Ship) -> None:
    number = 1
    while number <= ANOMALIES:
        kind = ANOMALY + number - 1
        if not ship.pool[kind]:
            number += 1
            continue
        ship.pool[kind] -= 1
        ship.discard[kind] += 1
        ship.tally.b_effects += 1
        if number <= 2:
            _discard_cheapest(ship, LASER if number == 1 else ENERGY)
        elif number == 3:
            ship.tally.worth -= rules.lost_stun
        if number != 4:
            draw(rules, ship, False)
        number = 1


@kernel
def gain_anomaly(rules: Rules, ship: Ship) -> int:
    """Take an anomaly and resolve its A side. Gives its number, or 0 if none is left."""
    if not total(ship.anomaly_bag):
        return 0
    kind = _pick(ship, _ANOMALY, ship.anomaly_bag)
    number = kind - ANOMALY + 1
    ship.anomaly_bag[kind] -= 1
    ship.discard[kind] += 1
    ship.tally.anomalies += 1
    if number == 4:
        for _ in range(rules.anomaly_draws):
            draw(rules, ship, False)
            resolve_b_sides(rules, ship)
    else:
        token = LASER_2 if number == 1 else POWER if number == 2 else MANEUVER
        ship.tally.worth += rules.worth[token]
        ship.discard[token] += rules.keep_gained
    return number


@kernel
def play_wayfinders(rules: Rules, ship: Ship) -> None:
    for _ in range(ship.pool[WAYFINDER]):
        for _ in range(min(rules.wayfinder_reveals, total(ship.bag))):
            kind = _pick(ship, _DRAW, ship.bag)
            ship.bag[kind] -= 1
            ship.revealed[kind] += 1
        ship.tally.wayfinders += 1
        ship.tally.maneuvers_found += ship.revealed[MANEUVER]
        ship.pool[MANEUVER] += ship.revealed[MANEUVER]
        ship.revealed[MANEUVER] = 0
        _pour(ship.revealed, ship.bag)


@kernel
def end_turn(rules: Rules, ship: Ship) -> None:
    """Play the whole pool. In Step 3, a stunned section of the Hourglass adds a time token."""
    for kind in range(KINDS):
        ship.tally.worth += ship.pool[kind] * rules.worth[kind]
    _pour(ship.pool, ship.discard)
    if rules.time_tokens and _roll(ship, _STUN, 100) < rules.stun_percent:
        ship.bag[TIME] = min(ship.bag[TIME] + 1, rules.time_tokens)


@kernel
def end_warp(rules: Rules, ship: Ship) -> None:
    """The discard goes into the bag, with the tokens that were bought and won."""
    for _ in range(rules.fewest_gained + _roll(ship, _GAIN, rules.most_gained - rules.fewest_gained + 1)):
        ship.discard[_pick(ship, _GAIN, rules.gains)] += 1
    _pour(ship.discard, ship.bag)
    ship.warp += 1
    ship.last_hand = False
    clear(ship.counts)
    clear(ship.tally)

"""One player's Time-Rings, buildings and units. The store is the rings that are still in the Centrum."""

from simcore.config.schema import Table
from simcore.jit import kernel
from simcore.jit.primitives import clear
from simcore.jit.record import Record, Row, row

BUILDINGS = ("House", "Factory", "Barracks", "Tower", "Instrument Maker", "Centrum")
HOUSE, FACTORY, BARRACKS, TOWER, INSTRUMENT_MAKER, CENTRUM = range(len(BUILDINGS))
MAX_UNITS, MAX_SITES = 10, 20
TRAINING_RINGS = 2  # one for Movement and one for Defence
LAST_TURN = 150  # what has not happened by now counts as never
NEVER = 999


class Rules(Record):
    start: int
    start_store: int
    capacity: int
    attribute_rings: int
    spawning_points: int
    hp: Row[int] = row(len(BUILDINGS))
    price: Row[int] = row(len(BUILDINGS))
    needs: Row[int] = row(len(BUILDINGS))  # rings in the Hourglass
    most: Row[int] = row(len(BUILDINGS))
    unit_rings: Row[int] = row(5)  # by the number of Factories
    start_as_sites: bool
    one_site: bool
    upgrade_at_home: bool
    stolen_to_hourglass: bool
    steal_on_hit: bool
    many_hits: bool
    neutral_hits: bool


class Site(Record):
    building: int
    rings: int


class Unit(Record):
    attack: int
    movement: int
    walked: int
    upgraded: bool  # in this turn


class Player(Record):
    store: int
    hourglass: int
    on_sites: int
    site_count: int
    sites: Row[Site] = row(MAX_SITES)
    placed: Row[int] = row(len(BUILDINGS))
    finished: Row[int] = row(len(BUILDINGS))
    rings_used: int
    attack: int
    unit_count: int
    units: Row[Unit] = row(MAX_UNITS)


def pack(values: Table) -> Rules:
    readings, hourglass = values["readings"], values["hourglass"]
    rules = Rules(
        start=hourglass["start"],
        capacity=hourglass["capacity"],
        start_store=readings["start_store"],
        unit_rings=(0, *readings["factory_rings"]),
        start_as_sites=readings["start_buildings"] == "sites",
        one_site=readings["sites_collected"] == "one",
        upgrade_at_home=readings["upgrade_at"] == "spawning point",
        stolen_to_hourglass=readings["stolen_to"] == "hourglass",
        steal_on_hit=readings["steal_on"] == "hit",
        many_hits=readings["hits_per_turn"] != "one",
        neutral_hits=readings["hit_source"] == "supply",
        **values["units"],
    )
    hps = values["hp"] | {"barracks": readings["barracks_hp"], "tower": readings["tower_hp"]}
    levels = list(zip(hourglass["levels"], readings["unlock"], strict=True))
    most = values["most"] | {"tower": 3, "instrument_maker": 1, "centrum": 0}
    for building, name in enumerate(BUILDINGS):
        key = name.lower().replace(" ", "_")
        rules.hp[building], rules.most[building] = hps[key], most[key]
        rules.price[building] = hps[key] if readings["price"] == "hp" else values["time_cost"].get(key, 0)
        rules.needs[building] = next((rings for level, rings in levels if level >= hps[key]), NEVER)
    return rules


@kernel
def _lay_site(player: Player, building: int, rings: int) -> None:
    player.placed[building] += 1
    if rings:
        site = player.sites[player.site_count]
        site.building, site.rings = building, rings
        player.site_count += 1
        player.on_sites += rings
    else:
        player.finished[building] += 1


@kernel
def set_up(rules: Rules, player: Player) -> None:
    clear(player)
    player.store, player.hourglass = rules.start_store, rules.start
    for building in range(BARRACKS + 1):
        rings = min(rules.price[building] * rules.start_as_sites, player.store, room(rules, player))
        player.store -= rings
        _lay_site(player, building, rings)


@kernel
def room(rules: Rules, player: Player) -> int:
    """The Hourglass keeps places for the rings that are out on sites."""
    return rules.capacity - player.hourglass - player.on_sites


@kernel
def take(rules: Rules, player: Player, rings: int) -> None:
    """From the Centrum to the Hourglass. To take two is the whole of a turn's collection and construction."""
    taken = min(rings, player.store, room(rules, player))
    player.store -= taken
    player.hourglass += taken


@kernel
def collect(rules: Rules, player: Player) -> None:
    """Take one ring, and those of the sites: if only one, then the oldest site's."""
    take(rules, player, 1)
    due = 1 if rules.one_site else MAX_SITES
    for place in range(player.site_count):
        site = player.sites[place]
        if site.rings and due:
            due -= 1
            site.rings -= 1
            player.on_sites -= 1
            player.hourglass += 1
            player.finished[site.building] += site.rings == 0


@kernel
def build(rules: Rules, player: Player, building: int, checked: int) -> bool:
    """Begin a site, if that is legal. `checked` is what the Hourglass held as the phase began."""
    price = rules.price[building]
    if checked < rules.needs[building] or player.hourglass < price:
        return False
    if player.placed[building] >= rules.most[building]:
        return False
    player.hourglass -= price
    _lay_site(player, building, price)
    return True


@kernel
def spare_rings(rules: Rules, player: Player) -> int:
    return rules.unit_rings[player.finished[FACTORY]] - player.rings_used


@kernel
def train(rules: Rules, player: Player) -> bool:
    """Put a unit on a free spawning point, if that is legal."""
    if player.unit_count >= player.finished[HOUSE] or spare_rings(rules, player) < TRAINING_RINGS:
        return False
    free = rules.spawning_points * player.finished[BARRACKS]
    for place in range(player.unit_count):
        free -= player.units[place].walked == 0
    if free <= 0:
        return False
    player.units[player.unit_count].movement = 1
    player.unit_count += 1
    player.rings_used += TRAINING_RINGS
    return True


@kernel
def upgrade(rules: Rules, player: Player, unit: Unit, for_attack: bool) -> bool:
    """Add this turn's Unit-Ring to Attack or to Movement, if that is legal."""
    if unit.upgraded or spare_rings(rules, player) < 1 or (rules.upgrade_at_home and unit.walked > 0):
        return False
    if (unit.attack if for_attack else unit.movement) >= rules.attribute_rings:
        return False
    unit.attack += for_attack
    unit.movement += not for_attack
    unit.upgraded = True
    player.attack += for_attack
    player.rings_used += 1
    return True


@kernel
def end_turn(unit: Unit, marches: bool) -> None:
    unit.walked += unit.movement * marches
    unit.upgraded = False

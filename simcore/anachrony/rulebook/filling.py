"""Filling in the small records of the packed rules from phrases and tables."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import (
    Board,
    Bundle,
    Costs,
    Deck,
    Die,
    Goods,
    Item,
    Path,
    PowerPlans,
    Prices,
    Start,
    Terms,
)
from simcore.anachrony.rulebook.card_keys import START_GOODS
from simcore.anachrony.rulebook.phrases import NOTHING, amounts
from simcore.anachrony.rulebook.plans import power_plans, usable_slots
from simcore.config.schema import Table
from simcore.jit.primitives import assign
from simcore.jit.record import BLOCK, Row

_ORES = (n.TITANIUM, n.URANIUM, n.GOLD)


def fill(row: Row[int], values: Iterable[int], first: int = 0) -> None:
    for index, value in enumerate(values, first):
        row[index] = value


def bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


def put_amounts(row: Row[int], phrase: str, words: Sequence[str]) -> None:
    for word, amount in amounts(phrase).items():
        if word in words:
            row[words.index(word)] = amount


def worker_set(text: str) -> int:
    return n.EVERY_WORKER if text == "any" else bits(map(n.WORKERS.index, amounts(text)))


def put_discount(goods: Goods, phrase: str) -> int:
    """Fill in a discount's fixed goods, and return its "any"."""
    put_amounts(goods, phrase, n.GOODS[: n.ANY])
    return amounts(phrase).get("any", 0)


def put_bundle(bundle: Bundle, phrase: str) -> None:
    put_amounts(bundle.goods, phrase, n.GOODS)
    put_amounts(bundle.counts, phrase, n.EFFECTS)
    bundle.kinds = bits(n.EFFECTS.index(word) for word in amounts(phrase) if word in n.EFFECTS)


def put_side_by_side(costs: Costs, each: Sequence[Goods], first: int = 0) -> None:
    for good in range(len(n.GOODS)):
        fill(costs.amounts, (goods[good] for goods in each), good * BLOCK + first)


def least_purse(cost: Goods | Sequence[int]) -> list[int]:
    """The least `purse` that pays a cost."""
    return [*(cost[good] for good in range(n.ANY)), sum(cost[good] for good in _ORES) + cost[n.ANY]]


def put_prices(prices: Prices, costs: Mapping[int, Goods | Sequence[int]]) -> None:
    """Each cost is given with its place in the bit sets."""
    purses = {place: least_purse(cost) for place, cost in costs.items()}
    covered = array("i")
    for good in range(len(n.GOODS)):
        dearest = max((purse[good] for purse in purses.values()), default=0)
        covered.extend(
            bits(place for place, purse in purses.items() if purse[good] <= held) for held in range(dearest)
        )
        covered += array("i", [bits(purses)]) * (n.MAX_PRICE + 1 - dearest)
    assign(prices, Prices.from_buffer(covered))


def put_abilities(row: Row[int], passive: Table) -> int:
    """Fill in the abilities, and return their bit set."""
    for name, amount in passive.items():
        row[n.ABILITIES.index(name)] = amount
    return bits(map(n.ABILITIES.index, passive))


def put_die(die: Die, faces: Sequence[int]) -> None:
    die.sides = len(faces)
    fill(die.faces, faces)


def put_terms(terms: Terms, phrase: str) -> None:
    found = amounts(phrase)
    terms.length = len(found)
    fill(terms.counted, map(n.COUNTS.index, found))
    fill(terms.amounts, found.values())


def put_deck(deck: Deck, deals: dict[str, str]) -> None:
    deck.cards = bits(place for place, deal in enumerate(deals.values()) if deal != "never")
    deck.forced = bits(place for place, deal in enumerate(deals.values()) if deal == "always")
    digests = (blake2b(key.encode(), digest_size=8).digest() for key in deals)
    fill(deck.keys, (int.from_bytes(digest, "little", signed=True) for digest in digests))


def put_breakthrough(item: Item, text: str) -> None:
    shape, _, icon = text.partition(" ")
    if shape in n.SHAPES:
        item.shape = n.SHAPES.index(shape)
        item.breakthrough = item.shape * n.ICON_COUNT + n.ICONS.index(icon)
        return
    for shape, count in amounts(text).items():
        item.shape, item.shape_count = n.SHAPES.index(shape), count


def put_slots(plans: PowerPlans, board: Table, exosuits: int, after_impact: bool, without: int = 0) -> None:
    slots = usable_slots(board, after_impact, without)
    found = power_plans(slots, exosuits)
    plans.length = len(found)
    for plan, powering in enumerate(found):
        plans.exosuits[plan], plans.water[plan], plans.cores[plan], plans.ores[plan] = powering
        plans.spare_water[plan] = (len(slots) - powering.exosuits) * board["empty_slot_water"]


def put_board(board: Board, values: Table, exosuits: int, discount: Goods) -> None:
    for spot, cost in enumerate(cost for row in n.ROWS for cost in values[row]):
        put_amounts(board.spots[spot].cost, cost, n.GOODS)
    costs = [spot.cost for spot in board.spots]
    put_side_by_side(board.spot_costs, costs)
    bills = ([max(asked - off, 0) for asked, off in zip(cost, discount, strict=True)] for cost in costs)
    put_prices(board.spot_prices, {**dict(enumerate(costs)), **dict(enumerate(bills, BLOCK))})
    board.morale_steps = len(values["morale_vp"])
    board.morale_start = values["morale_start"]
    fill(board.morale_vp, values["morale_vp"], n.LOWEST_MORALE)
    fill(board.supply_water, values["supply_water"], n.LOWEST_MORALE)
    board.morale_max_vp = values["morale_max_vp"]
    board.supply_motivated = worker_set(values["supply_motivated"])
    board.time_travel_steps = len(values["time_travel_vp"]) - 1
    fill(board.time_travel_vp, values["time_travel_vp"])
    put_abilities(board.abilities, values["passive"])
    board.early_slots = bits(range(1, len(values["slots"]) + 1))
    board.late_slots = board.early_slots & ~bits(values["covered_slots"])
    put_slots(board.open_slots, values, exosuits, after_impact=False)
    put_slots(board.covered_slots, values, exosuits, after_impact=True)


def put_start(start: Path | Start, values: Table) -> None:
    fill(start.goods, (values.get(good, 0) for good in START_GOODS))
    put_amounts(start.active, values.get("active", NOTHING), n.WORKERS)
    put_amounts(start.tired, values.get("tired", NOTHING), n.WORKERS)
    start.breakthroughs = values.get("breakthroughs", 0)

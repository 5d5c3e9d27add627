"""The plans of Time-Rings. A plan is a collection policy and a build order; a trial plays a random one."""

import math
from itertools import product
from typing import NamedTuple

from simcore.config.schema import Table
from simcore.jit import entry, kernel
from simcore.jit.primitives import assign
from simcore.jit.record import Record, Row, Wide, row
from simcore.runtime.chance import below, derive, game_key
from simcore.studies.time_rings import combat
from simcore.studies.time_rings import economy as e
from simcore.studies.time_rings.economy import BUILDINGS, LAST_TURN, NEVER, Player
from simcore.studies.trials import BATCH_TRIALS, NULL, Trials

_LONGEST_RUSH = 12
POLICIES = (
    "Always one",
    "Two when idle",  # whenever no site is waiting and the next building cannot be begun
    "Two when short",  # whenever the next building cannot be begun
    *(f"Two until turn {turn + 1}" for turn in range(_LONGEST_RUSH)),
)
_STEADY, _WHEN_IDLE, _WHEN_SHORT = range(3)
_POLICY_COUNT = len(POLICIES)

GOALS = ("Raid", "Army", "Chrono unit", "Army and Chrono", "Siege begins")
RAID, ARMY, CHRONO, BOTH, SIEGE = range(len(GOALS))
_GOAL_COUNT = len(GOALS)
_LONGEST_ORDER = 14


class Setting(Record):
    rules: e.Rules
    raid_attack: int
    army_attack: int
    march: int
    wanted: Row[int] = row(len(BUILDINGS))  # what every order builds
    length: int
    orders: int


class Race(Record):
    """A plan, and for each goal the turn that reached it."""

    policy: int
    length: int
    order: Row[int] = row(_LONGEST_ORDER)
    turns: Row[int] = row(len(GOALS))


class Board(Record):
    race: Race
    left: Row[int] = row(len(BUILDINGS))
    player: Player
    spare: Player
    force: combat.Force


class GameRow(Record):
    game: Wide
    policy: int
    order: int
    first_building: int
    instrument_maker_place: int
    raid_turn: int
    army_turn: int
    chrono_turn: int
    siege_turn: int
    centrum_falls: int


class Trial(Record):
    games: GameRow


class Batch(Record):
    trials: Row[Trial] = row(BATCH_TRIALS)
    board: Board


class _Search(Record):
    best: Row[Race] = row(len(POLICIES) * len(GOALS))
    board: Board
    shorter: Board
    trims: bool


@kernel
def spell_order(setting: Setting, board: Board, number: int) -> None:
    """Write out one of the `setting.orders` different build orders."""
    assign(board.left, setting.wanted)
    orders, board.race.length = setting.orders, setting.length
    for place in range(setting.length):
        for building in range(e.CENTRUM):
            starting_so = orders * board.left[building] // (setting.length - place)
            if number < starting_so:
                board.race.order[place], orders = building, starting_so
                board.left[building] -= 1
                break
            number -= starting_so


@kernel
def _takes_two(setting: Setting, board: Board, turn: int, begun: int) -> bool:
    rules, player, policy = setting.rules, board.player, board.race.policy
    if policy == _STEADY or begun == board.race.length or min(player.store, e.room(rules, player)) < 2:
        return False
    if policy > _WHEN_SHORT:
        return turn <= policy - _WHEN_SHORT
    if policy == _WHEN_IDLE and player.on_sites:
        return False
    assign(board.spare, player)
    e.collect(rules, board.spare)
    return not e.build(rules, board.spare, board.race.order[begun], board.spare.hourglass)


@kernel
def _muster(setting: Setting, player: Player) -> int:
    """Train, upgrade and march: Attack until the army is whole, then Movement. Gives the Attack arrived."""
    rules, arrived = setting.rules, 0
    for place in range(combat.units_for(rules, setting.army_attack)):
        if place == player.unit_count and not e.train(rules, player):
            break
        e.upgrade(rules, player, player.units[place], player.attack < setting.army_attack)
    for place in range(player.unit_count):
        unit = player.units[place]
        ready = unit.attack == rules.attribute_rings or player.attack >= setting.army_attack
        e.end_turn(unit, ready or not rules.upgrade_at_home)
        arrived += unit.attack * (unit.walked >= setting.march)
    return arrived


@kernel
def _note(race: Race, goal: int, reached: bool, turn: int) -> None:
    if reached and race.turns[goal] == NEVER:
        race.turns[goal] = turn


@kernel
def run_race(setting: Setting, board: Board, last_turn: int) -> None:
    """Play `board.race`'s plan, with no enemy. Buildings are begun strictly in order, as early as can be."""
    rules, race, player, begun = setting.rules, board.race, board.player, 0
    e.set_up(rules, player)
    for goal in range(_GOAL_COUNT):
        race.turns[goal] = NEVER
    for turn in range(1, last_turn + 1):
        if _takes_two(setting, board, turn, begun):
            e.take(rules, player, 2)
        else:
            e.collect(rules, player)
            checked = player.hourglass
            while begun < race.length and e.build(rules, player, race.order[begun], checked):
                begun += 1
        arrived = _muster(setting, player)
        army = player.attack >= setting.army_attack
        chrono = player.finished[e.INSTRUMENT_MAKER] > 0 and player.unit_count > 0
        _note(race, RAID, player.attack >= setting.raid_attack, turn)
        _note(race, ARMY, army, turn)
        _note(race, CHRONO, chrono, turn)
        _note(race, BOTH, army and chrono, turn)
        _note(race, SIEGE, arrived >= setting.army_attack, turn)
        if chrono and race.turns[SIEGE] != NEVER:
            return


@kernel
def centrum_falls(setting: Setting, board: Board, turn: int) -> bool:
    """Whether an army that arrives in this turn beats a victim who moves later and only takes one ring."""
    victim = board.spare
    e.set_up(setting.rules, victim)
    e.take(setting.rules, victim, turn - 1)
    board.force.attack = setting.army_attack
    return (
        turn != NEVER
        and combat.besiege(setting.rules, board.player, board.force, victim, e.CENTRUM, 1) != NEVER
    )


@kernel
def _turn_of(race: Race, goal: int) -> int:
    return NULL if race.turns[goal] == NEVER else race.turns[goal]


@entry
def play(setting: Setting, batch: Batch, seed: int, first: int, count: int) -> int:
    board, race = batch.board, batch.board.race
    for place in range(count):
        key, game = game_key(seed, first + place), batch.trials[place].games
        game.policy = race.policy = below(derive(key, 0), _POLICY_COUNT)
        game.order = below(derive(key, 1), setting.orders)
        spell_order(setting, board, game.order)
        run_race(setting, board, LAST_TURN)
        game.first_building = race.order[0]
        for at in range(setting.length):
            if race.order[at] == e.INSTRUMENT_MAKER:
                game.instrument_maker_place = at + 1
        game.raid_turn, game.army_turn = _turn_of(race, RAID), _turn_of(race, ARMY)
        game.chrono_turn, game.siege_turn = _turn_of(race, CHRONO), _turn_of(race, SIEGE)
        game.centrum_falls = centrum_falls(setting, board, race.turns[SIEGE])
    return count


@kernel
def _keep_if_best(setting: Setting, search: _Search, goal: int, best: Race) -> None:
    """Keep the plan just played, less the end of its order that the goal does not need."""
    turn, cut = search.board.race.turns[goal], search.shorter.race
    if turn > best.turns[goal] or turn == NEVER:
        return
    assign(cut, search.board.race)
    shortest = 0 if search.trims else setting.length
    for length in range(shortest, best.length if turn == best.turns[goal] else setting.length + 1):
        cut.length = length
        run_race(setting, search.shorter, turn)
        if cut.turns[goal] <= turn:
            assign(best, cut)
            return


@entry
def _search(setting: Setting, search: _Search) -> int:
    """Play every plan, and keep each policy's fastest for each goal: of equals, the one that builds least."""
    race = search.board.race
    for number in range(setting.orders):
        spell_order(setting, search.board, number)
        for policy in range(_POLICY_COUNT):
            race.policy = policy
            run_race(setting, search.board, LAST_TURN)
            for goal in range(_GOAL_COUNT):
                _keep_if_best(setting, search, goal, search.best[goal * _POLICY_COUNT + policy])
    return setting.orders * _POLICY_COUNT


def setting_of(values: Table) -> Setting:
    setting = Setting(e.pack(values), **values["goals"])
    rules, wanted = setting.rules, setting.wanted
    wanted[e.HOUSE] = min(combat.units_for(rules, setting.army_attack), rules.most[e.HOUSE]) - 1
    wanted[e.FACTORY], wanted[e.BARRACKS] = rules.most[e.FACTORY] - 1, rules.most[e.BARRACKS] - 1
    wanted[e.INSTRUMENT_MAKER] = 1
    setting.length = sum(wanted)
    setting.orders = math.factorial(setting.length) // math.prod(map(math.factorial, wanted))
    return setting


class Plan(NamedTuple):
    goal: str
    policy: str
    turn: int  # or NEVER
    order: tuple[str, ...]


def fastest_plans(setting: Setting, trims: bool = True) -> list[Plan]:
    """For each goal and policy, the best of all the build orders. Trimming what it does not need is slow."""
    search = _Search((Race(turns=(NEVER,) * len(GOALS)),) * (len(GOALS) * len(POLICIES)), trims=trims)
    _search(setting, search)
    return [
        Plan(GOALS[goal], policy, race.turns[goal], tuple(BUILDINGS[b] for b in race.order)[: race.length])
        for (goal, policy), race in zip(product(range(len(GOALS)), POLICIES), search.best, strict=True)
    ]


def trials(values: Table) -> Trials:
    return Trials(play, setting_of(values), Batch, {"policy": POLICIES, "first_building": BUILDINGS})

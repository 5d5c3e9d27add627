"""Experiments that force or rule out one early choice, and leave all else to the player's strategy."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.match import Entrant
from simcore.anachrony.driving.strategy_state import ForcedOpening, StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.power_up import power_plans
from simcore.anachrony.play.spots import deck_of
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap, Moves, Player, Table
from simcore.jit import call, entry, kernel
from simcore.jit.primitives import has, members

# Whom an opening binds: whoever has the strategy, or the player with some Path, Leader, condition or seat.
ANYONE, BY_PATH, BY_LEADER, BY_CONDITION, BY_SEAT = range(5)

# The kinds of opening, with the meaning of their subject.
POWER_UP = 0  # so many Exosuits
WARP_TILE = 1  # a tile that must be among those taken, or NONE for no tile at all
FIRST_ACTION = 2  # bit set of the spaces for the first Worker
FIRST_BUILDING = 3  # its row
BUILD_ITEM = 4  # the item to choose in a Construct


class Opening(NamedTuple):
    kind: int
    subject: int
    era: int = 1
    avoids: bool = False  # whether it is ruled out instead


@kernel
def binds(opening: ForcedOpening, table: Table) -> bool:
    player = table.players[table.task.seat]
    if table.era != opening.era:
        return False
    if opening.group == BY_PATH:
        return player.path == opening.member
    if opening.group == BY_LEADER:
        return player.leader == opening.member
    if opening.group == BY_CONDITION:
        return player.condition == opening.member
    return opening.group == ANYONE or player.seat == opening.member


@kernel
def is_opening(table: Table, rules: Rules, player: Player, opening: ForcedOpening, move: int) -> bool:
    kind, subject = m.kind_of(move), m.subject_of(move)
    if opening.kind == POWER_UP:
        return kind == m.POWER and power_plans(table, rules, player).exosuits[subject] == opening.subject
    if opening.kind == WARP_TILE:
        return kind == m.WARP and (
            subject == 0 if opening.subject == n.NONE else has(subject, opening.subject)
        )
    if opening.kind == FIRST_BUILDING:
        return kind == m.BUILD and player.build_count == 0 and deck_of(subject) == opening.subject
    return kind == m.BUILD and subject == opening.subject


@kernel
def has_placed(player: Player) -> bool:
    placed = 0
    for place in range(12):
        placed += player.busy[place]
    return placed > 0


@kernel
def narrow(table: Table, rules: Rules, moves: Moves, opening: ForcedOpening) -> None:
    """Leave only the moves that keep to the opening, if there are any."""
    player = table.players[table.task.seat]
    if opening.kind == POWER_UP or not binds(opening, table):
        return
    if opening.kind == FIRST_ACTION:
        spaces = moves.spaces & (~opening.subject if opening.avoids else opening.subject)
        if spaces and table.task.kind == tasks.TURN and not has_placed(player):
            m.withdraw_all(moves)
            for space in members(spaces):
                m.offer_space(moves, space, moves.workers[space])
        return
    kept = 0
    for place in range(moves.count):
        if is_opening(table, rules, player, opening, moves.moves[place]) != opening.avoids:
            moves.moves[kept] = moves.moves[place]
            kept += 1
    if kept:
        moves.count = kept


@kernel
def corrected(table: Table, rules: Rules, moves: Moves, opening: ForcedOpening, choice: int) -> int:
    """The Power up nearest to the chosen one that keeps to the opening.

    Its list is not narrowed, since the heuristic scores the board's plans and never reads that list.
    """
    if opening.kind != POWER_UP or not 0 <= choice < moves.count or not binds(opening, table):
        return choice
    player, nearest = table.players[table.task.seat], n.NONE
    for place in range(moves.count * (table.task.kind == tasks.CHOOSE_POWER)):
        if is_opening(table, rules, player, opening, moves.moves[place]) != opening.avoids:
            if nearest == n.NONE or abs(place - choice) < abs(nearest - choice):
                nearest = place
    return choice if nearest == n.NONE else nearest


@entry
def choose_with_opening(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    narrow(table, rules, moves, strategy.opening)
    choice = call(strategy.opening.choose, table, rules, moves, strategy) if moves.count > 1 else 0
    return corrected(table, rules, moves, strategy.opening, choice)


def with_opening(entrant: Entrant, opening: Opening, group: int = ANYONE, member: int = 0) -> Entrant:
    """The same strategy, held to an opening wherever that is legal. Seats start at 0.

    It shortens the list of legal moves in place, so its games' moves cannot be kept.
    """
    forced = (group, member, *opening)
    return replace(
        entrant,
        spec={**entrant.spec, "opening": list(forced)},
        prepare=functools.partial(_prepare, entrant.prepare, forced),
        python=entrant.python and functools.partial(_choose_in_python, entrant.python),
    )


def _prepare(
    prepare: Callable[[Rulebook, StrategyState, Handicap], None],
    forced: tuple[int, ...],
    rulebook: Rulebook,
    strategy: StrategyState,
    handicap: Handicap,
) -> None:
    prepare(rulebook, strategy, handicap)
    strategy.opening = ForcedOpening(strategy.choose, *forced)
    if strategy.choose:
        strategy.choose = choose_with_opening.address


def _choose_in_python(
    choose: Callable[[Table, Rules, Moves, StrategyState], int],
    table: Table,
    rules: Rules,
    moves: Moves,
    strategy: StrategyState,
) -> int:
    narrow(table, rules, moves, strategy.opening)
    choice = choose(table, rules, moves, strategy) if moves.count > 1 else 0
    return corrected(table, rules, moves, strategy.opening, choice)

"""Playing by the network: a move's score is the product of the policy's units and the sum of its rows."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import Moves, Table
from simcore.jit import entry, kernel
from simcore.jit.lanes import (
    Lanes,
    block,
    constant,
    highest,
    joined,
    lanes,
    pair_products,
    paired,
    put_members,
    shorts,
    summed,
    sums_of,
    where,
)
from simcore.jit.primitives import each, either, lowest, members, overlay, record_at, size
from simcore.jit.record import BLOCK, Row
from strategies.learned.choices import move_terms, see_research
from strategies.learned.layers import second_layer, think
from strategies.learned.spaces import own_row, see_spaces, space_terms
from strategies.learned.tables import Head, Notes, Tables, TermRows, Thought
from strategies.learned.terms import TERM_BITS, TERM_COUNT

TERM = (1 << TERM_BITS) - 1
LOWEST_SCORE = -(2**31)
THIRTY_TWO = constant(range(2 * BLOCK))


@kernel
def shared_rows(table: TermRows, terms: int) -> Lanes:
    """The sum of a move's rows but its own, which is the first."""
    total = shorts(table.rows[terms >> TERM_BITS & TERM].units)
    for term in each(TERM_COUNT - 2):
        total += shorts(table.rows[terms >> (term + 2) * TERM_BITS & TERM].units)
    return total


@kernel
def move_row(table: TermRows, terms: int) -> Lanes:
    return shared_rows(table, terms) + shorts(table.rows[terms & TERM].units)


@kernel
def products(thought: Thought, group: int, row: Lanes) -> Lanes:
    return pair_products(paired(row), paired(shorts(thought.policy[group].units)))


@kernel
def space_scores(tables: Tables, thought: Thought, group: int, terms: int, last: int) -> Lanes:
    """By Worker."""
    rows, shared = tables.terms[group].rows, shared_rows(tables.terms[group], terms)
    return sums_of(
        products(thought, group, shared + shorts(rows[own_row(terms, 0, last)].units)),
        products(thought, group, shared + shorts(rows[own_row(terms, 1, last)].units)),
        products(thought, group, shared + shorts(rows[own_row(terms, 2, last)].units)),
        products(thought, group, shared + shorts(rows[own_row(terms, 3, last)].units)),
    )


@kernel
def last_workers(table: Table) -> int:
    return lanes(table.players[table.task.seat].active) == 1


@kernel
def rate_placements(
    table: Table, rules: Rules, moves: Moves, tables: Tables, notes: Notes, thought: Thought, place: int
) -> int:
    """They are listed together from `place` on. Returns the place after them.

    Only a space's first move gets `terms`, which are those of the space.
    """
    see_spaces(table, rules, tables, notes)
    last = last_workers(table)
    for space in members(moves.spaces):
        terms = thought.terms[place] = space_terms(table, rules, tables, notes, space)
        scores, workers = space_scores(tables, thought, 0, terms, last), moves.workers[space] & n.EVERY_WORKER
        if tables.at_once > 1:
            scores += space_scores(tables, thought, 1, terms, last)
        put_members(thought.scores, place, scores, workers)
        place += size(workers)
    return place


@kernel
def rate_moves(
    table: Table, rules: Rules, moves: Moves, tables: Tables, notes: Notes, thought: Thought
) -> int:
    """Score every move, and return the place of the best."""
    thought.group = tables.groups[table.task.kind * 2 + table.impact]
    for part in range(tables.at_once):
        second_layer(tables, thought, thought.group + part, thought.policy[part])
    first = end = best = int(m.kind_of(moves.moves[0]) != m.PLACE)
    top = -(1 << 62)
    if moves.spaces:
        end = rate_placements(table, rules, moves, tables, notes, thought, first)
        best = best_place(thought.scores, first, end)
        top = thought.scores[best]
    see_research(table, rules, notes)
    for other in range(moves.count - (end - first)):
        place = either(other < first, other, other + end - first)
        terms = thought.terms[place] = move_terms(table, rules, tables, notes, moves.moves[place])
        parts = products(thought, 0, move_row(tables.terms[0], terms))
        if tables.at_once > 1:
            parts += products(thought, 1, move_row(tables.terms[1], terms))
        score = thought.scores[place] = summed(parts)
        best, top = either(score > top, place, best), max(top, score)
    return best


@kernel
def best_place(scores: Row[int], first: int, end: int) -> int:
    """The first of the highest."""
    best, top = first, scores[first]
    for start in range(first, end, 2 * BLOCK):
        some = joined(block(scores, start), block(scores, start + BLOCK))
        some = where(end - start > THIRTY_TWO, some, LOWEST_SCORE)
        high = highest(some)
        best, top = either(high > top, start + lowest(some == high), best), max(top, high)
    return best


@kernel
def tables_of(rules: Rules, strategy: StrategyState) -> Tables:
    return record_at(strategy.tables[int(rules.side_b)], Tables)


@entry
def choose_by_network(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    head, tables = overlay(strategy.scratch, Head), tables_of(rules, strategy)
    view = head.views[table.task.seat]
    think(table, rules, tables, strategy.key, view, head.thought)
    return rate_moves(table, rules, moves, tables, view.notes, head.thought)

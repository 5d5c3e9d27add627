"""Playing by the network. All of it is in whole numbers, so any processor plays the same games."""

from typing import Any

from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import Moves, Table
from simcore.jit import entry, kernel
from simcore.jit.lanes import (
    Lanes,
    block,
    greater,
    lanes,
    lesser,
    pair_products,
    paired,
    put,
    put_block,
    shorts,
    summed,
)
from simcore.jit.primitives import each, members, overlay, record_at
from simcore.jit.record import BLOCK, Row
from strategies.learned.choices import see_moves
from strategies.learned.inputs import SLOTS
from strategies.learned.position import see_position
from strategies.learned.tables import (
    BANK,
    ESTIMATE_VP,
    FIRST_UNITS,
    LINK_BITS,
    Head,
    Notes,
    Tables,
    Thought,
    View,
)
from strategies.learned.terms import TERM_BITS, TERM_COUNT

TERM = (1 << TERM_BITS) - 1
PAIRS = BANK // 2
WORD = 64  # the most members of a bit set
LARGEST_UNIT = 2**15 - 1


@kernel
def list_swaps(tables: Tables, notes: Notes, view: View, thought: Thought) -> None:
    changes = 0
    for word in each(SLOTS // WORD):
        changed = 0
        for part in each(WORD // BLOCK):
            start = word * WORD + part * BLOCK
            seen = lesser(
                greater(block(notes.seen, start), block(tables.lows, start)), block(tables.highs, start)
            )
            fresh, stale = block(tables.origins, start) + seen, block(view.rows, start)
            put_block(notes.swaps, start, fresh | stale << 16)
            put_block(view.rows, start, fresh)
            changed |= (fresh != stale) << part * BLOCK
        for slot in members(changed):
            thought.swaps[changes] = notes.swaps[word * WORD + slot]
            changes += 1
    thought.changes = changes


@kernel
def first_layer(tables: Tables, notes: Notes, view: View, thought: Thought) -> None:
    list_swaps(tables, notes, view, thought)
    low, middle, high = (
        shorts(view.sums.banks[0].units),
        shorts(view.sums.banks[1].units),
        shorts(view.sums.banks[2].units),
    )
    for change in range(thought.changes):
        swap = thought.swaps[change]
        new, old = tables.inputs[swap & 0xFFFF].banks, tables.inputs[swap >> 16].banks
        low += shorts(new[0].units) - shorts(old[0].units)
        middle += shorts(new[1].units) - shorts(old[1].units)
        high += shorts(new[2].units) - shorts(old[2].units)
    keep_bank(view, thought, 0, low)
    keep_bank(view, thought, 1, middle)
    keep_bank(view, thought, 2, high)


@kernel
def keep_bank(view: View, thought: Thought, bank: int, sums: Lanes) -> None:
    put(view.sums.banks[bank].units, sums)
    units = greater(sums, 0)
    put(thought.first.banks[bank].units, units)
    put_block(thought.pairs, bank * PAIRS, paired(units))


@kernel
def second_layer(links: Row[Any], biases: Row[int], thought: Thought) -> Lanes:
    """Two sums grow side by side, so that neither waits for its last addition."""
    evens, odds = lanes(biases), lanes(biases) * 0
    for pair in range(0, FIRST_UNITS // 2, 2):
        evens += pair_products(lanes(links[pair].units), thought.pairs[pair])
        odds += pair_products(lanes(links[pair + 1].units), thought.pairs[pair + 1])
    return lesser(greater(evens + odds >> LINK_BITS, 0), LARGEST_UNIT)


@kernel
def think(table: Table, rules: Rules, tables: Tables, head: Head, thought: Thought) -> None:
    """Look at the position. `rate_moves` and `estimate` go on from here."""
    see_position(table, rules, tables, head.notes)
    first_layer(tables, head.notes, head.views[table.task.seat], thought)


@kernel
def estimate(tables: Tables, thought: Thought) -> int:
    """The VP that the deciding player has still to gain, times two to the SCORE_BITS."""
    put(thought.critic, second_layer(tables.critic_links, tables.critic_biases, thought))
    return summed(pair_products(paired(shorts(thought.critic)), paired(shorts(tables.verdict)))) * ESTIMATE_VP


@kernel
def move_row(tables: Tables, terms: int) -> Lanes:
    total = shorts(tables.terms[terms & TERM].units)
    for term in each(TERM_COUNT - 1):
        total += shorts(tables.terms[terms >> (term + 1) * TERM_BITS & TERM].units)
    return total


@kernel
def rate_moves(
    table: Table, rules: Rules, moves: Moves, tables: Tables, notes: Notes, thought: Thought
) -> int:
    """Score every move, and return the place of the best."""
    put(thought.policy, second_layer(tables.policy_links, tables.policy_biases, thought))
    see_moves(table, rules, moves, tables, notes, thought)
    policy, best, top = paired(shorts(thought.policy)), 0, -(1 << 62)
    for place in range(moves.count):
        terms = thought.terms[place]
        score = summed(pair_products(paired(move_row(tables, terms)), policy))
        thought.scores[place] = score
        best, top = place if score > top else best, max(top, score)
    return best


@kernel
def tables_of(rules: Rules, strategy: StrategyState) -> Tables:
    return record_at(strategy.tables[int(rules.side_b)], Tables)


@entry
def choose_by_network(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    head, tables = overlay(strategy.scratch, Head), tables_of(rules, strategy)
    think(table, rules, tables, head, head.thought)
    return rate_moves(table, rules, moves, tables, head.notes, head.thought)

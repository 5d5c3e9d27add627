"""Playing by the network. All of it is in whole numbers, so any processor plays the same games."""

from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import Moves, Table
from simcore.jit import entry, kernel
from simcore.jit.lanes import (
    Lanes,
    greater,
    lanes,
    lesser,
    pair_products,
    paired,
    put,
    put_block,
    short_block,
    shorts,
    summed,
)
from simcore.jit.primitives import each, members, overlay, record_at
from strategies.learned.choices import see_moves
from strategies.learned.inputs import SLOTS, WORD
from strategies.learned.position import see_position
from strategies.learned.tables import (
    ESTIMATE_VP,
    LINK_BITS,
    PAIRS,
    Head,
    Notes,
    Tables,
    TermRows,
    Thought,
    View,
)
from strategies.learned.terms import TERM_BITS, TERM_COUNT

TERM = (1 << TERM_BITS) - 1
LARGEST_UNIT = 2**15 - 1


@kernel
def list_swaps(tables: Tables, notes: Notes, view: View, thought: Thought, words: int) -> None:
    """Bring the view's rows up to date, in so many words of slots."""
    changes = 0
    for start in range(0, words * WORD, WORD):
        seen = greater(short_block(notes.seen, start), short_block(tables.lows, start))
        fresh = short_block(tables.origins, start) + lesser(seen, short_block(tables.highs, start))
        stale = short_block(view.rows, start)
        put_block(view.rows, start, fresh)
        put(notes.stale, stale)
        for slot in members(fresh != stale):
            thought.swaps[changes] = view.rows[start + slot] | notes.stale[slot] << 16
            changes += 1
    thought.changes = changes


@kernel
def first_layer(tables: Tables, view: View, thought: Thought) -> None:
    for bank in range(tables.banks):
        sums, rows = shorts(view.sums[bank].units), tables.inputs[bank].rows
        for change in range(thought.changes):
            swap = thought.swaps[change]
            sums += shorts(rows[swap & 0xFFFF].units) - shorts(rows[swap >> 16].units)
        put(view.sums[bank].units, sums)
        units = greater(sums, 0)
        put(thought.first[bank].units, units)
        put_block(thought.pairs, bank * PAIRS, paired(units))


@kernel
def second_layer(tables: Tables, thought: Thought, group: int) -> Lanes:
    """A group's units, `paired`. Two sums grow side by side, so that neither waits for its last addition."""
    links = tables.links[group]
    evens, odds = lanes(links.biases), lanes(links.biases) * 0
    for pair in range(0, tables.banks * PAIRS, 2):
        evens += pair_products(lanes(links.pairs[pair].units), thought.pairs[pair])
        odds += pair_products(lanes(links.pairs[pair + 1].units), thought.pairs[pair + 1])
    put(thought.second[group].units, lesser(greater(evens + odds >> LINK_BITS, 0), LARGEST_UNIT))
    return paired(shorts(thought.second[group].units))


@kernel
def think(table: Table, rules: Rules, tables: Tables, key: int, head: Head, thought: Thought) -> None:
    """Look at the position. `rate_moves` and `estimate` go on from here. `key` is that of the strategy."""
    view, whole = head.views[table.task.seat], see_position(table, rules, tables, key, head.notes)
    list_swaps(tables, head.notes, view, thought, SLOTS // WORD if whole else 1)
    first_layer(tables, view, thought)


@kernel
def estimate(tables: Tables, thought: Thought) -> int:
    """The VP that the deciding player has still to gain, times two to the SCORE_BITS."""
    critic = second_layer(tables, thought, tables.critic)
    return summed(pair_products(critic, paired(shorts(tables.verdict)))) * ESTIMATE_VP


@kernel
def move_row(table: TermRows, terms: int) -> Lanes:
    total = shorts(table.rows[terms & TERM].units)
    for term in each(TERM_COUNT - 1):
        total += shorts(table.rows[terms >> (term + 1) * TERM_BITS & TERM].units)
    return total


@kernel
def rate_moves(
    table: Table, rules: Rules, moves: Moves, tables: Tables, notes: Notes, thought: Thought
) -> int:
    """Score every move, and return the place of the best."""
    see_moves(table, rules, moves, tables, notes, thought)
    best = 0
    for group in range(tables.critic):
        policy, top = second_layer(tables, thought, group), -(1 << 62)
        for place in range(moves.count):
            score = summed(pair_products(paired(move_row(tables.terms[group], thought.terms[place])), policy))
            score += thought.scores[place] * (group > 0)
            thought.scores[place] = score
            best, top = place if score > top else best, max(top, score)
    return best


@kernel
def tables_of(rules: Rules, strategy: StrategyState) -> Tables:
    return record_at(strategy.tables[int(rules.side_b)], Tables)


@entry
def choose_by_network(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    head, tables = overlay(strategy.scratch, Head), tables_of(rules, strategy)
    think(table, rules, tables, strategy.key, head, head.thought)
    return rate_moves(table, rules, moves, tables, head.notes, head.thought)

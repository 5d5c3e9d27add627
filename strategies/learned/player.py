"""Playing by the network. All of it is in whole numbers, so any processor plays the same games."""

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
    greater,
    highest,
    joined,
    lanes,
    lesser,
    pair_products,
    paired,
    put,
    put_block,
    put_members,
    short_block,
    shorts,
    summed,
    sums_of,
    where,
)
from simcore.jit.primitives import each, either, lowest, members, overlay, record_at, size
from simcore.jit.record import BLOCK, Row
from strategies.learned.choices import move_terms, see_research
from strategies.learned.inputs import SLOTS, WORD
from strategies.learned.position import see_position
from strategies.learned.spaces import own_row, see_spaces, space_terms
from strategies.learned.tables import (
    ESTIMATE_VP,
    LARGEST_BYTE,
    LINK_BITS,
    PAIRS,
    Group,
    Head,
    Notes,
    Tables,
    TermRows,
    Thought,
    View,
)
from strategies.learned.terms import TERM_BITS, TERM_COUNT

TERM = (1 << TERM_BITS) - 1
LOWEST_SCORE = -(2**31)
THIRTY_TWO = constant(range(2 * BLOCK))


@kernel
def word_of(slots: Row[int], start: int) -> Lanes:
    return joined(short_block(slots, start), short_block(slots, start + WORD // 2))


@kernel
def keep_bank(view: View, thought: Thought, bank: int, sums: Lanes) -> None:
    put(view.sums[bank].units, sums)
    units = thought.first[bank].units
    put(units, lesser(greater((sums >> LINK_BITS - 1) + 1 >> 1, 0), LARGEST_BYTE))
    put_block(thought.pairs, bank * PAIRS, short_block(units, 0) | short_block(units, PAIRS) << 8)


@kernel
def first_layer(tables: Tables, view: View, thought: Thought, words: int) -> None:
    """Bring the view up to date in so many words of slots. Its first bank is done while the swaps are found."""
    notes = view.notes
    sums, rows, changes = shorts(view.sums[0].units), tables.inputs[0].rows, 0
    for start in range(0, words * WORD, WORD):
        seen = greater(word_of(notes.seen, start), word_of(tables.lows, start))
        fresh = word_of(tables.origins, start) + lesser(seen, word_of(tables.highs, start))
        stale = word_of(view.rows, start)
        put_block(view.rows, start, fresh)
        put(notes.stale, stale)
        for slot in members(fresh != stale):
            new, old = view.rows[start + slot], notes.stale[slot]
            sums += shorts(rows[new].units) - shorts(rows[old].units)
            thought.came[changes], thought.left[changes] = new, old
            changes += 1
    thought.changes = changes
    keep_bank(view, thought, 0, sums)
    for bank in range(1, tables.banks):
        sums, rows = shorts(view.sums[bank].units), tables.inputs[bank].rows
        for change in range(changes):
            sums += shorts(rows[thought.came[change]].units) - shorts(rows[thought.left[change]].units)
        keep_bank(view, thought, bank, sums)


@kernel
def second_layer(tables: Tables, thought: Thought, group: int, result: Group) -> None:
    links = tables.links[group]
    sums = shorts(links.biases)
    for start in range(0, tables.banks * PAIRS, 8):
        for pair in each(8):
            sums += pair_products(shorts(links.pairs[start + pair].units), thought.pairs[start + pair])
    put(result.units, greater(sums, 0))


@kernel
def think(table: Table, rules: Rules, tables: Tables, key: int, view: View, thought: Thought) -> None:
    """Look at the position. `rate_moves` and `estimate` go on from here. `key` is that of the strategy."""
    whole = see_position(table, rules, tables, key, view.notes)
    first_layer(tables, view, thought, SLOTS // WORD if whole else 1)


@kernel
def estimate(tables: Tables, thought: Thought) -> int:
    """The VP that the deciding player has still to gain, times two to the SCORE_BITS."""
    second_layer(tables, thought, tables.critic, thought.critic)
    return summed(pair_products(paired(shorts(thought.critic.units)), paired(shorts(tables.verdict)))) * ESTIMATE_VP


@kernel
def move_row(table: TermRows, terms: int, first: int) -> Lanes:
    """The sum of a move's rows, from its `first` or its second on."""
    total = shorts(table.rows[terms >> TERM_BITS & TERM].units)
    for term in each(TERM_COUNT - 2):
        total += shorts(table.rows[terms >> (term + 2) * TERM_BITS & TERM].units)
    return total + shorts(table.rows[terms & TERM].units) if first == 0 else total


@kernel
def products(thought: Thought, group: int, row: Lanes) -> Lanes:
    return pair_products(paired(row), paired(shorts(thought.policy[group].units)))


@kernel
def space_scores(tables: Tables, thought: Thought, group: int, terms: int, last: int) -> Lanes:
    """By Worker."""
    rows, shared = tables.terms[group].rows, move_row(tables.terms[group], terms, 1)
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
        parts = products(thought, 0, move_row(tables.terms[0], terms, 0))
        if tables.at_once > 1:
            parts += products(thought, 1, move_row(tables.terms[1], terms, 0))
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

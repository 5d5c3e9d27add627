"""Playing by the network. All of it is in whole numbers, so any processor plays the same games."""

from simcore.anachrony.mind import Mind
from simcore.anachrony.rules import Rules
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
    put_members,
    shorts,
    summed,
)
from simcore.jit.primitives import each, members, overlay, record_at, size
from simcore.record import BLOCK
from strategies.learned.choices import see_moves
from strategies.learned.inputs import SLOTS
from strategies.learned.position import see_position
from strategies.learned.tables import BANK, BANKS, ESTIMATE_VP, LINK_BITS, Head, Notes, Tables, Thought, View
from strategies.learned.terms import TERM_BITS

TERM = (1 << TERM_BITS) - 1
PAIRS = BANK // 2
LARGEST_UNIT = 2**15 - 1


@kernel
def first_layer(tables: Tables, notes: Notes, view: View, thought: Thought) -> None:
    changes = 0
    for part in each(SLOTS // BLOCK):
        start = part * BLOCK
        seen = lesser(
            greater(block(notes.seen, start), block(tables.lows, start)), block(tables.highs, start)
        )
        fresh, stale = block(tables.origins, start) + seen, block(view.rows, start)
        put_members(thought.fresh, changes, fresh, fresh != stale)
        put_members(thought.stale, changes, stale, fresh != stale)
        put_block(view.rows, start, fresh)
        changes += size(fresh != stale)
    thought.changes = changes
    low, middle, high = (
        shorts(view.sums.banks[0].units),
        shorts(view.sums.banks[1].units),
        shorts(view.sums.banks[2].units),
    )
    for change in range(changes):
        new, old = tables.inputs[thought.fresh[change]].banks, tables.inputs[thought.stale[change]].banks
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
def fired(sums: Lanes) -> Lanes:
    return lesser(greater(sums >> LINK_BITS, 0), LARGEST_UNIT)


@kernel
def live_pairs(thought: Thought, bank: int) -> int:
    """Most units of the first layer give nothing, and their links are skipped."""
    return paired(shorts(thought.first.banks[bank].units)) != 0


@kernel
def think(table: Table, rules: Rules, tables: Tables, head: Head, thought: Thought) -> None:
    """Look at the position. `rate_moves` and `estimate` go on from here."""
    see_position(table, rules, head.notes)
    first_layer(tables, head.notes, head.views[table.task.seat], thought)


@kernel
def estimate(tables: Tables, thought: Thought) -> int:
    """The VP that the deciding player has still to gain, times two to the SCORE_BITS."""
    sums = lanes(tables.biases.critic)
    for bank in each(BANKS):
        for pair in members(live_pairs(thought, bank)):
            at = bank * PAIRS + pair
            sums += pair_products(lanes(tables.links[at].critic), thought.pairs[at])
    put(thought.critic, fired(sums))
    return summed(pair_products(paired(shorts(thought.critic)), paired(shorts(tables.verdict)))) * ESTIMATE_VP


@kernel
def term_row(tables: Tables, terms: int, place: int) -> Lanes:
    return shorts(tables.terms[terms >> place * TERM_BITS & TERM].units)


@kernel
def shared_rows(tables: Tables, terms: int) -> Lanes:
    return (
        term_row(tables, terms, 1)
        + term_row(tables, terms, 2)
        + term_row(tables, terms, 3)
        + term_row(tables, terms, 4)
    )


@kernel
def rate_moves(
    table: Table, rules: Rules, moves: Moves, tables: Tables, notes: Notes, thought: Thought
) -> int:
    """Score every move, and return the place of the best."""
    sums = lanes(tables.biases.policy)
    for bank in each(BANKS):
        for pair in members(live_pairs(thought, bank)):
            at = bank * PAIRS + pair
            sums += pair_products(lanes(tables.links[at].policy), thought.pairs[at])
    put(thought.policy, fired(sums))
    see_moves(table, rules, moves, tables, notes, thought)
    policy, best, top = paired(shorts(thought.policy)), 0, -(1 << 62)
    for place in range(moves.count):
        terms = thought.terms[place]
        score = summed(pair_products(paired(term_row(tables, terms, 0) + shared_rows(tables, terms)), policy))
        thought.scores[place] = score
        best, top = place if score > top else best, max(top, score)
    return best


@kernel
def tables_of(rules: Rules, mind: Mind) -> Tables:
    return record_at(mind.tables[int(rules.side_b)], Tables)


@entry
def choose_by_network(table: Table, rules: Rules, moves: Moves, mind: Mind) -> int:
    head, tables = overlay(mind.scratch, Head), tables_of(rules, mind)
    think(table, rules, tables, head, head.thought)
    return rate_moves(table, rules, moves, tables, head.notes, head.thought)

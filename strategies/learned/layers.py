"""From a position through the network's two layers. All is in whole numbers, so every processor agrees."""

from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    Lanes,
    greater,
    joined,
    lesser,
    pair_products,
    paired,
    put,
    put_block,
    short_block,
    shorts,
    summed,
)
from simcore.jit.primitives import each, members
from simcore.jit.record import Row
from strategies.learned.inputs import WORD, WORDS
from strategies.learned.position import see_position
from strategies.learned.tables import (
    ESTIMATE_VP,
    LARGEST_BYTE,
    LINK_BITS,
    PAIRS,
    Group,
    Tables,
    Thought,
    View,
)

UNROLLED = 8  # pairs of units in one turn of a loop


@kernel
def word_of(slots: Row[int], word: int) -> Lanes:
    return joined(short_block(slots, word * WORD), short_block(slots, word * WORD + WORD // 2))


@kernel
def update_rows(tables: Tables, view: View, thought: Thought, word: int) -> None:
    seen = greater(word_of(view.notes.seen, word), word_of(tables.lows, word))
    fresh, stale = (
        word_of(tables.origins, word) + lesser(seen, word_of(tables.highs, word)),
        word_of(view.rows, word),
    )
    put_block(view.rows, word * WORD, fresh)
    put_block(thought.stale, word * WORD, stale)
    thought.changed[word] = fresh != stale


@kernel
def first_layer(tables: Tables, view: View, thought: Thought, bank: int) -> None:
    sums, rows = shorts(view.sums[bank].units), tables.inputs[bank].rows
    for word in each(WORDS):
        for slot in members(thought.changed[word]):
            place = word * WORD + slot
            sums += shorts(rows[view.rows[place]].units) - shorts(rows[thought.stale[place]].units)
    put(view.sums[bank].units, sums)
    units, rounded = thought.first[bank].units, (sums >> LINK_BITS - 1) + 1 >> 1
    put(units, lesser(greater(rounded, 0), LARGEST_BYTE))
    put_block(thought.pairs, bank * PAIRS, short_block(units, 0) | short_block(units, PAIRS) << 8)


@kernel
def second_layer(tables: Tables, thought: Thought, group: int, result: Group) -> None:
    links = tables.links[group]
    sums = shorts(links.biases)
    for start in range(0, tables.banks * PAIRS, UNROLLED):
        for pair in each(UNROLLED):
            sums += pair_products(shorts(links.pairs[start + pair].units), thought.pairs[start + pair])
    put(result.units, greater(sums, 0))


@kernel
def think(table: Table, rules: Rules, tables: Tables, key: int, view: View, thought: Thought) -> None:
    """Look at the position. `rate_moves` and `estimate` go on from here. `key` is that of the strategy."""
    if see_position(table, rules, tables, key, view.notes):
        for word in each(WORDS - 1):
            update_rows(tables, view, thought, word + 1)
    else:
        for word in each(WORDS - 1):
            thought.changed[word + 1] = 0
    update_rows(tables, view, thought, 0)
    for bank in range(tables.banks):
        first_layer(tables, view, thought, bank)


@kernel
def estimate(tables: Tables, thought: Thought) -> int:
    """The VP that the deciding player has still to gain, times two to the SCORE_BITS."""
    second_layer(tables, thought, tables.critic, thought.critic)
    critic, verdict = paired(shorts(thought.critic.units)), paired(shorts(tables.verdict))
    return summed(pair_products(critic, verdict)) * ESTIMATE_VP

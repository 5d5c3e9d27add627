"""A network as it plays under one set of rules, in whole numbers; and what it thinks during one decision."""

from simcore.anachrony import names as n
from simcore.anachrony.state import MAX_MOVES
from simcore.jit.record import BLOCK, Record, Row, Short, Wide, row
from strategies.learned.inputs import INPUTS, SLOTS
from strategies.learned.terms import TERMS

# The first layer is in banks, each of which fits the processor's registers. The second has two parts: the
# policy units, which rate the moves, and the critic units, which estimate the VP still to come.
BANK, BANKS = 64, 3
FIRST_UNITS, POLICY_UNITS, CRITIC_UNITS = BANK * BANKS, 64, 32

# A real number is stored times two to these powers.
UNIT_BITS = 9  # what a unit of either layer gives, and the rows of inputs
LINK_BITS = 11  # the weights between the layers
TERM_ROW_BITS = 10  # the rows of terms, and the weights of the critic units
SCORE_BITS = UNIT_BITS + TERM_ROW_BITS  # a move's score, and an estimate
ESTIMATE_VP = 10  # the critic counts in so many VP

LOSING = 8  # the first lane of `Notes.cares` for what less would hurt


class Bank(Record):
    units: Row[Short] = row(BANK)


class Layer(Record):
    banks: Row[Bank] = row(BANKS)


class PolicyLinks(Record):
    """From two neighbours in the first layer to each policy unit, as `paired` lanes."""

    units: Row[int] = row(POLICY_UNITS)


class CriticLinks(Record):
    units: Row[int] = row(CRITIC_UNITS)


class Tables(Record):
    origins: Row[int] = row(SLOTS)  # these three are those of `inputs.py`
    lows: Row[int] = row(SLOTS)
    highs: Row[int] = row(SLOTS)
    item_gives: Row[int] = row(n.ITEM_COUNT)  # bit sets of the COUNTS that using it changes
    item_takes: Row[int] = row(n.ITEM_COUNT)
    option_gives: Row[int] = row(n.MAX_OPTIONS)
    option_takes: Row[int] = row(n.MAX_OPTIONS)
    trigger_worths: Row[int] = row(256)  # as `trigger_text.worths`
    trigger_margins: Row[int] = row(256)  # as `trigger_text.margins`
    policy_biases: Row[int] = row(POLICY_UNITS)
    critic_biases: Row[int] = row(CRITIC_UNITS)
    verdict: Row[Short] = row(CRITIC_UNITS)
    policy_links: Row[PolicyLinks] = row(FIRST_UNITS // 2)
    critic_links: Row[CriticLinks] = row(FIRST_UNITS // 2)
    inputs: Row[Layer] = row(INPUTS.rows)
    terms: Row[Bank] = row(TERMS.rows)


class Notes(Record):
    """What was found out about a position. Its moves are described from this too."""

    seen: Row[int] = row(SLOTS)
    swaps: Row[int] = row(SLOTS)  # as in `Thought`, but for every slot, changed or not
    cares: Row[int] = row(
        BLOCK
    )  # by reason, the COUNTS of which more would help; from lane 8, less would hurt
    eras: Row[int] = row(4)  # bit sets, as in `terms.PROSPECT`
    project_lacks: Row[int] = row(BLOCK)  # by Era, for those that are researched
    stakes: Row[int] = row(2 * BLOCK)  # by event, what the triggers would be worth, in quarters of a VP
    answers: Row[int] = row(2 * BLOCK)  # by event, the bit set of the COUNTS that they would raise
    staked: bool  # whether those two may hold anything
    buildable: int  # bit set of the COUNTS that a Construct could raise now
    in_range: int  # bit sets of Eras, as are the next two
    rolled: int
    barely_rolled: int


class View(Record):
    """One seat's first layer. Few slots change between its decisions, so only those are worked out again."""

    rows: Row[int] = row(SLOTS)
    sums: Layer


class Thought(Record):
    first: Layer
    pairs: Row[int] = row(FIRST_UNITS // 2)  # the same again, `paired`
    policy: Row[Short] = row(POLICY_UNITS)
    critic: Row[Short] = row(CRITIC_UNITS)
    changes: int
    swaps: Row[int] = row(SLOTS)  # a row that came into the view, and from bit 16 the one that left
    terms: Row[Wide] = row(MAX_MOVES)  # by move, five rows of TERM_BITS each
    scores: Row[int] = row(MAX_MOVES)


class Head(Record):
    """What a learned player keeps in its strategy's scratch."""

    notes: Notes
    views: Row[View] = row(n.MAX_PLAYERS)
    thought: Thought

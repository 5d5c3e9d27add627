"""A network as it plays under one set of rules, in whole numbers; and what it thinks during one decision."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.state import MAX_MOVES
from simcore.jit.record import BLOCK, Byte, Record, Row, Short, Wide, row
from strategies.learned.inputs import INPUTS, POLICIES, SLOTS, WORDS
from strategies.learned.terms import TERMS

# The first layer is made of banks, and the second of groups. Either fits the processor's registers. The last
# group is the critic, which estimates the VP still to come; the others are the policy, which rates the moves.
BANK, MOST_BANKS = 64, 3
GROUP, MOST_GROUPS, MOST_AT_ONCE = 32, POLICIES + 1, 2
PAIRS = BANK // 2

# A real number is stored times two to these powers.
UNIT_BITS = 9  # the rows of inputs, and the sums of both layers
FIRST_BITS = 3  # what a unit of the first layer passes on, in a byte
LINK_BITS = UNIT_BITS - FIRST_BITS  # the weights between the layers, which are bytes too
TERM_ROW_BITS = 10  # the rows of terms, and the weights of the critic units
SCORE_BITS = UNIT_BITS + TERM_ROW_BITS  # a move's score, and an estimate
ESTIMATE_VP = 10  # the critic counts in so many VP

LARGEST_BYTE = 127
BILL_BITS = 4  # a bill has so many for each good before VP, and then for ANY. Larger amounts are cut down

# The lanes of `Notes.wants` and `needs`, as in `terms.REASONS`.
FOR_CONDITION, FOR_BONUS, FOR_ENDGAME, FOR_BUILDING, FOR_TILE, FOR_PROJECT, FOR_NEEDED_ROW, FOR_TRIGGER = (
    range(8)
)
# The lanes of `Notes.eras`, as in `terms.PROSPECT`.
WITH_TILE, WITH_PAYABLE_TILE, WITH_PROJECT, WITH_PAYABLE_PROJECT = range(4)


class Bank(Record):
    units: Row[Short] = row(BANK)


class Group(Record):
    units: Row[Short] = row(GROUP)


class InputRows(Record):
    rows: Row[Bank] = row(INPUTS.rows)


class TermRows(Record):
    rows: Row[Group] = row(TERMS.rows)


class PairLinks(Record):
    """To each unit of a group: a byte from one unit of a bank, and above it a byte from that PAIRS on."""

    units: Row[Short] = row(GROUP)


class Links(Record):
    biases: Row[Short] = row(GROUP)
    pairs: Row[PairLinks] = row(MOST_BANKS * PAIRS)


class Tables(Record):
    banks: int
    at_once: int  # so many groups of the policy rate a move together
    critic: int  # its group
    brief: bool  # see `position.way_of_looking`
    groups: Row[Byte] = row(2 * tasks.KINDS)  # the policy's first, at kind of decision * 2 + Impact
    origins: Row[Short] = row(SLOTS)  # these three are those of `inputs.py`
    lows: Row[Short] = row(SLOTS)
    highs: Row[Short] = row(SLOTS)
    item_gives: Row[int] = row(n.ITEM_COUNT)  # bit sets of the COUNTS that using it changes
    item_takes: Row[int] = row(n.ITEM_COUNT)
    option_gives: Row[int] = row(n.MAX_OPTIONS)
    option_takes: Row[int] = row(n.MAX_OPTIONS)
    trigger_worths: Row[int] = row(256)  # as `trigger_text.worths`
    trigger_margins: Row[int] = row(256)  # as `trigger_text.margins`
    spot_bills: Row[int] = row(len(n.PATHS) * n.SPOTS)
    project_bills: Row[int] = row(n.DECK_SIZE)
    verdict: Row[Short] = row(GROUP)
    links: Row[Links] = row(MOST_GROUPS)
    inputs: Row[InputRows] = row(MOST_BANKS)
    terms: Row[TermRows] = row(MOST_AT_ONCE)


class Notes(Record):
    """What was found out about a position. Its moves are described from this too."""

    seen: Row[Short] = row(SLOTS)
    wants: Row[int] = row(8)  # by reason, the COUNTS of which more would help
    needs: Row[int] = row(8)  # and those of which less would hurt
    means: Row[int] = row(8)  # the player's goods, with the discounts of a Construct
    space_owns: Row[int] = row(n.FIRST_SPOT)  # by space, as `spaces.py` describes it
    space_gives: Row[int] = row(n.FIRST_SPOT)
    near: int  # bit sets of Breakthroughs, from `choices.unlocking`
    far: int
    tolled: int  # bit set of the spaces that cost Water
    supplying: int  # the row for Supply
    eras: Row[int] = row(4)  # bit sets, as in `terms.PROSPECT`
    project_lacks: Row[int] = row(BLOCK)  # by Era, for those that are researched
    stakes: Row[int] = row(2 * BLOCK)  # by event, what the triggers would be worth, in quarters of a VP
    answers: Row[int] = row(2 * BLOCK)  # by event, the bit set of the COUNTS that they would raise
    staked: bool  # whether those two may hold anything
    buildable: int  # bit set of the COUNTS that a Construct could raise now
    in_range: int  # bit sets of Eras, as are the next two
    rolled: int
    barely_rolled: int
    knows_projects: bool
    researched: Wide  # the bit set of the Superprojects that these Breakthroughs are enough for
    breakthroughs: Row[Byte] = row(n.BREAKTHROUGH_KINDS)
    key: Wide  # with the next, when the player last decided: the strategy's key tells one game from another
    decisions: int
    era: int  # of the last turn, Power up or Warp
    way: int  # of looking, at the last decision


class View(Record):
    """One seat's notes and first layer. Only the few slots that change are worked out again."""

    notes: Notes
    rows: Row[Short] = row(SLOTS)
    sums: Row[Bank] = row(MOST_BANKS)


class Thought(Record):
    first: Row[Bank] = row(MOST_BANKS)
    pairs: Row[Short] = row(MOST_BANKS * PAIRS)  # the same again, two by two as in `PairLinks`
    policy: Row[Group] = row(MOST_AT_ONCE)
    critic: Group
    group: int  # the first of those that gave `policy`
    changed: Row[Wide] = row(WORDS)  # bit sets of slots
    stale: Row[Short] = row(SLOTS)  # the rows that those had before
    terms: Row[Wide] = row(MAX_MOVES)  # by move, five rows of TERM_BITS each; but see `rate_placements`
    scores: Row[int] = row(MAX_MOVES + 2 * BLOCK)


class Head(Record):
    """What a learned player keeps in its strategy's scratch."""

    views: Row[View] = row(n.MAX_PLAYERS)
    thought: Thought

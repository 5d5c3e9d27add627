"""Back-propagation: how every number in the tables should change, given how a game's steps are judged."""

from simcore.anachrony import names as n
from simcore.anachrony.state import MAX_MOVES
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, constant, lanes, put, where
from simcore.jit.primitives import clear, each, members
from simcore.jit.record import Real, Record, Row, Short, Wide, row
from strategies.learned.inputs import INPUTS, SLOTS, WORD, WORDS
from strategies.learned.player import TERM, move_row
from strategies.learned.tables import (
    BANK,
    FIRST_BITS,
    GROUP,
    LARGEST_BYTE,
    MOST_AT_ONCE,
    MOST_BANKS,
    MOST_GROUPS,
    SCORE_BITS,
    TERM_ROW_BITS,
    UNIT_BITS,
    Tables,
    Thought,
)
from strategies.learned.terms import TERM_BITS, TERM_COUNT, TERMS

MOST_STEPS, STRETCH = 1500, 64
SECOND_UNITS = MOST_GROUPS * GROUP
FIRST = 2.0**-FIRST_BITS
UNIT, TERM_ROW, SCORE = 2.0**-UNIT_BITS, 2.0**-TERM_ROW_BITS, 2.0**-SCORE_BITS
NEGLIGIBLE = 1e-4  # a move with less of a chance, and less of a due, is left as it is
BANK_ZEROS, GROUP_ZEROS = constant([0.0] * BANK), constant([0.0] * GROUP)


class RealBank(Record):
    units: Row[Real] = row(BANK)


class RealGroup(Record):
    units: Row[Real] = row(GROUP)


class RealInputs(Record):
    rows: Row[RealBank] = row(INPUTS.rows)


class RealTerms(Record):
    rows: Row[RealGroup] = row(TERMS.rows)


class Transposed(Record):
    """The links between the layers, at bank * SECOND_UNITS + unit of the second layer."""

    rows: Row[RealBank] = row(MOST_BANKS * SECOND_UNITS)


class Slopes(Record):
    inputs: Row[RealInputs] = row(MOST_BANKS)
    terms: Row[RealTerms] = row(MOST_AT_ONCE)
    links: Transposed
    biases: Row[RealGroup] = row(MOST_GROUPS)
    verdict: Row[Real] = row(GROUP)


class Blame(Record):
    """The slopes of one group's sums."""

    group: int
    active: Wide  # the bit set of the units that have any
    units: Row[Real] = row(GROUP)


class Step(Record):
    """One decision of a practice game."""

    seat: int
    role: int
    main: bool
    moves: int  # 0 if they were not rated
    estimate: float  # of the seat's final score
    rise: float  # since the seat's last estimate
    miss: float  # how much more a mentor estimates

    # What is to be raised: these times the logs of the chances by their dues, the entropy, and the estimate.
    move_push: float
    daring: float
    estimate_push: float

    blames: Row[Blame] = row(MOST_AT_ONCE + 1)  # for the policy's groups, and then for the critic
    chances: Row[Real] = row(MAX_MOVES)
    dues: Row[Real] = row(MAX_MOVES)  # 1 for the chosen move, or as `practice.follow` sets them
    rows: Row[Short] = row(SLOTS)  # as in the seat's view
    thought: Thought


class Blames(Record):
    steps: Row[Real] = row(STRETCH)


class Diary(Record):
    length: int
    owed: Row[RealBank] = row(n.MAX_PLAYERS)  # by seat, the slopes of one bank's sums, over all later steps
    stretch: Row[RealBank] = row(STRETCH)  # by step of a stretch, one bank's units
    blames: Row[Blames] = row(SECOND_UNITS)  # `Step.blames` of that stretch, by unit
    steps: Row[Step] = row(MOST_STEPS)


@kernel
def add_to(reals: Row[float], more: Lanes) -> None:
    put(reals, lanes(reals) + more)


@kernel
def blame_group(blame: Blame, slopes: Slopes, group: int, active: int, blames: Lanes) -> None:
    blames = where(active, blames * TERM_ROW, 0.0)
    put(blame.units, blames)
    blame.group, blame.active = group, active
    add_to(slopes.biases[group].units, blames)


@kernel
def blame_policy(tables: Tables, step: Step, slopes: Slopes, group: int) -> None:
    thought, mean = step.thought, 0.0
    for place in range(step.moves):
        mean += step.chances[place] * thought.scores[place]
    policy = lanes(thought.policy[group].units) * UNIT
    blames = GROUP_ZEROS * 0.0
    for place in range(step.moves):
        chance, due, terms = step.chances[place], step.dues[place], thought.terms[place]
        if chance + abs(due) < NEGLIGIBLE:
            continue
        push = step.move_push * (due - chance) - step.daring * chance * (thought.scores[place] - mean) * SCORE
        blames += move_row(tables.terms[group], terms) * push
        pushed = policy * push
        for term in each(TERM_COUNT):
            add_to(slopes.terms[group].rows[terms >> term * TERM_BITS & TERM].units, pushed)
    blame_group(step.blames[group], slopes, thought.group + group, (policy > 0) * (step.moves > 0), blames)


@kernel
def blame_critic(tables: Tables, step: Step, slopes: Slopes) -> None:
    critic = lanes(step.thought.critic.units)
    add_to(slopes.verdict, critic * (UNIT * step.estimate_push))
    blame_group(
        step.blames[tables.at_once],
        slopes,
        tables.critic,
        critic > 0,
        lanes(tables.verdict) * step.estimate_push,
    )


@kernel
def blame_inputs(tables: Tables, links: Transposed, diary: Diary, slopes: Slopes, bank: int) -> None:
    """A row of inputs is to blame for all steps from when it came into a view until it left."""
    clear(diary.owed)
    rows = slopes.inputs[bank].rows
    for back in range(diary.length):
        step = diary.steps[diary.length - 1 - back]
        thought, blames = step.thought, BANK_ZEROS * 0.0
        for part in range(tables.at_once + 1):
            blame = step.blames[part]
            for unit in members(blame.active):
                blames += (
                    lanes(links.rows[bank * SECOND_UNITS + blame.group * GROUP + unit].units)
                    * blame.units[unit]
                )
        owed = lanes(diary.owed[step.seat].units)
        units = lanes(thought.first[bank].units)
        owed += where((units > 0) & (units < LARGEST_BYTE), blames, 0.0)
        put(diary.owed[step.seat].units, owed)
        for word in range(WORDS):
            for slot in members(thought.changed[word]):
                add_to(rows[step.rows[word * WORD + slot]].units, owed)
                left = rows[thought.stale[word * WORD + slot]].units
                put(left, lanes(left) - owed)


@kernel
def blame_links(tables: Tables, diary: Diary, slopes: Slopes, first: int, count: int) -> None:
    """For a stretch of steps at once, so that the sums stay in registers. Many blames are zero."""
    clear(diary.blames)
    second_units = (tables.critic + 1) * GROUP
    for place in range(count):
        for part in range(tables.at_once + 1):
            blame = diary.steps[first + place].blames[part]
            for unit in range(GROUP):
                diary.blames[blame.group * GROUP + unit].steps[place] = blame.units[unit]
    for bank in range(tables.banks):
        for place in range(count):
            units = diary.steps[first + place].thought.first[bank].units
            put(diary.stretch[place].units, lanes(units) * FIRST)
        for unit in range(second_units):
            kept, blames = slopes.links.rows[bank * SECOND_UNITS + unit].units, diary.blames[unit].steps
            sums = lanes(kept)
            for place in members(lanes(blames) != 0.0):
                sums += lanes(diary.stretch[place].units) * blames[place]
            put(kept, sums)


@kernel
def add_slopes(tables: Tables, links: Transposed, diary: Diary, slopes: Slopes) -> None:
    for place in range(diary.length):
        for group in range(tables.at_once):
            blame_policy(tables, diary.steps[place], slopes, group)
        blame_critic(tables, diary.steps[place], slopes)
    for bank in range(tables.banks):
        blame_inputs(tables, links, diary, slopes, bank)
    for first in range(0, diary.length, STRETCH):
        blame_links(tables, diary, slopes, first, min(STRETCH, diary.length - first))

"""Back-propagation: how every number in the tables should change, given how a game's steps are judged."""

from simcore.anachrony import names as n
from simcore.anachrony.state import MAX_MOVES
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, constant, lanes, put, put_block, where
from simcore.jit.primitives import clear, each, members
from simcore.jit.record import Real, Record, Row, row
from strategies.learned.inputs import INPUTS
from strategies.learned.player import TERM, move_row
from strategies.learned.tables import (
    BANK,
    BANKS,
    CRITIC_UNITS,
    POLICY_UNITS,
    SCORE_BITS,
    TERM_ROW_BITS,
    UNIT_BITS,
    Tables,
    Thought,
)
from strategies.learned.terms import TERM_BITS, TERM_COUNT, TERMS

MOST_STEPS, STRETCH = 1500, 64
SECOND_UNITS = POLICY_UNITS + CRITIC_UNITS
UNIT, TERM_ROW, SCORE = 2.0**-UNIT_BITS, 2.0**-TERM_ROW_BITS, 2.0**-SCORE_BITS
NEGLIGIBLE = 1e-4  # a move with less of a chance is left as it is
NO_SLOPES = constant([0.0] * BANK)


class Reals(Record):
    units: Row[Real] = row(BANK)


class RealLayer(Record):
    banks: Row[Reals] = row(BANKS)


class Transposed(Record):
    """The links between the layers, at bank * SECOND_UNITS + unit of the second layer."""

    rows: Row[Reals] = row(BANKS * SECOND_UNITS)


class Slopes(Record):
    inputs: Row[RealLayer] = row(INPUTS.rows)
    terms: Row[Reals] = row(TERMS.rows)
    links: Transposed
    policy_biases: Row[Real] = row(POLICY_UNITS)
    critic_biases: Row[Real] = row(CRITIC_UNITS)
    verdict: Row[Real] = row(CRITIC_UNITS)


class Step(Record):
    """One decision of a practice game."""

    seat: int
    role: int
    main: bool
    moves: int  # 0 if they were not rated
    chosen: int
    estimate: float  # of the seat's final score
    rise: float  # since the seat's last estimate

    # What is to be raised: these times the log of the chosen move's chance, the entropy, and the estimate.
    move_push: float
    daring: float
    estimate_push: float

    blames: Row[Real] = row(SECOND_UNITS)  # the slopes of the second layer's sums
    chances: Row[Real] = row(MAX_MOVES)
    thought: Thought


class Blames(Record):
    steps: Row[Real] = row(STRETCH)


class Diary(Record):
    length: int
    owed: Row[Reals] = row(n.MAX_PLAYERS)  # by seat, the slopes of one bank's sums, over all later steps
    stretch: Row[Reals] = row(STRETCH)  # by step of a stretch, one bank's units
    blames: Row[Blames] = row(SECOND_UNITS)  # `Step.blames` of that stretch, by unit
    steps: Row[Step] = row(MOST_STEPS)


@kernel
def add_to(reals: Row[float], more: Lanes) -> None:
    put(reals, lanes(reals) + more)


@kernel
def blame_policy(tables: Tables, step: Step, slopes: Slopes) -> None:
    thought, mean = step.thought, 0.0
    for place in range(step.moves):
        mean += step.chances[place] * thought.scores[place]
    policy = lanes(thought.policy) * UNIT
    blames = NO_SLOPES * 0.0
    for place in range(step.moves):
        chance, terms = step.chances[place], thought.terms[place]
        if (chance < NEGLIGIBLE) & (place != step.chosen):
            continue
        push = step.move_push * ((place == step.chosen) - chance)
        push -= step.daring * chance * (thought.scores[place] - mean) * SCORE
        blames += move_row(tables, terms) * push
        pushed = policy * push
        for term in each(TERM_COUNT):
            add_to(slopes.terms[terms >> term * TERM_BITS & TERM].units, pushed)
    blames = where((policy > 0) * (step.moves > 0), blames * TERM_ROW, 0.0)
    put(step.blames, blames)
    add_to(slopes.policy_biases, blames)


@kernel
def blame_critic(tables: Tables, step: Step, slopes: Slopes) -> None:
    critic = lanes(step.thought.critic)
    add_to(slopes.verdict, critic * (UNIT * step.estimate_push))
    blames = where(critic > 0, lanes(tables.verdict) * (TERM_ROW * step.estimate_push), 0.0)
    put_block(step.blames, POLICY_UNITS, blames)
    add_to(slopes.critic_biases, blames)


@kernel
def blame_units(links: Transposed, step: Step, bank: int, start: int, units: int) -> Lanes:
    """The slopes of a bank's units, by way of a bit set of the second layer's from `start` on."""
    blames = NO_SLOPES * 0.0
    for unit in members(units):
        blames += lanes(links.rows[bank * SECOND_UNITS + start + unit].units) * step.blames[start + unit]
    return blames


@kernel
def blame_inputs(links: Transposed, diary: Diary, slopes: Slopes, bank: int) -> None:
    """A row of inputs is to blame for all steps from when it came into a view until it left."""
    clear(diary.owed)
    for back in range(diary.length):
        step = diary.steps[diary.length - 1 - back]
        thought = step.thought
        blames = blame_units(links, step, bank, 0, (lanes(thought.policy) > 0) * (step.moves > 0))
        blames += blame_units(links, step, bank, POLICY_UNITS, lanes(thought.critic) > 0)
        owed = lanes(diary.owed[step.seat].units)
        owed += where(lanes(thought.first.banks[bank].units) > 0, blames, 0.0)
        put(diary.owed[step.seat].units, owed)
        for change in range(thought.changes):
            swap = thought.swaps[change]
            add_to(slopes.inputs[swap & 0xFFFF].banks[bank].units, owed)
            left = slopes.inputs[swap >> 16].banks[bank].units
            put(left, lanes(left) - owed)


@kernel
def blame_links(diary: Diary, slopes: Slopes, first: int, count: int) -> None:
    """For a stretch of steps at once, so that the sums stay in registers. Most blames are zero."""
    clear(diary.blames)
    for place in range(count):
        for unit in range(SECOND_UNITS):
            diary.blames[unit].steps[place] = diary.steps[first + place].blames[unit]
    for bank in range(BANKS):
        for place in range(count):
            units = diary.steps[first + place].thought.first.banks[bank].units
            put(diary.stretch[place].units, lanes(units) * UNIT)
        for unit in range(SECOND_UNITS):
            kept, blames = slopes.links.rows[bank * SECOND_UNITS + unit].units, diary.blames[unit].steps
            sums = lanes(kept)
            for place in members(lanes(blames) != 0.0):
                sums += lanes(diary.stretch[place].units) * blames[place]
            put(kept, sums)


@kernel
def add_slopes(tables: Tables, links: Transposed, diary: Diary, slopes: Slopes) -> None:
    for place in range(diary.length):
        blame_policy(tables, diary.steps[place], slopes)
        blame_critic(tables, diary.steps[place], slopes)
    for bank in range(BANKS):
        blame_inputs(links, diary, slopes, bank)
    for first in range(0, diary.length, STRETCH):
        blame_links(diary, slopes, first, min(STRETCH, diary.length - first))
